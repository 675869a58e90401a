// For a bot in Reversi's form, these take the place of the regions of ../kit.hpp, in order.

// region: Reversi

#include <array>
#include <vector>

namespace kit {

struct Move {
    int row, col;
};

using Board = std::array<std::array<int, 8>, 8>;

// The player's legal moves. With none, the player must pass.
std::vector<Move> legal_moves(const Board &board, int player);

// A new board, with the player's legal move made.
Board play(Board board, Move move, int player);

// The player's discs; with 0, the empty squares.
int count(const Board &board, int player);

// How good the board is for `me` in the ordinary game: corners, and having more moves.
int evaluate(const Board &board, int me);

// The game so far, with Black's move first. A pass is {-1, -1}.
const std::vector<Move> &moves();

// The best move so far. If time runs out, this is played, and an exception ends the search
// when it next calls legal_moves, time_left or propose.
void propose(Move move);

}  // namespace kit

// You write this one. std::rand() is seeded for each game.
kit::Move find_best_move(const kit::Board &board, int me);

// endregion
