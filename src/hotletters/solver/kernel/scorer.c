#include "scorer.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROW_UNIT = WIDEST_VECTOR / sizeof(Pattern),
    MOST_ROW_BYTES = 4 << 20, /* past this, rows are dropped and worked out again */
};

bool scorer_init(Scorer *scorer, const Words *words, const Vectors *vectors) {
    size_t longest = round_up(words->candidates, ROW_UNIT), one_guess = longest * words->length;
    size_t room = MIN(longest * words->placing_count, MOST_ROW_BYTES / sizeof(Pattern)) + one_guess;
    *scorer = (Scorer){
        .words = words,
        .vectors = vectors,
        .first_holder = malloc(words->letters * sizeof(int32_t)),
        .holders = malloc(one_guess * sizeof(Holder)),
        .row_of = malloc(words->placing_count * sizeof(Pattern *)),
        .rows = aligned_alloc(WIDEST_VECTOR, room * sizeof(Pattern)),
        .room = room,
        .patterns = aligned_alloc(WIDEST_VECTOR, longest * sizeof(Pattern)),
        .counts = calloc(words->patterns, sizeof(uint32_t)),
    };
    return scorer->first_holder && scorer->holders && scorer->row_of && scorer->rows &&
           scorer->patterns && scorer->counts;
}

void scorer_free(Scorer *scorer) {
    free(scorer->first_holder);
    free(scorer->holders);
    free(scorer->row_of);
    free(scorer->rows);
    free(scorer->patterns);
    free(scorer->counts);
}

static void drop_rows(Scorer *scorer) {
    memset(scorer->row_of, 0, scorer->words->placing_count * sizeof *scorer->row_of);
    scorer->used = 0;
}

void scorer_aim(Scorer *scorer, const Word *set, int size) {
    const Words *words = scorer->words;
    scorer->set = set;
    scorer->size = size;
    scorer->stride = round_up(size, ROW_UNIT);
    drop_rows(scorer);
    memset(scorer->first_holder, -1, words->letters * sizeof *scorer->first_holder);
    int count = 0;
    for (int i = 0; i < size; i++)
        for (int spot = 0; spot < words->length; spot++) {
            Placing placing = words->placings[spelling_of(words, set[i])[spot]];
            if (!placing.spots)
                continue;
            scorer->holders[count] =
                (Holder){scorer->first_holder[placing.letter], i, placing.spots};
            scorer->first_holder[placing.letter] = count++;
        }
}

static const Pattern *make_row(Scorer *scorer, uint32_t number) {
    Placing placing = scorer->words->placings[number];
    const Pattern *shares = shares_of(scorer->words, placing.spots);
    Pattern *row = scorer->rows + scorer->used;
    scorer->used += scorer->stride;
    memset(row, 0, scorer->stride * sizeof *row);
    for (int at = scorer->first_holder[placing.letter]; at >= 0; at = scorer->holders[at].next)
        row[scorer->holders[at].candidate] = shares[scorer->holders[at].spots];
    return scorer->row_of[number] = row;
}

static inline void find_rows(Scorer *scorer, Word guess, const Pattern **rows) {
    int length = scorer->words->length;
    const uint32_t *placings = spelling_of(scorer->words, guess);
    if (scorer->used + length * scorer->stride > scorer->room)
        drop_rows(scorer);
    for (int i = 0; i < length; i++) {
        const Pattern *row = scorer->row_of[placings[i]];
        rows[i] = row ? row : make_row(scorer, placings[i]);
    }
}

const Pattern *patterns_of(Scorer *scorer, Word guess) {
    const Pattern *rows[MAX_LENGTH];
    find_rows(scorer, guess, rows);
    scorer->vectors->add_rows(scorer->patterns, rows, scorer->words->length, scorer->size);
    return scorer->patterns;
}

static void clear_counts(Scorer *scorer) {
    for (int i = 0; i < scorer->size; i++)
        scorer->counts[scorer->patterns[i]] = 0;
}

int count_groups(Scorer *scorer, Word guess) {
    if (scorer->words->patterns < 256) {
        const Pattern *rows[MAX_LENGTH];
        find_rows(scorer, guess, rows);
        return scorer->vectors->count_patterns(rows, scorer->words->length, scorer->size,
                                               scorer->patterns);
    }
    const Pattern *patterns = patterns_of(scorer, guess);
    int groups = 0;
    for (int i = 0, size = scorer->size; i < size; i++) {
        groups += !scorer->counts[patterns[i]];
        scorer->counts[patterns[i]] = 1;
    }
    clear_counts(scorer);
    return groups;
}

uint64_t count_pairs(Scorer *scorer, Word guess) {
    const Pattern *patterns = patterns_of(scorer, guess);
    uint64_t pairs = 0;
    for (int i = 0, size = scorer->size; i < size; i++)
        pairs += scorer->counts[patterns[i]]++;
    clear_counts(scorer);
    return pairs;
}

void find_minorities(const Scorer *scorer, Minorities *minorities) {
    const Words *words = scorer->words;
    for (int number = 1; number < words->placing_count; number++) {
        Placing placing = words->placings[number];
        int warm[MAX_LENGTH] = {0}, fire[MAX_LENGTH] = {0};
        for (int at = scorer->first_holder[placing.letter]; at >= 0;
             at = scorer->holders[at].next) {
            Spots wanted = scorer->holders[at].spots, warms = warm_spots(placing.spots, wanted);
            for (Spots spots = placing.spots; spots; spots &= spots - 1) {
                int spot = lowest_bit(spots);
                warm[spot] += warms >> spot & 1;
                fire[spot] += wanted >> spot & 1;
            }
        }
        for (Spots spots = placing.spots; spots; spots &= spots - 1) {
            int spot = lowest_bit(spots), tile = words->tile_of[number][spot];
            int cold = scorer->size - warm[spot] - fire[spot];
            int first = MAX(cold, MAX(warm[spot], fire[spot]));
            int third = MIN(cold, MIN(warm[spot], fire[spot]));
            minorities->second[spot][tile] = MIN(scorer->size - first - third, MANY);
            minorities->third[spot][tile] = MIN(third, MANY);
        }
    }
    for (int spot = 0; spot < words->length; spot++)
        minorities->second[spot][RARE_TILE] = minorities->third[spot][RARE_TILE] = MANY;
}
