#include "arena/tally.h"

#include "arena/oracle.h"

#include <math.h>

static void add_forfeit(Forfeits *forfeits, const Game *game) {
    if (forfeits->count++ == 0 || game->number < forfeits->first_game) {
        forfeits->first_game = game->number;
        forfeits->evidence = game->evidence;
    }
}

static void add_seat(BotTally *bot, const Game *game, int seat) {
    bool won = game->winner == seat;
    bot->wins += won;
    if (position_is_won(&game->start) == (seat == SEAT_FIRST)) {
        bot->won_starts++;
        bot->converted += won;
    } else {
        bot->lost_starts++;
        bot->stolen += won;
    }
    if (!won && game->reason != REASON_LAST_STONE)
        add_forfeit(&bot->forfeits[game->reason], game);
    if (game->clock_ns[seat] > bot->most_clock_ns)
        bot->most_clock_ns = game->clock_ns[seat];
    if (game->startup_ns[seat] > 0)
        histogram_add(&bot->startups, game->startup_ns[seat]);
}

void tally_add(Tally *tally, const Game *game) {
    tally->games++;
    for (int seat = 0; seat < SEATS; seat++)
        add_seat(&tally->bots[game_bot_in_seat(game->number, seat)], game, seat);
    Position position = game->start;
    for (int i = 0; i < game->ply_count; i++) {
        BotTally *bot = &tally->bots[game_bot_in_seat(game->number, i % SEATS)];
        bot->blunders += oracle_is_blunder(&position, game->plies[i].move);
        histogram_add(&bot->replies, game->plies[i].ns);
        position_play(&position, game->plies[i].move);
    }
}

Interval tally_steal_interval(const BotTally *bot) {
    const double z = 1.959964;
    double trials = (double)bot->lost_starts, hits = (double)bot->stolen;
    double centre = (hits + z * z / 2) / (trials + z * z);
    double reach = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z);
    return (Interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}
