// Linked into a second nimarena, whose `check` allows 100 times the judge's limits. The real one
// has no option for that, and a busy machine could make a sound bot fail it.
#include "arena/referee/referee.h"

enum { PATIENCE = 100 };

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
int64_t __real_deadline_in_ms(int64_t ms);
PlayResult __real_referee_play(Game *game, const BotSpec *const seats[SEATS],
                               const GameSettings *settings);

// The shorter waits, such as that for silence, are meant to run out.
int64_t __wrap_deadline_in_ms(int64_t ms) {
    return __real_deadline_in_ms(ms >= JUDGE_GAME_MS ? PATIENCE * ms : ms);
}

PlayResult __wrap_referee_play(Game *game, const BotSpec *const seats[SEATS],
                               const GameSettings *settings) {
    GameSettings patient = *settings;
    patient.time_ms *= PATIENCE;
    patient.ready_ms = patient.time_ms;
    return __real_referee_play(game, seats, &patient);
}
// NOLINTEND(bugprone-reserved-identifier)
