// $rules
#include "kit.hpp"

// board[row][col] is 0 for empty, 1 for black and 2 for white, and `me` is 1 or 2.
// There is always a legal move. kit.hpp lists the helpers.
//
// This looks one move ahead. Make it look further.
kit::Move find_best_move(const kit::Board &board, int me) {
    std::vector<kit::Move> moves = kit::legal_moves(board, me);
    kit::Move best = moves[0];
    int best_value = -1000000;
    for (kit::Move move : moves) {
        int value = kit::evaluate(kit::play(board, move, me), me);
        if (value > best_value) {
            best = move;
            best_value = value;
        }
    }
    kit::report(1, moves.size(), best_value);
    return best;
}
