// Searches deeper and deeper, until it is killed.
#include <cstdio>

#include "board.hpp"

// The discs that `side` can gain, with a corner worth twenty.
int search(const Board &board, int side, int depth, int &best) {
    int most = -1000, reply;
    for (int square = 0; square < 64 && depth > 0; square++) {
        Board next = board;
        int x = square % 8, y = square / 8, turned = next.play(x, y, side);
        if (!turned) continue;
        int gain = turned + 20 * (x % 7 == 0 && y % 7 == 0) - search(next, 3 - side, depth - 1, reply);
        if (gain > most) most = gain, best = square;
    }
    return most == -1000 ? 0 : most;
}

int main(int, char **files) {
    Board board;
    int side;
    std::FILE *state = std::fopen(files[1], "r"), *actions = std::fopen(files[2], "a");
    if (std::fscanf(state, "%d", &side) != 1) return 1;
    for (auto &row : board.cells)
        for (int &cell : row)
            if (std::fscanf(state, "%d", &cell) != 1) return 1;

    for (int depth = 1, best = 0;; depth++) {
        search(board, side, depth, best);
        std::fprintf(actions, "%d %d\n", best / 8, best % 8);
        std::fflush(actions);
        if (depth == 60) return 0;
    }
}
