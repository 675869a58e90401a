#pragma once
#include "board.hpp"

struct Move {
    int x, y;  // both are -1 for a pass, and before the first move
};

struct Player {
    int side;
    Board board;

    Move respond(Move opponents, int milliseconds_left);
};
