/* Lower bounds on cost that need no search. */
#ifndef BOUNDS_H
#define BOUNDS_H

#include "memo.h"
#include "moves.h"

/* What is known of one position's guesses. It holds for every part of the position too. */
typedef struct {
    int merit; /* no guess has more */
    bool is_family;
    Cost family[MANY]; /* [size]: the least that a part costs, if this is a family */
} Bounds;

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

static inline Cost least_cost_of_part(const Bounds *bounds, int size, int tries) {
    Cost cost = least_cost(size, tries, size <= 2 ? size + 1 : bounds->merit);
    return bounds->is_family ? MAX(cost, bounds->family[size]) : cost;
}

/* Fill in the bounds for the position that `moves` has started on, whose guesses have at most
 * this merit, and return a lower bound on its cost. */
Cost find_bounds(Bounds *bounds, Moves *moves, int tries, int merit);

#endif
