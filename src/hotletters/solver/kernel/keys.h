/* Keys that name positions. A set's key is the sum of its members' keys. */
#ifndef KEYS_H
#define KEYS_H

#include <stdint.h>

typedef struct {
    uint64_t low, high;
} Key;

typedef enum { KEY_CANDIDATE, KEY_TRIES, KEY_BREADTH, KEY_FOUND, KEY_ROW } KeyKind;

/* The output function of the SplitMix64 generator. */
static inline uint64_t scrambled(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static inline Key key_of(KeyKind kind, uint64_t value) {
    const uint64_t step = 0x9e3779b97f4a7c15u, seed = value << 4 | kind << 1;
    return (Key){scrambled((seed + 1) * step), scrambled((seed + 2) * step)};
}

static inline Key key_sum(Key a, Key b) {
    return (Key){a.low + b.low, a.high + b.high};
}

#endif
