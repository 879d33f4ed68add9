/* The inner loops, built once for each instruction set and chosen at run time. */
#ifndef VECTORS_H
#define VECTORS_H

#include "scorer.h"
#include "tiles.h"

/* Guesses that are counted together. All their tiles are common ones. */
typedef struct {
    uint8_t tiles[LONGEST_BATCHED][WIDEST_VECTOR]; /* [spot][lane]: the tiles' numbers */
    bool is_narrow;                                /* no number is above half of COMMON_TILES */
    uint8_t groups[WIDEST_VECTOR];
} Batch;

typedef struct Vectors {
    const char *name;

    /* Put the guess's pattern for each candidate in `scorer->patterns`. */
    void (*score)(Scorer *scorer, Word guess);

    /* Into how many groups the guess splits the scorer's set. */
    int (*count_groups)(Scorer *scorer, Word guess);

    /* Lower each seat's ceiling to the most groups that its tiles could make of the scorer's
     * set. Ceilings that are at most `floor` may be left as they are. */
    void (*lower_ceilings)(uint8_t *ceilings, const Tiles *tiles, Scorer *scorer, uint8_t floor);

    /* At most how many of the scorer's set a legal guess can part from the rest, up to MANY. */
    uint8_t (*most_peeled)(const uint8_t *ceilings, const Tiles *tiles, Scorer *scorer);

    uint8_t (*highest)(const uint8_t *ceilings, int seats);

    /* List in order the seats whose ceiling is from `low` to `high`, and return how many. */
    int (*between)(Seat *found, const uint8_t *ceilings, int seats, uint8_t low, uint8_t high);

    /* Count the groups that each lane's guess makes of a set. NULL where that would be no gain. */
    void (*count_batch)(Batch *batch, const Tiles *tiles, const Word *set, int size);
} Vectors;

extern const Vectors portable_vectors, avx2_vectors, avx512_vectors;

/* The paths that this processor can run, fastest first, and then NULL. */
const Vectors *usable_vectors(int index);

/* [pattern]: 256 bits, of which only the pattern's own is set. */
extern const uint64_t PATTERN_BITS[256][4];

static inline const Pattern *patterns_of(Scorer *scorer, Word guess) {
    scorer->vectors->score(scorer, guess);
    return scorer->patterns;
}

static inline int count_groups(Scorer *scorer, Word guess) {
    return scorer->vectors->count_groups(scorer, guess);
}

#if defined(__x86_64__)
#define HAS_X86_PATHS 1
#endif

#endif
