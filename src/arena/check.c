#include "arena/check.h"

#include "arena/draw.h"
#include "arena/oracle.h"
#include "arena/probes.h"
#include "arena/referee.h"

#include <inttypes.h>

typedef enum { FLAW_BLUNDER, FLAW_SLOW_WIN, FLAW_QUICK_LOSS, FLAWS } Flaw;

typedef struct {
    const Entrant *bot;
    int passed, failed, advised;
    Evidence flaws[FLAWS]; // the first of each kind; an empty cause if there was none
} Check;

static void report(Check *check, bool demanded, const char *name, const Evidence *against) {
    if (against == NULL) {
        check->passed++;
        printf("pass    %s\n", name);
    } else {
        ++*(demanded ? &check->failed : &check->advised);
        printf("%-7s %s: %s\n", demanded ? "FAIL" : "advice", name, against->cause);
        if (demanded)
            evidence_print(stdout, against);
    }
    fflush(stdout);
}

// Returns STEP_FORFEIT if a basic probe failed.
static Step run_probes(Check *check, bool demanded) {
    for (const Probe *probe = PROBES; probe->name != NULL; probe++) {
        if ((probe->weight != PROBE_ADVICE) != demanded)
            continue;
        Evidence evidence;
        size_t cue;
        Step step = dialog_play(check->bot, probe->script, &cue, &evidence);
        if (step == STEP_STOPPED || step == STEP_ERROR)
            return step;
        report(check, demanded, probe->name, step == STEP_DONE ? NULL : &evidence);
        if (step == STEP_FORFEIT && probe->weight == PROBE_BASIC)
            return step;
    }
    return STEP_DONE;
}

static void grade_move(Check *check, const Position *position, Move move) {
    Position after = *position;
    position_play(&after, move);
    if (oracle_remoteness(&after) == oracle_remoteness(position) - 1)
        return;
    Flaw flaw = oracle_is_blunder(position, move) ? FLAW_BLUNDER
                : position_is_won(position)       ? FLAW_SLOW_WIN
                                                  : FLAW_QUICK_LOSS;
    Move best = oracle_best_move(position);
    char sizes[DRAW_SIZES_ROOM];
    if (check->flaws[flaw].cause[0] == '\0')
        evidence_blame(&check->flaws[flaw], "from %s it took %d from heap %d, not %d from heap %d",
                       draw_sizes(sizes, position), move.take, move.heap + 1, best.take,
                       best.heap + 1);
}

static Step run_game(Check *check, Game *game, int seat, const Entrant *opponent) {
    const Entrant *seats[SEATS] = {opponent, opponent};
    seats[seat] = check->bot;
    Step step = referee_play(game, seats, &(Terms){.time_ms = JUDGE_GAME_MS});
    if (step != STEP_DONE)
        return step;

    Position position = game->start;
    for (int i = 0; i < game->ply_count; position_play(&position, game->plies[i++].move))
        if (i % SEATS == seat)
            grade_move(check, &position, game->plies[i].move);

    bool forfeited = game->reason != REASON_LAST_STONE;
    char name[128], sizes[DRAW_SIZES_ROOM];
    snprintf(name, sizeof name, "plays %s from %s against %s%s%s", SEAT_NAMES[seat],
             draw_sizes(sizes, &game->start), opponent->name, forfeited ? ": " : "",
             forfeited ? REASON_NAMES[game->reason] : "");
    report(check, true, name, forfeited ? &game->evidence : NULL);
    return STEP_DONE;
}

static Step run_games(Check *check) {
    static const Entrant PERFECT = {.name = "@perfect", .kind = ENTRANT_PERFECT};
    static const Entrant RANDOM = {.name = "@random", .kind = ENTRANT_SLOPPY, .slip = 1};
    static const struct {
        const Entrant *opponent;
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
    Step step = STEP_DONE;
    for (size_t i = 0; step == STEP_DONE && i < SEATS * sizeof STARTS / sizeof *STARTS; i++) {
        Game game = {.number = (int64_t)i + 1};
        for (int heap = 0; heap < MAX_HEAPS && STARTS[i / SEATS].sizes[heap] > 0; heap++)
            position_add_heap(&game.start, STARTS[i / SEATS].sizes[heap]);
        step = run_game(check, &game, (int)(i % SEATS), STARTS[i / SEATS].opponent);
    }
    return step;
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

int check_all(const Entrant *bot) {
    Check check = {.bot = bot};
    Step step = run_probes(&check, true);
    if (step == STEP_DONE)
        step = run_games(&check);
    if (step == STEP_DONE)
        step = run_probes(&check, false);
    if (step == STEP_ERROR)
        return STATUS_ERROR;
    if (step == STEP_DONE)
        report_flaws(&check);
    printf("\n%d passed, %d failed, %d with advice%s\n", check.passed, check.failed, check.advised,
           step == STEP_DONE ? "" : "; the rest were not run");
    return step == STEP_DONE && check.failed == 0 ? STATUS_OK : STATUS_FAILED;
}

int check_transcript(const Entrant *bot, const Transcript *transcript) {
    Evidence evidence;
    size_t cue;
    Step step = dialog_play(bot, transcript->script, &cue, &evidence);
    if (step == STEP_STOPPED || step == STEP_ERROR)
        return STATUS_ERROR;
    if (step == STEP_DONE) {
        printf("pass    every reply matches the transcript (%d compared)\n", transcript->replies);
        return STATUS_OK;
    }
    if (cue < transcript->count)
        printf("FAIL    line %" PRId64 ": %s\n", transcript->line_numbers[cue], evidence.cause);
    else
        printf("FAIL    after the last line: %s\n", evidence.cause);
    evidence_print(stdout, &evidence);
    return STATUS_FAILED;
}
