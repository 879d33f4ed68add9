/* The loops of vectors.h, for any width. The file that includes this one first defines:
 *
 *   WIDTH, Bytes      a vector's size, and its type
 *   TARGET            the attribute that turns on the instructions
 *   PATH, PATH_NAME   the name of the result, and its name in words
 *   least, most       each lane's minimum and maximum
 *   add_capped        each lane's sum, up to 255
 *   equal_lanes       a bit for each lane that is equal
 *   look_up           table[index] for each lane whose index is below PAGE, and 0 for the others
 *
 * or, in place of look_up, HAS_BYTE_PERMUTES and look_up_half.
 */
#include <string.h>

/* Loops over the spots unroll, and stay in registers, only if the length is a constant. */
#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
/* clang-format off */
#define WITH_CONSTANT(length, statement) \
    switch (length) { \
    case 4: { enum { LENGTH = 4 }; statement; break; } \
    case 5: { enum { LENGTH = 5 }; statement; break; } \
    case 6: { enum { LENGTH = 6 }; statement; break; } \
    case 7: { enum { LENGTH = 7 }; statement; break; } \
    case 8: { enum { LENGTH = 8 }; statement; break; } \
    default: { const int LENGTH = MAX(1, MIN(length, 3)); statement; } \
    }
/* clang-format on */

INLINE Bytes load(const void *from) {
    Bytes bytes;
    memcpy(&bytes, from, WIDTH);
    return bytes;
}

#include "vector_ceilings.h"
#include "vector_patterns.h"
#ifdef HAS_BYTE_PERMUTES
#include "vector_counts.h"
#else
#define count_batch NULL
#endif

const Vectors PATH = {PATH_NAME,   score,   count_groups_of, lower_ceilings,
                      most_peeled, highest, between, count_batch};
