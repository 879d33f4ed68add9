/* Part of vectors_avx512.c: the groups of 64 guesses at once, a byte each.
 *
 * A candidate's pattern under each guess is a sum of look-ups by tile. Each lane then marks its
 * pattern in a set of 256 bits, which is spread over 32 vectors. */

enum {
    CHUNK = 128,       /* candidates whose patterns are held at a time */
    BLOCK = 32,        /* patterns that four vectors of the set hold */
    BLOCKS_AT_ONCE = 4 /* so that they stay in registers */
};

INLINE Bytes pick(Bytes table, Bytes indexes) {
    return (Bytes)_mm512_permutexvar_epi8((__m512i)indexes, (__m512i)table);
}

INLINE Bytes lane_numbers(void) {
    Bytes numbers;
    for (int lane = 0; lane < WIDTH; lane++)
        numbers[lane] = lane;
    return numbers;
}

/* Mark the patterns that fall in some blocks of the set. */
INLINE void mark_blocks(Bytes *set, const Bytes *patterns, int count, int first, int blocks) {
    Bytes lanes = lane_numbers(), bit_of[4], in_block[BLOCKS_AT_ONCE], marks[BLOCKS_AT_ONCE][4];
    UNROLLED for (int i = 0; i < 4; i++) {
        bit_of[i] = (all(1) << lanes % 8) & (Bytes)(lanes % BLOCK / 8 == all(i));
    }
    UNROLLED for (int block = 0; block < blocks; block++) {
        in_block[block] = (Bytes)(lanes / 8 == all(first + block));
        UNROLLED for (int i = 0; i < 4; i++) {
            marks[block][i] = set[4 * (first + block) + i];
        }
    }
    for (int at = 0; at < count; at++) {
        /* A pick reads six bits, so it does not see what the next lane shifts in. */
        Bytes high = (Bytes)((Patterns)patterns[at] >> 2);
        UNROLLED for (int block = 0; block < blocks; block++) {
            UNROLLED for (int i = 0; i < 4; i++) {
                marks[block][i] = (Bytes)_mm512_ternarylogic_epi64(
                    (__m512i)marks[block][i], (__m512i)pick(bit_of[i], patterns[at]),
                    (__m512i)pick(in_block[block], high), 0xf8); /* a | b & c */
            }
        }
    }
    UNROLLED for (int block = 0; block < blocks; block++) {
        UNROLLED for (int i = 0; i < 4; i++) {
            set[4 * (first + block) + i] = marks[block][i];
        }
    }
}

INLINE void count_lanes(Batch *batch, const Tiles *tiles, const Word *set, int size, int length) {
    const int blocks = length == 5 ? 8 : length == 4 ? 3 : 1;
    const bool is_narrow = batch->is_narrow;
    Bytes numbers[LONGEST_BATCHED], patterns[CHUNK], seen[256 / 8], groups = {0};
    UNROLLED for (int spot = 0; spot < length; spot++) {
        numbers[spot] = load(batch->tiles[spot]);
    }
    for (int i = 0; i < 4 * blocks; i++)
        seen[i] = all(0);
    for (int start = 0; start < size; start += CHUNK) {
        int count = MIN(CHUNK, size - start);
        for (int i = 0; i < count; i++) {
            const uint8_t *heats = tiles->heats + (size_t)set[start + i] * length * COMMON_TILES;
            Bytes pattern = {0};
            UNROLLED for (int spot = 0; spot < length; spot++) {
                const uint8_t *table = heats + spot * COMMON_TILES;
                pattern += is_narrow ? pick(load(table), numbers[spot])
                                     : look_up_half(table, numbers[spot]);
            }
            patterns[i] = pattern;
        }
        UNROLLED for (int first = 0; first < blocks; first += BLOCKS_AT_ONCE) {
            mark_blocks(seen, patterns, count, first, MIN(BLOCKS_AT_ONCE, blocks - first));
        }
    }
    for (int i = 0; i < 4 * blocks; i++)
        groups += (Bytes)_mm512_popcnt_epi8((__m512i)seen[i]);
    memcpy(batch->groups, &groups, WIDTH);
}

TARGET static void count_batch(Batch *batch, const Tiles *tiles, const Word *set, int size) {
    if (tiles->words->length == 5)
        count_lanes(batch, tiles, set, size, 5);
    else if (tiles->words->length == 4)
        count_lanes(batch, tiles, set, size, 4);
    else
        count_lanes(batch, tiles, set, size, MIN(tiles->words->length, 3));
}
