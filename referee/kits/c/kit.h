/* Helpers for your bot. You need not change kit.h or kit.c, or hand them in. */
#ifndef KIT_H
#define KIT_H

#ifdef __cplusplus
extern "C" {
#endif

// region: any game

typedef struct {
    const char *game, *me;    /* the game's name, and your colour */
    int seat;                 /* 0 for the colour that moves first, and 1 for the other */
    const char **legal_moves; /* there is always one */
    int legal_count;
    const char **moves; /* the game so far, with any forced "pass" and events of chance */
    int move_count;
} Turn;

/* You write this one. Return one of turn->legal_moves. rand() is seeded for each game. */
const char *find_best_move(const Turn *turn);

/* The game's data, by a path that is written as for printf: kit_int("position.pits[%d]", 3).
 * True is 1, and false is 0. Nothing (null) is 0, or "". The items of a map are its keys.
 * A path that is not there ends the bot, and kit_has asks first.
 * These are slow for a search, so copy what you need. Text lasts until the end of the turn. */
int kit_int(const char *path, ...);
double kit_number(const char *path, ...);
const char *kit_text(const char *path, ...);
int kit_length(const char *path, ...);
int kit_has(const char *path, ...);

/* The best move so far. If time runs out, the search is stopped and this is played. */
void kit_propose(const char *move);

// endregion

/* Seconds left for this move, by the referee's clock. Keep 0.05 in hand. */
double kit_time_left(void);

/* Seconds left in the bank, if the contest has one. It is drawn on once kit_time_left() is 0. */
double kit_bank_left(void);

/* Search figures, stored with this move and shown live. */
void kit_report(int depth, long long nodes, double score);

/* An option of the entry, such as "depth": a whole number, a fraction or text. */
int kit_option(const char *name, int otherwise);
double kit_option_number(const char *name, double otherwise);
const char *kit_option_text(const char *name, const char *otherwise);

#ifdef __cplusplus
}
#endif

#endif
