#include "words.h"

#include <stdlib.h>
#include <string.h>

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
    for (int word = 0; enough && word < words->count; word++)
        place_letters(words, words->spelling + (size_t)word * words->length, known, spots_of);
    free(known);
    free(spots_of);
    return enough;
}

/* Letters that stand alone are the commonest placings, so they get their numbers first. */
static void number_tiles(Words *words) {
    for (int copies = 1; copies <= words->length; copies++)
        for (int placing = 1; placing < words->placing_count; placing++) {
            Spots spots = words->placings[placing].spots;
            if (__builtin_popcount(spots) != copies)
                continue;
            for (; spots; spots &= spots - 1) {
                int spot = lowest_bit(spots), tile = MIN(words->tile_count[spot], RARE_TILE);
                words->tile_of[placing][spot] = tile;
                words->tile_count[spot] = tile + 1;
            }
        }
}

static void fill_tiles(Words *words) {
    for (int word = 0; word < words->count; word++)
        for (int start = 0; start < words->length; start++) {
            uint32_t placing = spelling_of(words, word)[start];
            for (Spots spots = words->placings[placing].spots; spots; spots &= spots - 1) {
                size_t spot = lowest_bit(spots);
                words->tiles[spot * words->padded + word] = words->tile_of[placing][spot];
            }
        }
}

bool words_init(Words *words, const uint32_t *text, int length, int count, int candidates,
                int listed) {
    *words = (Words){.length = length, .count = count, .candidates = candidates, .listed = listed};
    words->padded = round_up(count, WIDEST_VECTOR);
    words->patterns = 1;
    for (int spot = 0; spot < length; spot++)
        words->patterns *= 3;
    words->spelling = malloc((size_t)count * length * sizeof *words->spelling);
    words->shares = malloc(sizeof *words->shares << 2 * length);
    words->tiles = calloc(length, words->padded);
    if (!words->spelling || !words->shares || !words->tiles || !number_letters(words, text) ||
        !number_placings(words))
        return false;
    if (!(words->tile_of = calloc(words->placing_count, sizeof *words->tile_of)))
        return false;
    fill_shares(words);
    number_tiles(words);
    fill_tiles(words);
    return true;
}

void words_free(Words *words) {
    free(words->placings);
    free(words->spelling);
    free(words->shares);
    free(words->tiles);
    free(words->tile_of);
}
