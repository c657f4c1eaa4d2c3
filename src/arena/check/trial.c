#include "arena/check/trial.h"

#include "arena/check/remedy.h"
#include "arena/check/upload.h"
#include "arena/os/interrupt.h"
#include "arena/referee/draw.h"
#include "arena/referee/referee.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>

#define SEE_AGAIN "To see it again:\n    "

// Chance could make a bot fail alone and pass where it lies once, but hardly so many times more.
enum { ALTERNATIONS = 3 };

// What became of a fault when the bot was run where it lies, as `match` runs it.
typedef enum {
    RERUN_SAME,
    RERUN_OTHER,        // it could not be run there, or failed in another way
    RERUN_PASSES,       // every time, and it failed alone every time
    RERUN_INCONSISTENT, // it both passed and failed in the same place
} Rerun;

// A game is game 1 or 2 of a match, which draws from the stream of that number.
PlayResult trial_run(Trial *trial, const BotSpec *bot, const GameSettings *limits) {
    if (trial->probe != NULL)
        return script_play(bot, limits, trial->probe->script, trial->probe->rule != NULL,
                           &trial->failed_step, &trial->game.forfeit);
    const BotSpec *seats[SEATS] = {trial->opponent, trial->opponent};
    seats[trial->seat] = bot;
    trial->game.number = trial->game.stream = trial->seat + 1;
    PlayResult result = referee_play(&trial->game, seats, limits);
    return result == PLAY_DONE && game_forfeited_by(&trial->game, trial->seat) ? PLAY_FORFEIT
                                                                               : result;
}

void trial_print_match(const Trial *trial, const Subject *subject) {
    char sizes[WIRE_ROOM];
    printf(SEE_AGAIN "%s %s --heaps '%s'%s --seed %" PRIu64 " --only %" PRId64 "\n",
           subject->match_command, trial->opponent->name, wire_heaps(sizes, &trial->game.start),
           subject->limit_options, subject->limits.seed, trial->game.number);
}

static bool has_said_ok(const Trial *trial) {
    return trial->game.startup_ns[trial->seat] > 0;
}

static Rerun rerun(const Trial *trial, const Subject *subject) {
    const BotSpec *bot = subject->bot;
    Trial again = *trial;
    if (bot->upload == NULL)
        return trial_run(&again, bot, &subject->limits) == PLAY_DONE ? RERUN_INCONSISTENT
                                                                     : RERUN_SAME;
    g_auto(BotSpec) in_place = {0};
    if (!bot_prepare_as(&in_place, bot->name, PREPARE_QUIETLY))
        return RERUN_OTHER;
    // Only a pass or a failure is wanted, so nothing is to be looked into.
    in_place.has_run = in_place.was_examined = true;
    if (trial_run(&again, &in_place, &subject->limits) != PLAY_DONE) {
        bool is_same =
            again.game.reason == trial->game.reason && has_said_ok(&again) == has_said_ok(trial);
        return is_same ? RERUN_SAME : RERUN_OTHER;
    }
    for (int i = 0; i < ALTERNATIONS; i++)
        if (trial_run(&again, bot, &subject->limits) != PLAY_FORFEIT ||
            trial_run(&again, &in_place, &subject->limits) != PLAY_DONE)
            return RERUN_INCONSISTENT;
    return RERUN_PASSES;
}

static void print_sent(const char *bytes) {
    char text[ESCAPE_ROOM(WIRE_ROOM)];
    printf("      last sent: \"%s\"\n", escape_bytes(text, sizeof text, bytes, strlen(bytes)));
}

static void print_probe(const Trial *trial) {
    g_autoptr(GString) sent = g_string_new("");
    for (const ScriptStep *step = trial->probe->script; step < trial->failed_step; step++)
        if (step->kind == STEP_SEND)
            g_string_append(sent, step->text);
    printf("FAIL    %s\n", trial->probe->name);
    print_sent(sent->str);
}

static int64_t spent_on_plies_ns(const Game *game, int seat) {
    int64_t ns = 0;
    for (int i = seat; i < game->ply_count; i += SEATS)
        ns += game->plies[i].ns;
    return ns;
}

// Only a turn that was asked for is charged.
static void print_last_question(const Trial *trial, int64_t time_ns) {
    const Game *game = &trial->game;
    int64_t own_ns = spent_on_plies_ns(game, trial->seat);
    char text[WIRE_ROOM];
    if (!has_said_ok(trial))
        wire_opening(text, &game->start, trial->seat == SEAT_FIRST);
    else if (game->clock_ns[trial->seat] > own_ns)
        wire_turn(text, game->ply_count > 0 ? &game->plies[game->ply_count - 1].move : NULL,
                  time_ns - own_ns, time_ns - game->clock_ns[!trial->seat]);
    else
        return;
    print_sent(text);
}

static void print_game(const Trial *trial, const GameSettings *limits) {
    const Game *game = &trial->game;
    char sizes[WIRE_ROOM];
    printf("FAIL    plays %s from %s against %s: %s\n", SEAT_NAMES[trial->seat],
           wire_heaps(sizes, &game->start), trial->opponent->name, REASON_NAMES[game->reason]);
    printf("      position: %s", wire_heaps(sizes, game_position(game)));
    int earliest = MAX(game->ply_count - SEATS, 0);
    for (int i = earliest; i < game->ply_count; i++)
        printf("%s %s took %d from heap %d", i == earliest ? ", after" : " and",
               i % SEATS == trial->seat ? "your bot" : trial->opponent->name,
               game->plies[i].move.take, game->plies[i].move.heap + 1);
    putchar('\n');
    print_last_question(trial, limits->time_ms * NS_PER_MS);
}

void trial_print_fault(const Trial *trial, const Subject *subject) {
    if (trial->probe != NULL)
        print_probe(trial);
    else
        print_game(trial, &subject->limits);
    draw_streams(stdout, &trial->game.forfeit, false);
    printf("      fault: %s\n", trial->game.forfeit.cause);
    fflush(stdout);

    Rerun outcome = rerun(trial, subject);
    if (interrupt_is_raised())
        return;
    if (outcome == RERUN_PASSES)
        upload_explain_difference(subject->bot, "works");
    else
        remedy_print(trial, &subject->limits);
    if (outcome == RERUN_INCONSISTENT)
        puts("It does not fail this test every time, so you may need several tries.");
    if (trial->probe == NULL && (outcome == RERUN_SAME || outcome == RERUN_INCONSISTENT))
        trial_print_match(trial, subject);
    else
        printf(SEE_AGAIN "%s%s\n", subject->check_command, subject->limit_options);
}
