#include "arena/referee/game.h"

const char *const SEAT_NAMES[SEATS] = {"first", "second"};

const char *const REASON_NAMES[REASONS] = {
    [REASON_LAST_STONE] = "last_stone",
    [REASON_TIMEOUT] = "timeout",
    [REASON_ILLEGAL_MOVE] = "illegal_move",
    [REASON_BAD_OUTPUT] = "bad_output",
    [REASON_CRASH] = "crash",
    [REASON_NO_HANDSHAKE] = "no_handshake",
};
