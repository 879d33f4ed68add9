/* Guesses are taken in bands of merit, from the top. The first few set a limit, under which most
 * of the others need never be counted. Each band is first counted and then tried, both on all
 * threads. */
#include "ranking.h"

enum { BATCH = 64 };

/* A narrow search by weight tries this many times more first guesses than later ones. */
enum { WIDER_AT_FIRST = 8 };

typedef struct {
    Workers *workers;
    const Position *position;
    Ranking *ranking; /* under the workers' lock */
    Workspace
        *survey; /* the caller's, with the ceilings; each thread scores at its own workspace */
    Workspace *spaces[MAX_THREADS];
    int low, count; /* the band's least merit, and its size */
    int tried;
    bool is_bounded; /* the survey has its bounds */
    Wanted wanted;   /* of a listing by weight */
} Job;

static Workspace *own_workspace(Job *job, Searcher *searcher) {
    Workspace **space = &job->spaces[searcher - job->workers->searchers];
    return *space ? *space : (*space = workspace_for(searcher, job->position));
}

/* A task: count a batch of the guesses whose ceiling reaches the band. */
static void count_batch(Searcher *searcher, void *argument, int batch) {
    Job *job = argument;
    Moves *moves = &job->survey->moves;
    Workspace *space = own_workspace(job, searcher);
    for (int i = batch * BATCH; space && i < MIN(job->count, (batch + 1) * BATCH); i++) {
        Scorer *scorer = &space->moves.scorer;
        bool belongs = count_merit(moves, scorer, moves->found[i]) >= job->low;
        moves->list[i] = belongs ? move_for(moves, scorer, moves->found[i]) : NO_MOVE;
    }
}

/* List in order the guesses with a merit from `job->low` to `high`. */
static bool list_band(Job *job, int high) {
    Moves *moves = &job->survey->moves;
    int found = job->count = find_between(moves, job->low, high);
    if (!workers_run(job->workers, count_batch, job, (found + BATCH - 1) / BATCH))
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
    Workers *workers = job->workers;
    pthread_mutex_lock(&workers->lock);
    enter(job->ranking, entry);
    if (job->position->is_root && job->ranking->count) {
        workers->progress.best = guess_of(job->ranking->best[0].move);
        workers->progress.cost = job->ranking->best[0].cost;
    }
    pthread_mutex_unlock(&workers->lock);
}

/* A task: cost one guess, as far as it takes to see whether it belongs in the ranking. */
static void try_move(Searcher *searcher, void *argument, int index) {
    Job *job = argument;
    const Position *position = job->position;
    Move move = job->survey->moves.list[index];
    pthread_mutex_lock(&job->workers->lock);
    Cost limit = limit_for(job->ranking, move);
    job->workers->progress.done += position->is_root;
    pthread_mutex_unlock(&job->workers->lock);
    Workspace *space = own_workspace(job, searcher);
    Cost least = is_weighted(searcher->problem)
                     ? bound_of(move, position)
                     : least_cost(position->size, position->tries, merit_of(move));
    if (!space || least >= limit)
        return;
    Cost cost = cost_of_guess(searcher, space, position, guess_of(move), job->survey, limit);
    if (cost < limit && !is_stopped(searcher->problem))
        record(job, (Ranked){move, cost});
}

/* A narrow search tries only so many guesses, but enough to fill the ranking. */
static int guesses_allowed(const Job *job) {
    int breadth = job->workers->problem->breadth;
    return (breadth ? MAX(breadth, job->ranking->wanted) : MAX_WORDS) - job->tried;
}

static bool try_band(Job *job) {
    Workspace *survey = job->survey;
    Move *list = survey->moves.list;
    if (job->count && !job->is_bounded)
        find_bounds(&survey->bounds, &survey->moves, job->position->tries, merit_of(list[0]));
    job->is_bounded |= job->count > 0;
    thin_out(job->workers->problem, survey, job->count);
    int count = 0;
    for (int i = 0; i < job->count && count < guesses_allowed(job); i++)
        if (!job->ranking->among || job->ranking->among[guess_of(list[i])])
            list[count++] = list[i];
    job->tried += count;
    return workers_run(job->workers, try_move, job, count);
}

/* The least merit with which a guess yet to be tried could enter the ranking. */
static int least_hopeful_merit(const Job *job) {
    const Position *position = job->position;
    Cost limit = limit_for(job->ranking, NO_MOVE);
    return MAX(LEAST_USEFUL_MERIT, hopeless_merit(position->size, position->tries, limit) + 1);
}

/* A task, so that the caller is free to watch the clock. */
static void list_weighted(Searcher *searcher, void *argument, int unused) {
    Job *job = argument;
    job->count =
        list_by_bound(&job->survey->moves, &searcher->problem->rules, job->position, job->wanted);
}

static bool try_weighted(Job *job, Move from, int most) {
    job->wanted = (Wanted){limit_for(job->ranking, 0), from, most, job->ranking->among};
    return workers_run(job->workers, list_weighted, job, 1) &&
           workers_run(job->workers, try_move, job, job->count);
}

static bool rank_by_weight(Job *job) {
    int breadth = job->workers->problem->breadth;
    int first = MAX(job->ranking->wanted, WIDER_AT_FIRST * MAX(MIN(breadth, 1024), 1));
    if (!try_weighted(job, 0, first))
        return false;
    return breadth || job->count < first ||
           try_weighted(job, job->survey->moves.list[first - 1] + 1, MAX_WORDS);
}

bool rank_guesses(Workers *workers, const Position *position, Ranking *ranking) {
    Job job = {.workers = workers, .position = position, .ranking = ranking};
    ranking->count = 0;
    if (!(job.survey = workspace_for(own_searcher(workers), position)))
        return false;
    if (position->is_root)
        workers->progress.total = workers->problem->words.listed;
    if (is_weighted(workers->problem))
        return rank_by_weight(&job);
    moves_start(&job.survey->moves, &workers->problem->rules, position->ceilings,
                position->is_root ? NULL : &position->row, 0);
    int high = highest_ceiling(&job.survey->moves);
    while (guesses_allowed(&job) && (high >= least_hopeful_merit(&job) || high == MANY)) {
        job.low = MIN(high, MAX(least_hopeful_merit(&job), high - high / 8));
        if (!list_band(&job, high) || !try_band(&job))
            return false;
        high = job.low - 1;
    }
    return !is_stopped(workers->problem);
}
