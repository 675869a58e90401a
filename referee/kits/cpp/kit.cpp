// The helpers of kit.hpp, and the bot's link to the referee.
#include "kit.hpp"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <atomic>
#include <exception>

namespace {

const kit::Move directions[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
const kit::Move no_move = {-1, -1};

struct OutOfTime {};  // not a std::exception, so that a search which catches those lets it through

struct Option {
    const char *name, *value;
};

std::vector<Option> options;
std::vector<kit::Move> game;
kit::Move proposal = no_move;
std::atomic<bool> has_proposed;
std::atomic_flag is_proposing = ATOMIC_FLAG_INIT;
thread_local bool is_searching;  // only ever in the main thread
char figures[400];
double allowed = INFINITY, this_turn, bank, share;
std::atomic<double> deadline(INFINITY), read_at;

int captured(const kit::Board &board, kit::Move from, kit::Move way, int player) {
    for (int discs = 0;; discs++) {
        from = {from.row + way.row, from.col + way.col};
        if (from.row < 0 || from.row > 7 || from.col < 0 || from.col > 7) return 0;
        if (board[from.row][from.col] == 0) return 0;
        if (board[from.row][from.col] == player) return discs;
    }
}

double now() {
    timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

// The referee keeps this up to date in a file, so that its clock and the bot's cannot differ.
struct Clock {
    double turn, deadline, written_at;

    bool read() {
        static const char *path = getenv("REFEREE_CLOCK");
        if (!path || allowed == INFINITY) return false;
#ifdef _WIN32
        FILE *file = fopen(path, "rb");
        bool is_whole = file && fread(this, sizeof *this, 1, file) == 1;
        if (file) fclose(file);
        return is_whole;
#else
        static FILE *file = fopen(path, "rb");  // kept, since opening it is slow in the sandbox
        return file && pread(fileno(file), this, sizeof *this, 0) == sizeof *this;
#endif
    }
};

double seconds_left() {
    double time = now();
    for (Clock clock; fabs(time - read_at) > 0.001 && clock.read(); time = now()) {
        if (clock.turn != this_turn) return -allowed - bank;
        if (time - clock.written_at < 0.25) {
            deadline = clock.deadline;
            read_at = time;
            break;
        }
        usleep(1000);  // the machine was paused, and the referee is about to excuse that
    }
    return deadline - time;
}

void stop_if_due() {
    if (has_proposed && is_searching && !std::uncaught_exceptions() && seconds_left() + share <= 0)
        throw OutOfTime();
}

void say(const char *marker, kit::Move move) {
    printf("%s %d,%d%s\n", marker, move.row, move.col, figures);
    fflush(stdout);
}

std::vector<char *> read_words(FILE *referee, char *line, int size) {
    std::vector<char *> words;
    if (!fgets(line, size, referee)) exit(0);
    for (char *word = strtok(line, " \n"); word; word = strtok(nullptr, " \n")) words.push_back(word);
    return words;
}

const char *decoded(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        unsigned char letter = *from;
        if (letter == '%' && sscanf(from + 1, "%2hhx", &letter) == 1) from += 2;
        *to++ = letter;
    }
    *to = '\0';
    return text;
}

void start_game(const std::vector<char *> &words) {
    srand(atol(words.at(4)));
    for (size_t i = 6 + options.size(); i < words.size(); i++) {  // every game has the same ones
        char *option = strdup(words[i]), *equals = strchr(option, '=');
        *equals = '\0';
        options.push_back({decoded(option), decoded(equals + 1)});
    }
    printf("@ready with-game keep-alive\n");
    fflush(stdout);
}

void follow_game(const std::vector<char *> &words) {
    bank = atol(words.at(1)) / 1000.0;
    share = atol(words.at(2)) / 1000.0;
    game.clear();
    for (size_t i = 3; i < words.size(); i++)
        game.push_back(strcmp(words[i], "pass") ? kit::Move{words[i][1] - '1', words[i][0] - 'a'} : no_move);
}

kit::Move search(const std::vector<char *> &words) {
    allowed = atol(words.at(1)) < 0 ? INFINITY : atol(words[1]) / 1000.0;
    deadline = now() + allowed;
    read_at = 0;
    if (Clock clock; clock.read()) this_turn = clock.turn;
    figures[0] = '\0';
    proposal = no_move;
    has_proposed = false;
    kit::Board board;
    for (int i = 0; i < 64; i++) board[i / 8][i % 8] = words.at(3)[i] - '0';
    try {
        return find_best_move(board, atoi(words[2]));
    } catch (OutOfTime) {
        return proposal;
    }
}

}  // namespace

std::vector<kit::Move> kit::legal_moves(const Board &board, int player) {
    stop_if_due();
    std::vector<Move> found;
    for (int square = 0; square < 64; square++) {
        Move move = {square / 8, square % 8};
        for (int i = 0; i < 8 && board[move.row][move.col] == 0; i++) {
            if (captured(board, move, directions[i], player)) {
                found.push_back(move);
                break;
            }
        }
    }
    return found;
}

kit::Board kit::play(Board board, Move move, int player) {
    board[move.row][move.col] = player;
    for (Move way : directions)
        for (int step = captured(board, move, way, player); step > 0; step--)
            board[move.row + step * way.row][move.col + step * way.col] = player;
    return board;
}

int kit::count(const Board &board, int player) {
    int discs = 0;
    for (auto &row : board)
        for (int disc : row) discs += disc == player;
    return discs;
}

int kit::evaluate(const Board &board, int me) {
    int value = int(legal_moves(board, me).size()) - int(legal_moves(board, 3 - me).size());
    for (int corner : {board[0][0], board[0][7], board[7][0], board[7][7]})
        value += corner == 0 ? 0 : corner == me ? 20 : -20;
    return value;
}

double kit::time_left() {
    stop_if_due();
    return seconds_left();
}

double kit::bank_left() { return fmax(bank + fmin(time_left(), 0), 0); }

const std::vector<kit::Move> &kit::moves() { return game; }

void kit::propose(Move move) {
    stop_if_due();
    while (is_proposing.test_and_set()) usleep(100);
    if (move.row != proposal.row || move.col != proposal.col) say("@propose", proposal = move);
    has_proposed = true;
    is_proposing.clear();
}

void kit::report(int depth, long long nodes, double score) {
    snprintf(figures, sizeof figures, " depth=%d nodes=%lld score=%.10g", depth, nodes, score);
}

const char *kit::option(const char *name, const char *otherwise) {
    for (Option each : options)
        if (!strcmp(each.name, name)) return each.value;
    return otherwise;
}

double kit::option(const char *name, double otherwise) {
    const char *text = option(name, nullptr);
    return text ? atof(text) : otherwise;
}

int kit::option(const char *name, int otherwise) { return int(option(name, double(otherwise))); }

// The referee builds with main renamed, so that a bot may keep a main of its own for testing.
#undef main

// Speaks the line protocol.
int main() try {
    static char line[65536];
    FILE *referee = fdopen(dup(STDIN_FILENO), "r");
    close(STDIN_FILENO);  // nobody types for a bot, so its own reads must fail and not wait
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // so that a crash loses no printed line
    is_searching = true;
    for (;;) {
        std::vector<char *> words = read_words(referee, line, sizeof line);
        if (!strcmp(words.at(0), "start")) start_game(words);
        else if (!strcmp(words[0], "game")) follow_game(words);
        else say("@move", search(words));
    }
} catch (const std::exception &error) {
    fprintf(stderr, "\nError: an exception was not caught: %s\n", error.what());
    return 1;
}
