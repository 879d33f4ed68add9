#include "search.h"

/* In a larger set a candidate all but never tells the others apart, and trying is not cheap. */
enum { WORTH_TRYING_CANDIDATES = 24 };

/* In a set this large, the last third of the ceilings' fall takes most of the counting. */
enum { WORTH_A_ROUGH_COUNT = 48 };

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
    Workspace *space = workspace_for(searcher, position);
    if (!space)
        return;
    Moves *moves = &space->moves;
    for (int i = 0; i < size; i++)
        moves->flags[moves->found[i] = searcher->problem->words.seat_of[position->set[i]]] = 0;
    count_found(moves, size);
    Finding found = {2 * size, CANDIDATES_TRIED, 0};
    for (int i = 0; i < size && found.cost == 2 * size; i++) {
        int groups = count_merit(moves, &moves->scorer, moves->found[i]);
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
    if (position->known.stage == UNSEEN && position->size <= WORTH_TRYING_CANDIDATES &&
        !is_weighted(searcher->problem))
        try_candidates(searcher, position);
}

/* Bound a position by its highest merit. Merits too low to matter under the limit are not told
 * apart, and nor in a rough count are those far below the highest ceiling. */
static void count_guesses(Searcher *searcher, Workspace *space, Position *position, Cost limit,
                          Stage stage) {
    int floor = hopeless_merit(position->size, position->tries, limit);
    moves_start(&space->moves, &searcher->problem->rules, position->ceilings, &position->row,
                floor);
    if (stage == ROUGHLY_COUNTED && position->size >= WORTH_A_ROUGH_COUNT)
        floor = MAX(floor, highest_ceiling(&space->moves) * 13 / 20);
    int merit = highest_merit(&space->moves, floor);
    raise_to(&position->known, find_bounds(&space->bounds, &space->moves, position->tries, merit),
             merit > floor ? GUESSES_COUNTED : ROUGHLY_COUNTED);
}

/* Bound a weighted position by the lowest bound of any guess. */
static void weigh_guesses(Searcher *searcher, Workspace *space, Position *position, Cost limit) {
    Wanted first = {.limit = limit, .most = 1};
    if (list_by_bound(&space->moves, &searcher->problem->rules, position, first))
        raise_to(&position->known, bound_of(space->moves.list[0], position), GUESSES_COUNTED);
    else
        raise_to(&position->known, limit, ROUGHLY_COUNTED);
}

static void count_to(Stage stage, Searcher *searcher, Position *position, Cost limit) {
    Workspace *space = position->known.stage < stage ? workspace_for(searcher, position) : NULL;
    if (!space)
        return;
    if (is_weighted(searcher->problem))
        weigh_guesses(searcher, space, position, limit);
    else
        count_guesses(searcher, space, position, limit, stage);
    keep(searcher, position);
}

static Key salt_of(const Problem *problem) {
    return key_of(KEY_BREADTH, problem->breadth);
}

/* Size up the parts that a guess makes, and return a lower bound on the cost of playing it. */
static Cost measure(const Problem *problem, Workspace *space, const Position *position, Word guess,
                    const Bounds *bounds) {
    Cost cost = split_measure(&space->split, &space->moves.scorer, position, guess, bounds);
    return is_weighted(problem) ? split_weigh(&space->split, &space->moves.scorer, position) : cost;
}

void split_by(Searcher *searcher, Workspace *space, const Position *position, Word guess,
              const uint8_t *ceilings) {
    Problem *problem = searcher->problem;
    measure(problem, space, position, guess, &(Bounds){.merit = position->size + 1});
    split_fill(&space->split, &space->moves.scorer, position, &problem->rules, ceilings,
               salt_of(problem));
}

/* What is done to the parts of a split, from the cheapest step to the dearest. */
typedef enum { GLANCE, ROUGH_COUNT, FULL_COUNT, NUDGE, SOLVE } Step;

static void take_step(Step step, Searcher *searcher, Position *part, Cost limit) {
    if (step == GLANCE)
        glance_at(searcher, part);
    else if (step == ROUGH_COUNT)
        count_to(ROUGHLY_COUNTED, searcher, part, limit);
    else if (step == FULL_COUNT)
        count_to(GUESSES_COUNTED, searcher, part, limit);
    else
        solve(searcher, part, limit);
}

static int unsolved_words(const Split *split) {
    int words = 0;
    for (int i = 0; i < split->open; i++)
        words += split->by_size[i]->known.stage == EXACT ? 0 : split->by_size[i]->size;
    return words;
}

/* One step for each part, until the cost reaches the limit. Cheap steps gain most on large parts,
 * and dear ones cost least on small parts. Raising a bound by a little is far cheaper than
 * solving, so a nudge asks each part only for its share of what is lacking. */
static Cost sweep(Step step, Searcher *searcher, Split *split, Cost cost, Cost limit) {
    int words = step == NUDGE ? unsolved_words(split) : 0;
    if (step == NUDGE && limit - cost > words)
        return cost;
    for (int i = 0; i < split->open && cost < limit && !is_stopped(searcher->problem); i++) {
        Position *part = split->by_size[step <= ROUGH_COUNT ? i : split->open - 1 - i];
        Cost before = part->known.cost, rise = limit - cost;
        if (part->known.stage == EXACT)
            continue;
        if (step == NUDGE) {
            rise = (rise * part->size + words - 1) / words;
            words -= part->size;
        }
        take_step(step, searcher, part, before + rise);
        cost += part->known.cost - before;
    }
    return cost;
}

Cost cost_of_guess(Searcher *searcher, Workspace *space, const Position *position, Word guess,
                   const Workspace *surveyed, Cost limit) {
    Problem *problem = searcher->problem;
    Cost cost = measure(problem, space, position, guess, &surveyed->bounds);
    if (cost >= limit)
        return cost;
    split_fill(&space->split, &space->moves.scorer, position, &problem->rules,
               surveyed->moves.ceilings, salt_of(problem));
    /* Every part gets each cheap bound before any gets a dearer one, as most guesses fail early. */
    for (Step step = GLANCE; step <= SOLVE && cost < limit; step++)
        cost = sweep(step, searcher, &space->split, cost, limit);
    return cost;
}

void thin_out(const Problem *problem, Workspace *space, int count) {
    /* A narrow search must try the same guesses however it came to a position. */
    if (space->bounds.is_family && problem->rules.mode == NORMAL && !problem->breadth)
        drop_twins(&space->moves, count);
}

/* The state of a walk through one position's guesses. */
typedef struct {
    Finding best; /* exact if a guess came in under the first limit, and otherwise a bound */
    Cost limit;
    int allowed; /* how many more guesses may be tried */
} Walk;

static void try_guess(Searcher *searcher, Workspace *space, const Position *position, Word guess,
                      Walk *walk) {
    Cost cost = cost_of_guess(searcher, space, position, guess, space, walk->limit);
    walk->allowed = is_stopped(searcher->problem) ? 0 : walk->allowed - 1;
    if (cost < walk->limit)
        walk->best = (Finding){walk->limit = cost, EXACT, guess};
    walk->best.cost = MIN(walk->best.cost, cost);
}

/* Try the guesses of one merit, none of which can cost less than `least`. */
static void try_level(Searcher *searcher, Workspace *space, const Position *position, int merit,
                      Cost least, Walk *walk) {
    int count = moves_with_merit(&space->moves, merit);
    thin_out(searcher->problem, space, count);
    for (int i = 0; i < count && least < walk->limit && walk->allowed > 0; i++) {
        Word guess = guess_of(space->moves.list[i]);
        if (!is_dropped(&space->moves, guess))
            try_guess(searcher, space, position, guess, walk);
    }
}

/* Try guesses in order until none that is left could beat the best. The result is exact if it
 * is below the limit, and its guess is then the first of the cheapest. */
static Finding try_guesses(Searcher *searcher, Workspace *space, const Position *position,
                           Cost limit) {
    int breadth = searcher->problem->breadth;
    Walk walk = {{UNBOUNDED, GUESSES_COUNTED, 0}, limit, breadth ? breadth : MAX_WORDS};
    for (int merit = space->bounds.merit; merit >= LEAST_USEFUL_MERIT && walk.allowed; merit--) {
        Cost least = MAX(position->known.cost, least_cost(position->size, position->tries, merit));
        if (least >= walk.limit) {
            walk.best.cost = MIN(walk.best.cost, least);
            break;
        }
        try_level(searcher, space, position, merit, least, &walk);
    }
    return walk.best;
}

/* The same by weight. The first guess sets a limit, under which few others need be listed. */
static Finding try_weighted_guesses(Searcher *searcher, Workspace *space, const Position *position,
                                    Cost limit) {
    Problem *problem = searcher->problem;
    Walk walk = {
        {limit, ROUGHLY_COUNTED, 0}, limit, problem->breadth ? problem->breadth : MAX_WORDS};
    Wanted wanted = {.most = 1};
    for (int round = 0; round < 2 && walk.allowed && position->known.cost < walk.limit; round++) {
        wanted.limit = walk.limit;
        int count = list_by_bound(&space->moves, &problem->rules, position, wanted);
        const Move *list = space->moves.list;
        for (int i = 0; i < count && walk.allowed && bound_of(list[i], position) < walk.limit; i++)
            try_guess(searcher, space, position, guess_of(list[i]), &walk);
        if (!count || bound_of(list[0], position) >= walk.limit)
            break;
        wanted = (Wanted){.from = list[0] + 1, .most = problem->breadth ? walk.allowed : MAX_WORDS};
    }
    return walk.best;
}

static bool is_settled(const Position *position, Cost limit) {
    return position->known.stage == EXACT || position->known.cost >= limit;
}

void solve(Searcher *searcher, Position *position, Cost limit) {
    if (!is_settled(position, limit))
        glance_at(searcher, position);
    Workspace *space = is_settled(position, limit) ? NULL : workspace_for(searcher, position);
    if (!space)
        return;
    bool weighted = is_weighted(searcher->problem);
    if (!weighted)
        count_guesses(searcher, space, position, limit, GUESSES_COUNTED);
    if (!is_settled(position, limit)) {
        Finding best =
            (weighted ? try_weighted_guesses : try_guesses)(searcher, space, position, limit);
        position->known.guess = best.guess;
        raise_to(&position->known, best.cost, best.stage);
    }
    keep(searcher, position);
}
