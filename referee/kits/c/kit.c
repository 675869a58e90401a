/* The helpers of kit.h, and the bot's link to the referee. */
#define _GNU_SOURCE
#include "kit.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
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

static char start_line[65536], game_line[65536], figures[400];
static const char *end_of_options;

/* The referee keeps this up to date in a file, so that its clock and the bot's cannot differ. */
typedef struct {
    double turn, deadline, written_at;
} Clock;

static const char *clock_file;
static double allowed, this_turn, bank, share;
static volatile double deadline, read_at;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static int read_clock(Clock *clock) {
    if (!clock_file || allowed == INFINITY) return 0;
#ifdef _WIN32
    int file = open(clock_file, O_RDONLY | O_BINARY);
    if (file < 0) return 0;
    int is_whole = read(file, clock, sizeof *clock) == sizeof *clock;
    close(file);
    return is_whole;
#else
    static int file = -1; /* kept, since opening it is slow in the sandbox */
    if (file < 0) file = open(clock_file, O_RDONLY);
    return pread(file, clock, sizeof *clock, 0) == sizeof *clock;
#endif
}

double kit_time_left(void) {
    double time = now();
    Clock clock;
    while (fabs(time - read_at) > 0.001 && read_clock(&clock)) {
        if (clock.turn != this_turn) return -allowed - bank;
        if (time - clock.written_at < 0.25) {
            deadline = clock.deadline;
            read_at = time;
        } else { /* the machine was paused, and the referee is about to excuse that */
            usleep(1000);
            time = now();
        }
    }
    return deadline - time;
}

double kit_bank_left(void) { return fmax(bank + fmin(kit_time_left(), 0), 0); }

static void start_clock(long milliseconds) {
    Clock clock;
    allowed = milliseconds < 0 ? INFINITY : milliseconds / 1000.0;
    deadline = now() + allowed;
    read_at = 0;
    if (read_clock(&clock)) this_turn = clock.turn;
}

static volatile Move proposal;
static volatile sig_atomic_t has_proposed;
static _Thread_local volatile sig_atomic_t is_searching; /* only ever in the main thread */

#ifdef _WIN32
#define sigjmp_buf jmp_buf
#define sigsetjmp(place, with_signals) setjmp(place)
#endif
static sigjmp_buf out_of_time;

#ifdef _WIN32
static void watch_the_clock(void) {
    if (is_searching && kit_time_left() + share <= 0) longjmp(out_of_time, 1);
}

static void set_timer(double seconds) { (void)seconds; }
#else
static volatile sig_atomic_t tries;

static void set_timer(double seconds) {
    long microseconds = (long)(seconds * 1e6);
    struct itimerval timer = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

/* Leaving malloc or printf half way would break them for the next move. */
static int is_in_own_code(ucontext_t *context) {
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
    extern char __executable_start, etext;
#ifdef __x86_64__
    char *place = (char *)context->uc_mcontext.gregs[REG_RIP];
#else
    char *place = (char *)context->uc_mcontext.pc;
#endif
    return &__executable_start <= place && place < &etext;
#else
    return !context;
#endif
}

static void on_timer(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    int error = errno;
    double left = kit_time_left() + share;
    if (left <= 0 && is_searching && (is_in_own_code(context) || ++tries > 50))
        siglongjmp(out_of_time, 1);
    if (has_proposed) set_timer(fmax(left, 0.0005));
    errno = error;
}

static void watch_the_clock(void) {
    if (has_proposed || allowed == INFINITY) return;
    struct sigaction action = {.sa_sigaction = on_timer, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    tries = 0;
    has_proposed = 1;
    set_timer(fmax(kit_time_left() + share, 0.0005));
}
#endif

void kit_propose(Move move) {
    int was_searching = is_searching;
    is_searching = 0; /* so that the search is not stopped in here */
    if (move.row != proposal.row || move.col != proposal.col) {
        proposal = move;
        printf("@propose %d,%d%s\n", move.row, move.col, figures);
        fflush(stdout);
    }
    is_searching = was_searching;
    watch_the_clock();
}

static Move search(int board[8][8], int me) {
    Move move;
    proposal = (Move){-1, -1};
    if (sigsetjmp(out_of_time, 1)) {
        move = proposal;
    } else {
        is_searching = 1;
        move = find_best_move(board, me);
    }
    is_searching = 0;
    if (has_proposed) {
        has_proposed = 0;
        set_timer(0);
    }
    return move;
}

void kit_report(int depth, long long nodes, double score) {
    snprintf(figures, sizeof figures, " depth=%d nodes=%lld score=%.10g", depth, nodes, score);
}

int kit_moves(Move moves[128]) {
    char name[5];
    int count = 0, at = 0, length;
    sscanf(game_line, "game %*s %*s%n", &at);
    for (; sscanf(game_line + at, "%4s%n", name, &length) == 1; at += length)
        moves[count++] = strcmp(name, "pass") ? (Move){name[1] - '1', name[0] - 'a'} : (Move){-1, -1};
    return count;
}

/* Decodes the line in place, into words that each end with a zero. */
static void read_options(void) {
    char *to = start_line;
    for (const char *from = start_line; *from; from++) {
        unsigned char letter = *from == ' ' || *from == '\n' ? 0 : *from;
        if (letter == '%' && sscanf(from + 1, "%2hhx", &letter) == 1) from += 2;
        *to++ = letter;
    }
    end_of_options = to;
}

const char *kit_option_text(const char *name, const char *otherwise) {
    size_t length = strlen(name);
    for (const char *word = start_line; word < end_of_options; word += strlen(word) + 1)
        if (!strncmp(word, name, length) && word[length] == '=') return word + length + 1;
    return otherwise;
}

double kit_option_number(const char *name, double otherwise) {
    const char *text = kit_option_text(name, NULL);
    return text ? atof(text) : otherwise;
}

int kit_option(const char *name, int otherwise) { return (int)kit_option_number(name, otherwise); }

/* The referee builds with main renamed, so that a bot may keep a main of its own for testing. */
#undef main

/* Speaks the line protocol. */
int main(void) {
    char line[4096], squares[65];
    unsigned seed;
    long milliseconds;
    int me, board[8][8];

    FILE *referee = fdopen(dup(STDIN_FILENO), "r");
    close(STDIN_FILENO); /* nobody types for a bot, so its own reads must fail and not wait */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no printed line */
    clock_file = getenv("REFEREE_CLOCK");

    while (fgets(game_line, sizeof game_line, referee)) {
        if (sscanf(game_line, "start %*s %*s %*s %u", &seed) == 1) {
            srand(seed);
            strcpy(start_line, game_line);
            read_options();
            printf("@ready with-game keep-alive\n");
            fflush(stdout);
            continue;
        }
        if (!fgets(line, sizeof line, referee)) break;
        if (sscanf(game_line, "game %lf %lf", &bank, &share) != 2) return 1;
        bank /= 1000;
        share /= 1000;
        if (sscanf(line, "turn %ld %d %64s", &milliseconds, &me, squares) != 3) return 1;
        start_clock(milliseconds);
        figures[0] = '\0';
        for (int i = 0; i < 64; i++) board[i / 8][i % 8] = squares[i] - '0';
        Move move = search(board, me);
        printf("@move %d,%d%s\n", move.row, move.col, figures);
        fflush(stdout);
    }
    return 0;
}
