#include "arena/referee.h"

#include "common/clock.h"

static void score_forfeit(Game *game, const Player *loser, int seat) {
    game->winner = !seat;
    game->reason = loser->reason;
    game->evidence = loser->evidence;
}

// The second is judged even if the first has forfeited: a bot that cannot start must never win.
static Step open_players(Game *game, Player players[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!player_start(&players[seat], &game->start, seat))
            return STEP_ERROR;
    player_await_greetings(players);
    Step result = STEP_DONE;
    for (int seat = 0; seat < SEATS; seat++) {
        Step step = player_judge_greeting(&players[seat], &game->startup_ns[seat]);
        if (step == STEP_STOPPED || step == STEP_ERROR)
            return step;
        if (step == STEP_FORFEIT && result == STEP_DONE) {
            score_forfeit(game, &players[seat], seat);
            result = step;
        }
    }
    return result;
}

static Step play_moves(Game *game, Player players[SEATS], const Terms *terms) {
    Position position = game->start;
    int64_t time_ns = terms->time_ms * NS_PER_MS;
    for (int seat = SEAT_FIRST; position.stones > 0; seat = !seat) {
        Ply *ply = &game->plies[game->ply_count];
        Turn turn = {.position = &position,
                     .last = game->ply_count > 0 ? &ply[-1].move : NULL,
                     .my_ns = time_ns - game->clock_ns[seat],
                     .opponent_ns = time_ns - game->clock_ns[!seat],
                     .lag_ns = terms->lag_ms * NS_PER_MS};
        Step step = player_move(&players[seat], &turn, ply);
        game->clock_ns[seat] += ply->ns;
        if (step == STEP_FORFEIT)
            score_forfeit(game, &players[seat], seat);
        if (step != STEP_DONE)
            return step;
        position_play(&position, ply->move);
        game->ply_count++;
        game->winner = seat;
    }
    return STEP_DONE;
}

Step referee_play(Game *game, const Entrant *const seats[SEATS], const Terms *terms) {
    *game = (Game){.number = game->number, .start = game->start, .reason = REASON_LAST_STONE};
    Player players[SEATS];
    for (int seat = 0; seat < SEATS; seat++) {
        // Odd streams: the starts draw from the even ones.
        uint64_t stream = 2 * (uint64_t)(SEATS * game->number + seat) + 1;
        players[seat] = (Player){.entrant = seats[seat],
                                 .console = terms->console,
                                 .rng = rng_stream(terms->seed, stream)};
    }

    Step step = open_players(game, players);
    if (step == STEP_DONE)
        step = play_moves(game, players, terms);

    for (int seat = 0; seat < SEATS; seat++)
        player_finish(&players[seat]);
    int64_t deadline_ns = clock_now_ns() + PROCESS_GRACE_MS * NS_PER_MS;
    for (int seat = 0; seat < SEATS; seat++)
        player_close(&players[seat], deadline_ns);
    return step == STEP_FORFEIT ? STEP_DONE : step;
}
