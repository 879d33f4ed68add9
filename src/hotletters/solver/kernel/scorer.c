#include "scorer.h"

#include <stdlib.h>
#include <string.h>

#include "keys.h"
#include "vectors.h"

enum {
    ROW_UNIT = WIDEST_VECTOR / sizeof(Pattern),
    MOST_ROW_BYTES = 8 << 20, /* past this, rows are dropped and worked out again */
};

bool scorer_init(Scorer *scorer, const Words *words, const Vectors *vectors) {
    size_t longest = round_up(words->candidates, ROW_UNIT), one_guess = longest * words->length;
    size_t room = MIN(longest * words->placing_count, MOST_ROW_BYTES / sizeof(Pattern)) + one_guess;
    *scorer = (Scorer){
        .words = words,
        .vectors = vectors,
        .holders = malloc(one_guess * sizeof(Holder)),
        .first_holder = malloc((words->letters + 2) * sizeof(uint32_t)),
        .row_of = calloc(words->placing_count, sizeof(Pattern *)),
        .made = malloc(words->placing_count * sizeof(uint32_t)),
        .rows = aligned_alloc(WIDEST_VECTOR, room * sizeof(Pattern)),
        .room = room,
        .patterns = aligned_alloc(WIDEST_VECTOR, longest * sizeof(Pattern)),
        .counts = calloc(MAX(words->patterns, words->placing_count), sizeof(uint32_t)),
        .marks = malloc(words->patterns * sizeof(uint32_t)),
    };
    return scorer->holders && scorer->first_holder && scorer->row_of && scorer->made &&
           scorer->rows && scorer->patterns && scorer->counts && scorer->marks;
}

void scorer_free(Scorer *scorer) {
    free(scorer->holders);
    free(scorer->first_holder);
    free(scorer->row_of);
    free(scorer->made);
    free(scorer->rows);
    free(scorer->patterns);
    free(scorer->counts);
    free(scorer->marks);
}

static void drop_rows(Scorer *scorer) {
    for (size_t i = 0; i < scorer->made_count; i++)
        scorer->row_of[scorer->made[i]] = NULL;
    scorer->made_count = 0;
}

/* A counting sort by letter. Empty placings are sorted too, which spares a branch. */
static void list_holders(Scorer *scorer) {
    const Words *words = scorer->words;
    const int length = words->length, size = scorer->size;
    uint32_t *next = scorer->first_holder;
    memset(next, 0, (words->letters + 2) * sizeof *next);
    for (int i = 0; i < size; i++)
        for (int start = 0; start < length; start++)
            next[words->placings[spelling_of(words, scorer->set[i])[start]].letter]++;
    for (int letter = 0; letter <= words->letters; letter++)
        next[letter + 1] += next[letter];
    for (int i = 0; i < size; i++)
        for (int start = 0; start < length; start++) {
            Placing placing = words->placings[spelling_of(words, scorer->set[i])[start]];
            scorer->holders[--next[placing.letter]] = (Holder){i, placing.spots};
        }
}

void scorer_aim(Scorer *scorer, const Word *set, int size) {
    scorer->set = set;
    scorer->size = size;
    scorer->stride = round_up(size, ROW_UNIT);
    scorer->has_holders = false;
    drop_rows(scorer);
}

static void make_row(Scorer *scorer, uint32_t number) {
    Placing placing = scorer->words->placings[number];
    const Pattern *shares = shares_of(scorer->words, placing.spots);
    Pattern *row = scorer->rows + scorer->made_count * scorer->stride;
    scorer->made[scorer->made_count++] = number;
    scorer->row_of[number] = row;
    memset(row, 0, scorer->stride * sizeof *row);
    const Holder *holder = scorer->holders + scorer->first_holder[placing.letter];
    const Holder *end = scorer->holders + scorer->first_holder[placing.letter + 1];
    for (; holder < end; holder++)
        row[holder->candidate] = shares[holder->spots];
}

void make_rows(Scorer *scorer, Word guess) {
    int length = scorer->words->length;
    const uint32_t *placings = spelling_of(scorer->words, guess);
    if (!scorer->has_holders)
        list_holders(scorer);
    scorer->has_holders = true;
    if ((scorer->made_count + length) * scorer->stride > scorer->room)
        drop_rows(scorer);
    for (int i = 0; i < length; i++)
        if (!scorer->row_of[placings[i]])
            make_row(scorer, placings[i]);
}

uint64_t count_pairs(Scorer *scorer, Word guess) {
    const Pattern *patterns = patterns_of(scorer, guess);
    uint32_t *counts = scorer->counts;
    uint64_t pairs = 0;
    const int size = scorer->size;
    for (int i = 0; i < size; i++)
        pairs += counts[patterns[i]]++;
    for (int i = 0; i < size; i++)
        counts[patterns[i]] = 0;
    return pairs;
}

uint64_t hash_groups(Scorer *scorer, Word guess) {
    const Pattern *patterns = patterns_of(scorer, guess);
    uint32_t *last_member = scorer->marks;
    uint64_t hash = 0;
    const int size = scorer->size;
    for (int i = 0; i < size; i++)
        last_member[patterns[i]] = i;
    for (int i = 0; i < size; i++)
        hash += scrambled((uint64_t)(i + 1) << WORD_BITS | last_member[patterns[i]]);
    return hash;
}
