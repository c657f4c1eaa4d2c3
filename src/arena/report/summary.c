#include "arena/report/summary.h"

#include "arena/referee/draw.h"
#include "arena/referee/wire.h"
#include "arena/report/figures.h"
#include "arena/report/verdict.h"
#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>

static void print_match(const Stats *stats) {
    MatchFigures a = figures_of_match(&stats->bots[0]), b = figures_of_match(&stats->bots[1]);
    printf("%-22s %-28s %s\n", "", "A", "B");
    for (int row = 0; row < MATCH_ROWS; row++)
        printf("%-22s %-28s %s\n", a.rows[row].label, a.rows[row].figure.text,
               b.rows[row].figure.text);
}

// In columns of a terminal: a Hangul syllable takes two.
static int width_of(const char *text) {
    int width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        if (g_unichar_iswide(c))
            width += 2;
        else if (!g_unichar_iszerowidth(c))
            width += 1;
    }
    return width;
}

// Begins a row of either table; with rank 0, which %.0d leaves blank, its heading.
static void print_name(const Plan *plan, int rank, const char *name) {
    int widest = width_of("bot");
    for (int bot = 0; bot < plan->bot_count; bot++)
        widest = MAX(widest, width_of(escaped(plan->names[bot]).text));
    printf("%2.0d  %s%*s", rank, escaped(name).text, widest - width_of(escaped(name).text), "");
}

static void print_standings(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    print_name(plan, 0, "bot");
    puts("   score    95% interval    Elo    95% interval  blunders  forfeits  most clock");
    for (int rank = 0; rank < plan->bot_count; rank++) {
        StandingFigures row = figures_of_standing(stats, &standings->rows[rank]);
        print_name(plan, rank + 1, plan->names[standings->rows[rank].bot]);
        printf("  %6s  %14s  %5s  %14s  %8s  %8s  %10s%s%s\n", row.score.text,
               row.score_interval.text, row.elo.text, row.elo_interval.text, row.blunders.text,
               row.forfeits.text, row.most_clock.text, *row.remark != '\0' ? "  " : "", row.remark);
    }
}

static void print_cross_table(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    puts("\nThe share of games won against each:");
    print_name(plan, 0, "");
    for (int rank = 0; rank < plan->bot_count; rank++)
        printf("%8d", rank + 1);
    for (int rank = 0; rank < plan->bot_count; rank++) {
        int bot = standings->rows[rank].bot;
        putchar('\n');
        print_name(plan, rank + 1, plan->names[bot]);
        for (int other = 0; other < plan->bot_count; other++)
            printf("%8s", figure_against(stats, bot, standings->rows[other].bot).text);
    }
    putchar('\n');
}

static void print_games(const char *who, const char *did, const int64_t numbers[GAMES_NAMED],
                        const char *show_game) {
    if (numbers[0] != 0)
        printf("\nThe first games in which %s %s:\n", who, did);
    for (int i = 0; i < GAMES_NAMED && numbers[i] != 0; i++)
        printf("  %s %" PRId64 "\n", show_game, numbers[i]);
}

static void print_forfeits(const char *who, const BotStats *bot) {
    for (int reason = 0; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        if (lost->count == 0)
            continue;
        printf("\n%s forfeited %" PRId64 " by %s, first in game %" PRId64 ": %s\n", who,
               lost->count, REASON_NAMES[reason], lost->first_game, lost->forfeit.cause);
        draw_streams(stdout, &lost->forfeit, false);
    }
}

static void print_slowest(const char *who, const SlowTurn turns[GAMES_NAMED],
                          const char *show_game) {
    if (turns[0].game != 0)
        printf("\nThe slowest turns of %s:\n", who);
    for (const SlowTurn *turn = turns; turn < turns + GAMES_NAMED && turn->game != 0; turn++) {
        char heaps[WIRE_ROOM];
        printf("  %s in game %" PRId64 ", move %d, at %s", figure_ms(turn->ns).text, turn->game,
               turn->move, wire_heaps(heaps, &turn->position));
        if (turn->forfeit != NULL)
            printf(" (%s)", turn->forfeit);
        printf("\n    %s %" PRId64 "\n", show_game, turn->game);
    }
}

static void print_faults(const Stats *stats, const char *show_game) {
    const Plan *plan = stats->plan;
    for (int index = 0; index < plan->bot_count; index++) {
        const BotStats *bot = &stats->bots[index];
        const char *letter = index == 0 ? "A" : "B";
        Escaped who = escaped(plan->is_tournament ? plan->names[index] : letter);
        print_forfeits(who.text, bot);
        print_games(who.text, "forfeited", bot->forfeited_in, show_game);
        if (index < plan->candidates) // the field is there to blunder
            print_games(who.text, "blundered", bot->blundered_in, show_game);
        if (bot->most_clock_ns >= plan->settings.time_ms * NS_PER_MS / 10)
            print_slowest(who.text, bot->slowest, show_game);
    }
}

void summary_print_heading(const Plan *plan) {
    if (!plan->is_tournament)
        printf("A: %s\nB: %s\n", escaped(plan->names[0]).text, escaped(plan->names[1]).text);
    g_autofree char *settings = figures_of_plan(plan);
    puts(settings);
}

void summary_print(const Stats *stats, const Commands *commands) {
    if (stats->games < stats->plan->games)
        printf("\nStopped after %" PRId64 " of %" PRId64 " games.\n", stats->games,
               stats->plan->games);
    putchar('\n');
    if (!stats->plan->is_tournament) {
        print_match(stats);
        print_faults(stats, commands->show_game);
    } else if (stats->games > 0) {
        Standings standings = standings_of(stats);
        print_standings(stats, &standings);
        print_cross_table(stats, &standings);
        print_faults(stats, commands->show_game);
        g_auto(Verdict) verdict = verdict_of(stats, &standings, commands);
        g_autofree char *line = verdict_line(&verdict);
        printf("\n%s\n", line);
    }
}
