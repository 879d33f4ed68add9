/* Part of vector_loops.h: many guesses at once, a byte each. tiles.h explains the bound. */

/* A tally holds two counts of 16 bits. */
enum { LARGEST_TALLIED_SET = UINT16_MAX };

/* Past this size, tallying by placings is quicker than by candidates. */
enum { WORTH_ADDING_HEATS = 128 };

INLINE Bytes all(uint8_t value) {
    return (Bytes){0} + value;
}

INLINE bool none_above(Bytes bytes, uint8_t limit) {
    return equal_lanes(least(bytes, all(limit)), bytes) == UINT64_MAX >> (64 - WIDTH);
}

/* Count, for each slot, the candidates that would make it warm and those that would fire it. */
INLINE void tally_slots(uint32_t *restrict tallies, const Tiles *tiles, Scorer *scorer) {
    const Words *words = tiles->words;
    const int size = scorer->size, length = words->length;
    uint32_t *restrict counts = scorer->counts;
    for (int i = 0; i < size; i++)
        for (int start = 0; start < length; start++)
            counts[spelling_of(words, scorer->set[i])[start]]++;
    counts[0] = 0;
    for (int number = 1; number < words->candidate_placings; number++) {
        uint32_t count = counts[number], letter = words->placings[number].letter;
        if (!count)
            continue;
        counts[number] = 0;
        const uint32_t *restrict effects = tiles->effects + tiles->effect_at[number];
        for (size_t at = tiles->first_slot[letter], end = tiles->first_slot[letter + 1]; at < end;
             at += SLOT_UNIT, effects += SLOT_UNIT)
            for (int i = 0; i < SLOT_UNIT; i++)
                tallies[at + i] += count * effects[i];
    }
}

/* From the table of heats, for a set whose counts fit in a byte. */
INLINE void minorities_by_heats(Minorities *minorities, const Tiles *tiles, const Scorer *scorer) {
    const size_t each = tiles->words->length * COMMON_TILES;
    memset(minorities, MANY, sizeof *minorities);
    for (int spot = 0, unit = 1; spot < tiles->words->length; spot++, unit *= 3)
        for (int at = 0; at < COMMON_TILES; at += WIDTH) {
            const uint8_t *heats = tiles->heats + spot * COMMON_TILES + at;
            Bytes hot = {0}, fire = {0};
            for (int i = 0; i < scorer->size; i++) {
                Bytes heat = load(heats + scorer->set[i] * each);
                hot += least(heat, all(1));
                fire -= (Bytes)(heat > all(unit));
            }
            Bytes size = all(scorer->size), cold = size - hot, warm = hot - fire;
            Bytes third = least(cold, least(warm, fire));
            Bytes second = size - third - most(cold, most(warm, fire));
            memcpy(minorities->second[spot] + at, &second, WIDTH);
            memcpy(minorities->third[spot] + at, &third, WIDTH);
        }
}

INLINE void find_minorities(Minorities *minorities, const Tiles *tiles, Scorer *scorer) {
    if (tiles->heats && scorer->size <= WORTH_ADDING_HEATS) {
        minorities_by_heats(minorities, tiles, scorer);
        return;
    }
    const int slots = tiles->slot_count, size = scorer->size;
    uint32_t tallies[MAX_SLOTS + SLOT_UNIT];
    memset(tallies, 0, (slots + SLOT_UNIT) * sizeof *tallies);
    memset(minorities, MANY, sizeof *minorities);
    tally_slots(tallies, tiles, scorer);
    for (int i = 0; i < slots; i++) {
        int warm = tallies[i] & 0xffff, fire = tallies[i] >> 16, cold = size - warm - fire;
        int third = MIN(cold, MIN(warm, fire)), second = size - third - MAX(cold, MAX(warm, fire));
        tallies[i] = MIN(second, MANY) << 8 | MIN(third, MANY);
    }
    for (int i = 0; i < slots; i++) {
        Slot slot = tiles->slots[i];
        minorities->second[slot.spot][slot.tile] = tallies[i] >> 8;
        minorities->third[slot.spot][slot.tile] = tallies[i];
    }
}

/* Sort each lane's tiles so that those which divide the candidates most evenly come first. */
INLINE void sort_tiles(Bytes *second, Bytes *third, int length) {
    UNROLLED for (int sorted = 1; sorted < length; sorted++) {
        UNROLLED for (int i = sorted; i > 0; i--) {
            Bytes larger = most(second[i - 1], second[i]);
            Bytes swap = (third[i - 1] ^ third[i]) & ~(Bytes)(larger == second[i - 1]);
            second[i] = least(second[i - 1], second[i]);
            second[i - 1] = larger;
            third[i - 1] ^= swap;
            third[i] ^= swap;
        }
    }
}

INLINE void look_up_tiles(Bytes *second, Bytes *third, const Tiles *tiles,
                          const Minorities *minorities, size_t at, int length) {
    const uint16_t *pages_at = tiles->pages + at / WIDEST_VECTOR * length;
    UNROLLED for (int spot = 0; spot < length; spot++) {
        Bytes numbers = load(tiles->numbers + (size_t)spot * tiles->words->seats + at);
#ifdef HAS_BYTE_PERMUTES
        second[spot] = look_up_half(minorities->second[spot], numbers);
        third[spot] = look_up_half(minorities->third[spot], numbers);
        if (pages_at[spot] >> TILE_KINDS / PAGE / 2) {
            Bytes late = (Bytes)(numbers >= TILE_KINDS / 2);
            second[spot] ^=
                late &
                (second[spot] ^ look_up_half(minorities->second[spot] + TILE_KINDS / 2, numbers));
            third[spot] ^= late & (third[spot] ^
                                   look_up_half(minorities->third[spot] + TILE_KINDS / 2, numbers));
        }
#else
        /* Nearly every vector needs the first two pages, so they are worth no branch. */
        UNROLLED for (int first = 0; first < 2 * PAGE; first += PAGE) {
            second[spot] |= look_up(minorities->second[spot] + first, numbers - (uint8_t)first);
            third[spot] |= look_up(minorities->third[spot] + first, numbers - (uint8_t)first);
        }
        for (unsigned pages = pages_at[spot] & ~3u; pages; pages &= pages - 1) {
            uint8_t first = PAGE * lowest_bit(pages);
            second[spot] |= look_up(minorities->second[spot] + first, numbers - first);
            third[spot] |= look_up(minorities->third[spot] + first, numbers - first);
        }
#endif
    }
}

/* Turn the tiles over one at a time. Each of a tile's two minorities can split a new group off
 * every group so far, but cannot make more groups than it has words. Any order gives a true
 * bound, and the sorted one gives a low one. */
INLINE Bytes most_groups(const Tiles *tiles, const Minorities *minorities, size_t at, int length) {
    Bytes second[MAX_LENGTH] = {{0}}, third[MAX_LENGTH] = {{0}}, groups = all(1);
    look_up_tiles(second, third, tiles, minorities, at, length);
    sort_tiles(second, third, length);
    UNROLLED for (int i = 0; i < length; i++) {
        groups = add_capped(groups, add_capped(least(groups, second[i]), least(groups, third[i])));
    }
    return groups;
}

INLINE void lower_each(uint8_t *ceilings, const Tiles *tiles, const Minorities *minorities,
                       uint8_t floor, int length) {
    for (size_t at = 0, seats = tiles->words->seats; at < seats; at += WIDTH) {
        Bytes ceiling = load(ceilings + at);
        if (none_above(ceiling, floor))
            continue;
        ceiling = least(ceiling, most_groups(tiles, minorities, at, length));
        memcpy(ceilings + at, &ceiling, WIDTH);
    }
}

TARGET static void lower_ceilings(uint8_t *ceilings, const Tiles *tiles, Scorer *scorer,
                                  uint8_t floor) {
    if (scorer->size > LARGEST_TALLIED_SET)
        return;
    Minorities minorities;
    find_minorities(&minorities, tiles, scorer);
    WITH_CONSTANT(tiles->words->length, lower_each(ceilings, tiles, &minorities, floor, LENGTH))
}

INLINE uint8_t highest_lane(Bytes lanes) {
    uint8_t top = 0;
    for (int lane = 0; lane < WIDTH; lane++)
        top = MAX(top, lanes[lane]);
    return top;
}

/* The words that are in no tile's minority all get the same pattern. */
TARGET static uint8_t most_peeled(const uint8_t *ceilings, const Tiles *tiles, Scorer *scorer) {
    const int length = tiles->words->length;
    Minorities minorities;
    find_minorities(&minorities, tiles, scorer);
    Bytes top = {0};
    for (size_t at = 0, seats = tiles->words->seats; at < seats; at += WIDTH) {
        Bytes ceiling = load(ceilings + at), peeled = {0};
        if (none_above(ceiling, 1))
            continue;
        Bytes second[MAX_LENGTH] = {{0}}, third[MAX_LENGTH] = {{0}};
        look_up_tiles(second, third, tiles, &minorities, at, length);
        for (int spot = 0; spot < length; spot++)
            peeled = add_capped(peeled, add_capped(second[spot], third[spot]));
        top = most(top, peeled & (Bytes)(ceiling > 1));
    }
    return highest_lane(top);
}

TARGET static uint8_t highest(const uint8_t *ceilings, int seats) {
    Bytes top = {0};
    for (int at = 0; at < seats; at += WIDTH)
        top = most(top, load(ceilings + at));
    return highest_lane(top);
}

TARGET static int between(Seat *found, const uint8_t *ceilings, int seats, uint8_t low,
                          uint8_t high) {
    int count = 0;
    for (int at = 0; at < seats; at += WIDEST_VECTOR) {
        uint64_t hits = 0;
        UNROLLED for (int part = 0; part < WIDEST_VECTOR; part += WIDTH) {
            Bytes above = load(ceilings + at + part) - low;
            hits |= equal_lanes(least(above, all(high - low)), above) << part;
        }
        for (; hits; hits &= hits - 1)
            found[count++] = at + lowest_bit(hits);
    }
    return count;
}
