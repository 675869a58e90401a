/* Helpers for your bot. You need not change kit.h or kit.c, or hand them in. */
#ifndef KIT_H
#define KIT_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int row, col;
} Move;

/* You write this one. rand() is seeded for each game. */
Move find_best_move(int board[8][8], int me);

/* Fills `moves` and returns how many there are. With none, the player must pass. */
int kit_legal_moves(int board[8][8], int player, Move moves[64]);

/* Fills `after` with the board after the player's legal move. `board` is not changed. */
void kit_play(int board[8][8], Move move, int player, int after[8][8]);

/* The player's discs; with 0, the empty squares. */
int kit_count(int board[8][8], int player);

/* How good the board is for `me`: corners, and having more moves than the opponent. */
int kit_evaluate(int board[8][8], int me);

/* Seconds left for this move, by the referee's clock. Keep 0.05 in hand. */
double kit_time_left(void);

/* Seconds left in the bank, if the contest has one. It is drawn on once kit_time_left() is 0. */
double kit_bank_left(void);

/* Fills `moves` with the game so far, and returns how many there are. A pass is {-1, -1}. */
int kit_moves(Move moves[128]);

/* The best move so far. If time runs out, the search is stopped and this is played. */
void kit_propose(Move move);

/* Search figures, stored with this move and shown live. */
void kit_report(int depth, long long nodes, double score);

/* An option of the entry, such as "depth": a whole number, a fraction or text. */
int kit_option(const char *name, int otherwise);
double kit_option_number(const char *name, double otherwise);
const char *kit_option_text(const char *name, const char *otherwise);

#ifdef __cplusplus
}
#endif

#endif
