// $rules
//
// $data
#include <stdio.h>
#include <stdlib.h>

#include "kit.h"

// Return one of turn->legal_moves. kit.h lists all that a bot is given.
// Read the data with kit_int, kit_text and kit_length. A path is written as for printf, so
// kit_int("a.list[%d]", 3) is an item of a list.
//
// This plays at random. Make it think.
const char *find_best_move(const Turn *turn) {
    if (kit_has("$path")) {
        printf("%s sees %s\n", turn->me, kit_text("$path")); // this goes to the log
    }
    return turn->legal_moves[rand() % turn->legal_count];
}
