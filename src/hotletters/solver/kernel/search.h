/* Branch and bound on one thread.
 *
 * Every function here takes a limit. A cost below the limit is exact. A cost at or above it is
 * only a lower bound. Once the search is told to stop, costs mean nothing and none is kept. */
#ifndef SEARCH_H
#define SEARCH_H

#include <stdatomic.h>

#include "weights.h"

/* What the threads share. It may serve many jobs, one after another. */
typedef struct {
    Words words;
    Tiles tiles;
    Rules rules;
    Memo memo;
    const Vectors *vectors;
    Position root;

    int breadth; /* the most guesses tried in a position, or 0 for all: only 0 proves anything */
    atomic_bool stopped, out_of_memory;
    atomic_bool busy; /* a job is under way */
} Problem;

/* Room to work on one position. */
typedef struct {
    bool ready;
    Moves moves;
    Bounds bounds;
    Split split;
} Workspace;

/* One thread's own. A position has fewer tries than its parent, so they never share a workspace. */
typedef struct {
    Problem *problem;
    Workspace spaces[MAX_TRIES + 1];
} Searcher;

typedef struct {
    const uint32_t *text;
    int length, count, candidates, listed; /* as in words.h */
    const void *weights;
    Mode mode;
    int tries;
    size_t memo_bytes;
    const Vectors *vectors;
} Terms;

/* NULL if memory ran out. */
Problem *problem_new(const Terms *terms);
void problem_free(Problem *problem);
void searcher_free(Searcher *searcher);

static inline bool is_weighted(const Problem *problem) {
    return problem->words.weights != NULL;
}

static inline bool is_stopped(const Problem *problem) {
    return atomic_load_explicit(&problem->stopped, memory_order_relaxed);
}

/* The workspace for a position, with its scorer aimed at it. NULL, and a stop, if memory ran out.
 */
Workspace *workspace_for(Searcher *searcher, const Position *position);

/* Drop the twins among the first guesses listed at `space`, where that is sound and pays. */
void thin_out(const Problem *problem, Workspace *space, int count);

/* Split the position at `space` by a guess. Its parts inherit `ceilings`. */
void split_by(Searcher *searcher, Workspace *space, const Position *position, Word guess,
              const uint8_t *ceilings);

/* The cost of playing `guess` at the position at `space`. `surveyed` is where its guesses were
 * counted: the same workspace, or another thread's. */
Cost cost_of_guess(Searcher *searcher, Workspace *space, const Position *position, Word guess,
                   const Workspace *surveyed, Cost limit);

/* Raise `position->known` until it is exact or reaches the limit. Not for the root. */
void solve(Searcher *searcher, Position *position, Cost limit);

#endif
