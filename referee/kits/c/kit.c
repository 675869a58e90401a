/* The helpers of kit.h, and the bot's link to the referee. */
#include "kit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const Move directions[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                   {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static int captured(int board[8][8], Move from, Move way, int player) {
    for (int discs = 0;; discs++) {
        from.row += way.row;
        from.col += way.col;
        if (from.row < 0 || from.row > 7 || from.col < 0 || from.col > 7) return 0;
        if (board[from.row][from.col] == 0) return 0;
        if (board[from.row][from.col] == player) return discs;
    }
}

int kit_legal_moves(int board[8][8], int player, Move moves[64]) {
    int count = 0;
    for (int square = 0; square < 64; square++) {
        Move move = {square / 8, square % 8};
        for (int i = 0; i < 8 && board[move.row][move.col] == 0; i++) {
            if (captured(board, move, directions[i], player)) {
                moves[count++] = move;
                break;
            }
        }
    }
    return count;
}

void kit_play(int board[8][8], Move move, int player, int after[8][8]) {
    memmove(after, board, 64 * sizeof(int));
    after[move.row][move.col] = player;
    for (int i = 0; i < 8; i++) {
        Move way = directions[i];
        for (int step = captured(after, move, way, player); step > 0; step--)
            after[move.row + step * way.row][move.col + step * way.col] = player;
    }
}

int kit_count(int board[8][8], int player) {
    int discs = 0;
    for (int square = 0; square < 64; square++) discs += board[square / 8][square % 8] == player;
    return discs;
}

int kit_evaluate(int board[8][8], int me) {
    Move moves[64];
    int value = kit_legal_moves(board, me, moves) - kit_legal_moves(board, 3 - me, moves);
    int corners[4] = {board[0][0], board[0][7], board[7][0], board[7][7]};
    for (int i = 0; i < 4; i++) value += corners[i] == 0 ? 0 : corners[i] == me ? 20 : -20;
    return value;
}

static char start_line[65536], figures[400];
static int is_clock_fair;
static double allowed, started_at, waited_at_start, cpu_at_start, checked_at, excused;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double cpu_time(void) { return (double)clock() / CLOCKS_PER_SEC; }

/* The fair clock does not charge the time that the main thread waits for a core. */
static double waited(void) {
    double nanoseconds = 0;
    FILE *file = is_clock_fair ? fopen("/proc/self/schedstat", "r") : NULL;
    if (!file) return 0;
    if (fscanf(file, "%*s %lf", &nanoseconds) != 1) nanoseconds = 0;
    fclose(file);
    return nanoseconds / 1e9;
}

double kit_time_left(void) {
    double elapsed = now() - started_at;
    if (is_clock_fair && elapsed > checked_at + 0.001) {
        checked_at = elapsed;
        excused = fmin(waited() - waited_at_start, elapsed - (cpu_time() - cpu_at_start));
    }
    return allowed - elapsed + fmax(excused, 0);
}

void kit_report(int depth, long long nodes, double score) {
    snprintf(figures, sizeof figures, " depth=%d nodes=%lld score=%.10g", depth, nodes, score);
}

int kit_option(const char *name, int otherwise) {
    char key[200];
    snprintf(key, sizeof key, " %s=", name);
    const char *found = strstr(start_line, key);
    return found ? atoi(found + strlen(key)) : otherwise;
}

/* The referee builds with main renamed, so that a bot may keep a main of its own for testing. */
#undef main

/* Speaks the line protocol. */
int main(void) {
    char line[4096], clock_kind[16], squares[65];
    unsigned seed;
    long milliseconds;
    int me, board[8][8];

    FILE *referee = fdopen(dup(STDIN_FILENO), "r");
    close(STDIN_FILENO); /* nobody types for a bot, so its own reads must fail and not wait */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no printed line */
    if (!fgets(start_line, sizeof start_line, referee)) return 1;
    if (sscanf(start_line, "start %*s %*s %*s %u %15s", &seed, clock_kind) != 2) return 1;
    srand(seed);
    is_clock_fair = strcmp(clock_kind, "fair") == 0;
    printf("@ready\n");
    fflush(stdout);

    while (fgets(line, sizeof line, referee)) {
        if (sscanf(line, "turn %ld %d %64s", &milliseconds, &me, squares) != 3) return 1;
        started_at = now();
        waited_at_start = waited();
        cpu_at_start = cpu_time();
        allowed = milliseconds < 0 ? INFINITY : milliseconds / 1000.0;
        checked_at = excused = 0;
        figures[0] = '\0';
        for (int i = 0; i < 64; i++) board[i / 8][i % 8] = squares[i] - '0';
        Move move = find_best_move(board, me);
        printf("@move %d,%d%s\n", move.row, move.col, figures);
        fflush(stdout);
    }
    return 0;
}
