#include "arena/check/check.h"

#include "arena/check/upload.h"
#include "arena/referee/built_in.h"
#include "arena/referee/draw.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/wire.h"

#include <inttypes.h>

typedef enum { FLAW_BLUNDER, FLAW_SLOW_WIN, FLAW_QUICK_LOSS, FLAWS } Flaw;

typedef struct {
    const Subject *subject;
    int passed, advised;
    Trial trial;          // the last that was run
    Forfeit flaws[FLAWS]; // the first of each kind; an empty cause if there was none
    Trial first_blunder;
} Check;

static PlayResult run_trial(Check *check) {
    PlayResult result = trial_run(&check->trial, check->subject->bot, &check->subject->limits);
    check->passed += result == PLAY_DONE;
    return result;
}

static void advise(Check *check, const char *name, const Forfeit *forfeit) {
    check->advised++;
    printf("advice  %s: %s\n", name, forfeit->cause);
    char text[WIDEST_IN_QUOTES];
    if (*escape_last_line(text, sizeof text, &forfeit->err) != '\0')
        printf("      stderr ends: \"%s\"\n", text);
    fflush(stdout);
}

static PlayResult run_probes(Check *check, const Probe *probes) {
    for (const Probe *probe = probes; probe->name != NULL; probe++) {
        check->trial = (Trial){.probe = probe};
        PlayResult result = run_trial(check);
        if (result == PLAY_FORFEIT && probe->rule == NULL)
            advise(check, probe->name, &check->trial.game.forfeit);
        else if (result != PLAY_DONE)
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
    if (check->flaws[flaw].cause[0] != '\0')
        return;
    forfeit_blame(&check->flaws[flaw], "from %s it took %d from heap %d, not %d from heap %d",
                  wire_heaps(sizes, position), ply->move.take, ply->move.heap + 1, best.take,
                  best.heap + 1);
    if (flaw == FLAW_BLUNDER)
        check->first_blunder = check->trial;
}

// The simplest come first, so that a fault shows in a position that is easy to follow.
static PlayResult run_games(Check *check) {
    static const BotSpec PERFECT = {.name = "@perfect", .kind = BOT_PERFECT};
    static const BotSpec RANDOM = {.name = "@random", .kind = BOT_SLOPPY, .slip = 1};
    static const struct {
        const BotSpec *opponent;
        uint8_t sizes[MAX_HEAPS];
    } STARTS[] = {
        {&PERFECT, {1}},
        {&PERFECT, {1, 1}},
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
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        Position start = {0};
        for (int heap = 0; heap < MAX_HEAPS && STARTS[i].sizes[heap] > 0; heap++)
            position_add_heap(&start, STARTS[i].sizes[heap]);
        for (int seat = 0; seat < SEATS; seat++) {
            check->trial =
                (Trial){.opponent = STARTS[i].opponent, .seat = seat, .game.start = start};
            PlayResult result = run_trial(check);
            if (result != PLAY_DONE)
                return result;
            for (int ply = seat; ply < check->trial.game.ply_count; ply += SEATS)
                grade_move(check, &check->trial.game.plies[ply]);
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
        if (check->flaws[flaw].cause[0] != '\0')
            advise(check, NAMES[flaw], &check->flaws[flaw]);
        else
            check->passed++;
}

static bool check_sample(const ScriptStep *sample) {
    Forfeit difference;
    SampleVerdict verdict = sample_compare(sample, &difference);
    if (verdict == SAMPLE_AGREES)
        puts("pass    the sample follows our protocol");
    else
        printf("FAIL    the sample follows our protocol: %s\n", difference.cause);
    if (verdict == SAMPLE_DIFFERS)
        puts("If the judge's word is another, correct it in src/common/protocol.h and rebuild.");
    return verdict == SAMPLE_AGREES;
}

// It stops at the first fault, since later failures mostly follow from that one.
int check_all(const Subject *subject, const ScriptStep *sample) {
    if (sample != NULL && !check_sample(sample))
        return STATUS_FAILED;
    if (subject->bot->upload != NULL)
        upload_describe(subject->bot);
    Check check = {.subject = subject, .passed = sample != NULL};
    PlayResult result = run_games(&check);
    if (result == PLAY_DONE)
        result = run_probes(&check, RULES);
    if (result == PLAY_DONE)
        result = run_probes(&check, DIALECTS);
    if (result == PLAY_ERROR)
        return STATUS_ERROR;
    if (result == PLAY_DONE)
        report_flaws(&check);
    printf("%d passed, %d failed, %d with advice%s\n", check.passed, result == PLAY_FORFEIT,
           check.advised, result == PLAY_DONE ? "" : "; the rest were not run");
    if (result == PLAY_FORFEIT) {
        putchar('\n');
        trial_print_fault(&check.trial, subject);
    } else if (result == PLAY_DONE && check.flaws[FLAW_BLUNDER].cause[0] != '\0') {
        printf("\nIt keeps to the protocol, but it loses won games: %s.\n",
               check.flaws[FLAW_BLUNDER].cause);
        trial_print_match(&check.first_blunder, subject);
    } else if (result == PLAY_DONE) {
        printf("\nNo fault was found.%s\n", check.advised > 0 ? " Advice is no failure." : "");
    }
    return result == PLAY_DONE ? STATUS_OK : STATUS_FAILED;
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
