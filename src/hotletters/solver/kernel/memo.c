#include "memo.h"

#include <stdlib.h>

/* A key is sought in a short run of entries from its home. */
enum { RUN = 8, FIRST_SIZE = 64 };

typedef struct Entry {
    uint64_t low;
    Cost cost;
    uint32_t high;
    uint32_t guess : WORD_BITS;
    uint32_t stage : 3;
    uint32_t size : 9; /* capped; 0 marks a free entry */
} Entry;

void memo_init(Memo *memo, size_t bytes) {
    /* A shard that doubles holds its old entries too for a moment: leave room for that. */
    size_t room = bytes / (SHARDS + 1) / sizeof(Entry);
    *memo = (Memo){.largest = MAX(room, 1)};
    for (int i = 0; i < SHARDS; i++)
        pthread_mutex_init(&memo->shards[i].lock, NULL);
}

void memo_free(Memo *memo) {
    for (int i = 0; i < SHARDS; i++) {
        pthread_mutex_destroy(&memo->shards[i].lock);
        free(memo->shards[i].entries);
    }
}

static Shard *shard_of(Memo *memo, Key key) {
    return &memo->shards[(key.high >> 32) % SHARDS];
}

static bool holds(const Entry *entry, uint64_t low, uint32_t high) {
    return entry->size && entry->low == low && entry->high == high;
}

/* The key's own entry, or else a free one, or else the one that is cheapest to work out again. */
static Entry *place_for(const Shard *shard, uint64_t low, uint32_t high) {
    size_t at = (uint64_t)high * shard->size >> 32;
    Entry *cheapest = &shard->entries[at];
    for (int step = 0; step < RUN; step++, at = at + 1 < shard->size ? at + 1 : 0) {
        Entry *entry = &shard->entries[at];
        if (!entry->size || holds(entry, low, high))
            return entry;
        if (entry->size < cheapest->size)
            cheapest = entry;
    }
    return cheapest;
}

static void put(Shard *shard, Entry *place, Entry entry) {
    shard->used += !place->size;
    *place = entry;
}

/* If there is no memory for it, the shard just stays as it is. */
static void grow(Shard *shard, size_t size) {
    Entry *old = shard->entries, *entries = calloc(size, sizeof *entries);
    size_t old_size = shard->size;
    if (!entries)
        return;
    shard->entries = entries;
    shard->size = size;
    shard->used = 0;
    for (size_t i = 0; i < old_size; i++)
        if (old[i].size)
            put(shard, place_for(shard, old[i].low, old[i].high), old[i]);
    free(old);
}

static void improve(Finding *finding, const Entry *entry) {
    if (entry->stage == EXACT)
        finding->guess = entry->guess;
    finding->cost = MAX(finding->cost, entry->cost);
    finding->stage = MAX(finding->stage, (Stage)entry->stage);
}

void memo_recall(Memo *memo, Key key, Finding *finding) {
    Shard *shard = shard_of(memo, key);
    pthread_mutex_lock(&shard->lock);
    if (shard->size) {
        const Entry *entry = place_for(shard, key.low, key.high);
        if (holds(entry, key.low, key.high))
            improve(finding, entry);
    }
    pthread_mutex_unlock(&shard->lock);
}

void memo_keep(Memo *memo, Key key, int size, Finding finding) {
    Shard *shard = shard_of(memo, key);
    pthread_mutex_lock(&shard->lock);
    if (2 * shard->used >= shard->size && shard->size < memo->largest)
        grow(shard, MIN(MAX(2 * shard->size, FIRST_SIZE), memo->largest));
    if (shard->size) {
        Entry *place = place_for(shard, key.low, key.high);
        if (holds(place, key.low, key.high))
            improve(&finding, place); /* another thread may have got further */
        put(shard, place,
            (Entry){key.low, finding.cost, key.high, finding.guess, finding.stage, MIN(size, 511)});
    }
    pthread_mutex_unlock(&shard->lock);
}
