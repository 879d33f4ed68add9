#include "tiles.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BATCHED = 1 << 14 }; /* candidates, which makes 10 MB of heats */

typedef uint8_t TileNumbers[MAX_LENGTH];

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* The placings by letter, each in the low half of its key. */
static uint64_t *placings_by_letter(const Words *words) {
    uint64_t *keys = malloc(words->placing_count * sizeof *keys);
    if (!keys)
        return NULL;
    for (int number = 0; number < words->placing_count; number++)
        keys[number] = (uint64_t)words->placings[number].letter << 32 | number;
    qsort(keys, words->placing_count, sizeof *keys, compare_keys);
    return keys;
}

/* The placings, the commonest first, each in the low half of its key. */
static uint64_t *placings_by_use(const Words *words) {
    uint64_t *keys = malloc(words->placing_count * sizeof *keys);
    if (!keys)
        return NULL;
    for (int number = 0; number < words->placing_count; number++)
        keys[number] = (uint64_t)UINT32_MAX << 32 | number;
    for (size_t i = 0; i < (size_t)words->listed * words->length; i++)
        keys[words->spelling[i]] -= (uint64_t)1 << 32;
    qsort(keys, words->placing_count, sizeof *keys, compare_keys);
    return keys;
}

/* Common tiles come first, so that most guesses need only the first pages. */
static void number_tiles(const Words *words, const uint64_t *order, TileNumbers *numbers) {
    int counts[MAX_LENGTH] = {0};
    for (int i = 0; i < words->placing_count; i++) {
        uint32_t placing = order[i];
        for (Spots spots = words->placings[placing].spots; spots; spots &= spots - 1) {
            int *count = &counts[lowest_bit(spots)];
            numbers[placing][lowest_bit(spots)] = *count;
            *count += *count < RARE_TILE;
        }
    }
}

static void seat_tiles(Tiles *tiles, TileNumbers *numbers) {
    const Words *words = tiles->words;
    for (int seat = 0; seat < words->listed; seat++)
        for (int start = 0; start < words->length; start++) {
            uint32_t placing = spelling_of(words, words->seated[seat])[start];
            for (Spots spots = words->placings[placing].spots; spots; spots &= spots - 1) {
                size_t spot = lowest_bit(spots), number = numbers[placing][spot];
                tiles->numbers[spot * words->seats + seat] = number;
                tiles->pages[seat / WIDEST_VECTOR * words->length + spot] |= 1 << number / PAGE;
            }
        }
}

static void list_slots(Tiles *tiles, const uint64_t *order, TileNumbers *numbers) {
    for (int i = 0; i < tiles->words->placing_count; i++) {
        uint32_t number = order[i];
        Placing placing = tiles->words->placings[number];
        for (Spots spots = placing.spots; spots; spots &= spots - 1) {
            Slot slot = {lowest_bit(spots), numbers[number][lowest_bit(spots)], placing.spots};
            if (slot.tile != RARE_TILE)
                tiles->slots[tiles->slot_count++] = slot;
        }
        tiles->first_slot[placing.letter + 1] = tiles->slot_count;
    }
}

static int slots_of(const Tiles *tiles, uint32_t letter) {
    return tiles->first_slot[letter + 1] - tiles->first_slot[letter];
}

static bool list_effects(Tiles *tiles) {
    const Words *words = tiles->words;
    size_t size = 0;
    for (int number = 1; number < words->candidate_placings; number++) {
        tiles->effect_at[number] = size;
        size += round_up(slots_of(tiles, words->placings[number].letter), SLOT_UNIT);
    }
    if (!(tiles->effects = calloc(size + 1, sizeof *tiles->effects)))
        return false;
    for (int number = 1; number < words->candidate_placings; number++) {
        Placing wanted = words->placings[number];
        const Slot *slots = tiles->slots + tiles->first_slot[wanted.letter];
        for (int i = 0; i < slots_of(tiles, wanted.letter); i++) {
            uint32_t warm = warm_spots(slots[i].spots, wanted.spots) >> slots[i].spot & 1;
            uint32_t fire = wanted.spots >> slots[i].spot & 1;
            tiles->effects[tiles->effect_at[number] + i] = fire << 16 | warm;
        }
    }
    return true;
}

static void add_heats(const Tiles *tiles, uint8_t *heats, uint32_t number) {
    static const uint8_t POWERS[LONGEST_BATCHED] = {1, 3, 9, 27, 81};
    uint32_t letter = tiles->words->placings[number].letter;
    const Slot *slots = tiles->slots + tiles->first_slot[letter];
    const uint32_t *effects = tiles->effects + tiles->effect_at[number];
    for (int i = 0; i < slots_of(tiles, letter); i++)
        if (slots[i].tile < COMMON_TILES)
            heats[slots[i].spot * COMMON_TILES + slots[i].tile] =
                (effects[i] >> 16 ? FIRE : effects[i] * WARM) * POWERS[slots[i].spot];
}

static bool list_heats(Tiles *tiles) {
    const Words *words = tiles->words;
    size_t each = words->length * COMMON_TILES;
    if (!(tiles->heats = aligned_alloc(WIDEST_VECTOR, words->candidates * each)))
        return false;
    memset(tiles->heats, 0, words->candidates * each);
    for (int word = 0; word < words->candidates; word++)
        for (int start = 0; start < words->length; start++)
            add_heats(tiles, tiles->heats + word * each, spelling_of(words, word)[start]);
    return true;
}

bool tiles_init(Tiles *tiles, const Words *words, bool for_batches) {
    tiles->words = words;
    tiles->numbers = calloc(words->length, words->seats);
    tiles->pages = calloc(words->length * (words->seats / WIDEST_VECTOR), sizeof *tiles->pages);
    tiles->first_slot = calloc(words->letters + 2, sizeof *tiles->first_slot);
    tiles->effect_at = calloc(words->placing_count, sizeof *tiles->effect_at);
    uint64_t *order = placings_by_letter(words), *by_use = placings_by_use(words);
    TileNumbers *numbers = malloc(words->placing_count * sizeof *numbers);
    bool enough = tiles->numbers && tiles->pages && tiles->first_slot && tiles->effect_at &&
                  order && by_use && numbers;
    if (enough) {
        number_tiles(words, by_use, numbers);
        seat_tiles(tiles, numbers);
        list_slots(tiles, order, numbers);
    }
    free(order);
    free(by_use);
    free(numbers);
    for_batches &= words->length <= LONGEST_BATCHED && words->candidates <= MOST_BATCHED;
    return enough && list_effects(tiles) && (!for_batches || list_heats(tiles));
}

void tiles_free(Tiles *tiles) {
    free(tiles->numbers);
    free(tiles->pages);
    free(tiles->first_slot);
    free(tiles->effect_at);
    free(tiles->effects);
    free(tiles->heats);
}
