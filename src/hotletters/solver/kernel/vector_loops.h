/* The loops of vectors.h, for any width. The file that includes this one first defines:
 *
 *   WIDTH, Bytes      a vector's size, and its type
 *   TARGET            the attribute that turns on the instructions
 *   PATH, PATH_NAME   the name of the result, and its name in words
 *   least, most       each lane's minimum and maximum
 *   add_capped        each lane's sum, up to 255
 *   equal_lanes       a bit for each lane that is equal
 *   look_up           table[index] for each lane, in a table of `size` entries
 */
#include <string.h>

typedef Pattern Patterns __attribute__((vector_size(WIDTH)));
enum { PATTERN_LANES = WIDTH / sizeof(Pattern) };

/* Loops over the spots unroll, and stay in registers, only if the length is a constant. */
#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
/* clang-format off */
#define WITH_CONSTANT(length, call) \
    switch (length) { \
    case 4: { enum { LENGTH = 4 }; call; break; } \
    case 5: { enum { LENGTH = 5 }; call; break; } \
    case 6: { enum { LENGTH = 6 }; call; break; } \
    case 7: { enum { LENGTH = 7 }; call; break; } \
    case 8: { enum { LENGTH = 8 }; call; break; } \
    default: { const int LENGTH = MIN(length, 3); call; } \
    }
/* clang-format on */

INLINE Bytes load(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, WIDTH);
    return bytes;
}

INLINE Bytes all(uint8_t value) {
    return (Bytes){0} + value;
}

INLINE bool none_above(Bytes bytes, uint8_t limit) {
    return equal_lanes(least(bytes, all(limit)), bytes) == UINT64_MAX >> (64 - WIDTH);
}

INLINE void add_rows_of(Pattern *patterns, const Pattern *const *rows, int length, int size) {
    for (int at = 0; at < size; at += PATTERN_LANES) {
        Patterns sum = {0};
        UNROLLED for (int i = 0; i < length; i++) {
            sum += (Patterns)load((const uint8_t *)(rows[i] + at));
        }
        memcpy(patterns + at, &sum, WIDTH);
    }
}

TARGET static void add_rows(Pattern *patterns, const Pattern *const *rows, int length, int size){
    WITH_CONSTANT(length, add_rows_of(patterns, rows, LENGTH, size))}

/* Marking needs no branch and reads nothing back, so it runs as fast as the stores do. */
TARGET
    static int count_patterns(const Pattern *const *rows, int length, int size, Pattern *scratch) {
    _Alignas(WIDTH) uint8_t seen[256];
    UNROLLED for (int at = 0; at < 256; at += WIDTH) {
        *(Bytes *)(seen + at) = all(0);
    }
    WITH_CONSTANT(length, add_rows_of(scratch, rows, LENGTH, size))
    UNROLLED for (int i = 0; i < size; i++) {
        seen[scratch[i]] = 1;
    }
    Bytes lanes = {0};
    UNROLLED for (int at = 0; at < 256; at += WIDTH) {
        lanes += load(seen + at);
    }
    /* The whole sum is below 256, so bytes can be added eight at a time with no carry. */
    uint64_t eights[WIDTH / 8], sum = 0;
    memcpy(eights, &lanes, WIDTH);
    for (int i = 0; i < WIDTH / 8; i++)
        sum += eights[i];
    return sum * 0x0101010101010101u >> 56;
}

/* Sort each lane's tiles so that those which divide the candidates most evenly come first. */
INLINE void sort_tiles(Bytes *second, Bytes *third, int length) {
    UNROLLED for (int sorted = 1; sorted < length; sorted++) {
        UNROLLED for (int i = sorted; i > 0; i--) {
            Bytes larger = most(second[i - 1], second[i]);
            Bytes swap = (third[i - 1] ^ third[i]) & ~(Bytes)(larger == second[i - 1]);
            second[i] = least(second[i - 1], second[i]);
            second[i - 1] = larger;
            third[i - 1] ^= swap;
            third[i] ^= swap;
        }
    }
}

/* Turn the tiles over one at a time. Each of a tile's two minorities can split a new group off
 * every group so far, but cannot make more groups than it has words. Any order gives a true
 * bound, and the sorted one gives a low one. */
INLINE Bytes most_patterns(const Words *words, const Minorities *minorities, int at, int length) {
    Bytes second[MAX_LENGTH], third[MAX_LENGTH], groups = all(1);
    UNROLLED for (int spot = 0; spot < length; spot++) {
        Bytes tiles = load(words->tiles + (size_t)spot * words->padded + at);
        second[spot] = look_up(minorities->second[spot], words->tile_count[spot], tiles);
        third[spot] = look_up(minorities->third[spot], words->tile_count[spot], tiles);
    }
    sort_tiles(second, third, length);
    UNROLLED for (int i = 0; i < length; i++) {
        groups = add_capped(groups, add_capped(least(groups, second[i]), least(groups, third[i])));
    }
    return groups;
}

INLINE void lower_ceilings_of(uint8_t *ceilings, const Words *words, const Minorities *minorities,
                              uint8_t floor, int length) {
    for (int at = 0; at < words->padded; at += WIDTH) {
        Bytes ceiling = load(ceilings + at);
        if (none_above(ceiling, floor))
            continue;
        ceiling = least(ceiling, most_patterns(words, minorities, at, length));
        memcpy(ceilings + at, &ceiling, WIDTH);
    }
}

TARGET static void lower_ceilings(uint8_t *ceilings, const Words *words,
                                  const Minorities *minorities, uint8_t floor){
    WITH_CONSTANT(words->length, lower_ceilings_of(ceilings, words, minorities, floor, LENGTH))}

TARGET static uint8_t highest(const uint8_t *ceilings, int padded) {
    Bytes lanes = {0};
    for (int at = 0; at < padded; at += WIDTH)
        lanes = most(lanes, load(ceilings + at));
    uint8_t top = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        top = MAX(top, lanes[lane]);
    return top;
}

TARGET static int between(Word *found, const uint8_t *ceilings, int padded, uint8_t low,
                          uint8_t high) {
    int count = 0;
    for (int at = 0; at < padded; at += WIDEST_VECTOR) {
        uint64_t hits = 0;
        UNROLLED for (int part = 0; part < WIDEST_VECTOR; part += WIDTH) {
            Bytes above = load(ceilings + at + part) - low;
            hits |= equal_lanes(least(above, all(high - low)), above) << part;
        }
        for (; hits; hits &= hits - 1)
            found[count++] = at + lowest_bit(hits);
    }
    return count;
}

const Vectors PATH = {PATH_NAME, add_rows, count_patterns, lower_ceilings, highest, between};
