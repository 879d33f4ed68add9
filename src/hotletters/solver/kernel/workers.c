#define _POSIX_C_SOURCE 200809L
#include "workers.h"

#include <stdlib.h>
#include <time.h>

static const double WATCH_SECONDS = 0.05;

typedef struct {
    Workers *workers;
    Task *task;
    void *job;
    int count;
    atomic_int next_task, next_searcher;
    int working; /* under the workers' lock */
    pthread_cond_t finished;
} Run;

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

bool workers_init(Workers *workers, Problem *problem, Orders orders) {
    double now = seconds_on(CLOCK_MONOTONIC);
    *workers = (Workers){
        .problem = problem,
        .orders = orders,
        .deadline = now + orders.seconds,
        .next_watch = now + WATCH_SECONDS,
        .searchers = calloc(orders.threads + 1, sizeof(Searcher)),
        .progress.cost = UNBOUNDED,
    };
    problem->stopped = problem->out_of_memory = !workers->searchers;
    if (!workers->searchers)
        return false;
    for (int i = 0; i <= orders.threads; i++)
        workers->searchers[i].problem = problem;
    pthread_mutex_init(&workers->lock, NULL);
    return true;
}

void workers_free(Workers *workers) {
    for (int i = 0; i <= workers->orders.threads; i++)
        searcher_free(&workers->searchers[i]);
    free(workers->searchers);
    pthread_mutex_destroy(&workers->lock);
}

static void *work(void *argument) {
    Run *run = argument;
    Workers *workers = run->workers;
    Searcher *searcher = &workers->searchers[run->next_searcher++];
    for (int index; !is_stopped(workers->problem) && (index = run->next_task++) < run->count;)
        run->task(searcher, run->job, index);
    pthread_mutex_lock(&workers->lock);
    if (--run->working == 0)
        pthread_cond_signal(&run->finished);
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

/* Called with the lock held. The watcher may be slow, so it runs without it. */
static void check_in(Workers *workers) {
    double now = seconds_on(CLOCK_MONOTONIC);
    if (now >= workers->deadline)
        workers->problem->stopped = true;
    if (now < workers->next_watch)
        return;
    workers->next_watch = now + WATCH_SECONDS;
    Progress progress = workers->progress;
    pthread_mutex_unlock(&workers->lock);
    if (workers->orders.watch && !is_stopped(workers->problem) &&
        !workers->orders.watch(workers->orders.watcher, progress))
        workers->problem->stopped = true;
    pthread_mutex_lock(&workers->lock);
}

static void wait_a_moment(Run *run) {
    Workers *workers = run->workers;
    double wake = is_stopped(workers->problem) ? workers->next_watch
                                               : MIN(workers->next_watch, workers->deadline);
    double until = seconds_on(CLOCK_REALTIME) + wake - seconds_on(CLOCK_MONOTONIC);
    struct timespec time = {.tv_sec = until};
    time.tv_nsec = (until - time.tv_sec) * 1e9;
    pthread_cond_timedwait(&run->finished, &workers->lock, &time);
}

bool workers_run(Workers *workers, Task *task, void *job, int count) {
    Run run = {.workers = workers, .task = task, .job = job, .count = count};
    pthread_t threads[MAX_THREADS];
    int started = 0;
    pthread_cond_init(&run.finished, NULL);
    pthread_mutex_lock(&workers->lock);
    check_in(workers);
    while (started < MIN(workers->orders.threads, count) &&
           pthread_create(&threads[started], NULL, work, &run) == 0)
        started++;
    if (count && !started)
        workers->problem->out_of_memory = workers->problem->stopped = true;
    for (run.working = started; run.working;) {
        wait_a_moment(&run);
        if (run.working)
            check_in(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_cond_destroy(&run.finished);
    return !is_stopped(workers->problem);
}
