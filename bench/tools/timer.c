// Usage: timer BOT...
//
// Has the arena's referee play bots for nimbench, which knows each by its index. Every message,
// either way, ends in a NUL. The timer first sends the judge's side of a game that ends before any
// turn, and then each bot's command, quoted for a shell. After that it answers a request for a game
// with the game so far: its line for an arena record, and then what else was observed, as JSON.
//
//   play GAME                                 plays it to the end.
//   start GAME [NAME=VALUE...] -- [TOOL...]   starts the bot, under any tool, and holds it at OK.
//   finish TURNS GRACE_MS                     lets that bot play at most so many turns, and ends.
//   run COMMAND...                            runs it, and kills what it leaves, as for a bot. The
//                                             answer is empty, or says why it failed.
//
// A GAME is the words that the enum below names, from INDEX on. It is the game that `nimarena match
// --only NUMBER` plays, beside so many busy threads before OK, and so many after it. A clock longer
// than the judge's is for a bot under instruments. It is the limit for OK too, and the clocks that
// the bot is told stand still. LATE_WAIT_MS caps the wait for a reply that has missed its limit.
#include "load.h"
#include "usage.h"

#include "arena/os/interrupt.h"
#include "arena/record/record.h"
#include "arena/referee/draw.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/referee.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/program.h"
#include "common/protocol.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    INDEX = 1,
    HEAPS,
    NUMBER,
    OPPONENT,
    SEED,
    CLOCK_MS,
    LAG_MS,
    IDLE_NS,
    BUSY_BEFORE_OK,
    BUSY_AFTER_OK,
    LATE_WAIT_MS,
    AFTER_GAME,
};

// The game that the last request began.
typedef struct {
    Plan plan;
    Game game;
    Table table;
    BotSpec opponent, instrumented;
    int seat; // the bot's
    const BotSpec *seats[SEATS];
    bool is_open;
} Session;

// What has been observed of the bot in that game.
static struct {
    pid_t pid;
    int64_t pauses, peak_kib;
    Span own_turns, opponents_turns;
    Span turn_began, *turn; // the turn in progress will be added to one of those two
    bool is_late;           // with its OK
    Usage at_spawn, at_ok, at_end;
} observed;

static Span span_now(void) {
    return (Span){clock_now_ns(), load_ran_ns()};
}

// The turn in progress ends here, since the wait for a late reply is no part of the game.
static void end_turn(void) {
    if (observed.turn != NULL) {
        Span now = span_now();
        observed.turn->elapsed_ns += now.elapsed_ns - observed.turn_began.elapsed_ns;
        observed.turn->load_ns += now.load_ns - observed.turn_began.load_ns;
        observed.turn = NULL;
    }
}

static void observe_forfeit(const Process *bot) {
    end_turn();
    observed.peak_kib = usage_peak_kib(bot->pid);
    if (observed.pid == 0) {
        observed.pid = bot->pid;
        observed.is_late = clock_now_ns() - bot->spawned_ns >= JUDGE_HANDSHAKE_MS * NS_PER_MS;
        observed.at_ok = observed.at_end = usage_at_forfeit(bot->pid);
    } else {
        observed.at_end = usage_at_forfeit(bot->pid);
    }
}

static const Process *bot_process(const Session *session) {
    return &session->table.players[session->seat].process;
}

static void close_game(Session *session, int64_t grace_ms) {
    const Process *bot = bot_process(session);
    if (bot->pid != 0) {
        observed.at_end = usage_now(bot->pid);
        observed.peak_kib = usage_peak_kib(bot->pid);
    }
    referee_close(&session->table, grace_ms);
    // wait4 also knows of a bot that has ended already, and of its children. But Linux starts
    // that figure at the size of whoever spawned the bot, so it tells nothing of a small one.
    if (bot->max_rss_kib > 2 * usage_peak_kib(getpid()))
        observed.peak_kib = MAX(observed.peak_kib, bot->max_rss_kib);
    bot_destroy(&session->instrumented);
    session->instrumented = (BotSpec){0};
    session->is_open = false;
}

// Reading /proc at OK cools the caches and slows a fast first turn, so it is done for every bot.
static PlayResult open_game(Session *session, int busy_before_ok, int busy_after_ok) {
    memset(&observed, 0, sizeof observed);
    observed.pauses = interrupt_pauses();
    load_set(busy_before_ok);
    observed.at_spawn = observed.at_ok = observed.at_end = usage_now(0);
    session->is_open = true;
    PlayResult result =
        referee_open(&session->table, &session->game, session->seats, &session->plan.settings);
    if (result != PLAY_DONE) {
        close_game(session, 0);
        return result;
    }
    observed.pid = bot_process(session)->pid;
    observed.at_ok = observed.at_end = usage_now(observed.pid);
    load_set(busy_after_ok);
    return result;
}

static PlayResult finish_game(Session *session, int64_t turns, int64_t grace_ms) {
    PlayResult result = PLAY_DONE;
    for (int ply = 0; result == PLAY_DONE && ply < MIN(SEATS * turns, MAX_STONES); ply++) {
        bool is_own = ply % SEATS == session->seat;
        observed.turn = is_own ? &observed.own_turns : &observed.opponents_turns;
        observed.turn_began = span_now();
        result = referee_play_to(&session->table, ply + 1);
        end_turn();
    }
    close_game(session, grace_ms);
    return result;
}

static void send_message(const char *text) {
    fwrite(text, 1, strlen(text) + 1, stdout);
    fflush(stdout);
}

// False if the run must stop, for a cause that has been printed.
static bool send_game(Session *session, PlayResult result) {
    Game *game = &session->game;
    bool was_spawned = observed.pid != 0;
    if (interrupt_is_raised() || (result == PLAY_ERROR && was_spawned) ||
        !bot_is_unchanged(session->plan.bots[0]))
        return false;
    if (result == PLAY_ERROR) {
        game->reason = REASON_CRASH;
        game->winner = !session->seat;
        g_strlcpy(game->forfeit.cause, "it could not be run", sizeof game->forfeit.cause);
    }
    g_autofree char *record = record_encode(&session->plan, game);
    send_message(record);

    const Process *bot = bot_process(session);
    int64_t before_ok_ns = usage_interference_ns(&observed.at_spawn, &observed.at_ok, (Span){0});
    int64_t after_ok_ns =
        usage_interference_ns(&observed.at_ok, &observed.at_end, observed.opponents_turns);
    char text[256];
    // clang-format off
    json_auto_t *json = json_pack("{si sI sb sb sI sI sI sI sb ss}",
        "pid", observed.pid,
        "spawned_ns", (json_int_t)bot->spawned_ns,
        "was_paused", interrupt_pauses() != observed.pauses,
        "is_late", observed.is_late,
        "startup_interference_ns", (json_int_t)before_ok_ns,
        "interference_ns", (json_int_t)after_ok_ns,
        "load_ns", (json_int_t)observed.own_turns.load_ns,
        "peak_kib", (json_int_t)observed.peak_kib,
        "clean", bot->exited && bot->exit_code == 0 && bot->exit_signal == 0,
        "stderr", escape_last_line(text, sizeof text, &game->forfeit.err));
    // clang-format on
    json_dumpf(json, stdout, JSON_COMPACT);
    send_message("");
    return true;
}

// Takes the words of a start request after its GAME.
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

static int64_t number_of(const char *word) {
    return strtoll(word, NULL, 10);
}

static bool set_up_session(Session *session, const BotSpec *bot, char **words) {
    Plan *plan = &session->plan;
    plan_destroy(plan);
    *plan = (Plan){.bot_count = 2,
                   .candidates = 2,
                   .names = {g_strdup(bot->name), g_strdup(words[OPPONENT])},
                   .bots = {bot, &session->opponent},
                   .settings = {.seed = (uint64_t)number_of(words[SEED]),
                                .time_ms = number_of(words[CLOCK_MS]),
                                .lag_ms = number_of(words[LAG_MS]),
                                .idle_ns = number_of(words[IDLE_NS]),
                                .late_wait_ms = number_of(words[LATE_WAIT_MS]),
                                .observe_forfeit = observe_forfeit},
                   .only = number_of(words[NUMBER]),
                   .jobs = 1};
    if (plan->settings.time_ms > JUDGE_GAME_MS) {
        plan->settings.ready_ms = plan->settings.time_ms;
        plan->settings.shown_ms = JUDGE_GAME_MS - 1;
    }
    if (!starts_from_heaps(&plan->starts, words[HEAPS]) ||
        !bot_prepare(&session->opponent, plan->names[1]))
        return false;
    plan_set_up(plan, plan->only, &session->game);
    if (words[AFTER_GAME] != NULL) {
        session->instrumented = instrument(bot, words + AFTER_GAME);
        bot = &session->instrumented;
    }
    session->seat = plan->only == 1 ? SEAT_FIRST : SEAT_SECOND;
    session->seats[session->seat] = bot;
    session->seats[!session->seat] = &session->opponent;
    return true;
}

static bool run_command(char **argv) {
    enum { NO_LIMIT_MS = 1000000000 };
    Process process;
    int error = process_spawn(&process, argv, NULL);
    if (error != 0)
        return program_error("cannot run %s: %s", argv[0], strerror(error));
    process_wait(&process, deadline_in_ms(NO_LIMIT_MS));
    Forfeit failure = {0};
    forfeit_collect(&failure, &process);
    if (process.exit_code != 0 || process.exit_signal != 0)
        forfeit_explain_exit(&failure, &process);
    char text[256];
    g_autofree char *cause =
        g_strjoin(": ", failure.cause, escape_last_line(text, sizeof text, &failure.err), NULL);
    send_message(failure.cause[0] != '\0' ? cause : "");
    return !interrupt_is_raised();
}

// The requests are nimbench's own, and are trusted to have those forms, in order.
static bool answer(Session *session, const BotSpec *bots, char **words) {
    if (strcmp(words[0], "run") == 0)
        return run_command(words + 1);
    if (strcmp(words[0], "finish") == 0)
        return send_game(session, finish_game(session, number_of(words[1]), number_of(words[2])));
    if (!set_up_session(session, &bots[number_of(words[INDEX])], words))
        return false;
    PlayResult result = open_game(session, (int)number_of(words[BUSY_BEFORE_OK]),
                                  (int)number_of(words[BUSY_AFTER_OK]));
    if (result == PLAY_DONE && strcmp(words[0], "play") == 0)
        result = finish_game(session, MAX_STONES, PROCESS_GRACE_MS);
    return send_game(session, result);
}

static bool serve(const BotSpec *bots) {
    static Session session;
    char *request = NULL;
    bool served = true;
    for (size_t room = 0; served && getdelim(&request, &room, '\0', stdin) > 0;) {
        g_auto(GStrv) words = NULL;
        served = g_shell_parse_argv(request, NULL, &words, NULL) && answer(&session, bots, words);
    }
    free(request);
    load_set(0);
    if (session.is_open)
        close_game(&session, 0);
    plan_destroy(&session.plan);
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
    bool served = prepared && serve(bots);
    while (count > 0)
        bot_destroy(&bots[--count]);
    g_free(bots);
    return interrupt_status(served ? STATUS_OK : STATUS_ERROR);
}
