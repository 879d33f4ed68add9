#include "moves.h"

#include <stdlib.h>
#include <string.h>

enum { IS_CANDIDATE = 1, IS_COUNTED = 2 };

/* From the top down, a Move holds: the merit, inverted; whether the guess is a mere probe; the
 * pairs that it leaves together; and the guess. */
enum {
    PAIR_BITS = 30,
    PROBE_SHIFT = WORD_BITS + PAIR_BITS,
    MERIT_SHIFT = PROBE_SHIFT + 1,
    MERIT_LIMIT = (1 << 13) - 1,
};

/* With fewer legal guesses than this, counting them all is quicker than bounding them. */
enum { WORTH_BOUNDING = 150 };

/* A band of ceilings is this share of the highest. Batches want wide bands, to fill their lanes. */
enum { BAND = 8, BATCHED_BAND = 4 };

bool moves_init(Moves *moves, const Tiles *tiles, const Vectors *vectors,
                const atomic_bool *stopped) {
    const Words *words = tiles->words;
    moves->tiles = tiles;
    moves->stopped = stopped;
    moves->ceilings = aligned_alloc(WIDEST_VECTOR, words->seats);
    moves->flags = malloc(words->count);
    moves->merits = malloc(words->count * sizeof *moves->merits);
    moves->found = malloc(words->count * sizeof *moves->found);
    moves->list = malloc(words->count * sizeof *moves->list);
    moves->hashes = malloc(2 * words->count * sizeof *moves->hashes);
    moves->set_weights = malloc(words->candidates * sizeof *moves->set_weights);
    moves->heavy_ceilings = aligned_alloc(WIDEST_VECTOR, words->seats);
    return moves->set_weights && moves->heavy_ceilings && moves->hashes &&
           scorer_init(&moves->scorer, words, vectors) && moves->ceilings && moves->flags &&
           moves->merits && moves->found && moves->list;
}

void moves_free(Moves *moves) {
    scorer_free(&moves->scorer);
    free(moves->ceilings);
    free(moves->flags);
    free(moves->merits);
    free(moves->found);
    free(moves->list);
    free(moves->hashes);
    free(moves->set_weights);
    free(moves->heavy_ceilings);
}

int inherit_ceilings(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row) {
    if (row && rules->mode != NORMAL)
        return keep_legal(rules, *row, inherited, moves->ceilings);
    memcpy(moves->ceilings, inherited, rules->words->seats);
    return rules->words->listed;
}

void moves_start(Moves *moves, const Rules *rules, const uint8_t *inherited, const Row *row,
                 int floor) {
    Scorer *scorer = &moves->scorer;
    if (inherit_ceilings(moves, rules, inherited, row) >= WORTH_BOUNDING)
        scorer->vectors->lower_ceilings(moves->ceilings, moves->tiles, scorer, MIN(floor, MANY));
    memset(moves->flags, 0, scorer->words->listed);
    for (int i = 0; i < scorer->size; i++) {
        Seat seat = scorer->words->seat_of[scorer->set[i]];
        moves->flags[seat] = IS_CANDIDATE;
        moves->ceilings[seat] += moves->ceilings[seat] < MANY;
    }
}

static void set_groups(const Moves *restrict moves, Seat seat, int groups) {
    int merit = groups + (moves->flags[seat] & IS_CANDIDATE);
    moves->merits[seat] = merit;
    moves->ceilings[seat] = MIN(merit, MANY);
    moves->flags[seat] |= IS_COUNTED;
}

int count_merit(Moves *moves, Scorer *scorer, Seat seat) {
    if (!(moves->flags[seat] & IS_COUNTED))
        set_groups(moves, seat, count_groups(scorer, scorer->words->seated[seat]));
    return moves->merits[seat];
}

/* Fill the lanes from the seats found, starting at `*next`. Returns how many were filled. */
static int fill_batch(const Moves *moves, Batch *restrict batch, Seat *restrict seats, int *next,
                      int count) {
    const uint8_t *numbers = moves->tiles->numbers, *flags = moves->flags;
    const Words *words = moves->scorer.words;
    size_t starts[LONGEST_BATCHED];
    for (int spot = 0; spot < LONGEST_BATCHED; spot++)
        starts[spot] = (size_t)MIN(spot, words->length - 1) * words->seats;
    int lanes = 0, at = *next;
    uint8_t all = 0;
    while (at < count && lanes < WIDEST_VECTOR) {
        Seat seat = seats[lanes] = moves->found[at++];
        uint8_t any = 0;
        for (int spot = 0; spot < LONGEST_BATCHED; spot++)
            any |= batch->tiles[spot][lanes] = numbers[starts[spot] + seat];
        all |= any;
        lanes += (any < COMMON_TILES) & !(flags[seat] & IS_COUNTED);
    }
    batch->is_narrow = all < COMMON_TILES / 2;
    *next = at;
    return lanes;
}

void count_found(Moves *moves, int count) {
    const Scorer *scorer = &moves->scorer;
    Batch batch = {0};
    Seat seats[WIDEST_VECTOR];
    for (int next = 0; moves->tiles->heats && next < count && !*moves->stopped;) {
        int lanes = fill_batch(moves, &batch, seats, &next, count);
        if (lanes)
            scorer->vectors->count_batch(&batch, moves->tiles, scorer->set, scorer->size);
        for (int lane = 0; lane < lanes; lane++)
            set_groups(moves, seats[lane], batch.groups[lane]);
    }
}

int find_between(Moves *moves, int low, int high) {
    const Scorer *scorer = &moves->scorer;
    return scorer->vectors->between(moves->found, moves->ceilings, scorer->words->seats,
                                    MIN(low, MANY), MIN(high, MANY));
}

int highest_ceiling(const Moves *moves) {
    return moves->scorer.vectors->highest(moves->ceilings, moves->scorer.words->seats);
}

/* Works down through bands of ceilings: the high ones set a mark that rules out most others. */
int highest_merit(Moves *moves, int floor) {
    const Words *words = moves->scorer.words;
    int best = floor, high = highest_ceiling(moves);
    while (high > best || high == MANY) {
        int low =
            MIN(high, MAX(best + 1, high - high / (moves->tiles->heats ? BATCHED_BAND : BAND)));
        int count = find_between(moves, low, high);
        count_found(moves, count);
        for (int i = 0; i < count && !*moves->stopped; i++) {
            Seat seat = moves->found[i], soon = moves->found[MIN(i + 4, count - 1)];
            if (!moves->tiles->heats)
                __builtin_prefetch(spelling_of(words, words->seated[soon]));
            if (moves->ceilings[seat] > best || moves->ceilings[seat] == MANY) {
                int merit = count_merit(moves, &moves->scorer, seat);
                best = MAX(best, merit);
            }
        }
        high = low - 1;
    }
    return best;
}

Move move_for(Moves *moves, Scorer *scorer, Seat seat) {
    Word guess = scorer->words->seated[seat];
    Move merit = count_merit(moves, scorer, seat), probe = !(moves->flags[seat] & IS_CANDIDATE);
    Move pairs = count_pairs(scorer, guess);
    return (MERIT_LIMIT - merit) << MERIT_SHIFT | probe << PROBE_SHIFT |
           MIN(pairs, (1 << PAIR_BITS) - 1) << WORD_BITS | guess;
}

int merit_of(Move move) {
    return MERIT_LIMIT - (move >> MERIT_SHIFT);
}

static int compare_moves(const void *a, const void *b) {
    Move first = *(const Move *)a, second = *(const Move *)b;
    return (first > second) - (first < second);
}

void sort_moves(Move *list, int count) {
    qsort(list, count, sizeof *list, compare_moves);
}

int moves_with_merit(Moves *moves, int merit) {
    int count = 0, found = find_between(moves, merit, merit);
    count_found(moves, found);
    for (int i = 0; i < found && !*moves->stopped; i++)
        if (count_merit(moves, &moves->scorer, moves->found[i]) == merit)
            moves->list[count++] = move_for(moves, &moves->scorer, moves->found[i]);
    sort_moves(moves->list, count);
    return count;
}

/* Add a hash to a table that has room to spare. False if it was there already. */
static bool is_new(uint64_t *table, size_t size, uint64_t hash) {
    size_t at = (hash >> 32) * size >> 32;
    for (hash |= 1; table[at]; at = at + 1 < size ? at + 1 : 0)
        if (table[at] == hash)
            return false;
    table[at] = hash;
    return true;
}

void drop_twins(Moves *moves, int count) {
    memset(moves->hashes, 0, 2 * count * sizeof *moves->hashes);
    for (int i = 0; i < count; i++) {
        Word guess = guess_of(moves->list[i]);
        Seat seat = moves->scorer.words->seat_of[guess];
        if (!(moves->flags[seat] & IS_CANDIDATE) &&
            !is_new(moves->hashes, 2 * count, hash_groups(&moves->scorer, guess)))
            moves->ceilings[seat] = 0;
    }
}
