// Helpers for your bot. You need not change kit.hpp or kit.cpp, or hand them in.
#pragma once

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

// How good the board is for `me`: corners, and having more moves than the opponent.
int evaluate(const Board &board, int me);

// Seconds left for this move, by the referee's clock. Keep 0.05 in hand.
double time_left();

// Seconds left in the bank, if the contest has one. It is drawn on once time_left() is 0.
double bank_left();

// The game so far, with Black's move first. A pass is {-1, -1}.
const std::vector<Move> &moves();

// The best move so far. If time runs out, this is played, and an exception ends the search
// when it next calls legal_moves, time_left or propose.
void propose(Move move);

// Search figures, stored with this move and shown live.
void report(int depth, long long nodes, double score);

// An option of the entry, such as "depth": a whole number, a fraction or text.
int option(const char *name, int otherwise);
double option(const char *name, double otherwise);
const char *option(const char *name, const char *otherwise);

}  // namespace kit

// You write this one. std::rand() is seeded for each game.
kit::Move find_best_move(const kit::Board &board, int me);
