/* The best strategy that starts with a given guess, found on all threads. */
#ifndef STRATEGY_H
#define STRATEGY_H

#include "workers.h"

typedef struct {
    Word first;
    Cost limit; /* MISSED or UNBOUNDED */
    /* [candidate][try]: the guesses that find it, or NULL if only the cost is wanted. */
    Word *paths;
    Cost cost; /* exact if it is below the limit */
} Strategy;

/* False if the search was stopped. */
bool find_strategy(Workers *workers, Strategy *strategy);

#endif
