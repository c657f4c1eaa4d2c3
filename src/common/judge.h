// The judge's limits on time and lines. Those on the heaps are in nim/position.h.
#ifndef COMMON_JUDGE_H
#define COMMON_JUDGE_H

enum {
    JUDGE_GAME_MS = 1000,      // each player's clock for a whole game
    JUDGE_HANDSHAKE_MS = 3000, // for the reply to READY, which is not charged
    JUDGE_LINE_BYTES = 4096,   // the longest line that either side takes, without its line end
};

#endif
