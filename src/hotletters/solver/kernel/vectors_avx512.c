#include "vectors.h"

#ifdef HAS_X86_PATHS
#ifdef EMULATE_AVX512 /* lets any x86 processor test this path, through SIMDe */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#define TARGET
#else
#include <immintrin.h>
#define TARGET __attribute__((target("avx512bw,avx512vbmi,avx512bitalg,popcnt")))
#endif

#define WIDTH 64
#define HAS_BYTE_PERMUTES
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

/* table[index % 128] for each lane. */
TARGET static inline Bytes look_up_half(const uint8_t *table, Bytes indexes) {
    return (Bytes)_mm512_permutex2var_epi8(_mm512_loadu_si512(table), (__m512i)indexes,
                                           _mm512_loadu_si512(table + WIDTH));
}

#include "vector_loops.h"
#endif
