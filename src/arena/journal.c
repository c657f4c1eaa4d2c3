#include "arena/journal.h"

#include "arena/record.h"
#include "common/io.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_error(const Journal *journal) {
    return program_error("cannot write %s: %s", journal->path, strerror(errno));
}

// A bot's name has its own place in each line. The number of games may grow, and --jobs is free.
static void describe_settings(Journal *journal) {
    const Match *match = journal->match;
    json_decref(journal->settings);
    journal->settings = json_pack("{sI ss sI sI}", "seed", (json_int_t)match->terms.seed, "starts",
                                  match->starts.label, "time_ms", (json_int_t)match->terms.time_ms,
                                  "lag_ms", (json_int_t)match->terms.lag_ms);
}

static bool open_file(Journal *journal, const char *path, const Match *match, bool *has_content) {
    *journal = (Journal){.match = match, .path = path};
    describe_settings(journal);
    journal->fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    struct stat info;
    if (journal->fd < 0 || fstat(journal->fd, &info) != 0)
        return write_error(journal);
    if (S_ISREG(info.st_mode) && flock(journal->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return program_error("another match is writing %s", path);
    *has_content = S_ISREG(info.st_mode) && lseek(journal->fd, 0, SEEK_END) > 0;
    return true;
}

bool journal_create(Journal *journal, const char *path, const Match *match) {
    bool has_content = false;
    return open_file(journal, path, match, &has_content) &&
           (!has_content ||
            program_error("%s exists; add --resume to continue it, or name another file", path));
}

bool journal_has_game(const Journal *journal, int64_t number) {
    return journal->played != NULL && (journal->played[number / 8] >> number % 8 & 1);
}

static bool has_name(const RecordLine *line, int seat, const Match *match) {
    json_t *name = record_name(match->names[game_bot_in_seat(line->game.number, seat)]);
    bool same = json_equal(name, json_object_get(line->json, SEAT_NAMES[seat]));
    json_decref(name);
    return same;
}

// The first setting in which the line differs from this match, or NULL.
static const char *find_difference(const Journal *journal, const RecordLine *line) {
    const Match *match = journal->match;
    const char *key;
    json_t *value;
    json_object_foreach(journal->settings, key, value) {
        if (!json_equal(value, json_object_get(line->settings, key)))
            return key;
    }
    if (!has_name(line, SEAT_FIRST, match) || !has_name(line, SEAT_SECOND, match))
        return "bots";
    Position start = starts_for_game(&match->starts, match->terms.seed, line->game.number);
    return memcmp(&start, &line->game.start, sizeof start) != 0 ? "heaps" : NULL;
}

static bool take_game(Journal *journal, Match *match, TextFile *text, const RecordLine *line) {
    int64_t number = line->game.number;
    const char *difference = find_difference(journal, line);
    if (difference != NULL)
        return text_error(text, "cannot resume: it was made with other settings (%s)", difference);
    if (number > match->games)
        return text_error(text, "cannot resume: game %" PRId64 " is past --games %" PRId64, number,
                          match->games);
    if (journal_has_game(journal, number))
        return text_error(text, "cannot resume: game %" PRId64 " is there twice", number);
    journal->played[number / 8] |= (uint8_t)(1 << number % 8);
    tally_add(&match->tally, &line->game);
    return true;
}

static void adopt_seed(Journal *journal, Match *match, const RecordLine *line) {
    match->terms.seed = (uint64_t)json_integer_value(json_object_get(line->settings, "seed"));
    describe_settings(journal);
}

// Only once every line has been accepted is the file changed: a torn last line is cut off, and a
// whole one that lacks its newline gets one.
static bool take_games(Journal *journal, Match *match, TextFile *text, bool seed_given) {
    RecordLine line = {0};
    bool lacks_newline = false;
    while (record_next(text, &line)) {
        if (!seed_given && match->tally.games == 0)
            adopt_seed(journal, match, &line);
        take_game(journal, match, text, &line);
        lacks_newline = !text->terminated;
    }
    record_line_destroy(&line);
    if (text->failed)
        return false;
    if (text->encoding != ENCODING_UTF8)
        return program_error("cannot resume %s: save it as UTF-8 first", journal->path);
    if (line.torn)
        return ftruncate(journal->fd, text->start) == 0 || write_error(journal);
    return !lacks_newline || io_write(journal->fd, "\n", 1) || write_error(journal);
}

bool journal_resume(Journal *journal, const char *path, Match *match, bool seed_given) {
    bool has_content = false;
    if (!open_file(journal, path, match, &has_content))
        return false;
    if (!has_content)
        return true;
    if ((journal->played = calloc((size_t)match->games / 8 + 1, 1)) == NULL)
        return program_error("out of memory");
    TextFile text;
    bool taken = text_file_open(&text, path) && take_games(journal, match, &text, seed_given);
    text_close(&text);
    return taken;
}

bool journal_append(Journal *journal, const Game *game) {
    const char *names[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        names[seat] = journal->match->names[game_bot_in_seat(game->number, seat)];
    char *line = record_encode(game, names, journal->settings);
    if (line == NULL)
        return program_error("out of memory");
    size_t length = strlen(line);
    line[length] = '\n';
    bool written = io_write(journal->fd, line, length + 1) || write_error(journal);
    free(line);
    return written;
}

bool journal_close(Journal *journal) {
    json_decref(journal->settings);
    free(journal->played);
    if (journal->fd < 0)
        return true;
    bool synced = fsync(journal->fd) == 0 || errno == EINVAL; // a pipe has nothing to sync
    return (close(journal->fd) == 0 && synced) || write_error(journal);
}
