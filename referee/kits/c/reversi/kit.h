// For a bot in Reversi's form, these take the place of the regions of ../kit.h, in order.

// region: Reversi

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

/* How good the board is for `me` in the ordinary game: corners, and having more moves. */
int kit_evaluate(int board[8][8], int me);

/* Fills `moves` with the game so far, and returns how many there are. A pass is {-1, -1}. */
int kit_moves(Move moves[128]);

/* The best move so far. If time runs out, the search is stopped and this is played. */
void kit_propose(Move move);

// endregion
