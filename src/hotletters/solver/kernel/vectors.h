/* The inner loops, built once for each instruction set and chosen at run time. */
#ifndef VECTORS_H
#define VECTORS_H

#include "words.h"

/* A byte that has saturated stands for this much or more. */
enum { MANY = UINT8_MAX };

/* How the tiles of each spot divide a set of candidates: the sizes of the second largest and
 * the smallest of the three groups (cold, warm, on fire). */
typedef struct {
    uint8_t second[MAX_LENGTH][TILE_KINDS];
    uint8_t third[MAX_LENGTH][TILE_KINDS];
} Minorities;

typedef struct {
    const char *name;

    /* Add up `length` rows of shares into the patterns of `size` candidates. */
    void (*add_rows)(Pattern *patterns, const Pattern *const *rows, int length, int size);

    /* The same, but only count the different patterns. Needs patterns below 256. */
    int (*count_patterns)(const Pattern *const *rows, int length, int size, Pattern *scratch);

    /* Lower each word's ceiling to the most patterns that its tiles could make. Ceilings that
     * are at most `floor` may be left as they are. */
    void (*lower_ceilings)(uint8_t *ceilings, const Words *words, const Minorities *minorities,
                           uint8_t floor);

    /* The highest ceiling. */
    uint8_t (*highest)(const uint8_t *ceilings, int padded);

    /* List in order the words whose ceiling is from `low` to `high`, and return how many. */
    int (*between)(Word *found, const uint8_t *ceilings, int padded, uint8_t low, uint8_t high);
} Vectors;

extern const Vectors portable_vectors, avx2_vectors, avx512_vectors;

/* The paths that this processor can run, fastest first, and then NULL. */
const Vectors *usable_vectors(int index);

#if defined(__x86_64__)
#define HAS_X86_PATHS 1
#endif

#endif
