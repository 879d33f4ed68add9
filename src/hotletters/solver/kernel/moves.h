/* The guesses of one position, found lazily in order of merit.
 *
 * A guess's merit is the number of groups that it makes, plus one if it may be the answer. With
 * n candidates it costs at least 3n - merit. Every guess has a ceiling, which its merit does not
 * exceed, and only guesses whose ceiling is high enough to matter are ever counted. Merit cannot
 * rise as candidates are ruled out, so ceilings are inherited. An illegal guess has ceiling 0. */
#ifndef MOVES_H
#define MOVES_H

#include <stdatomic.h>

#include "legal.h"
#include "vectors.h"

/* A guess with its place in the order of search: a lower number is tried earlier. The order
 * depends on the position alone, which is why results do not depend on threads or memory. */
typedef uint64_t Move;
#define NO_MOVE UINT64_MAX

/* Below this, a guess can neither win nor tell anything. */
enum { LEAST_USEFUL_MERIT = 2 };

typedef struct {
    const Tiles *tiles;
    const atomic_bool *stopped; /* once set, counting gives up and means nothing */
    Scorer scorer;
    uint8_t *ceilings; /* [seat] */
    uint8_t *flags;    /* [seat] */
    uint16_t *merits;  /* [seat], once counted */
    Seat *found;
    Move *list;
    uint64_t *hashes; /* a table of twice as many as there are words */

    /* Only where candidates have weights. */
    uint32_t *set_weights;   /* those of the position's candidates, in order */
    uint8_t *heavy_ceilings; /* [seat]: for the heaviest of them alone */
} Moves;

bool moves_init(Moves *moves, const Tiles *tiles, const Vectors *vectors,
                const atomic_bool *stopped);
void moves_free(Moves *moves);

/* Take over the parent's ceilings, and return how many guesses are legal. `row` led here, and
 * is NULL at the root. */
int inherit_ceilings(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row);

/* Inherit ceilings, and lower them for the set that the scorer is aimed at.
 * Guesses whose merit is at most `floor` are of no interest. */
void moves_start(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row,
                 int floor);

int highest_ceiling(const Moves *moves);

/* The highest merit of any guess, or `floor` if that is higher. */
int highest_merit(Moves *moves, int floor);

/* Fill `list` with the guesses of this merit, in order, and return how many there are. Ask for
 * the highest merit first, and then for each lower one in turn. */
int moves_with_merit(Moves *moves, int merit);

/* Of probes in `list` that split the set alike, rule out all but the first, here and in all
 * parts of the position. Outside normal mode twins may leave different guesses legal. */
void drop_twins(Moves *moves, int count);

static inline bool is_dropped(const Moves *moves, Word guess) {
    return !moves->ceilings[moves->scorer.words->seat_of[guess]];
}

/* Fill `found` with the seats whose ceiling is in this range, and return how many there are. */
int find_between(Moves *moves, int low, int high);

/* Count as many of the seats in `found` as can be done in batches, if the processor has a way. */
void count_found(Moves *moves, int count);

/* One guess's merit, and its place in the order. Threads may work these out side by side, each
 * with its own seats and its own scorer for the same set. */
int count_merit(Moves *moves, Scorer *scorer, Seat seat);
Move move_for(Moves *moves, Scorer *scorer, Seat seat);

void sort_moves(Move *list, int count);
int merit_of(Move move);

static inline Word guess_of(Move move) {
    return move % MAX_WORDS;
}

#endif
