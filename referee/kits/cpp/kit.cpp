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
#include <string>
#include <vector>

namespace {

using Words = std::vector<char *>;

struct OutOfTime {};  // not a std::exception, so that a search which catches those lets it through

struct Option {
    const char *name, *value;
};

std::vector<Option> options;
std::string proposal;
std::atomic<bool> has_proposed;
std::atomic_flag is_proposing = ATOMIC_FLAG_INIT;
thread_local bool is_searching;  // only ever in the main thread
char figures[400];
double allowed = INFINITY, this_turn, bank, share;
std::atomic<double> deadline(INFINITY), read_at;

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

void say(const char *marker, const std::string &word) {
    printf("%s %s%s\n", marker, word.c_str(), figures);
    fflush(stdout);
}

void propose_word(const std::string &word) {
    stop_if_due();
    while (is_proposing.test_and_set()) usleep(100);
    if (word != proposal) say("@propose", proposal = word);
    has_proposed = true;
    is_proposing.clear();
}

Words read_words(FILE *referee, std::string &line) {
    char part[4096];
    for (line.clear(); line.empty() || line.back() != '\n'; line += part)
        if (!fgets(part, sizeof part, referee)) exit(0);
    Words words;
    for (char *word = strtok(&line[0], " \n"); word; word = strtok(nullptr, " \n")) words.push_back(word);
    return words;
}

const char *decoded(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        unsigned char letter = *from;
        if (letter == '%') {
            char digits[] = {from[1], from[2], '\0'};
            letter = strtol(digits, nullptr, 16);
            from += 2;
        }
        *to++ = letter;
    }
    *to = '\0';
    return text;
}

Option as_pair(char *word) {
    char *equals = strchr(word, '=');
    *equals = '\0';
    return {decoded(word), decoded(equals + 1)};
}

}  // namespace

// region: any game

#include <limits.h>

#include <stdexcept>

namespace {

const char *const READY = "@ready any-game keep-alive";
kit::Turn given;

std::string path_of(std::string path, int index, int inner) {
    for (int each : {index, inner})
        if (each != -1) path += '[' + std::to_string(each) + ']';
    return path;
}

double number_at(const std::string &path, const std::string &text, bool is_int) {
    char *end;
    double number = strtod(text.c_str(), &end);
    if (!*end && (!is_int || (fabs(number) <= INT_MAX && number == int(number)))) return number;
    const char *kind = is_int ? "int" : "number";
    throw std::invalid_argument(path + " is \"" + text + "\", which is no " + kind + ". Read it with text()");
}

std::string encoded(const std::string &move) {
    std::string word;
    for (unsigned char letter : move) {
        char code[4] = {char(letter)};
        if (letter <= ' ' || strchr("%=@", letter)) snprintf(code, sizeof code, "%%%02X", letter);
        word += code;
    }
    return word;
}

void hear(const Words &words) {
    if (!strcmp(words[0], "start")) {
        given.game = decoded(words.at(1));
        given.me = decoded(words.at(2));
        given.moves.clear();
    } else if (!strcmp(words[0], "game")) {
        for (size_t i = 3; i < words.size(); i++) given.moves.push_back(decoded(words[i]));
    } else if (!strcmp(words[0], "data")) {
        given.data.clear();
        for (size_t i = 1; i < words.size(); i++) {
            Option pair = as_pair(words[i]);
            given.data[pair.name] = pair.value;
        }
    }
}

std::string think(const Words &words) {
    given.seat = atoi(words.at(2));
    given.legal_moves.clear();
    for (size_t i = 3; i < words.size(); i++) given.legal_moves.push_back(decoded(words[i]));
    return encoded(find_best_move(given));
}

}  // namespace

std::string kit::Turn::text(const std::string &path, int index, int inner) const {
    auto found = data.find(path_of(path, index, inner));
    if (found == data.end()) throw std::out_of_range("the game's data has no " + path_of(path, index, inner));
    return found->second;
}

int kit::Turn::integer(const std::string &path, int index, int inner) const {
    return int(number_at(path_of(path, index, inner), text(path, index, inner), true));
}

double kit::Turn::number(const std::string &path, int index, int inner) const {
    return number_at(path_of(path, index, inner), text(path, index, inner), false);
}

std::vector<int> kit::Turn::integers(const std::string &path, int index) const {
    std::vector<int> items(length(path, index));
    for (size_t i = 0; i < items.size(); i++) items[i] = integer(path, index, i);
    return items;
}

std::vector<std::string> kit::Turn::texts(const std::string &path, int index) const {
    std::vector<std::string> items(length(path, index));
    for (size_t i = 0; i < items.size(); i++) items[i] = text(path, index, i);
    return items;
}

void kit::propose(const std::string &move) {
    if (!move.empty()) propose_word(encoded(move));
}

// endregion

namespace {

void start_game(const Words &words) {
    srand(atol(words.at(4)));
    for (size_t i = 6 + options.size(); i < words.size(); i++)  // every game has the same ones
        options.push_back(as_pair(strdup(words[i])));
    puts(READY);
    fflush(stdout);
}

void note_bank(const Words &words) {
    bank = atol(words.at(1)) / 1000.0;
    share = atol(words.at(2)) / 1000.0;
}

std::string search(const Words &words) {
    allowed = atol(words.at(1)) < 0 ? INFINITY : atol(words[1]) / 1000.0;
    deadline = now() + allowed;
    read_at = 0;
    if (Clock clock; clock.read()) this_turn = clock.turn;
    figures[0] = '\0';
    proposal.clear();
    has_proposed = false;
    try {
        return think(words);
    } catch (OutOfTime) {
        return proposal;
    }
}

}  // namespace

double kit::time_left() {
    stop_if_due();
    return seconds_left();
}

double kit::bank_left() { return fmax(bank + fmin(time_left(), 0), 0); }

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
    FILE *referee = fdopen(dup(STDIN_FILENO), "r");
    close(STDIN_FILENO);  // nobody types for a bot, so its own reads must fail and not wait
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // so that a crash loses no printed line
    is_searching = true;
    for (std::string line;;) {
        Words words = read_words(referee, line);
        hear(words);
        if (!strcmp(words[0], "start")) start_game(words);
        else if (!strcmp(words[0], "game")) note_bank(words);
        else if (!strcmp(words[0], "turn")) say("@move", search(words));
    }
} catch (const std::exception &error) {
    fprintf(stderr, "\nError: an exception was not caught: %s\n", error.what());
    return 1;
}
