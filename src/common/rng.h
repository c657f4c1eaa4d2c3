// A seeded generator, the same on every machine: Steele, Lea and Flood's SplitMix64.
#ifndef COMMON_RNG_H
#define COMMON_RNG_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

static inline uint64_t rng_next(Rng *rng) {
    rng->state += 0x9E3779B97F4A7C15;
    return rng_mix(rng->state);
}

// One of many unrelated sequences under the same seed.
static inline Rng rng_stream(uint64_t seed, uint64_t stream) {
    Rng rng = {seed};
    rng.state = rng_mix(rng_next(&rng) + stream);
    return rng;
}

// From low to high, both included. The bias is below 2^-32.
static inline int rng_between(Rng *rng, int low, int high) {
    return low + (int)(rng_next(rng) % (uint64_t)(high - low + 1));
}

// From 0 up to, but not including, 1.
static inline double rng_fraction(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

#endif
