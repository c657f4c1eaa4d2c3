#include "arena/referee/plan.h"

int plan_pairings(const Plan *plan) {
    int field = plan->bot_count - plan->candidates;
    return plan->candidates * (plan->candidates - 1) / 2 + plan->candidates * field;
}

int64_t plan_round(const Plan *plan, int64_t number) {
    return (number - 1) / plan_pairings(plan) + 1;
}

// Pairings run 0-1, 0-2, ..., 1-2, ..., and the earlier bot moves first in the odd rounds.
int plan_bot_in_seat(const Plan *plan, int64_t number, int seat) {
    int64_t pairing = (number - 1) % plan_pairings(plan), passed = 0;
    bool is_earlier_bots_seat = (plan_round(plan, number) - 1) % SEATS == seat;
    for (int earlier = 0; earlier < plan->candidates; earlier++)
        for (int later = earlier + 1; later < plan->bot_count; later++, passed++)
            if (passed == pairing)
                return is_earlier_bots_seat ? earlier : later;
    g_assert_not_reached();
}

// In a tournament the stream goes with the start, so that every bot meets the same luck.
void plan_set_up(const Plan *plan, int64_t number, Game *game) {
    int64_t round = plan_round(plan, number);
    game->number = number;
    game->start = starts_for_game(&plan->starts, plan->settings.seed, round);
    game->stream = plan->is_tournament ? (round + 1) / 2 : round;
}

bool plan_has_human(const Plan *plan) {
    return plan->bots[0]->kind == BOT_HUMAN || plan->bots[1]->kind == BOT_HUMAN;
}

void plan_destroy(Plan *plan) {
    for (int bot = 0; bot < plan->bot_count; bot++)
        g_free(plan->names[bot]);
    starts_destroy(&plan->starts);
}
