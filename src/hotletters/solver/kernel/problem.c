/* Setting up and clearing away what search.h declares. */
#include "search.h"

#include <stdlib.h>
#include <string.h>

static bool set_up_root(Problem *problem, int tries) {
    const Words *words = &problem->words;
    Word *set = malloc(words->candidates * sizeof *set);
    uint8_t *ceilings = calloc(words->seats, 1);
    problem->root = (Position){.set = set,
                               .size = words->candidates,
                               .tries = tries,
                               .ceilings = ceilings,
                               .is_root = true};
    if (!set || !ceilings)
        return false;
    for (int i = 0; i < words->candidates; i++)
        set[i] = i;
    for (int i = words->candidates - 1; is_weighted(problem) && i >= 0; i--)
        problem->root.weight += problem->root.heaviest = words->weights[i];
    memset(ceilings, MANY, words->listed);
    return true;
}

Problem *problem_new(const Terms *terms) {
    Problem *problem = calloc(1, sizeof *problem);
    if (!problem)
        return NULL;
    problem->vectors = terms->vectors;
    memo_init(&problem->memo, terms->memo_bytes);
    if (words_init(&problem->words, terms->text, terms->length, terms->count, terms->candidates,
                   terms->listed, terms->weights) &&
        tiles_init(&problem->tiles, &problem->words, terms->vectors->count_batch && !terms->weights) &&
        rules_init(&problem->rules, &problem->words, terms->mode) &&
        set_up_root(problem, terms->tries))
        return problem;
    problem_free(problem);
    return NULL;
}

void problem_free(Problem *problem) {
    free(problem->root.set);
    free((void *)problem->root.ceilings);
    memo_free(&problem->memo);
    rules_free(&problem->rules);
    tiles_free(&problem->tiles);
    words_free(&problem->words);
    free(problem);
}

Workspace *workspace_for(Searcher *searcher, const Position *position) {
    Problem *problem = searcher->problem;
    Workspace *space = &searcher->spaces[position->tries];
    if (!space->ready && !problem->out_of_memory)
        space->ready =
            moves_init(&space->moves, &problem->tiles, problem->vectors, &problem->stopped) &&
            split_init(&space->split, &problem->words);
    if (!space->ready) {
        problem->out_of_memory = problem->stopped = true;
        return NULL;
    }
    scorer_aim(&space->moves.scorer, position->set, position->size);
    return space;
}

void searcher_free(Searcher *searcher) {
    for (int tries = 0; tries <= MAX_TRIES; tries++) {
        moves_free(&searcher->spaces[tries].moves);
        split_free(&searcher->spaces[tries].split);
    }
}
