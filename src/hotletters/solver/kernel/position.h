/* Positions, and how a guess splits one into others. */
#ifndef POSITION_H
#define POSITION_H

#include "legal.h"
#include "memo.h"
#include "scorer.h"

enum { MAX_TRIES = 20 };

typedef struct {
    Word *set; /* the candidates, in ascending order */
    int size;
    int tries;
    const uint8_t *ceilings; /* inherited */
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

/* A lower bound on the cost of `size` candidates, if no guess has more merit than this. */
static inline Cost least_cost(int size, int tries, int merit) {
    if (tries == 0)
        return size * (MISSED + 1);
    if (tries == 1)
        return 1 + (size - 1) * (MISSED + 2);
    /* One candidate may fall to the first guess and one of each group to the second. */
    Cost cost = 3 * (Cost)size - MIN(merit, size + 1);
    return tries == 2 ? cost + MAX(size - merit, 0) * MISSED : cost;
}

/* The highest merit at which least_cost is at least `limit`, or 0. */
static inline int hopeless_merit(int size, int tries, Cost limit) {
    Cost merit = 3 * (Cost)size - limit;
    if (tries == 2 && merit < size)
        merit = size - (limit - 2 * size + MISSED) / (MISSED + 1);
    return MAX(0, MIN(merit, size + 1));
}

bool split_init(Split *split, const Words *words);
void split_free(Split *split);

/* Size up the parts that `guess` makes of the scorer's set, and return a lower bound on the cost
 * of playing it. No guess has more merit than `merit` in `whole`. */
Cost split_measure(Split *split, Scorer *scorer, const Position *whole, Word guess, int merit);

/* Complete the parts just measured. `salt` goes into their keys. */
void split_fill(Split *split, const Scorer *scorer, const Position *whole, const Rules *rules,
                const uint8_t *ceilings, Key salt);

#endif
