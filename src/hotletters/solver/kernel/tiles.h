/* A bound on how many groups each guess can make, from how each of its tiles alone divides the
 * candidates. It takes a few instructions for a whole vector of guesses, and rules out most.
 *
 * A tile is a spot together with the placing that covers it. Tiles are numbered in one byte for
 * each spot, so that vectors can look them up. Those that come too late for a number of their own
 * share RARE_TILE, of which the worst is assumed. */
#ifndef TILES_H
#define TILES_H

#include "words.h"

enum {
    TILE_KINDS = 256,
    RARE_TILE = TILE_KINDS - 1,
    PAGE = 16,           /* one shuffle looks up this many tiles */
    COMMON_TILES = 128,  /* one permute looks up this many, or more quickly half of them */
    LONGEST_BATCHED = 5, /* letters, so that a pattern fits in a byte */
    MANY = UINT8_MAX,    /* a byte that has saturated stands for this much or more */
};

/* The sizes of the second largest and the smallest of a tile's groups: cold, warm and on fire. */
typedef struct {
    uint8_t second[MAX_LENGTH][TILE_KINDS];
    uint8_t third[MAX_LENGTH][TILE_KINDS];
} Minorities;

/* Numbered tiles, listed letter by letter, are slots. */
enum { MAX_SLOTS = MAX_LENGTH * RARE_TILE, SLOT_UNIT = 16 };

typedef struct {
    uint8_t spot, tile;
    Spots spots; /* of its placing */
} Slot;

typedef struct {
    const Words *words;
    uint8_t *numbers; /* [spot][seat] */
    uint16_t *pages;  /* [seat / WIDEST_VECTOR][spot]: a bit for each page of numbers in use */

    Slot slots[MAX_SLOTS];
    int slot_count;
    int *first_slot; /* [letter], and two more */

    /* For each placing of a candidate, what it adds to the tallies of its letter's slots. */
    uint32_t *effect_at; /* [placing] */
    uint32_t *effects;   /* 1 for a warm tile, 1 << 16 for one on fire */

    /* [candidate][spot][tile]: what a common tile adds to the pattern. NULL without batches. */
    uint8_t *heats;
} Tiles;

bool tiles_init(Tiles *tiles, const Words *words, bool for_batches);
void tiles_free(Tiles *tiles);

#endif
