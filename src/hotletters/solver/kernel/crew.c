#define _POSIX_C_SOURCE 200809L
#include "crew.h"

#include <stdlib.h>
#include <time.h>

static const double WATCH_SECONDS = 0.05;

typedef struct {
    Crew *crew;
    Task *task;
    void *job;
    int count;
    atomic_int next_task, next_searcher;
    int working; /* under the crew's lock */
    pthread_cond_t finished;
} Shift;

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

bool crew_init(Crew *crew, Problem *problem, Orders orders) {
    double now = seconds_on(CLOCK_MONOTONIC);
    *crew = (Crew){
        .problem = problem,
        .orders = orders,
        .deadline = now + orders.seconds,
        .next_watch = now + WATCH_SECONDS,
        .searchers = calloc(orders.threads + 1, sizeof(Searcher)),
        .progress.cost = UNBOUNDED,
    };
    problem->stopped = problem->out_of_memory = !crew->searchers;
    if (!crew->searchers)
        return false;
    for (int i = 0; i <= orders.threads; i++)
        crew->searchers[i].problem = problem;
    pthread_mutex_init(&crew->lock, NULL);
    return true;
}

void crew_free(Crew *crew) {
    for (int i = 0; i <= crew->orders.threads; i++)
        searcher_free(&crew->searchers[i]);
    free(crew->searchers);
    pthread_mutex_destroy(&crew->lock);
}

static void *work(void *argument) {
    Shift *shift = argument;
    Crew *crew = shift->crew;
    Searcher *searcher = &crew->searchers[shift->next_searcher++];
    for (int index; !is_stopped(crew->problem) && (index = shift->next_task++) < shift->count;)
        shift->task(searcher, shift->job, index);
    pthread_mutex_lock(&crew->lock);
    if (--shift->working == 0)
        pthread_cond_signal(&shift->finished);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* Called with the lock held. The watcher may be slow, so it runs without it. */
static void check_in(Crew *crew) {
    double now = seconds_on(CLOCK_MONOTONIC);
    if (now >= crew->deadline)
        crew->problem->stopped = true;
    if (now < crew->next_watch)
        return;
    crew->next_watch = now + WATCH_SECONDS;
    Progress progress = crew->progress;
    pthread_mutex_unlock(&crew->lock);
    if (crew->orders.watch && !is_stopped(crew->problem) &&
        !crew->orders.watch(crew->orders.watcher, progress))
        crew->problem->stopped = true;
    pthread_mutex_lock(&crew->lock);
}

static void wait_a_moment(Shift *shift) {
    Crew *crew = shift->crew;
    double wake =
        is_stopped(crew->problem) ? crew->next_watch : MIN(crew->next_watch, crew->deadline);
    double until = seconds_on(CLOCK_REALTIME) + wake - seconds_on(CLOCK_MONOTONIC);
    struct timespec time = {.tv_sec = until};
    time.tv_nsec = (until - time.tv_sec) * 1e9;
    pthread_cond_timedwait(&shift->finished, &crew->lock, &time);
}

bool crew_run(Crew *crew, Task *task, void *job, int count) {
    Shift shift = {.crew = crew, .task = task, .job = job, .count = count};
    pthread_t threads[MAX_THREADS];
    int started = 0;
    pthread_cond_init(&shift.finished, NULL);
    pthread_mutex_lock(&crew->lock);
    check_in(crew);
    while (started < MIN(crew->orders.threads, count) &&
           pthread_create(&threads[started], NULL, work, &shift) == 0)
        started++;
    if (count && !started)
        crew->problem->out_of_memory = crew->problem->stopped = true;
    for (shift.working = started; shift.working;) {
        wait_a_moment(&shift);
        if (shift.working)
            check_in(crew);
    }
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_cond_destroy(&shift.finished);
    return !is_stopped(crew->problem);
}
