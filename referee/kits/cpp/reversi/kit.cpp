// For a bot in Reversi's form, these take the place of the regions of ../kit.cpp, in order.

// region: Reversi

namespace {

const char *const READY = "@ready with-game keep-alive";
const kit::Move directions[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
const kit::Move no_move = {-1, -1};
std::vector<kit::Move> game;

int captured(const kit::Board &board, kit::Move from, kit::Move way, int player) {
    for (int discs = 0;; discs++) {
        from = {from.row + way.row, from.col + way.col};
        if (from.row < 0 || from.row > 7 || from.col < 0 || from.col > 7) return 0;
        if (board[from.row][from.col] == 0) return 0;
        if (board[from.row][from.col] == player) return discs;
    }
}

std::string encoded(kit::Move move) { return std::to_string(move.row) + ',' + std::to_string(move.col); }

void hear(const Words &words) {
    if (strcmp(words[0], "game")) return;
    game.clear();
    for (size_t i = 3; i < words.size(); i++)
        game.push_back(strcmp(words[i], "pass") ? kit::Move{words[i][1] - '1', words[i][0] - 'a'} : no_move);
}

std::string think(const Words &words) {
    kit::Board board;
    for (int i = 0; i < 64; i++) board[i / 8][i % 8] = words.at(3)[i] - '0';
    return encoded(find_best_move(board, atoi(words[2])));
}

}  // namespace

std::vector<kit::Move> kit::legal_moves(const Board &board, int player) {
    stop_if_due();
    std::vector<Move> found;
    for (int square = 0; square < 64; square++) {
        Move move = {square / 8, square % 8};
        for (int i = 0; i < 8 && board[move.row][move.col] == 0; i++) {
            if (captured(board, move, directions[i], player)) {
                found.push_back(move);
                break;
            }
        }
    }
    return found;
}

kit::Board kit::play(Board board, Move move, int player) {
    board[move.row][move.col] = player;
    for (Move way : directions)
        for (int step = captured(board, move, way, player); step > 0; step--)
            board[move.row + step * way.row][move.col + step * way.col] = player;
    return board;
}

int kit::count(const Board &board, int player) {
    int discs = 0;
    for (auto &row : board)
        for (int disc : row) discs += disc == player;
    return discs;
}

int kit::evaluate(const Board &board, int me) {
    int value = int(legal_moves(board, me).size()) - int(legal_moves(board, 3 - me).size());
    for (int corner : {board[0][0], board[0][7], board[7][0], board[7][7]})
        value += corner == 0 ? 0 : corner == me ? 20 : -20;
    return value;
}

const std::vector<kit::Move> &kit::moves() { return game; }

void kit::propose(Move move) {
    if (move.row != no_move.row || move.col != no_move.col) propose_word(encoded(move));
}

// endregion
