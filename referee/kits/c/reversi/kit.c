// For a bot in Reversi's form, these take the place of the regions of ../kit.c, in order.

// region: Reversi

#define READY "@ready with-game keep-alive"

static const Move directions[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                   {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static int captured(int board[8][8], Move from, Move way, int player) {
    for (int discs = 0;; discs++) {
        from.row += way.row;
        from.col += way.col;
        if (from.row < 0 || from.row > 7 || from.col < 0 || from.col > 7) return 0;
        if (board[from.row][from.col] == 0) return 0;
        if (board[from.row][from.col] == player) return discs;
    }
}

int kit_legal_moves(int board[8][8], int player, Move moves[64]) {
    int count = 0;
    for (int square = 0; square < 64; square++) {
        Move move = {square / 8, square % 8};
        for (int i = 0; i < 8 && board[move.row][move.col] == 0; i++) {
            if (captured(board, move, directions[i], player)) {
                moves[count++] = move;
                break;
            }
        }
    }
    return count;
}

void kit_play(int board[8][8], Move move, int player, int after[8][8]) {
    memmove(after, board, 64 * sizeof(int));
    after[move.row][move.col] = player;
    for (int i = 0; i < 8; i++) {
        Move way = directions[i];
        for (int step = captured(after, move, way, player); step > 0; step--)
            after[move.row + step * way.row][move.col + step * way.col] = player;
    }
}

int kit_count(int board[8][8], int player) {
    int discs = 0;
    for (int square = 0; square < 64; square++) discs += board[square / 8][square % 8] == player;
    return discs;
}

int kit_evaluate(int board[8][8], int me) {
    Move moves[64];
    int value = kit_legal_moves(board, me, moves) - kit_legal_moves(board, 3 - me, moves);
    int corners[4] = {board[0][0], board[0][7], board[7][0], board[7][7]};
    for (int i = 0; i < 4; i++) value += corners[i] == 0 ? 0 : corners[i] == me ? 20 : -20;
    return value;
}

int kit_moves(Move moves[128]) {
    int count = 0;
    for (int i = 3; i < game.count; i++) {
        const char *name = game.words[i];
        moves[count++] = strcmp(name, "pass") ? (Move){name[1] - '1', name[0] - 'a'} : (Move){-1, -1};
    }
    return count;
}

/* Each turn's lines say all that there is to know. */
static void hear(const Line *line) { (void)line; }

static const char *encoded(Move move, char *word) {
    if ((unsigned)move.row < 8 && (unsigned)move.col < 8) /* quickly, for a proposal at every node */
        return strcpy(word, (char[]){'0' + move.row, ',', '0' + move.col, '\0'});
    sprintf(word, "%d,%d", move.row, move.col);
    return word;
}

void kit_propose(Move move) {
    char word[32];
    if (move.row != -1 || move.col != -1) propose(encoded(move, word));
}

static const char *think(char word[LONGEST_WORD]) {
    int board[8][8];
    for (int i = 0; i < 64; i++) board[i / 8][i % 8] = turn.words[3][i] - '0';
    Move move = find_best_move(board, atoi(turn.words[2]));
    is_searching = 0;
    return encoded(move, word);
}

// endregion
