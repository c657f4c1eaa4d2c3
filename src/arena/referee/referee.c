#include "arena/referee/referee.h"

#include "arena/os/interrupt.h"
#include "common/clock.h"

// Both are judged, since a bot that cannot run must never win. If both forfeit, the first loses.
static PlayResult open_players(Game *game, Player players[SEATS]) {
    for (int seat = 0; seat < SEATS; seat++)
        if (!player_spawn(&players[seat]))
            return PLAY_ERROR;
    ReadResult greetings[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        greetings[seat] = player_await_greeting(&players[seat], &players[!seat]);
    for (int seat = SEAT_SECOND; seat >= SEAT_FIRST; seat--) {
        bool decides =
            seat == SEAT_FIRST || player_has_said_ok(&players[SEAT_FIRST], greetings[SEAT_FIRST]);
        PlayResult result = player_judge_greeting(&players[seat], greetings[seat], decides);
        if (result == PLAY_STOPPED || result == PLAY_ERROR)
            return result;
    }
    return game->reason == REASON_LAST_STONE ? PLAY_DONE : PLAY_FORFEIT;
}

PlayResult referee_open(Table *table, Game *game, const BotSpec *const seats[SEATS],
                        const GameSettings *settings) {
    *game = (Game){.number = game->number,
                   .start = game->start,
                   .stream = game->stream,
                   .reason = REASON_LAST_STONE};
    table->game = game;
    table->settings = settings;
    for (int seat = 0; seat < SEATS; seat++) {
        // Odd streams: the starts draw from the even ones.
        uint64_t stream = 2 * (uint64_t)(SEATS * game->stream + seat) + 1;
        table->players[seat] =
            (Player){seats[seat], settings, game, seat, .rng = rng_stream(settings->seed, stream)};
    }
    return open_players(game, table->players);
}

PlayResult referee_play_to(Table *table, int ply_count) {
    Game *game = table->game;
    int64_t time_ns = table->settings->time_ms * NS_PER_MS;
    while (game_position(game)->stones > 0 && game->ply_count < ply_count) {
        int seat = game->ply_count % SEATS;
        Ply ply = {0};
        Turn turn = {.position = game_position(game),
                     .last = game->ply_count > 0 ? &game->plies[game->ply_count - 1].move : NULL,
                     .my_ns = time_ns - game->clock_ns[seat],
                     .opponent_ns = time_ns - game->clock_ns[!seat]};
        PlayResult result = player_move(&table->players[seat], &turn, &ply);
        game->clock_ns[seat] += ply.ns;
        if (result != PLAY_DONE)
            return result;
        game_add_ply(game, ply.move, ply.ns);
        game->winner = seat;
    }
    return PLAY_DONE;
}

void referee_close(Table *table, int64_t grace_ms) {
    Player *players = table->players;
    for (int seat = 0; seat < SEATS; seat++)
        if (players[seat].process.pid != 0)
            player_dismiss(&players[seat]);
    int64_t deadline_ns = deadline_in_ms(grace_ms);
    for (int seat = 0; seat < SEATS; seat++)
        if (players[seat].process.pid != 0) {
            process_wait(&players[seat].process, deadline_ns);
            process_stop(&players[seat].process);
        }
}

// A game that reached the last stone is only charged too much, so it stands if the pauses go on, or
// if a human would have to play it again.
PlayResult referee_play(Game *game, const BotSpec *const seats[SEATS],
                        const GameSettings *settings) {
    enum { MOST_REPLAYS = 5 };
    bool human = seats[SEAT_FIRST]->kind == BOT_HUMAN || seats[SEAT_SECOND]->kind == BOT_HUMAN;
    for (int replays = 0;; replays++) {
        int64_t pauses = interrupt_pauses();
        Table table;
        PlayResult result = referee_open(&table, game, seats, settings);
        if (result == PLAY_DONE)
            result = referee_play_to(&table, MAX_STONES);
        referee_close(&table, PROCESS_GRACE_MS);
        if (result == PLAY_STOPPED || result == PLAY_ERROR)
            return result;
        if (!bot_is_unchanged(seats[SEAT_FIRST]) || !bot_is_unchanged(seats[SEAT_SECOND]))
            return PLAY_ERROR;
        bool stands = game->reason == REASON_LAST_STONE && (human || replays >= MOST_REPLAYS);
        if (stands || interrupt_pauses() == pauses)
            return PLAY_DONE;
        log_note(settings->log, "arena", "was paused, so the game is played again");
    }
}
