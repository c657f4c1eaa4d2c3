#include "arena/check/check.h"

#include "arena/referee/built_in.h"
#include "arena/referee/draw.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/referee.h"
#include "arena/referee/wire.h"

#include <inttypes.h>

typedef enum { FLAW_BLUNDER, FLAW_SLOW_WIN, FLAW_QUICK_LOSS, FLAWS } Flaw;

typedef struct {
    const BotSpec *bot;
    const GameSettings *limits;
    int passed, failed, advised;
    int timed_out;        // of the failures
    Forfeit flaws[FLAWS]; // the first of each kind; an empty cause if there was none
} Check;

static void report(Check *check, bool demanded, const char *name, const Forfeit *against) {
    if (against == NULL) {
        check->passed++;
        printf("pass    %s\n", name);
    } else if (demanded) {
        check->failed++;
        printf("FAIL    %s: %s\n", name, against->cause);
        draw_streams(stdout, against, false);
    } else {
        check->advised++;
        printf("advice  %s: %s\n", name, against->cause);
        char text[WIDEST_IN_QUOTES];
        if (*escape_last_line(text, sizeof text, &against->err) != '\0')
            printf("      stderr ends: \"%s\"\n", text);
    }
    fflush(stdout);
}

// Returns PLAY_FORFEIT if a basic probe failed.
static PlayResult run_probes(Check *check, bool demanded) {
    for (const Probe *probe = PROBES; probe->name != NULL; probe++) {
        if ((probe->weight != PROBE_ADVICE) != demanded)
            continue;
        Forfeit forfeit;
        const ScriptStep *step;
        PlayResult result =
            script_play(check->bot, check->limits, probe->script, demanded, &step, &forfeit);
        if (result == PLAY_STOPPED || result == PLAY_ERROR)
            return result;
        report(check, demanded, probe->name, result == PLAY_DONE ? NULL : &forfeit);
        if (result == PLAY_FORFEIT && probe->weight == PROBE_BASIC)
            return result;
    }
    return PLAY_DONE;
}

// The number of moves left under best play.
static int remoteness(const Position *position) {
    return position->stones == 0 ? 0 : 1 + position->stones - best_move(position).take;
}

static void grade_move(Check *check, const Ply *ply) {
    const Position *position = &ply->before;
    if (remoteness(&ply->after) == remoteness(position) - 1)
        return;
    Flaw flaw = FLAW_QUICK_LOSS;
    if (position_is_won(position))
        flaw = is_blunder(ply) ? FLAW_BLUNDER : FLAW_SLOW_WIN;
    Move best = best_move(position);
    char sizes[WIRE_ROOM];
    if (check->flaws[flaw].cause[0] == '\0')
        forfeit_blame(&check->flaws[flaw], "from %s it took %d from heap %d, not %d from heap %d",
                      wire_heaps(sizes, position), ply->move.take, ply->move.heap + 1, best.take,
                      best.heap + 1);
}

// By now the bot has answered the basic probes, so silence is no missing flush.
static bool ended_on_time(const Game *game) {
    return game->reason == REASON_TIMEOUT ||
           (game->reason == REASON_NO_HANDSHAKE && game->forfeit.out.length == 0);
}

static PlayResult run_game(Check *check, Game *game, int seat, const BotSpec *opponent) {
    const BotSpec *seats[SEATS] = {opponent, opponent};
    seats[seat] = check->bot;
    PlayResult result = referee_play(game, seats, check->limits);
    if (result != PLAY_DONE)
        return result;

    for (int i = seat; i < game->ply_count; i += SEATS)
        grade_move(check, &game->plies[i]);

    bool forfeited = game_forfeited_by(game, seat);
    check->timed_out += forfeited && ended_on_time(game);
    char name[2 * WIRE_ROOM], sizes[WIRE_ROOM];
    snprintf(name, sizeof name, "plays %s from %s against %s%s%s", SEAT_NAMES[seat],
             wire_heaps(sizes, &game->start), opponent->name, forfeited ? ": " : "",
             forfeited ? REASON_NAMES[game->reason] : "");
    report(check, true, name, forfeited ? &game->forfeit : NULL);
    return PLAY_DONE;
}

static PlayResult run_games(Check *check) {
    static const BotSpec PERFECT = {.name = "@perfect", .kind = BOT_PERFECT};
    static const BotSpec RANDOM = {.name = "@random", .kind = BOT_SLOPPY, .slip = 1};
    static const struct {
        const BotSpec *opponent;
        uint8_t sizes[MAX_HEAPS];
    } STARTS[] = {
        {&PERFECT, {1}},
        {&PERFECT, {100}},
        {&PERFECT, {3, 1, 4}},
        {&PERFECT, {4, 7, 6}},
        {&PERFECT, {6, 4, 3, 1}},
        {&PERFECT, {50, 50}},
        {&PERFECT, {10, 10, 10, 10, 10, 10, 10, 10, 10, 10}},
        {&RANDOM, {1, 1, 1, 1, 1, 1, 1, 1, 1, 91}},
        {&RANDOM, {1, 2, 4, 8, 16, 32, 37}},
        {&RANDOM, {13, 5, 21, 8, 2, 17, 9, 11, 3, 7}},
    };
    int64_t stream = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        Position start = {0};
        for (int heap = 0; heap < MAX_HEAPS && STARTS[i].sizes[heap] > 0; heap++)
            position_add_heap(&start, STARTS[i].sizes[heap]);
        for (int seat = 0; seat < SEATS; seat++) {
            Game game = {.start = start, .stream = ++stream};
            PlayResult result = run_game(check, &game, seat, STARTS[i].opponent);
            if (result != PLAY_DONE)
                return result;
        }
    }
    return PLAY_DONE;
}

static void report_flaws(Check *check) {
    static const char *const NAMES[FLAWS] = {
        [FLAW_BLUNDER] = "keeps every won position won",
        [FLAW_SLOW_WIN] = "wins in the fewest moves",
        [FLAW_QUICK_LOSS] = "lasts longest when lost",
    };
    for (int flaw = 0; flaw < FLAWS; flaw++)
        report(check, false, NAMES[flaw],
               check->flaws[flaw].cause[0] != '\0' ? &check->flaws[flaw] : NULL);
}

int check_all(const BotSpec *bot, const GameSettings *limits, const ScriptStep *sample) {
    Check check = {.bot = bot, .limits = limits};
    Forfeit difference = {0};
    bool sample_differs = sample != NULL && !sample_agrees(sample, &difference);
    if (sample != NULL)
        report(&check, true, "the sample follows our protocol",
               sample_differs ? &difference : NULL);
    PlayResult result = run_probes(&check, true);
    if (result == PLAY_DONE)
        result = run_games(&check);
    if (result == PLAY_DONE)
        result = run_probes(&check, false);
    if (result == PLAY_ERROR)
        return STATUS_ERROR;
    if (result == PLAY_DONE)
        report_flaws(&check);
    printf("\n%d passed, %d failed, %d with advice%s\n", check.passed, check.failed, check.advised,
           result == PLAY_DONE ? "" : "; the rest were not run");
    if (check.flaws[FLAW_BLUNDER].cause[0] != '\0')
        printf("It loses won games: %s.\n", check.flaws[FLAW_BLUNDER].cause);
    if (check.timed_out > 0)
        printf("It is too slow. Games lost on time: %d. Faults of protocol: %d.\n", check.timed_out,
               check.failed - check.timed_out - sample_differs);
    if (sample_differs)
        printf("The sample fails: %s.\nIf the judge's word is another, correct it in "
               "src/common/protocol.h and rebuild.\n",
               difference.cause);
    return result == PLAY_DONE && check.failed == 0 ? STATUS_OK : STATUS_FAILED;
}

int check_transcript(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script) {
    Forfeit forfeit;
    const ScriptStep *step;
    PlayResult result = script_play(bot, limits, script, true, &step, &forfeit);
    if (result == PLAY_STOPPED || result == PLAY_ERROR)
        return STATUS_ERROR;
    if (result == PLAY_DONE) {
        int replies = 0;
        for (step = script; step->kind != STEP_END; step++)
            replies += step->kind == STEP_EXPECT;
        printf("pass    every reply matches the transcript (%d compared)\n", replies);
        return STATUS_OK;
    }
    if (step->line > 0)
        printf("FAIL    line %" PRId64 ": %s\n", step->line, forfeit.cause);
    else
        printf("FAIL    after the last line: %s\n", forfeit.cause);
    draw_streams(stdout, &forfeit, false);
    return STATUS_FAILED;
}
