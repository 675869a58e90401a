// Helpers for your bot. You need not change kit.hpp or kit.cpp, or hand them in.
#pragma once

// region: any game

#include <string>
#include <unordered_map>
#include <vector>

namespace kit {

struct Turn {
    std::string game, me;                  // the game's name, and your colour
    int seat;                              // 0 for the colour that moves first, and 1 for the other
    std::vector<std::string> legal_moves;  // there is always one
    std::vector<std::string> moves;  // the game so far, with any forced "pass" and events of chance

    // The game's data, by a path: integer("position.pits[3]"), or integer("position.pits", 3).
    // True is 1, and false is 0. Nothing (null) is 0, or "". The items of a map are its keys.
    // A path that is not there throws, and has() asks first.
    // These are slow for a search, so copy what you need.
    int integer(const std::string &path, int index = -1, int inner = -1) const;
    double number(const std::string &path, int index = -1, int inner = -1) const;
    std::string text(const std::string &path, int index = -1, int inner = -1) const;
    int length(const std::string &path, int index = -1) const { return integer(path, index); }
    std::vector<int> integers(const std::string &path, int index = -1) const;
    std::vector<std::string> texts(const std::string &path, int index = -1) const;
    bool has(const std::string &path) const { return data.count(path); }

    std::unordered_map<std::string, std::string> data;
};

// The best move so far. If time runs out, this is played, and an exception ends the search
// when it next calls time_left or propose.
void propose(const std::string &move);

}  // namespace kit

// You write this one. Return one of turn.legal_moves. std::rand() is seeded for each game.
std::string find_best_move(const kit::Turn &turn);

// endregion

namespace kit {

// Seconds left for this move, by the referee's clock. Keep 0.05 in hand.
double time_left();

// Seconds left in the bank, if the contest has one. It is drawn on once time_left() is 0.
double bank_left();

// Search figures, stored with this move and shown live.
void report(int depth, long long nodes, double score);

// An option of the entry, such as "depth": a whole number, a fraction or text.
int option(const char *name, int otherwise);
double option(const char *name, double otherwise);
const char *option(const char *name, const char *otherwise);

}  // namespace kit
