#include "legal.h"

#include <stdlib.h>
#include <string.h>

/* A legal word is in every required set, and in no forbidden one. */
typedef struct {
    const uint64_t *required[2 * MAX_LENGTH], *forbidden[2 * MAX_LENGTH];
    int required_count, forbidden_count;
} Demands;

static size_t set_at(const Rules *rules, uint32_t letter, int index) {
    return ((size_t)letter * rules->words->length + index) * rules->blocks;
}

static void enter_word(Rules *rules, Word word) {
    Seat seat = rules->words->seat_of[word];
    uint64_t bit = (uint64_t)1 << seat % 64;
    for (int start = 0; start < rules->words->length; start++) {
        Placing placing = rules->words->placings[spelling_of(rules->words, word)[start]];
        int copies = 0;
        for (Spots spots = placing.spots; spots; spots &= spots - 1) {
            rules->placed[set_at(rules, placing.letter, lowest_bit(spots)) + seat / 64] |= bit;
            rules->beyond[set_at(rules, placing.letter, copies++) + seat / 64] |= bit;
        }
    }
}

bool rules_init(Rules *rules, const Words *words, Mode mode) {
    *rules = (Rules){.words = words, .mode = mode, .blocks = words->seats / 64};
    if (mode == NORMAL)
        return true;
    rules->placed = calloc(set_at(rules, words->letters, 0), sizeof *rules->placed);
    rules->beyond = calloc(set_at(rules, words->letters, 0), sizeof *rules->beyond);
    if (!rules->placed || !rules->beyond)
        return false;
    for (int word = 0; word < words->listed; word++)
        enter_word(rules, word);
    return true;
}

void rules_free(Rules *rules) {
    free(rules->placed);
    free(rules->beyond);
}

static void add_demands(const Rules *rules, Placing placing, Spots fire, Spots cold, Demands *to) {
    int found = __builtin_popcount(placing.spots & ~cold);
    if (placing.spots & ~cold & ~fire)
        to->required[to->required_count++] =
            rules->beyond + set_at(rules, placing.letter, found - 1);
    if (rules->mode == STRICT && placing.spots & cold)
        to->forbidden[to->forbidden_count++] = rules->beyond + set_at(rules, placing.letter, found);
    for (Spots spots = placing.spots; spots; spots &= spots - 1) {
        const uint64_t *there = rules->placed + set_at(rules, placing.letter, lowest_bit(spots));
        if (fire >> lowest_bit(spots) & 1)
            to->required[to->required_count++] = there;
        else if (rules->mode == STRICT)
            to->forbidden[to->forbidden_count++] = there;
    }
}

static Demands demands_of(const Rules *rules, Row row) {
    const Words *words = rules->words;
    Spots fire = spots_with(FIRE, row.pattern, words->length);
    Spots cold = spots_with(COLD, row.pattern, words->length);
    Demands demands = {0};
    for (int start = 0; start < words->length; start++)
        add_demands(rules, words->placings[spelling_of(words, row.guess)[start]], fire, cold,
                    &demands);
    return demands;
}

int keep_legal(const Rules *rules, Row row, const uint8_t *inherited, uint8_t *ceilings) {
    Demands demands = demands_of(rules, row);
    int count = 0;
    memset(ceilings, 0, rules->words->seats);
    for (size_t block = 0; block < rules->blocks; block++) {
        uint64_t legal = UINT64_MAX;
        for (int i = 0; i < demands.required_count; i++)
            legal &= demands.required[i][block];
        for (int i = 0; i < demands.forbidden_count; i++)
            legal &= ~demands.forbidden[i][block];
        for (; legal; legal &= legal - 1) {
            Seat seat = block * 64 + lowest_bit(legal);
            count += (ceilings[seat] = inherited[seat]) > 0;
        }
    }
    return count;
}

/* In hard mode a legal guess repeats all earlier clues, so the last row says everything. */
Key legal_key(const Rules *rules, Key before, Row row) {
    if (rules->mode == NORMAL)
        return before;
    if (rules->mode == STRICT)
        return key_sum(before, key_of(KEY_ROW, (uint64_t)row.pattern << WORD_BITS | row.guess));
    const Words *words = rules->words;
    Spots fire = spots_with(FIRE, row.pattern, words->length);
    Spots cold = spots_with(COLD, row.pattern, words->length);
    Key key = {0, 0};
    for (int start = 0; start < words->length; start++) {
        Placing placing = words->placings[spelling_of(words, row.guess)[start]];
        uint64_t found = __builtin_popcount(placing.spots & ~cold), letter = placing.letter;
        if (found)
            key =
                key_sum(key, key_of(KEY_FOUND, letter << 16 | found << 8 | (placing.spots & fire)));
    }
    return key;
}
