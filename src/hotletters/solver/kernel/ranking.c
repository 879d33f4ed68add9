/* Guesses are taken in bands of merit, from the top. The first few set a limit, under which most
 * of the others need never be counted. Each band is first counted and then tried, both on all
 * threads. */
#include "ranking.h"

enum { BATCH = 64 };

typedef struct {
    Crew *crew;
    const Position *position;
    Ranking *ranking; /* under the crew's lock */
    Desk *survey;     /* the caller's, with the ceilings; each thread scores at its own desk */
    Desk *desks[MAX_THREADS];
    int low, count; /* the band's least merit, and its size */
    int tried;
} Job;

static Desk *desk_for(Job *job, Searcher *searcher) {
    Desk **desk = &job->desks[searcher - job->crew->searchers];
    return *desk ? *desk : (*desk = sit_down(searcher, job->position));
}

/* A task: count a batch of the guesses whose ceiling reaches the band. */
static void count_batch(Searcher *searcher, void *argument, int batch) {
    Job *job = argument;
    Moves *moves = &job->survey->moves;
    Desk *desk = desk_for(job, searcher);
    for (int i = batch * BATCH; desk && i < MIN(job->count, (batch + 1) * BATCH); i++) {
        Scorer *scorer = &desk->moves.scorer;
        bool belongs = count_merit(moves, scorer, moves->found[i]) >= job->low;
        moves->list[i] = belongs ? move_for(moves, scorer, moves->found[i]) : NO_MOVE;
    }
}

/* List in order the guesses with a merit from `job->low` to `high`. */
static bool list_band(Job *job, int high) {
    Moves *moves = &job->survey->moves;
    int found = job->count = find_between(moves, job->low, high);
    if (!crew_run(job->crew, count_batch, job, (found + BATCH - 1) / BATCH))
        return false;
    job->count = 0;
    for (int i = 0; i < found; i++)
        if (moves->list[i] != NO_MOVE)
            moves->list[job->count++] = moves->list[i];
    sort_moves(moves->list, job->count);
    return true;
}

static bool comes_before(Ranked a, Ranked b) {
    return a.cost != b.cost ? a.cost < b.cost : a.move < b.move;
}

/* A tie goes to the move that is earlier in the order, whichever thread finishes first. */
static Cost limit_for(const Ranking *ranking, Move move) {
    if (ranking->count < ranking->wanted)
        return ranking->limit;
    Ranked last = ranking->best[ranking->count - 1];
    return last.cost + (move < last.move);
}

static void enter(Ranking *ranking, Ranked entry) {
    if (entry.cost >= limit_for(ranking, entry.move))
        return;
    int at = ranking->count < ranking->wanted ? ranking->count++ : ranking->count - 1;
    for (; at > 0 && comes_before(entry, ranking->best[at - 1]); at--)
        ranking->best[at] = ranking->best[at - 1];
    ranking->best[at] = entry;
}

static void record(Job *job, Ranked entry) {
    Crew *crew = job->crew;
    pthread_mutex_lock(&crew->lock);
    enter(job->ranking, entry);
    if (job->position->is_root && job->ranking->count) {
        crew->progress.best = guess_of(job->ranking->best[0].move);
        crew->progress.cost = job->ranking->best[0].cost;
    }
    pthread_mutex_unlock(&crew->lock);
}

/* A task: cost one guess, as far as it takes to see whether it belongs in the ranking. */
static void try_move(Searcher *searcher, void *argument, int index) {
    Job *job = argument;
    const Position *position = job->position;
    Move move = job->survey->moves.list[index];
    pthread_mutex_lock(&job->crew->lock);
    Cost limit = limit_for(job->ranking, move);
    job->crew->progress.done += position->is_root;
    pthread_mutex_unlock(&job->crew->lock);
    Desk *desk = desk_for(job, searcher);
    if (!desk || least_cost(position->size, position->tries, merit_of(move)) >= limit)
        return;
    Cost cost = cost_of_guess(searcher, desk, position, guess_of(move), job->survey, limit);
    if (cost < limit && !is_stopped(searcher->problem))
        record(job, (Ranked){move, cost});
}

/* A narrow search tries only so many guesses, but enough to fill the ranking. */
static int guesses_allowed(const Job *job) {
    int breadth = job->crew->problem->breadth;
    return (breadth ? MAX(breadth, job->ranking->wanted) : MAX_WORDS) - job->tried;
}

static bool try_band(Job *job) {
    Desk *survey = job->survey;
    if (job->count && !job->tried)
        find_bounds(&survey->bounds, &survey->moves, job->position->tries,
                    merit_of(survey->moves.list[0]));
    thin_out(job->crew->problem, survey, job->count);
    int count = MIN(job->count, guesses_allowed(job));
    job->tried += count;
    return crew_run(job->crew, try_move, job, count);
}

/* The least merit with which a guess yet to be tried could enter the ranking. */
static int least_hopeful_merit(const Job *job) {
    const Position *position = job->position;
    Cost limit = limit_for(job->ranking, NO_MOVE);
    return MAX(LEAST_USEFUL_MERIT, hopeless_merit(position->size, position->tries, limit) + 1);
}

bool rank_guesses(Crew *crew, const Position *position, Ranking *ranking) {
    Job job = {.crew = crew, .position = position, .ranking = ranking};
    ranking->count = 0;
    if (!(job.survey = sit_down(own_searcher(crew), position)))
        return false;
    moves_start(&job.survey->moves, &crew->problem->rules, position->ceilings,
                position->is_root ? NULL : &position->row, 0);
    if (position->is_root)
        crew->progress.total = crew->problem->words.listed;
    int high = highest_ceiling(&job.survey->moves);
    while (guesses_allowed(&job) && (high >= least_hopeful_merit(&job) || high == MANY)) {
        job.low = MIN(high, MAX(least_hopeful_merit(&job), high - high / 8));
        if (!list_band(&job, high) || !try_band(&job))
            return false;
        high = job.low - 1;
    }
    return !is_stopped(crew->problem);
}
