#include "strategy.h"

#include "ranking.h"

/* A part this large could keep one thread busy long after the others had finished. */
enum { WORTH_ALL_THREADS = 250 };

typedef struct {
    Workers *workers;
    Strategy *strategy;
    Split *split;
    atomic_bool hopeless;
} Job;

static void write_guess(const Job *job, const Position *position, int depth, Word guess) {
    size_t tries = job->workers->problem->root.tries;
    for (int i = 0; i < position->size; i++)
        job->strategy->paths[position->set[i] * tries + depth] = guess;
}

/* Follow the best guesses down from a solved position. What was forgotten is solved again. */
static void write_paths(const Job *job, Searcher *searcher, const Position *position, int depth) {
    Workspace *space = is_stopped(searcher->problem) ? NULL : workspace_for(searcher, position);
    if (!space)
        return;
    write_guess(job, position, depth, position->known.guess);
    if (position->size > 3) /* smaller positions have only obvious parts */
        inherit_ceilings(&space->moves, &searcher->problem->rules, position->ceilings,
                         &position->row);
    split_by(searcher, space, position, position->known.guess, space->moves.ceilings);
    for (int i = 0; i < space->split.count; i++) {
        solve(searcher, &space->split.parts[i], position->known.cost);
        write_paths(job, searcher, &space->split.parts[i], depth + 1);
    }
}

static void note_solved(Job *job, const Position *part) {
    if (part->known.cost >= job->strategy->limit)
        job->hopeless = true;
    pthread_mutex_lock(&job->workers->lock);
    job->workers->progress.done += part->size;
    pthread_mutex_unlock(&job->workers->lock);
}

static void solve_part(Searcher *searcher, void *argument, int index) {
    Job *job = argument;
    Position *part = job->split->by_size[index];
    if (job->hopeless || part->known.stage == EXACT)
        return;
    solve(searcher, part, job->strategy->limit);
    note_solved(job, part);
}

static void write_part(Searcher *searcher, void *argument, int index) {
    Job *job = argument;
    write_paths(job, searcher, &job->split->parts[index], 1);
}

static bool solve_together(Job *job, Position *part) {
    Ranked best;
    Ranking ranking = {.wanted = 1, .limit = job->strategy->limit, .best = &best};
    if (!rank_guesses(job->workers, part, &ranking))
        return false;
    if (ranking.count)
        part->known = (Finding){best.cost, EXACT, guess_of(best.move)};
    else
        part->known.cost = ranking.limit;
    note_solved(job, part);
    return true;
}

static Cost total_of(const Split *split, const Problem *problem) {
    Cost cost = is_weighted(problem) ? problem->root.weight * WEIGHTED_TRY : problem->root.size;
    for (int i = 0; i < split->count; i++)
        cost += split->parts[i].known.cost;
    return cost;
}

static bool solve_parts(Job *job) {
    Split *split = job->split;
    for (int i = 0; i < split->open; i++)
        job->workers->progress.total += split->by_size[i]->size;
    for (int i = 0; i < split->open && !job->hopeless; i++)
        if (split->by_size[i]->size >= WORTH_ALL_THREADS && !job->workers->problem->breadth &&
            !solve_together(job, split->by_size[i]))
            return false;
    return workers_run(job->workers, solve_part, job, split->open);
}

bool find_strategy(Workers *workers, Strategy *strategy) {
    const Position *root = &workers->problem->root;
    Workspace *space = workspace_for(own_searcher(workers), root);
    if (!space)
        return false;
    split_by(own_searcher(workers), space, root, strategy->first, root->ceilings);
    Job job = {.workers = workers, .strategy = strategy, .split = &space->split};
    job.hopeless = total_of(job.split, workers->problem) >= strategy->limit;
    if (!solve_parts(&job))
        return false;
    strategy->cost = total_of(job.split, workers->problem);
    if (!strategy->paths || strategy->cost >= strategy->limit)
        return true;
    write_guess(&job, root, 0, strategy->first);
    return workers_run(workers, write_part, &job, job.split->count);
}
