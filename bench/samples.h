// Positions to choose moves in.
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include "nim/position.h"

// Random starts, half won and half lost, in random order.
void samples_shuffled(Position *positions, int count);

#endif
