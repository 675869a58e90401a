#pragma once

// cells[y][x] is 0 for empty, and the sides are 1 for black and 2 for white.
struct Board {
    int cells[8][8] = {{}, {}, {}, {0, 0, 0, 2, 1}, {0, 0, 0, 1, 2}};

    int at(int x, int y) const { return x < 0 || x > 7 || y < 0 || y > 7 ? 0 : cells[y][x]; }

    // Returns how many discs it turned. With none, the move was illegal and nothing has changed.
    int play(int x, int y, int side) {
        int turned = 0;
        for (int way = 0; way < 9 && at(x, y) == 0; way++) {
            int dx = way % 3 - 1, dy = way / 3 - 1, steps = 1;
            while (at(x + steps * dx, y + steps * dy) == 3 - side) steps++;
            if (at(x + steps * dx, y + steps * dy) != side) continue;
            for (turned += --steps; steps > 0; steps--) cells[y + steps * dy][x + steps * dx] = side;
        }
        if (turned) cells[y][x] = side;
        return turned;
    }

    int flips(int x, int y, int side) const { return Board(*this).play(x, y, side); }
};
