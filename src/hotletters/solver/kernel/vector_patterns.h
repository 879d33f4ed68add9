/* Part of vector_loops.h: one guess against many candidates. */

typedef Pattern Patterns __attribute__((vector_size(WIDTH)));
typedef uint64_t PatternSet __attribute__((vector_size(sizeof PATTERN_BITS[0])));

INLINE bool find_rows(const Scorer *scorer, Word guess, const Pattern **rows, int length) {
    const uint32_t *placings = scorer->words->spelling + (size_t)guess * length;
    UNROLLED for (int i = 0; i < length; i++) {
        if (!(rows[i] = scorer->row_of[placings[i]]))
            return false;
    }
    return true;
}

INLINE void add_rows(Scorer *scorer, Word guess, int length, Pattern scale) {
    const Pattern *rows[MAX_LENGTH];
    while (!find_rows(scorer, guess, rows, length))
        make_rows(scorer, guess);
    Pattern *patterns = scorer->patterns;
    for (size_t at = 0, size = scorer->size; at < size; at += WIDTH / sizeof(Pattern)) {
        Patterns sum = {0};
        UNROLLED for (int i = 0; i < length; i++) {
            sum += (Patterns)load(rows[i] + at);
        }
        sum *= scale;
        memcpy(patterns + at, &sum, WIDTH);
    }
}

TARGET static void score(Scorer *scorer, Word guess){
    WITH_CONSTANT(scorer->words->length, add_rows(scorer, guess, LENGTH, 1))}

/* Up to five letters, the set of patterns seen fits in a register. */
INLINE int count_in_register(Scorer *scorer, Word guess, int length) {
    add_rows(scorer, guess, length, 4);
    const Pattern *offsets = scorer->patterns;
    const uint64_t *bits = (const uint64_t *)PATTERN_BITS;
    PatternSet seen[4] = {{0}};
    size_t at = 0, size = scorer->size;
    for (; at + 4 <= size; at += 4) {
        uint32_t twos[2]; /* loads are what limits this loop, so take two offsets in each */
        memcpy(twos, offsets + at, sizeof twos);
        UNROLLED for (int i = 0; i < 4; i++) {
            seen[i] |= *(const PatternSet *)(bits + (uint16_t)(twos[i / 2] >> i % 2 * 16));
        }
    }
    for (; at < size; at++)
        seen[0] |= *(const PatternSet *)(bits + offsets[at]);
    seen[0] |= seen[1] | seen[2] | seen[3];
    int groups = 0;
    UNROLLED for (int i = 0; i < 4; i++) {
        groups += __builtin_popcountll(seen[0][i]);
    }
    return groups;
}

/* Each pattern keeps the last candidate that had it, so one candidate of each group finds its
 * own mark. No step waits for the one before it, and old marks need no clearing. */
INLINE int count_in_memory(Scorer *scorer, Word guess, int length) {
    add_rows(scorer, guess, length, 1);
    const Pattern *patterns = scorer->patterns;
    uint32_t *marks = scorer->marks, size = scorer->size;
    int groups = 0;
    UNROLLED for (uint32_t i = 0; i < size; i++) {
        marks[patterns[i]] = i;
    }
    UNROLLED for (uint32_t i = 0; i < size; i++) {
        groups += marks[patterns[i]] == i;
    }
    return groups;
}

TARGET static int count_groups_of(Scorer *scorer, Word guess) {
    WITH_CONSTANT(scorer->words->length, return LENGTH <= 5
                                                    ? count_in_register(scorer, guess, LENGTH)
                                                    : count_in_memory(scorer, guess, LENGTH))
}
