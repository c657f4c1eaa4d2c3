#include "arena/summary.h"

#include "common/clock.h"

#include <inttypes.h>

enum { CELL = 64 };

typedef void Cell(char text[CELL], const BotTally *bot);

static void share(char text[CELL], int64_t part, int64_t whole) {
    if (whole == 0)
        snprintf(text, CELL, "-");
    else
        snprintf(text, CELL, "%" PRId64 " of %" PRId64 " (%.1f%%)", part, whole,
                 100.0 * (double)part / (double)whole);
}

static void milliseconds(char text[CELL], int64_t samples, int64_t ns) {
    snprintf(text, CELL, samples > 0 ? "%.3f ms" : "-", (double)ns / NS_PER_MS);
}

static void wins(char text[CELL], const BotTally *bot) {
    share(text, bot->wins, bot->won_starts + bot->lost_starts);
}

static void converted(char text[CELL], const BotTally *bot) {
    share(text, bot->converted, bot->won_starts);
}

static void stolen(char text[CELL], const BotTally *bot) {
    share(text, bot->stolen, bot->lost_starts);
}

static void stolen_interval(char text[CELL], const BotTally *bot) {
    snprintf(text, CELL, "-");
    if (bot->lost_starts > 0) {
        Interval interval = tally_steal_interval(bot);
        snprintf(text, CELL, "%.1f%% to %.1f%%", 100 * interval.low, 100 * interval.high);
    }
}

static void blunders(char text[CELL], const BotTally *bot) {
    snprintf(text, CELL, "%" PRId64, bot->blunders);
}

static void forfeits(char text[CELL], const BotTally *bot) {
    int64_t count = 0;
    for (int reason = 0; reason < REASONS; reason++)
        count += bot->forfeits[reason].count;
    snprintf(text, CELL, "%" PRId64, count);
}

static void reply_p50(char text[CELL], const BotTally *bot) {
    milliseconds(text, bot->replies.count, histogram_percentile(&bot->replies, 50));
}

static void reply_p99(char text[CELL], const BotTally *bot) {
    milliseconds(text, bot->replies.count, histogram_percentile(&bot->replies, 99));
}

static void reply_max(char text[CELL], const BotTally *bot) {
    milliseconds(text, bot->replies.count, bot->replies.max_ns);
}

static void most_clock(char text[CELL], const BotTally *bot) {
    milliseconds(text, bot->won_starts + bot->lost_starts, bot->most_clock_ns);
}

static void startup_p50(char text[CELL], const BotTally *bot) {
    milliseconds(text, bot->startups.count, histogram_percentile(&bot->startups, 50));
}

static void print_row(const char *label, const char *a, const char *b) {
    printf("%-22s %-28s %s\n", label, a, b);
}

static void print_table(const Tally *tally) {
    static const struct {
        const char *label;
        Cell *cell;
    } ROWS[] = {
        {"wins", wins},
        {"won starts converted", converted},
        {"lost starts stolen", stolen},
        {"  95% interval", stolen_interval},
        {"blunders", blunders},
        {"forfeits", forfeits},
        {"reply time p50", reply_p50},
        {"reply time p99", reply_p99},
        {"reply time max", reply_max},
        {"most clock in a game", most_clock},
        {"start-up p50", startup_p50},
    };
    print_row("", "A", "B");
    for (size_t row = 0; row < sizeof ROWS / sizeof *ROWS; row++) {
        char a[CELL], b[CELL];
        ROWS[row].cell(a, &tally->bots[0]);
        ROWS[row].cell(b, &tally->bots[1]);
        print_row(ROWS[row].label, a, b);
    }
}

static void print_forfeits(char letter, const BotTally *bot) {
    for (int reason = 0; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        if (lost->count == 0)
            continue;
        printf("\n%c forfeited %" PRId64 " by %s, first in game %" PRId64 ": %s\n", letter,
               lost->count, REASON_NAMES[reason], lost->first_game, lost->evidence.cause);
        evidence_print(stdout, &lost->evidence);
    }
}

void summary_print_heading(const Match *match) {
    printf("A: %s\nB: %s\n", match->names[0], match->names[1]);
    printf("games %" PRId64 ", seed %" PRIu64 ", clock %" PRId64 " ms, lag %" PRId64
           " ms, jobs %d\n",
           match->games, match->terms.seed, match->terms.time_ms, match->terms.lag_ms, match->jobs);
    fflush(stdout);
}

void summary_print(const Match *match) {
    if (match->tally.games < match->games)
        printf("\nStopped after %" PRId64 " of %" PRId64 " games.\n", match->tally.games,
               match->games);
    printf("\n");
    print_table(&match->tally);
    print_forfeits('A', &match->tally.bots[0]);
    print_forfeits('B', &match->tally.bots[1]);
}
