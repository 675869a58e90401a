// $rules
//
// $data
#include <cstdio>
#include <cstdlib>

#include "kit.hpp"

// Return one of turn.legal_moves. kit.hpp lists all that a bot is given.
// Read the data with turn.integer(path) and turn.text(path), and a whole list with
// turn.integers(path) or turn.texts(path).
//
// This plays at random. Make it think.
std::string find_best_move(const kit::Turn &turn) {
    if (turn.has("$path")) {
        std::string seen = turn.text("$path");
        std::printf("%s sees %s\n", turn.me.c_str(), seen.c_str());  // this goes to the log
    }
    return turn.legal_moves[std::rand() % turn.legal_moves.size()];
}
