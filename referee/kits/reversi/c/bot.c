// $rules
#include "kit.h"

/* board[row][col] is 0 for empty, 1 for black and 2 for white, and `me` is 1 or 2.
 * There is always a legal move. kit.h lists the helpers.
 *
 * This looks one move ahead. Make it look further. */
Move find_best_move(int board[8][8], int me) {
    Move moves[64];
    int count = kit_legal_moves(board, me, moves);
    int best = 0, best_value = -1000000;
    for (int i = 0; i < count; i++) {
        int after[8][8];
        kit_play(board, moves[i], me, after);
        int value = kit_evaluate(after, me);
        if (value > best_value) {
            best = i;
            best_value = value;
        }
    }
    kit_report(1, count, best_value);
    return moves[best];
}
