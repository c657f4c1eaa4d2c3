#include "arena/record/record_file.h"

#include "common/io.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

enum { TAKE_BOTS = 4 }; // a report takes the bots and settings too

// What a pass over the file found.
typedef struct {
    int64_t games, highest;
    int64_t end; // the offset just past the last game's text
    bool ends_in_newline, torn, utf16;
} Contents;

static bool write_error(const RecordFile *record) {
    return program_error("cannot write %s: %s", record->path, strerror(errno));
}

// Negative for a pipe or a device.
static int64_t file_size(const RecordFile *record) {
    struct stat info;
    return fstat(record->fd, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size : -1;
}

bool record_file_open(RecordFile *record, const char *path, bool may_hold_games) {
    *record = (RecordFile){.path = path, .played = g_hash_table_new(NULL, NULL)};
    record->fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (record->fd < 0)
        return write_error(record);
    if (file_size(record) >= 0 && flock(record->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return program_error("another match is writing %s", path);
    return may_hold_games || file_size(record) <= 0 ||
           program_error("%s exists; add --resume to continue it, or name another file", path);
}

bool record_file_has_game(const RecordFile *record, int64_t number) {
    return g_hash_table_contains(record->played, GINT_TO_POINTER(number));
}

static bool check_line(const RecordFile *record, const Plan *plan, TextFile *text,
                       const RecordLine *line) {
    if (!record_check(text, line, plan))
        return false;
    if (line->game.number > MAX_GAMES)
        return text_file_error(text, "a game's number may be at most %d", MAX_GAMES);
    return !record_file_has_game(record, line->game.number) ||
           text_file_error(text, "game %" PRId64 " is there twice", line->game.number);
}

static void read_plan(TextFile *text, const RecordLine *line, Plan *plan) {
    if (!record_read_plan(line, plan))
        text_file_error(text, "\"tournament\" is malformed");
}

static bool read_games(RecordFile *record, Plan *plan, int take, GameHandler *handler,
                       void *context, Contents *found) {
    g_auto(RecordLine) line = {0};
    g_auto(TextFile) text = {0};
    for (text_file_open(&text, record->path); record_next(&text, &line); found->games++) {
        if (found->games == 0 && (take & TAKE_BOTS))
            read_plan(&text, &line, plan);
        if (found->games == 0 && (take & TAKE_SEED))
            plan->settings.seed = line.settings.seed;
        if (text.failed || !check_line(record, plan, &text, &line))
            break;
        // A resumed run may have changed these two, so the last line decides.
        if ((take & TAKE_GAMES) && line.games_planned > 0)
            plan->games = line.games_planned;
        if (take & TAKE_BOTS)
            plan->jobs = line.jobs;
        g_hash_table_add(record->played, GINT_TO_POINTER(line.game.number));
        handler(context, &line.game);
        found->highest = MAX(found->highest, line.game.number);
        found->end = line.end;
    }
    found->torn = line.torn;
    found->ends_in_newline = text.ends_in_newline;
    found->utf16 = text.utf16;
    return !text.failed;
}

// The file changes only once every line is accepted. Unless it ends in a newline, whatever follows
// its last game is cut off: a torn line, the NULs of a power cut, or spaces.
bool record_file_resume(RecordFile *record, Plan *plan, int take, GameHandler *handler,
                        void *context) {
    Contents found = {0};
    if (file_size(record) <= 0)
        return true;
    if (!read_games(record, plan, take, handler, context, &found))
        return false;
    if (found.highest > plan->games)
        return program_error("cannot resume %s: game %" PRId64 " is past --games %" PRId64,
                             record->path, found.highest, plan->games / plan_pairings(plan));
    if (found.utf16)
        return program_error("cannot resume %s: save it as UTF-8 first", record->path);
    for (int bot = 0; bot < plan->bot_count; bot++)
        if (plan->bots[bot]->kind == BOT_PROGRAM && plan->bots[bot]->fingerprint[0] == '\0')
            program_say("note: '%s' names no file of its own, so a change to it would go unseen",
                        plan->names[bot]);
    if (found.ends_in_newline)
        return true;
    if (ftruncate(record->fd, found.end) != 0)
        return write_error(record);
    if (found.games > 0 && !io_write(record->fd, "\n", 1))
        return write_error(record);
    return true;
}

// A line that was written in part is taken back, so the file holds exactly the games that counted.
bool record_file_append(RecordFile *record, const Plan *plan, const Game *game) {
    g_autofree char *json = record_encode(plan, game);
    if (json == NULL)
        return program_error("out of memory");
    g_autofree char *line = g_strconcat(json, "\n", NULL);
    int64_t size = file_size(record);
    if (io_write(record->fd, line, strlen(line)))
        return true;
    write_error(record);
    if (size >= 0 && ftruncate(record->fd, size) != 0)
        write_error(record);
    return false;
}

bool record_file_close(RecordFile *record) {
    g_hash_table_unref(record->played);
    if (record->fd < 0)
        return true;
    bool synced = fsync(record->fd) == 0 || errno == EINVAL; // a pipe has nothing to sync
    return (close(record->fd) == 0 && synced) || write_error(record);
}

bool record_file_peek(const char *path, Plan *plan) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_auto(RecordLine) line = {0};
    g_auto(TextFile) text = {0};
    if (text_file_open(&text, path) && record_next(&text, &line))
        read_plan(&text, &line, plan);
    return !text.failed;
}

bool record_file_read(const char *path, Plan *plan, GameHandler *handler, void *context) {
    RecordFile record = {.path = path, .fd = -1, .played = g_hash_table_new(NULL, NULL)};
    Contents found = {0};
    bool read =
        read_games(&record, plan, TAKE_BOTS | TAKE_SEED | TAKE_GAMES, handler, context, &found);
    record_file_close(&record);
    plan->games = MAX(plan->games, found.games);
    if (read && found.torn)
        program_say("note: %s ends in a torn line, which is left out", path);
    return read && (found.games > 0 || program_error("%s holds no game", path));
}
