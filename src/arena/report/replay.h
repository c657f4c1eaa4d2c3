// One game, on stdout.
#ifndef ARENA_REPORT_REPLAY_H
#define ARENA_REPORT_REPLAY_H

#include "arena/referee/game.h"

typedef struct {
    const Game *game;
    const char *names[SEATS];
    int64_t time_ms;
} Replay;

// What a seat had left once so many plies were played.
int64_t clock_left_ns(const Game *game, int64_t time_ms, int seat, int plies);

// Move by move, with the clocks and the blunders: as drawings, or a line a move.
void replay_print(const Replay *replay, bool brief);

// What one seat was sent and what it replied, in the form that `check --transcript` reads.
void replay_print_transcript(const Replay *replay, int seat);

// The exact bytes that one seat was sent.
void replay_print_stdin(const Replay *replay, int seat);

#endif
