// A game as plain data: its settings, its moves and its result.
#ifndef ARENA_REFEREE_GAME_H
#define ARENA_REFEREE_GAME_H

#include "nim/position.h"

#include <stdio.h>

enum { SEAT_FIRST, SEAT_SECOND, SEATS };

enum { LONGEST_MS = 86400000 }; // of any time that the user sets

typedef enum {
    REASON_LAST_STONE,
    REASON_TIMEOUT, // this and the rest are forfeits
    REASON_ILLEGAL_MOVE,
    REASON_BAD_OUTPUT,
    REASON_CRASH,
    REASON_NO_HANDSHAKE,
    REASONS,
} Reason;

static const char *const SEAT_NAMES[SEATS] = {"first", "second"};

static const char *const REASON_NAMES[REASONS] = {
    [REASON_LAST_STONE] = "last_stone",
    [REASON_TIMEOUT] = "timeout",
    [REASON_ILLEGAL_MOVE] = "illegal_move",
    [REASON_BAD_OUTPUT] = "bad_output",
    [REASON_CRASH] = "crash",
    [REASON_NO_HANDSHAKE] = "no_handshake",
};

struct Process;

typedef struct {
    uint64_t seed;
    int64_t time_ms, lag_ms;
    int64_t ready_ms;     // for the reply to READY; 0 for the judge's limit
    int64_t idle_ns;      // a sleep before each turn, which is not charged
    int64_t shown_ms;     // if set, the clocks that a program is told stand still at this
    int64_t late_wait_ms; // caps the wait for a late reply, in silence_examine; 0 for 10 s
    FILE *console;        // where a human sees the game
    struct Log *log;      // if set, receives the game's traffic and both bots' stderr
    // If set, it may look at a program that has forfeited, at that very moment. It must leave the
    // program running, or there will be no late reply to wait for.
    void (*observe_forfeit)(const struct Process *program);
} GameSettings;

enum {
    STREAM_ROOM = 8192 + 64, // what a Process keeps of stderr, and a mark where it left bytes out
    STDOUT_SHOWN = 256,      // the room for a forfeit's stdout once it is escaped
};

// A bot's own bytes, which may be anything, NULs too. Escape them on the way out.
typedef struct {
    size_t length;
    char bytes[STREAM_ROOM];
} Stream;

// What silence_examine saw a bot do, if it sent no late reply.
typedef enum { FOUND_NOTHING, FOUND_AWAITING_INPUT, FOUND_WORKING } Finding;

// What a bot did wrong.
typedef struct {
    char cause[256];   // in our words, and safe to print
    bool was_examined; // whether this is the time-out whose cause has silence_examine's finding
    int64_t late_ns;   // of a late reply that it found: from TURN or the spawn, without lag
    Finding finding;   // a record does not keep this
    Stream out;        // what it wrote to stdout and was not accepted
    Stream err;        // the beginning and the end of its stderr
} Forfeit;

typedef struct {
    Move move;
    int64_t ns; // as charged, with any lag
    Position before, after;
} Ply;

typedef struct {
    int64_t number; // from 1
    Position start;
    int64_t stream; // which of the seed's random sequences its built-ins draw from
    int ply_count;  // legal moves made in time; seat `i % SEATS` made ply i
    Ply plies[MAX_STONES];
    int winner; // a seat
    Reason reason;
    int64_t clock_ns[SEATS];   // used, a forfeited turn included
    int64_t startup_ns[SEATS]; // from spawn to OK; 0 if there was none
    Forfeit forfeit;           // the loser's, unless the reason is the last stone
} Game;

// After its last ply.
static inline const Position *game_position(const Game *game) {
    return game->ply_count > 0 ? &game->plies[game->ply_count - 1].after : &game->start;
}

// The move must be allowed.
static inline void game_add_ply(Game *game, Move move, int64_t ns) {
    Ply ply = {move, ns, *game_position(game), *game_position(game)};
    position_play(&ply.after, move);
    game->plies[game->ply_count++] = ply;
}

// Whether it turns a won position into a lost one.
static inline bool is_blunder(const Ply *ply) {
    return position_is_won(&ply->before) && position_is_won(&ply->after);
}

static inline int game_blunders(const Game *game, int seat) {
    int blunders = 0;
    for (int i = seat; i < game->ply_count; i += SEATS)
        blunders += is_blunder(&game->plies[i]);
    return blunders;
}

static inline bool game_forfeited_by(const Game *game, int seat) {
    return game->reason != REASON_LAST_STONE && game->winner != seat;
}

#endif
