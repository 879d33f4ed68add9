/* Scores any guess against one set of candidates.
 *
 * There is no matrix of all patterns. For each placing that a guess needs, the scorer works out
 * one row: what that placing adds to the pattern of each candidate. A guess's patterns are the
 * sum of its rows, and a few hundred short rows serve every guess. */
#ifndef SCORER_H
#define SCORER_H

#include "vectors.h"

/* A candidate that has some letter. Those of one letter form a list. */
typedef struct {
    int32_t next;
    uint32_t candidate : 24; /* its place in the set */
    uint32_t spots : 8;
} Holder;

typedef struct {
    const Words *words;
    const Vectors *vectors;
    const Word *set;
    int size;

    int32_t *first_holder; /* [letter], or -1 */
    Holder *holders;

    const Pattern **row_of; /* [placing], or NULL until it is needed */
    Pattern *rows;
    size_t stride, used, room; /* in patterns */

    Pattern *patterns; /* of the guess last scored */
    uint32_t *counts;  /* [pattern]; all zero between calls */
} Scorer;

bool scorer_init(Scorer *scorer, const Words *words, const Vectors *vectors);
void scorer_free(Scorer *scorer);

/* Turn to a new set, which must outlive its use here. */
void scorer_aim(Scorer *scorer, const Word *set, int size);

/* The guess's pattern for each candidate. Good until the next call. */
const Pattern *patterns_of(Scorer *scorer, Word guess);

/* Into how many groups the guess splits the set. */
int count_groups(Scorer *scorer, Word guess);

/* How many pairs of candidates the guess leaves together. */
uint64_t count_pairs(Scorer *scorer, Word guess);

void find_minorities(const Scorer *scorer, Minorities *minorities);

#endif
