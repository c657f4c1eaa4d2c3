// The judge's limits on time. Those on lines are in protocol.h, and on heaps in nim/position.h.
#ifndef COMMON_JUDGE_H
#define COMMON_JUDGE_H

#include "common/protocol.h"

enum {
    JUDGE_GAME_MS = 1000,      // each player's clock for a whole game
    JUDGE_HANDSHAKE_MS = 3000, // for the reply to READY, which is not charged (limit inferred)
};

#endif
