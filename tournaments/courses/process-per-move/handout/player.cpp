// The last whole line that this writes before it ends, or is killed, is its move: row, then column.
#include <cstdio>

#include "board.hpp"

int main(int, char **files) {
    Board board;
    int side;
    std::FILE *state = std::fopen(files[1], "r"), *actions = std::fopen(files[2], "a");
    if (std::fscanf(state, "%d", &side) != 1) return 1;
    for (auto &row : board.cells)
        for (int &cell : row)
            if (std::fscanf(state, "%d", &cell) != 1) return 1;

    for (int square = 0; square < 64; square++)
        if (board.flips(square % 8, square / 8, side)) std::fprintf(actions, "%d %d\n", square / 8, square % 8);
}
