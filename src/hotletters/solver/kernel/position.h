/* Positions, and how a guess splits one into others. */
#ifndef POSITION_H
#define POSITION_H

#include "bounds.h"

enum { MAX_TRIES = 20 };

typedef struct {
    Word *set; /* the candidates, in ascending order */
    int size;
    int tries;
    uint32_t weight, heaviest; /* of the candidates, if they have weights */
    const uint8_t *ceilings;   /* inherited */
    bool is_root;
    Row row; /* what led here, unless this is the root */
    Key key; /* of everything that the cost depends on */
    Key legal_key;
    Finding known;
} Position;

/* The positions that a guess can lead to, but for the win. */
typedef struct {
    Position *parts;
    Position **by_size; /* those whose cost is not obvious, largest first */
    int count, open;
    Word *sets;
    uint16_t *part_of; /* [pattern] */
} Split;

bool split_init(Split *split, const Words *words);
void split_free(Split *split);

/* Size up the parts that `guess` makes of the scorer's set, and return a lower bound on the cost
 * of playing it. */
Cost split_measure(Split *split, Scorer *scorer, const Position *whole, Word guess,
                   const Bounds *bounds);

/* Complete the parts just measured. `salt` goes into their keys. */
void split_fill(Split *split, const Scorer *scorer, const Position *whole, const Rules *rules,
                const uint8_t *ceilings, Key salt);

#endif
