// Usage: timer BOT...
//
// Runs and times bots for nimbench, which knows each only by its index. Every message, either way,
// ends in a NUL. The timer first sends the judge's side of a game that ends before any turn, and
// then each bot's command, quoted for a shell. After that it answers each request with JSON:
//
//   play INDEX HEAPS IDLE_NS                       a game against @perfect, under the referee
//   greet INDEX HEAPS [NAME=VALUE...] -- [TOOL...] spawns the bot, under a tool if one is given,
//                                                  and leaves it waiting after its OK
//   finish TURNS GRACE_MS                          plays turns with the waiting bot, on clocks that
//                                                  stand still, and ends it
//
// The bot always moves first. An answer with "forfeit" has nothing else.
#include "arena/os/interrupt.h"
#include "arena/record/record.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/grade.h"
#include "arena/referee/referee.h"
#include "arena/referee/wire.h"
#include "arena/starts/starts.h"
#include "common/clock.h"
#include "common/protocol.h"

#include <glib.h>
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

// For each reply under instruments: an interpreter under valgrind needs many times the judge's
// limit.
enum { TOOL_WAIT_MS = 30000 };

typedef struct {
    Process process;
    Position position;
} Waiting;

static void send_message(const char *text) {
    fwrite(text, 1, strlen(text) + 1, stdout);
    fflush(stdout);
}

static int64_t number_of(const char *word) {
    return strtoll(word, NULL, 10);
}

static json_t *forfeit_answer(const Forfeit *forfeit) {
    return json_pack("{s: o}", "forfeit", record_forfeit(forfeit));
}

static json_t *play(const BotSpec *bot, const Position *start, int64_t idle_ns) {
    BotSpec perfect = {.name = "@perfect", .kind = BOT_PERFECT};
    Game game = {.number = 1, .start = *start};
    GameSettings settings = {.time_ms = JUDGE_GAME_MS, .idle_ns = idle_ns};
    if (referee_play(&game, (const BotSpec *[]){bot, &perfect}, &settings) != PLAY_DONE ||
        game.reason != REASON_LAST_STONE)
        return forfeit_answer(&game.forfeit);

    json_t *turns = json_array(), *moves = json_array();
    for (const Ply *ply = game.plies; ply < game.plies + game.ply_count; ply += SEATS) {
        json_array_append_new(turns, json_integer(ply->ns));
        json_array_append_new(moves, json_pack("[i, i]", ply->move.heap, ply->move.take));
    }
    return json_pack("{s: I, s: o, s: o}", "startup_ns", (json_int_t)game.startup_ns[SEAT_FIRST],
                     "turns_ns", turns, "moves", moves);
}

// Takes the words of a greet request after its heaps, and returns as process_spawn does.
static int spawn_under(Process *process, const BotSpec *bot, char **words) {
    g_auto(GStrv) environment = g_get_environ();
    for (; strcmp(*words, "--") != 0; words++) {
        g_auto(GStrv) setting = g_strsplit(*words, "=", 2);
        environment = g_environ_setenv(environment, setting[0], setting[1], TRUE);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words + 1);
    g_strv_builder_addv(builder, (const char **)bot->argv);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    char **own = environ;
    environ = environment;
    int error = process_spawn(process, argv);
    environ = own;
    return error;
}

static json_t *greet(Waiting *waiting, const BotSpec *bot, char **words) {
    Process *process = &waiting->process;
    Forfeit forfeit = {0};
    char text[WIRE_ROOM];
    size_t length = wire_opening(text, &waiting->position, true);
    int64_t wait_ms = g_strv_length(words) == 1 ? JUDGE_HANDSHAKE_MS : TOOL_WAIT_MS;
    int error = spawn_under(process, bot, words);
    if (error != 0) {
        forfeit_blame(&forfeit, "it did not start: %s", strerror(error));
        return forfeit_answer(&forfeit);
    }
    process_send(process, text, length);
    ReadResult read = process_read_line(process, deadline_in_ms(wait_ms));
    if (read == READ_LINE && wire_is_greeting(process->output, process->line_length)) {
        process_drop_line(process);
        return json_pack("{s: i, s: I, s: I}", "pid", process->pid, "spawned_ns",
                         (json_int_t)process->spawned_ns, "ready_ns",
                         (json_int_t)process->output_ns);
    }
    if (read == READ_LINE)
        forfeit_blame(&forfeit, "its reply to " WORD_READY " is not " REPLY_READY);
    else
        forfeit_explain(&forfeit, process, read, wait_ms);
    forfeit_collect(&forfeit, process);
    return forfeit_answer(&forfeit);
}

// Returns how many turns the bot played: fewer if the game ends, or a reply is no legal move.
static int play_untimed(Waiting *waiting, int64_t turns) {
    const int64_t left_ns = (JUDGE_GAME_MS - 1) * NS_PER_MS;
    Process *process = &waiting->process;
    Position *position = &waiting->position;
    Move move = {0};
    int played = 0;
    for (; played < turns && position->stones > 0; played++) {
        char text[WIRE_ROOM];
        process_send(process, text, wire_turn(text, played > 0 ? &move : NULL, left_ns, left_ns));
        if (process_read_line(process, deadline_in_ms(TOOL_WAIT_MS)) != READ_LINE ||
            !wire_read_move(process->output, process->line_length, &move) ||
            !position_allows(position, move))
            break;
        process_drop_line(process);
        position_play(position, move);
        if (position->stones > 0) {
            move = best_move(position);
            position_play(position, move);
        }
    }
    return played;
}

static json_t *finish(Waiting *waiting, int64_t turns, int64_t grace_ms) {
    Process *process = &waiting->process;
    int played = play_untimed(waiting, turns);
    process_send(process, WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    process_close_input(process);
    bool clean = process_wait(process, deadline_in_ms(grace_ms)) && process->exit_code == 0 &&
                 process->exit_signal == 0;
    process_stop(process);
    return json_pack("{s: i, s: b}", "turns", played, "clean", clean);
}

static bool read_heaps(Position *position, const char *sizes) {
    Starts starts;
    bool read = starts_from_heaps(&starts, sizes);
    if (read)
        *position = starts.list[0];
    starts_destroy(&starts);
    return read;
}

// NULL for a request that has none of the three forms, or comes out of order.
static json_t *answer(char **words, const BotSpec *bots, int count, Waiting *waiting) {
    guint length = g_strv_length(words);
    if (waiting->process.pid != 0)
        return length == 3 && strcmp(words[0], "finish") == 0
                   ? finish(waiting, number_of(words[1]), number_of(words[2]))
                   : NULL;
    int64_t index = length >= 4 ? number_of(words[1]) : -1;
    if (index < 0 || index >= count || !read_heaps(&waiting->position, words[2]))
        return NULL;
    if (strcmp(words[0], "play") == 0)
        return play(&bots[index], &waiting->position, number_of(words[3]));
    if (strcmp(words[0], "greet") == 0 && g_strv_contains((const char **)words + 3, "--"))
        return greet(waiting, &bots[index], words + 3);
    return NULL;
}

// Takes the JSON, and frees it.
static void send_json(json_t *json) {
    json_dumpf(json, stdout, JSON_COMPACT);
    json_decref(json);
    send_message("");
}

static bool serve(const BotSpec *bots, int count) {
    static Waiting waiting;
    char *request = NULL;
    bool served = true;
    for (size_t room = 0; served && getdelim(&request, &room, '\0', stdin) > 0;) {
        g_auto(GStrv) words = NULL;
        json_t *json = g_shell_parse_argv(request, NULL, &words, NULL)
                           ? answer(words, bots, count, &waiting)
                           : NULL;
        served = !interrupt_is_raised() &&
                 (json != NULL || program_error("the timer cannot answer: %s", request));
        if (served)
            send_json(json);
        else
            json_decref(json);
    }
    free(request);
    if (waiting.process.pid != 0)
        process_stop(&waiting.process);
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
