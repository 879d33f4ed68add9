/* Threads that share out numbered tasks, while the caller watches the clock. */
#ifndef WORKERS_H
#define WORKERS_H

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
} Workers;

typedef void Task(Searcher *searcher, void *job, int index);

/* False if memory ran out. */
bool workers_init(Workers *workers, Problem *problem, Orders orders);
void workers_free(Workers *workers);

/* Run tasks 0 to count - 1, starting them in order. False if the search was stopped. */
bool workers_run(Workers *workers, Task *task, void *job, int count);

static inline Searcher *own_searcher(Workers *workers) {
    return &workers->searchers[workers->orders.threads];
}

#endif
