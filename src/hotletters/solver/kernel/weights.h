/* Candidates that are not equally likely. They are then numbered from the heaviest down, and a
 * cost is summed over them by weight.
 *
 * A word *collides* if a guess leaves it together with a heavier one. Such a word takes at least
 * three guesses, the guess itself one, and any other word two. That gives each guess a lower bound,
 * and guesses are tried in the order of it. */
#ifndef WEIGHTS_H
#define WEIGHTS_H

#include "position.h"

/* A weighted cost counts tries in its high bits, and the weight that is missed in the low ones.
 * A miss is dear, but not beyond price: else a rare word's fate would settle every guess. */
enum { MAX_TOTAL_WEIGHT = (1 << 24) - 1, TRIES_FOR_A_MISS = 30 };
#define WEIGHTED_TRY ((Cost)MAX_TOTAL_WEIGHT + 1)
#define WEIGHTED_MISS ((1 + TRIES_FOR_A_MISS) * WEIGHTED_TRY + 1)

/* Bound by weight the parts just measured, and return a lower bound on the guess's cost. */
Cost split_weigh(Split *split, const Scorer *scorer, const Position *whole);

/* Which guesses to list. */
typedef struct {
    Cost limit; /* their bounds are below this */
    Move from;  /* they come no earlier than this in the order */
    int most;
    const uint8_t *among; /* [word]: whether it may be listed; NULL if all may */
} Wanted;

/* Fill `moves->list` with the first such guesses, in order, and return how many there are. The
 * scorer must be aimed at the position. Afterwards the ceilings say only which guesses are legal.
 */
int list_by_bound(Moves *moves, const Rules *rules, const Position *position, Wanted wanted);

/* The least that a listed guess can cost. */
Cost bound_of(Move move, const Position *position);

#endif
