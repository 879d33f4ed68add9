/* The cheapest guesses of a position, found on all threads. */
#ifndef RANKING_H
#define RANKING_H

#include "workers.h"

typedef struct {
    Move move;
    Cost cost;
} Ranked;

typedef struct {
    int wanted;
    Cost limit;   /* guesses that cost this much are left out */
    Ranked *best; /* room for `wanted`; equal costs are in the order of search */
    int count;
    const uint8_t *among; /* [word]: whether it may be ranked; NULL if all may */
} Ranking;

/* False if the search was stopped. The costs found by then are right, but others may be lower.
 * The position must have at least one try. */
bool rank_guesses(Workers *workers, const Position *position, Ranking *ranking);

#endif
