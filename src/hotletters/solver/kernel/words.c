#include "words.h"

#include <stdlib.h>
#include <string.h>

enum { LIKENESSES = 64 * 256 };

static void fill_shares(Words *words) {
    int sets = 1 << words->length;
    Pattern in_base_3[1 << MAX_LENGTH] = {0};
    for (int spots = 1; spots < sets; spots++)
        in_base_3[spots] = 3 * in_base_3[spots >> 1] + (spots & 1);
    for (int guessed = 0; guessed < sets; guessed++)
        for (int wanted = 0; wanted < sets; wanted++)
            words->shares[guessed * sets + wanted] =
                FIRE * in_base_3[guessed & wanted] + WARM * in_base_3[warm_spots(guessed, wanted)];
}

/* Put a letter's number, from 0 up, at each spot of the spelling. */
static bool number_letters(Words *words, const uint32_t *text) {
    size_t size = (size_t)words->count * words->length;
    uint32_t highest = 0;
    for (size_t i = 0; i < size; i++)
        highest = MAX(highest, text[i]);
    uint32_t *numbers = calloc(highest + 1, sizeof *numbers);
    if (!numbers)
        return false;
    for (size_t i = 0; i < size; i++) {
        if (!numbers[text[i]])
            numbers[text[i]] = ++words->letters;
        words->spelling[i] = numbers[text[i]] - 1;
    }
    free(numbers);
    return true;
}

/* Turn one word's letters into placings. `known` is indexed by letter and spots. */
static void place_letters(Words *words, uint32_t *word, uint32_t *known, Spots *spots_of) {
    for (int spot = 0; spot < words->length; spot++)
        spots_of[word[spot]] |= 1 << spot;
    for (int spot = 0; spot < words->length; spot++) {
        Placing placing = {word[spot], spots_of[word[spot]]};
        uint32_t *number = &known[((size_t)placing.letter << words->length) + placing.spots];
        if (placing.spots && !*number) {
            *number = words->placing_count++;
            words->placings[*number] = placing;
        }
        word[spot] = *number;
        spots_of[placing.letter] = 0;
    }
}

static bool number_placings(Words *words) {
    size_t possible = (size_t)words->letters << words->length;
    size_t most = MIN(possible, (size_t)words->count * words->length) + 1;
    uint32_t *known = calloc(possible, sizeof *known);
    Spots *spots_of = calloc(words->letters, sizeof *spots_of);
    words->placings = calloc(most, sizeof *words->placings);
    words->placing_count = 1;
    bool enough = known && spots_of && words->placings;
    if (enough)
        words->placings[0].letter = words->letters;
    for (int word = 0; enough && word < words->count; word++) {
        place_letters(words, words->spelling + (size_t)word * words->length, known, spots_of);
        if (word < words->candidates)
            words->candidate_placings = words->placing_count;
    }
    free(known);
    free(spots_of);
    return enough;
}

/* Give the commonest letters a bit each, the highest to the commonest. */
static void rank_letters(const Words *words, uint32_t *counts, uint8_t *bits) {
    for (size_t i = 0; i < (size_t)words->listed * words->length; i++)
        counts[words->placings[words->spelling[i]].letter]++;
    for (int bit = 1 << (MIN(words->letters, 8) - 1); bit; bit >>= 1) {
        int commonest = 0;
        for (int letter = 1; letter < words->letters; letter++)
            if (counts[letter] > counts[commonest])
                commonest = letter;
        bits[commonest] |= bit;
        counts[commonest] = 0;
    }
}

/* Words are alike if they repeat the same letter, and have the same common letters. */
static int likeness(const Words *words, Word word, const uint8_t *bits) {
    int common = 0, repeated = 0;
    for (int start = 0; start < words->length; start++) {
        Placing placing = words->placings[spelling_of(words, word)[start]];
        common |= bits[placing.letter];
        if (placing.spots & (placing.spots - 1))
            repeated = 1 + placing.letter % (LIKENESSES / 256 - 1);
    }
    return repeated * 256 + common;
}

/* A counting sort, which keeps the order within each likeness. */
static void seat_by_likeness(Words *words, const uint8_t *bits, uint32_t *next) {
    for (int word = 0; word < words->listed; word++)
        next[(words->seat_of[word] = likeness(words, word, bits)) + 1]++;
    for (int kind = 0; kind < LIKENESSES; kind++)
        next[kind + 1] += next[kind];
    for (int word = 0; word < words->listed; word++) {
        words->seat_of[word] = next[words->seat_of[word]]++;
        words->seated[words->seat_of[word]] = word;
    }
}

static bool seat_words(Words *words) {
    uint32_t *counts = calloc(words->letters + 1, sizeof *counts);
    uint8_t *bits = calloc(words->letters + 1, sizeof *bits);
    uint32_t *next = calloc(LIKENESSES + 1, sizeof *next);
    words->seated = malloc(words->listed * sizeof *words->seated);
    words->seat_of = malloc(words->listed * sizeof *words->seat_of);
    bool enough = counts && bits && next && words->seated && words->seat_of;
    if (enough) {
        rank_letters(words, counts, bits);
        seat_by_likeness(words, bits, next);
    }
    free(counts);
    free(bits);
    free(next);
    return enough;
}

bool words_init(Words *words, const uint32_t *text, int length, int count, int candidates,
                int listed, const void *weights) {
    *words = (Words){.length = length, .count = count, .candidates = candidates, .listed = listed};
    words->seats = round_up(listed, WIDEST_VECTOR);
    words->patterns = 1;
    for (int spot = 0; spot < length; spot++)
        words->patterns *= 3;
    words->spelling = malloc((size_t)count * length * sizeof *words->spelling);
    words->shares = malloc(sizeof *words->shares << 2 * length);
    words->weights = weights ? malloc(candidates * sizeof *words->weights) : NULL;
    if (!words->spelling || !words->shares || (weights && !words->weights))
        return false;
    if (weights)
        memcpy(words->weights, weights, candidates * sizeof *words->weights);
    fill_shares(words);
    return number_letters(words, text) && number_placings(words) && seat_words(words);
}

void words_free(Words *words) {
    free(words->weights);
    free(words->placings);
    free(words->spelling);
    free(words->shares);
    free(words->seated);
    free(words->seat_of);
}
