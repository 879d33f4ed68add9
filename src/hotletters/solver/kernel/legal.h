/* Which guesses hard and strict modes still allow after a row. */
#ifndef LEGAL_H
#define LEGAL_H

#include "keys.h"
#include "words.h"

typedef struct {
    Word guess;
    Pattern pattern;
} Row;

/* Sets of words, a bit for each seat. */
typedef struct {
    const Words *words;
    Mode mode;
    size_t blocks;    /* the size of one set */
    uint64_t *placed; /* [letter][spot]: the words with the letter there */
    uint64_t *beyond; /* [letter][count]: the words with more copies of the letter than that */
} Rules;

bool rules_init(Rules *rules, const Words *words, Mode mode);
void rules_free(Rules *rules);

/* Copy the ceilings of the words that `row` allows, zero the rest, and count those above 0. */
int keep_legal(const Rules *rules, Row row, const uint8_t *inherited, uint8_t *ceilings);

/* Names the legal guesses after `row`, given the key for those before it. */
Key legal_key(const Rules *rules, Key before, Row row);

#endif
