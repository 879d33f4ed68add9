/* The words of one problem, in the forms that the search reads. Never changed once built. */
#ifndef WORDS_H
#define WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum {
    MAX_LENGTH = 8, /* so that a set of spots fits in a byte, and a pattern in two */
    WORD_BITS = 20,
    MAX_WORDS = 1 << WORD_BITS,
    WIDEST_VECTOR = 64, /* in bytes; arrays that vector loops touch are padded to this */
};

typedef enum { COLD, WARM, FIRE } Heat;
typedef enum { NORMAL, HARD, STRICT } Mode;

typedef uint32_t Word;    /* an index: the candidates, then other guesses, then unlisted words */
typedef uint32_t Seat;    /* a listed word's place in arrays that vectors run over */
typedef uint16_t Pattern; /* a row's heats as a number in base 3, the first spot lowest */
typedef uint8_t Spots;    /* a bit for each spot */

/* A letter, with all the spots that it has in some word. A word is a handful of placings, and
 * each placing of a guess settles its own tiles, whatever the other letters are. */
typedef struct {
    uint32_t letter;
    Spots spots;
} Placing;

typedef struct {
    int length;
    int count;
    int candidates; /* the first so many words may be the answer */
    int listed;     /* the first so many may be chosen by the search */
    int letters;
    int patterns;      /* 3 to the power of length */
    uint32_t *weights; /* [candidate], or NULL if all are equally likely; see weights.h */

    /* Placing 0 has no spots, and a letter of its own after the real ones. It stands where a
     * letter comes again. The placings that candidates have are numbered first. */
    int placing_count, candidate_placings;
    Placing *placings;
    uint32_t *spelling; /* [word][spot]: the placing that starts there */
    Pattern *shares;    /* [a letter's spots in the guess][its spots in the answer] */

    /* Guesses that are alike sit together, so that whole vectors of them can be passed over. */
    int seats;     /* the listed words, rounded up to whole vectors */
    Word *seated;  /* [seat] */
    Seat *seat_of; /* [word] */
} Words;

/* `text` holds `count` words of `length` code points each, and `weights` may be NULL. False if
 * memory ran out. */
bool words_init(Words *words, const uint32_t *text, int length, int count, int candidates,
                int listed, const void *weights);
void words_free(Words *words);

static inline const uint32_t *spelling_of(const Words *words, Word word) {
    return words->spelling + (size_t)word * words->length;
}

/* What a letter adds to a pattern, for each set of spots that it may have in the answer. */
static inline const Pattern *shares_of(const Words *words, Spots guessed) {
    return words->shares + ((size_t)guessed << words->length);
}

static inline size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

/* The spots of a pattern that have this heat. */
static inline Spots spots_with(Heat heat, Pattern pattern, int length) {
    Spots spots = 0;
    for (int spot = 0; spot < length; spot++, pattern /= 3)
        spots |= (pattern % 3 == heat) << spot;
    return spots;
}

/* The spots of `guessed` that are warm, for a letter that the answer has at `wanted`. */
static inline Spots warm_spots(Spots guessed, Spots wanted) {
    Spots misplaced = guessed & ~wanted, cold = misplaced;
    for (Spots spare = wanted & ~guessed; spare && cold; spare &= spare - 1)
        cold &= cold - 1;
    return misplaced ^ cold;
}

#endif
