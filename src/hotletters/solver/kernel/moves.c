#include "moves.h"

#include <stdlib.h>
#include <string.h>

enum { IS_CANDIDATE = 1, IS_COUNTED = 2 };

/* From the top down, a Move holds: the merit, inverted; whether the guess is a mere probe; the
 * pairs that it leaves together; and the guess. */
enum {
    PAIR_BITS = 30,
    PROBE_SHIFT = WORD_BITS + PAIR_BITS,
    MERIT_SHIFT = PROBE_SHIFT + 1,
    MERIT_LIMIT = (1 << 13) - 1,
};

/* With fewer legal guesses than this, counting them all is quicker than bounding them. */
enum { WORTH_BOUNDING = 300 };

bool moves_init(Moves *moves, const Words *words, const Vectors *vectors) {
    moves->ceilings = aligned_alloc(WIDEST_VECTOR, words->padded);
    moves->flags = malloc(words->count);
    moves->merits = malloc(words->count * sizeof *moves->merits);
    moves->found = malloc(words->count * sizeof *moves->found);
    moves->list = malloc(words->count * sizeof *moves->list);
    return scorer_init(&moves->scorer, words, vectors) && moves->ceilings && moves->flags &&
           moves->merits && moves->found && moves->list;
}

void moves_free(Moves *moves) {
    scorer_free(&moves->scorer);
    free(moves->ceilings);
    free(moves->flags);
    free(moves->merits);
    free(moves->found);
    free(moves->list);
}

int inherit_ceilings(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row) {
    if (row && rules->mode != NORMAL)
        return keep_legal(rules, *row, inherited, moves->ceilings);
    memcpy(moves->ceilings, inherited, rules->words->padded);
    return rules->words->listed;
}

void moves_start(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row,
                 int floor) {
    const Scorer *scorer = &moves->scorer;
    const Words *words = scorer->words;
    if (inherit_ceilings(moves, rules, inherited, row) >= WORTH_BOUNDING) {
        Minorities minorities = {0};
        find_minorities(scorer, &minorities);
        scorer->vectors->lower_ceilings(moves->ceilings, words, &minorities, MIN(floor, MANY));
    }
    memset(moves->flags, 0, words->count);
    for (int i = 0; i < scorer->size; i++) {
        Word candidate = scorer->set[i];
        moves->flags[candidate] = IS_CANDIDATE;
        moves->ceilings[candidate] += moves->ceilings[candidate] < MANY;
    }
}

static int count_merit(Moves *moves, Scorer *scorer, Word guess) {
    if (!(moves->flags[guess] & IS_COUNTED)) {
        int merit = count_groups(scorer, guess) + (moves->flags[guess] & IS_CANDIDATE);
        moves->flags[guess] |= IS_COUNTED;
        moves->merits[guess] = merit;
        moves->ceilings[guess] = MIN(merit, MANY);
    }
    return moves->merits[guess];
}

int find_between(Moves *moves, int low, int high) {
    const Scorer *scorer = &moves->scorer;
    return scorer->vectors->between(moves->found, moves->ceilings, scorer->words->padded,
                                    MIN(low, MANY), MIN(high, MANY));
}

/* Works down through bands of ceilings: the high ones set a mark that rules out most others. */
int highest_merit(Moves *moves, int floor) {
    const Scorer *scorer = &moves->scorer;
    int best = floor, high = scorer->vectors->highest(moves->ceilings, scorer->words->padded);
    while (high > best || high == MANY) {
        int low = MIN(high, MAX(best + 1, high - high / 8));
        int count = find_between(moves, low, high);
        for (int i = 0; i < count; i++) {
            Word guess = moves->found[i];
            if (moves->ceilings[guess] > best || moves->ceilings[guess] == MANY) {
                int merit = count_merit(moves, &moves->scorer, guess);
                best = MAX(best, merit);
            }
        }
        high = low - 1;
    }
    return best;
}

Move move_for(Moves *moves, Scorer *scorer, Word guess) {
    Move merit = count_merit(moves, scorer, guess), probe = !(moves->flags[guess] & IS_CANDIDATE);
    Move pairs = count_pairs(scorer, guess);
    return (MERIT_LIMIT - merit) << MERIT_SHIFT | probe << PROBE_SHIFT |
           MIN(pairs, (1 << PAIR_BITS) - 1) << WORD_BITS | guess;
}

int merit_of(Move move) {
    return MERIT_LIMIT - (move >> MERIT_SHIFT);
}

static int compare_moves(const void *a, const void *b) {
    Move first = *(const Move *)a, second = *(const Move *)b;
    return (first > second) - (first < second);
}

void sort_moves(Move *list, int count) {
    qsort(list, count, sizeof *list, compare_moves);
}

int moves_with_merit(Moves *moves, int merit) {
    int count = 0, found = find_between(moves, merit, merit);
    for (int i = 0; i < found; i++)
        if (count_merit(moves, &moves->scorer, moves->found[i]) == merit)
            moves->list[count++] = move_for(moves, &moves->scorer, moves->found[i]);
    sort_moves(moves->list, count);
    return count;
}
