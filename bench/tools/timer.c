// Usage: timer BOT...
//
// Has the arena's referee play bots against @perfect for nimbench, which knows each bot by its
// index. Every message, either way, ends in a NUL. The timer first sends the judge's side of a game
// that ends before any turn, and then each bot's command, quoted for a shell. After that it answers
// each request with the bot's side of the game so far, as JSON:
//
//   play INDEX HEAPS SEAT IDLE_NS
//       plays a whole game.
//   greet INDEX HEAPS SEAT LIMIT_MS [NAME=VALUE...] -- [TOOL...]
//       starts the bot, under a tool if one is given, and holds it after its OK. A LIMIT_MS other
//       than 0 replaces both of the judge's limits, and the bot's clocks then stand still.
//   finish TURNS GRACE_MS
//       lets the held bot play at most so many turns, and ends the game.
#include "arena/os/interrupt.h"
#include "arena/record/record.h"
#include "arena/referee/referee.h"
#include "arena/referee/wire.h"
#include "arena/starts/starts.h"
#include "common/clock.h"
#include "common/escape.h"
#include "common/program.h"
#include "common/protocol.h"

#include <glib.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

static const BotSpec PERFECT = {.name = "@perfect", .kind = BOT_PERFECT};

// The game that the last request began.
typedef struct {
    Game game;
    GameSettings settings;
    int seat; // the bot's
    const BotSpec *seats[SEATS];
    bool held; // from a greet to its finish; the rest is for that time
    BotSpec instrumented;
    Table table;
} Sitting;

static void send_message(const char *text) {
    fwrite(text, 1, strlen(text) + 1, stdout);
    fflush(stdout);
}

static int64_t number_of(const char *word) {
    return strtoll(word, NULL, 10);
}

// The last line, which is where a traceback names the error.
static json_t *last_line_json(const Stream *stream) {
    size_t length = stream->length;
    while (length > 0 && g_ascii_isspace(stream->bytes[length - 1]))
        length--;
    const char *newline = memrchr(stream->bytes, '\n', length);
    size_t begin = newline != NULL ? (size_t)(newline + 1 - stream->bytes) : 0;
    char text[256];
    return json_string(escape_bytes(text, sizeof text, stream->bytes + begin, length - begin));
}

static json_t *forfeit_json(const Game *game, PlayResult result) {
    if (result != PLAY_ERROR && game->reason == REASON_LAST_STONE)
        return json_null();
    return json_pack("{s: s, s: b, s: o}", "cause",
                     result == PLAY_ERROR ? "it could not be run" : game->forfeit.cause,
                     "timed_out", game->reason == REASON_TIMEOUT, "stderr",
                     last_line_json(&game->forfeit.err));
}

// The bot's turns, and the position before each. A turn that it forfeited in is the last.
static json_t *game_json(const Sitting *sitting, PlayResult result) {
    const Game *game = &sitting->game;
    json_t *turns = json_array(), *positions = json_array();
    Position position = game->start;
    for (int i = 0; i < game->ply_count; position_play(&position, game->plies[i++].move))
        if (i % SEATS == sitting->seat) {
            json_array_append_new(turns, json_integer(game->plies[i].ns));
            json_array_append_new(positions, record_heaps(&position));
        }
    if (game->reason != REASON_LAST_STONE && game->startup_ns[sitting->seat] > 0) {
        json_array_append_new(turns, json_integer(game->plies[game->ply_count].ns));
        json_array_append_new(positions, record_heaps(&position));
    }
    return json_pack("{s: I, s: o, s: o, s: o}", "startup_ns",
                     (json_int_t)game->startup_ns[sitting->seat], "turns_ns", turns, "positions",
                     positions, "forfeit", forfeit_json(game, result));
}

static json_t *play(Sitting *sitting, int64_t idle_ns) {
    sitting->settings.idle_ns = idle_ns;
    return game_json(sitting, referee_play(&sitting->game, sitting->seats, &sitting->settings));
}

// Takes the words of a greet request after its limit.
static BotSpec instrument(const BotSpec *bot, char **words) {
    char **environment = g_get_environ();
    for (; strcmp(*words, "--") != 0; words++) {
        g_auto(GStrv) setting = g_strsplit(*words, "=", 2);
        environment = g_environ_setenv(environment, setting[0], setting[1], TRUE);
    }
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_addv(argv, (const char **)words + 1);
    g_strv_builder_addv(argv, (const char **)bot->argv);
    return (BotSpec){.name = bot->name,
                     .kind = BOT_PROGRAM,
                     .argv = g_strv_builder_end(argv),
                     .environment = environment,
                     .has_run = true};
}

static void release(Sitting *sitting, int64_t grace_ms) {
    referee_close(&sitting->table, grace_ms);
    bot_destroy(&sitting->instrumented);
    sitting->held = false;
}

static json_t *greet(Sitting *sitting, int64_t limit_ms, char **words) {
    if (limit_ms > 0)
        sitting->settings = (GameSettings){
            .time_ms = limit_ms, .ready_ms = limit_ms, .shown_ms = JUDGE_GAME_MS - 1};
    sitting->instrumented = instrument(sitting->seats[sitting->seat], words);
    sitting->seats[sitting->seat] = &sitting->instrumented;
    sitting->held = true;
    PlayResult result =
        referee_open(&sitting->table, &sitting->game, sitting->seats, &sitting->settings);
    if (result != PLAY_DONE)
        release(sitting, 0);

    const Process *process = &sitting->table.players[sitting->seat].process;
    json_t *json = game_json(sitting, result);
    json_object_set_new(json, "pid", json_integer(process->pid));
    json_object_set_new(json, "spawned_ns", json_integer(process->spawned_ns));
    return json;
}

// The most that a running process has held in memory; 0 for any other.
static int64_t high_water_kib(pid_t pid) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *status = NULL;
    const char *field =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "VmHWM:") : NULL;
    return field != NULL ? number_of(field + strlen("VmHWM:")) : 0;
}

static json_t *finish(Sitting *sitting, int64_t turns, int64_t grace_ms) {
    const Process *process = &sitting->table.players[sitting->seat].process;
    PlayResult result = referee_play_to(&sitting->table, (int)MIN(SEATS * turns, MAX_STONES));
    int64_t peak_kib = high_water_kib(process->pid);
    release(sitting, grace_ms);
    // wait4 also knows of a bot that has ended already, and of its children. But Linux starts that
    // figure at the size of whoever spawned the bot, so it tells nothing about a small one.
    if (process->max_rss_kib > 2 * high_water_kib(getpid()))
        peak_kib = MAX(peak_kib, process->max_rss_kib);

    bool clean = process->exited && process->exit_code == 0 && process->exit_signal == 0;
    json_t *json = game_json(sitting, result);
    json_object_set_new(json, "clean", json_boolean(clean));
    json_object_set_new(json, "peak_kib", json_integer(peak_kib));
    return json;
}

static bool sit_down(Sitting *sitting, const BotSpec *bot, const char *heaps, const char *seat) {
    Starts starts;
    bool valid = starts_from_heaps(&starts, heaps);
    if (valid)
        sitting->game.start = starts.list[0];
    starts_destroy(&starts);
    sitting->settings = (GameSettings){.time_ms = JUDGE_GAME_MS};
    sitting->seat = strcmp(seat, SEAT_NAMES[SEAT_FIRST]) == 0 ? SEAT_FIRST : SEAT_SECOND;
    sitting->seats[sitting->seat] = bot;
    sitting->seats[!sitting->seat] = &PERFECT;
    return valid;
}

// NULL for a request that has none of the three forms, or comes out of order.
static json_t *answer(char **words, const BotSpec *bots, int count, Sitting *sitting) {
    guint length = g_strv_length(words);
    if (sitting->held)
        return length == 3 && strcmp(words[0], "finish") == 0
                   ? finish(sitting, number_of(words[1]), number_of(words[2]))
                   : NULL;
    int64_t index = length >= 5 ? number_of(words[1]) : -1;
    if (index < 0 || index >= count || !sit_down(sitting, &bots[index], words[2], words[3]))
        return NULL;
    if (strcmp(words[0], "play") == 0)
        return play(sitting, number_of(words[4]));
    if (strcmp(words[0], "greet") == 0 && g_strv_contains((const char **)words + 5, "--"))
        return greet(sitting, number_of(words[4]), words + 5);
    return NULL;
}

// Takes the JSON, and frees it.
static void send_json(json_t *json) {
    json_dumpf(json, stdout, JSON_COMPACT);
    json_decref(json);
    send_message("");
}

static bool serve(const BotSpec *bots, int count) {
    static Sitting sitting;
    char *request = NULL;
    bool served = true;
    for (size_t room = 0; served && getdelim(&request, &room, '\0', stdin) > 0;) {
        g_auto(GStrv) words = NULL;
        json_t *json = g_shell_parse_argv(request, NULL, &words, NULL)
                           ? answer(words, bots, count, &sitting)
                           : NULL;
        served = !interrupt_is_raised() &&
                 (json != NULL || program_error("the timer cannot answer: %s", request));
        if (served)
            send_json(json);
        else
            json_decref(json);
    }
    free(request);
    if (sitting.held)
        release(&sitting, 0);
    return served;
}

static void send_shortest_game(void) {
    Position position = {0};
    position_add_heap(&position, 1);
    char text[WIRE_ROOM];
    size_t length = wire_opening(text, &position, true);
    snprintf(text + length, sizeof text - length, WORD_FINISH "\n");
    send_message(text);
}

static bool prepare(BotSpec *bot, const char *name) {
    if (!bot_prepare(bot, name))
        return false;
    if (bot->kind != BOT_PROGRAM)
        return program_error("%s is built into the arena, so there is no process to time", name);
    g_autofree char *program = g_find_program_in_path(bot->argv[0]);
    if (program == NULL)
        return program_error("cannot start '%s': no such program", name);
    bot_note_run(bot); // so that one that dies at once is a forfeit, and the others go on

    g_autoptr(GString) command = g_string_new("");
    for (char **word = bot->argv; *word != NULL; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(command, "%s ", quoted);
    }
    send_message(command->str);
    return true;
}

int main(int argc, char **argv) {
    program_init("nimbench");
    if (!interrupt_init())
        return STATUS_ERROR;
    send_shortest_game();
    BotSpec *bots = g_new0(BotSpec, (size_t)argc);
    int count = 0;
    bool prepared = true;
    for (; prepared && count < argc - 1; count++)
        prepared = prepare(&bots[count], argv[count + 1]);
    bool served = prepared && serve(bots, count);
    while (count > 0)
        bot_destroy(&bots[--count]);
    g_free(bots);
    return interrupt_status(served ? STATUS_OK : STATUS_ERROR);
}
