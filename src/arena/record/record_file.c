#include "arena/record/record_file.h"

#include "common/io.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_error(const RecordFile *record) {
    return program_error("cannot write %s: %s", record->path, strerror(errno));
}

static json_t *encode_settings(const Plan *plan) {
    return json_pack("{sI ss sI sI}", "seed", (json_int_t)plan->settings.seed, "starts",
                     plan->starts.label, "time_ms", (json_int_t)plan->settings.time_ms, "lag_ms",
                     (json_int_t)plan->settings.lag_ms);
}

static bool has_content(const RecordFile *record) {
    struct stat info;
    return fstat(record->fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
}

bool record_file_open(RecordFile *record, const char *path, bool may_hold_games) {
    *record = (RecordFile){path, open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666), NULL};
    if (record->fd < 0)
        return write_error(record);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && flock(record->fd, LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK)
        return program_error("another match is writing %s", path);
    return may_hold_games || !has_content(record) ||
           program_error("%s exists; add --resume to continue it, or name another file", path);
}

bool record_file_has_game(const RecordFile *record, int64_t number) {
    return record->played != NULL && (record->played[number / 8] >> number % 8 & 1);
}

// The first setting in which the line differs from the plan, or NULL.
static const char *find_difference(const Plan *plan, const RecordLine *line) {
    static const char *const KEYS[] = {"seed", "starts", "time_ms", "lag_ms"};
    json_auto_t *settings = encode_settings(plan);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (!json_equal(json_object_get(settings, KEYS[i]),
                        json_object_get(line->settings, KEYS[i])))
            return KEYS[i];
    for (int seat = 0; seat < SEATS; seat++) {
        json_auto_t *name = record_name(plan->names[plan_bot_in_seat(line->game.number, seat)]);
        if (strcmp(json_string_value(name), line->names[seat]) != 0)
            return "bots";
    }
    Position start = starts_for_game(&plan->starts, plan->settings.seed, line->game.number);
    return memcmp(&start, &line->game.start, sizeof start) != 0 ? "heaps" : NULL;
}

static bool take_game(RecordFile *record, const Plan *plan, TextFile *text,
                      const RecordLine *line) {
    int64_t number = line->game.number;
    const char *difference = find_difference(plan, line);
    if (difference != NULL)
        return text_file_error(text, "cannot resume: it was made with other settings (%s)",
                               difference);
    if (number > plan->games)
        return text_file_error(text, "cannot resume: game %" PRId64 " is past --games %" PRId64,
                               number, plan->games);
    if (record_file_has_game(record, number))
        return text_file_error(text, "cannot resume: game %" PRId64 " is there twice", number);
    record->played[number / 8] |= (uint8_t)(1 << number % 8);
    return true;
}

// The file changes only once every line is accepted: a torn last line is cut off, and a whole one
// that lacks its newline gets one.
bool record_file_resume(RecordFile *record, Plan *plan, bool take_seed, GameHandler *handler,
                        void *context) {
    if (!has_content(record))
        return true;
    record->played = g_malloc0((size_t)plan->games / 8 + 1);
    RecordLine line = {0};
    bool lacks_newline = false;
    TextFile text;
    for (text_file_open(&text, record->path); record_next(&text, &line); take_seed = false) {
        if (take_seed)
            plan->settings.seed =
                (uint64_t)json_integer_value(json_object_get(line.settings, "seed"));
        if (take_game(record, plan, &text, &line))
            handler(context, &line.game);
        lacks_newline = !text.terminated;
    }
    record_line_destroy(&line);
    text_file_close(&text);
    if (text.failed)
        return false;
    if (text.utf16)
        return program_error("cannot resume %s: save it as UTF-8 first", record->path);
    if (line.torn)
        return ftruncate(record->fd, text.offset) == 0 || write_error(record);
    return !lacks_newline || io_write(record->fd, "\n", 1) || write_error(record);
}

bool record_file_append(RecordFile *record, const Plan *plan, const Game *game) {
    const char *names[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        names[seat] = plan->names[plan_bot_in_seat(game->number, seat)];
    json_auto_t *settings = encode_settings(plan);
    g_autofree char *json = record_encode(game, names, settings);
    g_autofree char *line = g_strconcat(json, "\n", NULL);
    if (line == NULL)
        return program_error("out of memory");
    return io_write(record->fd, line, strlen(line)) || write_error(record);
}

bool record_file_close(RecordFile *record) {
    g_free(record->played);
    if (record->fd < 0)
        return true;
    bool synced = fsync(record->fd) == 0 || errno == EINVAL; // a pipe has nothing to sync
    return (close(record->fd) == 0 && synced) || write_error(record);
}
