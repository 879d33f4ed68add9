/* Scores any guess against one set of candidates.
 *
 * There is no matrix of all patterns. For each placing that a guess needs, the scorer works out
 * one row: what that placing adds to the pattern of each candidate. A guess's patterns are the
 * sum of its rows, and a few hundred short rows serve every guess. */
#ifndef SCORER_H
#define SCORER_H

#include "words.h"

/* A candidate that has some letter. */
typedef struct {
    uint32_t candidate : 24; /* its place in the set */
    uint32_t spots : 8;
} Holder;

typedef struct {
    const Words *words;
    const struct Vectors *vectors;
    const Word *set;
    int size;

    bool has_holders;       /* they are listed when a row first needs them */
    Holder *holders;        /* letter by letter */
    uint32_t *first_holder; /* [letter], and two more */

    const Pattern **row_of; /* [placing], or NULL until it is needed */
    uint32_t *made;         /* the placings that have a row, in order */
    size_t made_count;
    Pattern *rows;
    size_t stride, room; /* in patterns */

    Pattern *patterns; /* of the guess last scored */
    uint32_t *counts;  /* [pattern], or [placing]; all zero between calls */
    uint32_t *marks;   /* [pattern]; scratch */
} Scorer;

bool scorer_init(Scorer *scorer, const Words *words, const struct Vectors *vectors);
void scorer_free(Scorer *scorer);

/* Turn to a new set, which must outlive its use here. */
void scorer_aim(Scorer *scorer, const Word *set, int size);

/* Work out whichever of a guess's rows are missing. */
void make_rows(Scorer *scorer, Word guess);

/* How many pairs of candidates the guess leaves together. */
uint64_t count_pairs(Scorer *scorer, Word guess);

/* A hash that is the same for any two guesses that split the set into the same groups. */
uint64_t hash_groups(Scorer *scorer, Word guess);

#endif
