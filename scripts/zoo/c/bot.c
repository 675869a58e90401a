/* Thinks in the way that the option `habit` names, for as long as the option `stops` says. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "kit.h"

/* The kit's options are numbers, so each of these is an option of its own. */
#define IS(name) kit_option(name, 0)
#define TABLE_BYTES (64 << 20)

static int uses_ours, uses_own;
static double seconds, end;
static char *table;

static double measured(void) {
    struct timespec now;
    struct rusage children;
    clock_gettime(uses_own ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    double time = now.tv_sec + now.tv_nsec / 1e9;
    if (uses_own) return time;
    getrusage(RUSAGE_CHILDREN, &children);
    time += children.ru_utime.tv_sec + children.ru_utime.tv_usec / 1e6;
    return time + children.ru_stime.tv_sec + children.ru_stime.tv_usec / 1e6;
}

static void compute(void) {
    for (volatile int i = 0; i < 50000; i++) {}
}

static void run_helper(void) {
    if (system("true")) abort();
}

static void fill_table(void) {
    for (int i = 0; i < 2000; i++) table[rand() % TABLE_BYTES]++;
}

static void make_garbage(void) {
    char *volatile block = malloc(40 << 20);
    memset(block, 1, 1 << 20);
    free(block);
}

static void read_data(void) {
    static char part[1 << 20];
    FILE *data = fopen("data.bin", "rb");
    fseek(data, rand() % (15 << 20), SEEK_SET);
    if (!fread(part, sizeof part, 1, data)) abort();
    fclose(data);
}

static void (*step)(void);

static void *repeat(void *steps) {
    while (uses_ours ? kit_time_left() > seconds : measured() < end) {
        step();
        ++*(long *)steps;
    }
    return NULL;
}

__attribute__((constructor)) static void prepare(void) {
    table = memset(malloc(TABLE_BYTES), 1, TABLE_BYTES);
}

Move find_best_move(int board[8][8], int me) {
    Move moves[64];
    long steps[4] = {0};
    uses_ours = IS("ours");
    uses_own = IS("own");
    seconds = kit_option("ms", 0) / 1000.0;
    end = measured() + seconds;
    kit_legal_moves(board, me, moves);
    step = IS("helper")    ? run_helper
           : IS("table")   ? fill_table
           : IS("garbage") ? make_garbage
           : IS("data")    ? read_data
                           : compute;
    if (IS("sleep")) {
        usleep(seconds * 1e6);
    } else if (IS("threads")) {
        pthread_t threads[4];
        for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, repeat, &steps[i]);
        for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    } else {
        repeat(steps);
    }
    kit_report(1, steps[0] + steps[1] + steps[2] + steps[3], 0);
    return moves[0];
}
