#include <cstdio>
#include <cstring>

#include "player.hpp"

int main(int, char **arguments) {
    Player player = {std::strcmp(arguments[1], "Black") ? 2 : 1, Board()};
    Move last;
    for (int left; std::scanf("%d %d %d", &last.x, &last.y, &left) == 3; std::fflush(stdout)) {
        Move move = player.respond(last, left);
        std::printf("%d %d\n", move.x, move.y);
    }
}
