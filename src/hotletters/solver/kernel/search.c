#include "search.h"

/* In a larger set a candidate all but never tells the others apart, and trying is not cheap. */
enum { WORTH_TRYING_CANDIDATES = 40 };

static void raise_to(Finding *known, Cost cost, Stage stage) {
    known->cost = MAX(known->cost, cost);
    known->stage = MAX(known->stage, stage);
}

static void keep(Searcher *searcher, const Position *position) {
    if (!is_stopped(searcher->problem))
        memo_keep(&searcher->problem->memo, position->key, position->size, position->known);
}

/* A candidate that tells all the others apart costs 2n - 1, and nothing else can. Failing that,
 * one that leaves a single pair together costs 2n, and nothing can cost less. */
static void try_candidates(Searcher *searcher, Position *position) {
    int size = position->size;
    Desk *desk = sit_down(searcher, position);
    if (!desk)
        return;
    Finding found = {2 * size, CANDIDATES_TRIED, 0};
    for (int i = 0; i < size && found.cost == 2 * size; i++) {
        int groups = count_groups(&desk->moves.scorer, position->set[i]);
        if (groups == size)
            found = (Finding){2 * size - 1, EXACT, position->set[i]};
        else if (groups == size - 1 && position->tries > 2 && found.stage != EXACT)
            found = (Finding){2 * size, EXACT, position->set[i]};
    }
    position->known.guess = found.guess;
    raise_to(&position->known, found.cost, found.stage);
    keep(searcher, position);
}

/* The cheap bounds: what is remembered, and what the candidates alone show. */
static void glance_at(Searcher *searcher, Position *position) {
    memo_recall(&searcher->problem->memo, position->key, &position->known);
    if (position->known.stage == UNSEEN && position->size <= WORTH_TRYING_CANDIDATES)
        try_candidates(searcher, position);
}

/* Bound a position by its highest merit, which is returned. Merits too low to matter under the
 * limit are not told apart. */
static int count_guesses(Searcher *searcher, Desk *desk, Position *position, Cost limit) {
    int floor = hopeless_merit(position->size, position->tries, limit);
    moves_start(&desk->moves, &searcher->problem->rules, position->ceilings,
                position->is_root ? NULL : &position->row, floor);
    int merit = highest_merit(&desk->moves, floor);
    raise_to(&position->known, least_cost(position->size, position->tries, merit),
             merit > floor ? GUESSES_COUNTED : UNSEEN);
    return merit;
}

static void look_closer(Searcher *searcher, Position *position, Cost limit) {
    Desk *desk = sit_down(searcher, position);
    if (!desk)
        return;
    count_guesses(searcher, desk, position, limit);
    keep(searcher, position);
}

static Key salt_of(const Problem *problem) {
    return key_of(KEY_BREADTH, problem->breadth);
}

void split_by(Searcher *searcher, Desk *desk, const Position *position, Word guess,
              const uint8_t *ceilings) {
    Problem *problem = searcher->problem;
    split_measure(&desk->split, &desk->moves.scorer, position, guess, position->size + 1);
    split_fill(&desk->split, &desk->moves.scorer, position, &problem->rules, ceilings,
               salt_of(problem));
}

/* Every part gets each cheap bound before any gets a dearer one, as most guesses fail early. */
static Cost refine(Searcher *searcher, Split *split, Cost cost, Cost limit) {
    for (int i = 0; i < split->open && cost < limit; i++) {
        Position *part = split->by_size[i];
        cost -= part->known.cost;
        glance_at(searcher, part);
        cost += part->known.cost;
    }
    for (int i = 0; i < split->open && cost < limit && !is_stopped(searcher->problem); i++) {
        Position *part = split->by_size[i];
        cost -= part->known.cost;
        if (part->known.stage < GUESSES_COUNTED)
            look_closer(searcher, part, limit - cost);
        cost += part->known.cost;
    }
    for (int i = split->open - 1; i >= 0 && cost < limit && !is_stopped(searcher->problem); i--) {
        Position *part = split->by_size[i];
        cost -= part->known.cost;
        solve(searcher, part, limit - cost);
        cost += part->known.cost;
    }
    return cost;
}

Cost cost_of_guess(Searcher *searcher, Desk *desk, const Position *position, Word guess,
                   const uint8_t *ceilings, int merit, Cost limit) {
    Problem *problem = searcher->problem;
    Cost cost = split_measure(&desk->split, &desk->moves.scorer, position, guess, merit);
    if (cost >= limit)
        return cost;
    split_fill(&desk->split, &desk->moves.scorer, position, &problem->rules, ceilings,
               salt_of(problem));
    return refine(searcher, &desk->split, cost, limit);
}

/* Try guesses in order until none that is left could beat the best. The result is exact if it
 * is below the limit, and its guess is then the first of the cheapest. */
static Finding try_guesses(Searcher *searcher, Desk *desk, const Position *position, int highest,
                           Cost limit) {
    const Problem *problem = searcher->problem;
    Finding best = {UNBOUNDED, GUESSES_COUNTED, 0};
    int left = problem->breadth ? problem->breadth : MAX_WORDS;
    for (int merit = highest; merit >= LEAST_USEFUL_MERIT && left > 0; merit--) {
        Cost least = MAX(position->known.cost, least_cost(position->size, position->tries, merit));
        int count = least < limit ? moves_with_merit(&desk->moves, merit) : 0;
        for (int i = 0; i < count && least < limit && left > 0; i++, left--) {
            Word guess = guess_of(desk->moves.list[i]);
            Cost cost = cost_of_guess(searcher, desk, position, guess, desk->moves.ceilings,
                                      highest, limit);
            if (is_stopped(problem))
                return position->known;
            if (cost < limit)
                best = (Finding){limit = cost, EXACT, guess};
            best.cost = MIN(best.cost, cost);
        }
        if (least >= limit) {
            best.cost = MIN(best.cost, least);
            break;
        }
    }
    return best;
}

static bool is_settled(const Position *position, Cost limit) {
    return position->known.stage == EXACT || position->known.cost >= limit;
}

void solve(Searcher *searcher, Position *position, Cost limit) {
    if (!is_settled(position, limit))
        glance_at(searcher, position);
    Desk *desk = is_settled(position, limit) ? NULL : sit_down(searcher, position);
    if (!desk)
        return;
    int highest = count_guesses(searcher, desk, position, limit);
    if (!is_settled(position, limit)) {
        Finding best = try_guesses(searcher, desk, position, highest, limit);
        position->known.guess = best.guess;
        raise_to(&position->known, best.cost, best.stage);
    }
    keep(searcher, position);
}
