// Turns as few discs as it can.
#include "player.hpp"

Move Player::respond(Move opponents, int) {
    if (opponents.x >= 0) board.play(opponents.x, opponents.y, 3 - side);
    Move best = {-1, -1};
    for (int square = 0, best_value = -1000; square < 64; square++) {
        int x = square % 8, y = square / 8, turned = board.flips(x, y, side);
        int value = -turned;
        if (turned && value > best_value) best = {x, y}, best_value = value;
    }
    if (best.x >= 0) board.play(best.x, best.y, side);
    return best;
}
