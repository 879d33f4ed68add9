/* Threads that share out numbered tasks, while the caller watches the clock. */
#ifndef CREW_H
#define CREW_H

#include "search.h"

enum { MAX_THREADS = 256 };

typedef struct {
    int done, total; /* of the step under way */
    Word best;
    Cost cost; /* of the best guess so far, or UNBOUNDED */
} Progress;

typedef struct {
    int threads;
    double seconds;
    /* Called often on the caller's thread. Returning false stops the search. May be NULL. */
    bool (*watch)(void *watcher, Progress progress);
    void *watcher;
} Orders;

typedef struct {
    Problem *problem;
    Orders orders;
    double deadline, next_watch;
    Searcher *searchers; /* one for each thread, and then one for the caller */
    pthread_mutex_t lock;
    Progress progress; /* under the lock */
} Crew;

typedef void Task(Searcher *searcher, void *job, int index);

/* False if memory ran out. */
bool crew_init(Crew *crew, Problem *problem, Orders orders);
void crew_free(Crew *crew);

/* Run tasks 0 to count - 1, starting them in order. False if the search was stopped. */
bool crew_run(Crew *crew, Task *task, void *job, int count);

static inline Searcher *own_searcher(Crew *crew) {
    return &crew->searchers[crew->orders.threads];
}

#endif
