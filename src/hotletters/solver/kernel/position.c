#include "position.h"

#include <stdlib.h>

bool split_init(Split *split, const Words *words) {
    size_t most = MIN(words->patterns, words->candidates);
    *split = (Split){
        .parts = malloc(most * sizeof(Position)),
        .by_size = malloc(most * sizeof(Position *)),
        .sets = malloc(words->candidates * sizeof(Word)),
        .part_of = malloc(words->patterns * sizeof(uint16_t)),
    };
    return split->parts && split->by_size && split->sets && split->part_of;
}

void split_free(Split *split) {
    free(split->parts);
    free(split->by_size);
    free(split->sets);
    free(split->part_of);
}

static bool is_obvious(const Position *position) {
    return position->size <= 2 || position->tries <= 1;
}

Cost split_measure(Split *split, Scorer *scorer, const Position *whole, Word guess,
                   const Bounds *bounds) {
    const Pattern *patterns = patterns_of(scorer, guess);
    uint32_t *counts = scorer->counts;
    int count = 0;
    Cost cost = whole->size;
    for (int i = 0; i < whole->size; i++)
        counts[patterns[i]]++;
    counts[scorer->words->patterns - 1] = 0; /* the win */
    for (int i = 0; i < whole->size; i++) {
        int size = counts[patterns[i]];
        if (!size)
            continue;
        counts[patterns[i]] = 0;
        Position *part = &split->parts[count];
        split->part_of[patterns[i]] = count++;
        part->size = size;
        /* More tries than candidates are of no use, and would only make keys differ. */
        part->tries = MIN(whole->tries - 1, size);
        part->row = (Row){guess, patterns[i]};
        part->known.cost = least_cost_of_part(bounds, size, part->tries);
        cost += part->known.cost;
    }
    split->count = count;
    return cost;
}

static void deal_candidates(Split *split, const Scorer *scorer) {
    Word *end = split->sets;
    for (int i = 0; i < split->count; i++)
        split->parts[i].set = end += split->parts[i].size;
    for (int i = scorer->size - 1; i >= 0; i--)
        if (scorer->patterns[i] != scorer->words->patterns - 1)
            *--split->parts[split->part_of[scorer->patterns[i]]].set = scorer->set[i];
}

static void list_by_size(Split *split, Position *part) {
    int at = split->open++;
    for (; at > 0 && split->by_size[at - 1]->size < part->size; at--)
        split->by_size[at] = split->by_size[at - 1];
    split->by_size[at] = part;
}

void split_fill(Split *split, const Scorer *scorer, const Position *whole, const Rules *rules,
                const uint8_t *ceilings, Key salt) {
    deal_candidates(split, scorer);
    split->open = 0;
    for (Position *part = split->parts; part < split->parts + split->count; part++) {
        part->known.guess = part->set[0];
        part->known.stage = is_obvious(part) ? EXACT : UNSEEN;
        part->is_root = false;
        part->ceilings = ceilings;
        part->legal_key = whole->legal_key;
        if (is_obvious(part))
            continue;
        part->legal_key = legal_key(rules, whole->legal_key, part->row);
        part->key = key_sum(key_sum(part->legal_key, salt), key_of(KEY_TRIES, part->tries));
        for (int i = 0; i < part->size; i++)
            part->key = key_sum(part->key, key_of(KEY_CANDIDATE, part->set[i]));
        list_by_size(split, part);
    }
}
