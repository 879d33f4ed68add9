#include "weights.h"

#include <string.h>

/* In a large set, the lightest words take most of the scoring and hardly move a bound. */
enum { WORTH_LEAVING_OUT = 96, SHARE_LEFT_OUT = 64 };

static Cost least_weighted_cost(Cost weight, Cost heaviest, int tries) {
    if (tries == 0)
        return weight * WEIGHTED_MISS;
    if (tries == 1)
        return weight * WEIGHTED_TRY + (weight - heaviest) * WEIGHTED_MISS;
    return (2 * weight - heaviest) * WEIGHTED_TRY;
}

Cost split_weigh(Split *split, const Scorer *scorer, const Position *whole) {
    const uint32_t *weights = scorer->words->weights;
    Cost cost = whole->weight * WEIGHTED_TRY;
    for (int i = 0; i < split->count; i++)
        split->parts[i].weight = 0;
    for (int i = whole->size - 1; i >= 0; i--)
        if (scorer->patterns[i] != scorer->words->patterns - 1) {
            Position *part = &split->parts[split->part_of[scorer->patterns[i]]];
            part->weight += part->heaviest = weights[whole->set[i]];
        }
    for (Position *part = split->parts; part < split->parts + split->count; part++)
        cost += part->known.cost = least_weighted_cost(part->weight, part->heaviest, part->tries);
    return cost;
}

/* A guess's *excess* is its bound less the position's, in tries: what it lacks of the heaviest
 * word's weight, and the price of its collisions. A Move holds the excess above the guess. */
static Cost least_of(const Position *position) {
    return (2 * (Cost)position->weight - position->heaviest) * WEIGHTED_TRY;
}

Cost bound_of(Move move, const Position *position) {
    return least_of(position) + (Cost)(move >> WORD_BITS) * WEIGHTED_TRY;
}

/* The state of one listing. */
typedef struct {
    Moves *moves;
    const Position *position;
    Wanted wanted;
    int64_t price; /* of a unit of weight that collides */
    Move before;   /* only earlier moves belong in the list */
    int count;
} Listing;

/* The most weight that may collide under a guess of this weight, or below 0 if it is too late. */
static int64_t room_for(const Listing *listing, uint32_t weight, Word guess) {
    int64_t excess = (listing->before >> WORD_BITS) - (guess >= guess_of(listing->before));
    int64_t room = excess - (listing->position->heaviest - weight);
    if (room < 0 || listing->price <= 1)
        return listing->price || room < 0 ? room : MAX_TOTAL_WEIGHT;
    return room / listing->price;
}

/* The weight that collides in the scorer's set. Counting stops once it is over `room`. */
static int64_t collisions(Moves *moves, Word guess, int64_t room, int *groups) {
    Scorer *scorer = &moves->scorer;
    const Pattern *patterns = patterns_of(scorer, guess);
    const uint32_t *weights = moves->set_weights;
    uint32_t *seen = scorer->counts;
    int64_t weight = 0;
    int done = 0, found = 0;
    while (done < scorer->size && weight <= room)
        for (int end = MIN(done + 8, scorer->size); done < end; done++) {
            uint32_t mask = seen[patterns[done]];
            seen[patterns[done]] = UINT32_MAX;
            weight += weights[done] & mask;
            found += 1 + mask;
        }
    for (int i = 0; i < done; i++)
        seen[patterns[i]] = 0;
    *groups = found;
    return weight;
}

static void enter(Listing *listing, Move move) {
    Move *list = listing->moves->list;
    int most = listing->wanted.most, at = listing->count < most ? listing->count++ : most - 1;
    if (most < MAX_WORDS)
        for (; at > 0 && list[at - 1] > move; at--)
            list[at] = list[at - 1];
    list[at] = move;
    if (listing->count == most)
        listing->before = list[most - 1];
}

static void consider(Listing *listing, Word guess, uint32_t weight) {
    const Position *position = listing->position;
    int64_t room = room_for(listing, weight, guess);
    if (room < 0 || (listing->wanted.among && !listing->wanted.among[guess]))
        return;
    int groups;
    int64_t collided = collisions(listing->moves, guess, room, &groups);
    bool is_useless = !weight && groups == 1 && listing->moves->scorer.size == position->size;
    Move move =
        (Move)(position->heaviest - weight + collided * listing->price) << WORD_BITS | guess;
    if (collided <= room && !is_useless && move >= listing->wanted.from)
        enter(listing, move);
}

/* How many of the heaviest words are scored. Leaving out the others only lowers the bounds. */
static int scored_words(const Position *position, const uint32_t *weights) {
    int size = position->size;
    for (uint32_t spare = position->weight / SHARE_LEFT_OUT;
         size > WORTH_LEAVING_OUT && weights[size - 1] <= spare; size--)
        spare -= weights[size - 1];
    return size;
}

/* So many groups must be made of the `size` heaviest words, if only `room` may collide. */
static int groups_needed(const uint32_t *weights, int size, int64_t room) {
    while (size > 1 && (room -= weights[size - 1]) >= 0)
        size--;
    return size;
}

/* Ceilings know nothing of weights, so they rule out most when they see the heavy words alone. */
static int telling_words(const uint32_t *weights, int scored, int64_t room) {
    int best = 1;
    double highest = 0;
    for (int size = 2; size <= scored; size++)
        if (size == scored || weights[size] < weights[size - 1]) {
            double needed = groups_needed(weights, size, room);
            if (needed * needed * needed / size > highest)
                highest = needed * needed * needed / (best = size);
        }
    return best;
}

static void aim_at(Scorer *scorer, const Position *position, int size) {
    if (scorer->size != size)
        scorer_aim(scorer, position->set, size);
}

static void consider_probes(Listing *listing, int scored) {
    Moves *moves = listing->moves;
    Scorer *scorer = &moves->scorer;
    const Words *words = scorer->words;
    const Position *position = listing->position;
    int64_t room = room_for(listing, 0, 0);
    if (room < 0)
        return;
    int telling = telling_words(moves->set_weights, scored, room);
    int needed = groups_needed(moves->set_weights, telling, room);
    uint8_t *ceilings = memcpy(moves->heavy_ceilings, moves->ceilings, words->seats);
    for (int i = 0; i < position->size; i++)
        ceilings[words->seat_of[position->set[i]]] = 0;
    aim_at(scorer, position, telling);
    scorer->vectors->lower_ceilings(ceilings, moves->tiles, scorer, 0);
    aim_at(scorer, position, scored);
    /* The high ceilings come first, as they leave the least room for the others. */
    for (int high = scorer->vectors->highest(ceilings, words->seats); high >= MIN(needed, MANY);) {
        int low = MAX(MIN(needed, MANY), high - high / 8);
        int count = scorer->vectors->between(moves->found, ceilings, words->seats, low, high);
        for (int i = 0; i < count && !*moves->stopped; i++)
            consider(listing, words->seated[moves->found[i]], 0);
        if ((room = room_for(listing, 0, 0)) < 0)
            break;
        needed = groups_needed(moves->set_weights, telling, room);
        high = low - 1;
    }
}

int list_by_bound(Moves *moves, const Rules *rules, const Position *position, Wanted wanted) {
    Scorer *scorer = &moves->scorer;
    Cost excess = (wanted.limit - least_of(position) + WEIGHTED_TRY - 1) / WEIGHTED_TRY;
    Listing listing = {
        .moves = moves,
        .position = position,
        .wanted = wanted,
        .price = position->tries == 2 ? 1 + TRIES_FOR_A_MISS : position->tries > 2,
        .before = (Move)MAX(excess, 0) << WORD_BITS,
    };
    for (int i = 0; i < position->size; i++)
        moves->set_weights[i] = scorer->words->weights[position->set[i]];
    int scored = scored_words(position, moves->set_weights);
    inherit_ceilings(moves, rules, position->ceilings, position->is_root ? NULL : &position->row);
    aim_at(scorer, position, scored);
    for (int i = 0; i < position->size && !*moves->stopped; i++)
        consider(&listing, position->set[i], moves->set_weights[i]);
    consider_probes(&listing, scored);
    aim_at(scorer, position, position->size);
    if (wanted.most >= MAX_WORDS)
        sort_moves(moves->list, listing.count);
    return listing.count;
}
