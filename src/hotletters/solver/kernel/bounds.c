/* In a family such as light, might, night and sight, any guess peels off a few words and leaves
 * the rest together. Merit says little there: the cost grows with the square of the size, and
 * the tries run out. Supposing that every guess peels off the most that any can gives a bound
 * that sees both. */
#include "bounds.h"

/* The most words that one guess can part from the main group. */
typedef struct {
    int by_any, by_candidate;
} Peel;

static int peeled_by(Scorer *scorer, Word guess) {
    const Pattern *patterns = patterns_of(scorer, guess);
    uint32_t largest = 0;
    for (int i = 0; i < scorer->size; i++) {
        uint32_t size = ++scorer->counts[patterns[i]];
        largest = MAX(largest, size);
    }
    for (int i = 0; i < scorer->size; i++)
        scorer->counts[patterns[i]] = 0;
    return scorer->size - largest;
}

/* False unless every guess leaves a main group of several words, which then cannot be the win. */
static bool measure_peel(Peel *peel, Moves *moves) {
    Scorer *scorer = &moves->scorer;
    for (int i = 0; i < scorer->size; i++) {
        int peeled = peeled_by(scorer, scorer->set[i]);
        if (2 * peeled >= scorer->size)
            return false;
        peel->by_candidate = MAX(peel->by_candidate, peeled);
    }
    peel->by_any = scorer->vectors->most_peeled(moves->ceilings, moves->tiles, scorer);
    return peel->by_any < scorer->size - 1;
}

/* One guess at `size` words, with at least two tries. A word that is peeled off takes one more
 * guess at best, unless it was the guess. `later` is for the main group, with a try fewer. */
static Cost least_with_peel(const Cost *later, int size, Peel peel) {
    int probed = MIN(size, peel.by_any), guessed = MIN(size, peel.by_candidate);
    return size + MIN(probed + later[size - probed], guessed - 1 + later[size - guessed]);
}

Cost find_bounds(Bounds *bounds, Moves *moves, int tries, int merit) {
    int size = moves->scorer.size;
    Peel peel = {0, 0};
    bounds->merit = merit;
    bounds->is_family = tries > 2 && merit + 1 < size && size < MANY && measure_peel(&peel, moves);
    if (!bounds->is_family)
        return least_cost(size, tries, merit);
    bounds->family[0] = 0;
    for (int part = 1; part <= size; part++)
        bounds->family[part] = least_cost(part, 1, merit);
    for (int left = 2; left < tries; left++)
        for (int part = size; part > 0; part--)
            bounds->family[part] = least_with_peel(bounds->family, part, peel);
    return MAX(least_cost(size, tries, merit), least_with_peel(bounds->family, size, peel));
}
