#include "vectors.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>

#define WIDTH 32
#define TARGET __attribute__((target("avx2,popcnt")))
#define PATH avx2_vectors
#define PATH_NAME "avx2"

typedef uint8_t Bytes __attribute__((vector_size(WIDTH)));

TARGET static inline Bytes least(Bytes a, Bytes b) {
    return (Bytes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

TARGET static inline Bytes most(Bytes a, Bytes b) {
    return (Bytes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

TARGET static inline Bytes add_capped(Bytes a, Bytes b) {
    return (Bytes)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

TARGET static inline uint64_t equal_lanes(Bytes a, Bytes b) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
}

/* A shuffle looks up 16 entries, and gives 0 where an index has its top bit set. */
TARGET static inline Bytes look_up(const uint8_t *table, Bytes indexes) {
    __m256i page = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
    return (Bytes)_mm256_shuffle_epi8(page, (__m256i)add_capped(indexes, (Bytes){0} + 0x70));
}

#include "vector_loops.h"
#endif
