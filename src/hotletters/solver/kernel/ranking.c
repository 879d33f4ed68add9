#include "ranking.h"

enum { BATCH = 256 };

typedef struct {
    Crew *crew;
    const Position *position;
    Ranking *ranking; /* under the crew's lock */
    Desk *survey;     /* the caller's; the threads score at desks of their own */
    int count;
    Desk *desks[MAX_THREADS];
} Job;

static Desk *desk_for(Job *job, Searcher *searcher) {
    Desk **desk = &job->desks[searcher - job->crew->searchers];
    return *desk ? *desk : (*desk = sit_down(searcher, job->position));
}

/* A task: put a batch of guesses in their places in the order. */
static void count_batch(Searcher *searcher, void *argument, int batch) {
    Job *job = argument;
    Desk *desk = desk_for(job, searcher);
    for (int i = batch * BATCH; desk && i < MIN(job->count, (batch + 1) * BATCH); i++)
        job->survey->moves.list[i] =
            move_for(&job->survey->moves, &desk->moves.scorer, job->survey->moves.found[i]);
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

/* A task: cost one guess, as far as it takes to see whether it belongs in the ranking. */
static void try_move(Searcher *searcher, void *argument, int index) {
    Job *job = argument;
    Crew *crew = job->crew;
    const Position *position = job->position;
    Move move = job->survey->moves.list[index];
    pthread_mutex_lock(&crew->lock);
    Cost limit = limit_for(job->ranking, move);
    crew->progress.done += position->is_root;
    pthread_mutex_unlock(&crew->lock);
    Desk *desk = desk_for(job, searcher);
    if (!desk || least_cost(position->size, position->tries, merit_of(move)) >= limit)
        return;
    Cost cost = cost_of_guess(searcher, desk, position, guess_of(move), job->survey, limit);
    if (cost >= limit || is_stopped(crew->problem))
        return;
    pthread_mutex_lock(&crew->lock);
    enter(job->ranking, (Ranked){move, cost});
    if (position->is_root) {
        crew->progress.best = guess_of(job->ranking->best[0].move);
        crew->progress.cost = job->ranking->best[0].cost;
    }
    pthread_mutex_unlock(&crew->lock);
}

/* Leave in the job only the guesses that are worth trying, in order. */
static bool list_moves(Job *job) {
    Problem *problem = job->crew->problem;
    const Position *position = job->position;
    moves_start(&job->survey->moves, &problem->rules, position->ceilings,
                position->is_root ? NULL : &position->row, 0);
    job->count = find_between(&job->survey->moves, LEAST_USEFUL_MERIT, MANY);
    if (!crew_run(job->crew, count_batch, job, (job->count + BATCH - 1) / BATCH))
        return false;
    sort_moves(job->survey->moves.list, job->count);
    while (merit_of(job->survey->moves.list[job->count - 1]) < LEAST_USEFUL_MERIT)
        job->count--;
    find_bounds(&job->survey->bounds, &job->survey->moves, position->tries,
                merit_of(job->survey->moves.list[0]));
    thin_out(problem, job->survey, job->count);
    if (problem->breadth)
        job->count = MIN(job->count, MAX(problem->breadth, job->ranking->wanted));
    return true;
}

bool rank_guesses(Crew *crew, const Position *position, Ranking *ranking) {
    Desk *desk = sit_down(own_searcher(crew), position);
    ranking->count = 0;
    if (!desk)
        return false;
    Job job = {.crew = crew, .position = position, .ranking = ranking, .survey = desk};
    if (!list_moves(&job))
        return false;
    if (position->is_root)
        crew->progress.total = job.count;
    return crew_run(crew, try_move, &job, job.count);
}
