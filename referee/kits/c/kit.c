/* The helpers of kit.h, and the bot's link to the referee. */
#define _GNU_SOURCE
#include "kit.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WORD = 12100 }; /* a move of 1,000 letters, however they are encoded */

/* A line from the referee. Each word is decoded, and in KEY=VALUE the key ends at the `=`. */
typedef struct {
    char *text, **words;
    int count;
} Line;

static Line start, game, data, turn;
static char figures[400];

static const char *value_of(const char *key) { return key + strlen(key) + 1; }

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

static char proposal[LONGEST_WORD];
static atomic_flag is_proposing = ATOMIC_FLAG_INIT;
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

static void propose(const char *word) {
    int was_searching = is_searching;
    is_searching = 0; /* so that the search is not stopped in here */
    while (atomic_flag_test_and_set(&is_proposing)) usleep(100);
    if (strcmp(word, proposal)) {
        printf("@propose %s%s\n", strcpy(proposal, word), figures);
        fflush(stdout);
    }
    atomic_flag_clear(&is_proposing);
    is_searching = was_searching;
    watch_the_clock();
}

// region: any game

#define READY "@ready any-game keep-alive"

static Turn given;

static int by_text(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

static void hear(const Line *line) {
    if (line == &start) {
        while (given.move_count) free((char *)given.moves[--given.move_count]);
        given.game = start.words[1];
        given.me = start.words[2];
    } else if (line == &game) {
        given.moves = realloc(given.moves, (given.move_count + game.count) * sizeof(char *));
        for (int i = 3; i < game.count; i++) given.moves[given.move_count++] = strdup(game.words[i]);
    } else if (line == &data) {
        qsort(data.words + 1, data.count - 1, sizeof(char *), by_text);
    }
}

typedef struct {
    char path[1000];
    const char *text;
} Datum;

#define LOOK_UP(datum, format)                                   \
    Datum datum;                                                 \
    va_list arguments;                                           \
    va_start(arguments, format);                                 \
    vsnprintf(datum.path, sizeof datum.path, format, arguments); \
    va_end(arguments);                                           \
    datum.text = text_at(datum.path)

static const char *text_at(const char *path) {
    char **found = bsearch(&path, data.words + 1, data.count - 1, sizeof(char *), by_text);
    return found ? value_of(*found) : NULL;
}

static const char *text_of(const Datum *datum) {
    if (datum->text) return datum->text;
    fprintf(stderr, "\nError: the game's data has no %s\n", datum->path);
    exit(1);
}

static double number_of(const Datum *datum, int is_int) {
    char *end;
    double number = strtod(text_of(datum), &end);
    if (!*end && (!is_int || (fabs(number) <= INT_MAX && number == (int)number))) return number;
    fprintf(stderr, "\nError: %s is \"%s\", which is no %s. Read it with kit_text\n", datum->path,
            datum->text, is_int ? "int" : "number");
    exit(1);
}

int kit_int(const char *path, ...) {
    LOOK_UP(datum, path);
    return (int)number_of(&datum, 1);
}

double kit_number(const char *path, ...) {
    LOOK_UP(datum, path);
    return number_of(&datum, 0);
}

const char *kit_text(const char *path, ...) {
    LOOK_UP(datum, path);
    return text_of(&datum);
}

int kit_length(const char *path, ...) {
    LOOK_UP(datum, path);
    return (int)number_of(&datum, 1);
}

int kit_has(const char *path, ...) {
    LOOK_UP(datum, path);
    return datum.text != NULL;
}

static const char *encoded(const char *move, char word[LONGEST_WORD]) {
    char *to = word;
    for (; move && *move && to < word + LONGEST_WORD - 4; move++) {
        unsigned char letter = *move;
        if (letter <= ' ' || strchr("%=@", letter)) to += sprintf(to, "%%%02X", letter);
        else *to++ = letter;
    }
    *to = '\0';
    return word;
}

void kit_propose(const char *move) {
    char word[LONGEST_WORD];
    if (move) propose(encoded(move, word));
}

static const char *think(char word[LONGEST_WORD]) {
    given.seat = atoi(turn.words[2]);
    given.legal_moves = (const char **)turn.words + 3;
    given.legal_count = turn.count - 3;
    const char *move = find_best_move(&given);
    is_searching = 0;
    return encoded(move, word);
}

// endregion

static const char *search(void) {
    static char word[LONGEST_WORD];
    const char *move;
    start_clock(atol(turn.words[1]));
    figures[0] = proposal[0] = '\0';
    if (sigsetjmp(out_of_time, 1)) {
        move = proposal;
    } else {
        is_searching = 1;
        move = think(word);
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

const char *kit_option_text(const char *name, const char *otherwise) {
    for (int i = 6; i < start.count; i++)
        if (!strcmp(start.words[i], name)) return value_of(start.words[i]);
    return otherwise;
}

double kit_option_number(const char *name, double otherwise) {
    const char *text = kit_option_text(name, NULL);
    return text ? atof(text) : otherwise;
}

int kit_option(const char *name, int otherwise) { return (int)kit_option_number(name, otherwise); }

static char *read_text(FILE *referee) {
    char *text = NULL;
    for (size_t length = 0, size = 1024;; size *= 2) {
        text = realloc(text, size);
        if (!fgets(text + length, (int)(size - length), referee)) exit(0);
        length += strlen(text + length);
        if (text[length - 1] == '\n') return text;
    }
}

/* It takes the place of the last line of its kind. */
static const Line *read_line(FILE *referee) {
    char *to = read_text(referee);
    Line *line = *to == 's' ? &start : *to == 'g' ? &game : *to == 'd' ? &data : &turn;
    if (line != &start) free(line->text); /* a bot may keep an option from game to game */
    size_t count = 1;
    for (const char *from = to; *from; from++) count += *from == ' ';
    *line = (Line){to, realloc(line->words, count * sizeof(char *)), 1};
    line->words[0] = to;
    for (const char *from = to; *from != '\n'; from++) {
        if (*from == ' ') line->words[line->count++] = to + 1;
        if (*from == '%') {
            *to++ = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from == ' ' || *from == '=' ? '\0' : *from;
        }
    }
    *to = '\0';
    return line;
}

/* The referee builds with main renamed, so that a bot may keep a main of its own for testing. */
#undef main

/* Speaks the line protocol. */
int main(void) {
    FILE *referee = fdopen(dup(STDIN_FILENO), "r");
    close(STDIN_FILENO); /* nobody types for a bot, so its own reads must fail and not wait */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* so that a crash loses no printed line */
    clock_file = getenv("REFEREE_CLOCK");

    for (;;) {
        const Line *line = read_line(referee);
        hear(line);
        if (line == &start) {
            srand((unsigned)strtoull(start.words[4], NULL, 10));
            puts(READY);
        } else if (line == &game) {
            bank = atof(game.words[1]) / 1000;
            share = atof(game.words[2]) / 1000;
        } else if (line == &turn) {
            printf("@move %s%s\n", search(), figures);
        }
        fflush(stdout);
    }
}
