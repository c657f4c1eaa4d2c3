#include "samples.h"

#include "arena/referee/starts.h"
#include "common/rng.h"

void samples_shuffled(Position *positions, int count) {
    Rng rng = {1};
    for (int i = 0; i < count; i++) {
        Starts starts = {.only_lost = rng_between(&rng, 0, 1) == 1};
        positions[i] = starts_for_game(&starts, 1, 2 * i + 1);
    }
}
