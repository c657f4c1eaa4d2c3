#include "samples.h"

#include "arena/referee/wire.h"
#include "arena/starts/starts.h"
#include "common/clock.h"
#include "common/protocol.h"
#include "common/rng.h"

#include <stdio.h>

void samples_script(Script *script) {
    size_t length = script->ends[0] =
        wire_opening(script->bytes, &(Position){{50, 50}, 2, 100, 0}, true);
    for (int turn = 1; turn <= SCRIPT_TURNS; turn++) {
        const Move *last = turn > 1 ? &(Move){1, 1} : NULL;
        length += wire_turn(script->bytes + length, last, 999 * NS_PER_MS, 999 * NS_PER_MS);
        script->ends[turn] = length;
    }
    length += (size_t)sprintf(script->bytes + length, WORD_FINISH "\n");
    script->ends[SCRIPT_TURNS + 1] = length;
}

void samples_shuffled(Position *positions, int count) {
    Rng rng = {1};
    for (int i = 0; i < count; i++) {
        Starts starts = {.only_lost = rng_between(&rng, 0, 1) == 1};
        positions[i] = starts_for_game(&starts, 1, 2 * i + 1);
    }
}
