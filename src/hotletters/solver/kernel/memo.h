/* What is known about positions, shared by all threads. It grows up to a cap, and then forgets
 * the smallest positions first. Forgetting costs time and changes no result. */
#ifndef MEMO_H
#define MEMO_H

#include <pthread.h>

#include "keys.h"
#include "words.h"

/* Guesses summed over the candidates, plus MISSED for each that is not found in time. So one
 * miss outweighs any number of guesses. A missed word counts one guess more than the limit. */
typedef int64_t Cost;
#define MISSED ((Cost)1 << 32)
#define UNBOUNDED ((Cost)1 << 60)

/* How much work stands behind a bound. */
typedef enum { UNSEEN, CANDIDATES_TRIED, ROUGHLY_COUNTED, GUESSES_COUNTED, EXACT } Stage;

typedef struct {
    Cost cost; /* a lower bound, until the stage is EXACT */
    Stage stage;
    Word guess; /* the best one, once the stage is EXACT */
} Finding;

typedef struct {
    pthread_mutex_t lock;
    struct Entry *entries;
    size_t size, used;
} Shard;

enum { SHARDS = 64 };

typedef struct {
    Shard shards[SHARDS];
    size_t largest; /* the most entries in one shard */
} Memo;

void memo_init(Memo *memo, size_t bytes);
void memo_free(Memo *memo);

/* Improve `finding` with what is remembered. */
void memo_recall(Memo *memo, Key key, Finding *finding);

/* Remember `finding`, for a position with `size` candidates. */
void memo_keep(Memo *memo, Key key, int size, Finding finding);

#endif
