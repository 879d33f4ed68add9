#include "vectors.h"

#ifdef HAS_X86_PATHS
#ifdef EMULATE_AVX512 /* lets any x86 processor test this path, through SIMDe */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512bw,popcnt")))
#endif

#define WIDTH 64
#define PATH avx512_vectors
#define PATH_NAME "avx512"

typedef uint8_t Bytes __attribute__((vector_size(WIDTH)));

TARGET static inline Bytes least(Bytes a, Bytes b) {
    return (Bytes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

TARGET static inline Bytes most(Bytes a, Bytes b) {
    return (Bytes)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

TARGET static inline Bytes add_capped(Bytes a, Bytes b) {
    return (Bytes)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

TARGET static inline uint64_t equal_lanes(Bytes a, Bytes b) {
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

/* A shuffle looks up 16 entries, and gives 0 where an index has its top bit set. */
TARGET static inline Bytes look_up(const uint8_t *table, Bytes indexes) {
    __m512i page = _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));
    return (Bytes)_mm512_shuffle_epi8(page, (__m512i)add_capped(indexes, (Bytes){0} + 0x70));
}

#include "vector_loops.h"
#endif
