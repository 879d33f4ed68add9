#include "vectors.h"

const Vectors *usable_vectors(int index) {
    const Vectors *paths[3];
    int count = 0;
#ifdef HAS_X86_PATHS
#ifdef EMULATE_AVX512
    paths[count++] = &avx512_vectors;
#else
    if (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bitalg"))
        paths[count++] = &avx512_vectors;
#endif
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        paths[count++] = &avx2_vectors;
#endif
    paths[count++] = &portable_vectors;
    return index < count ? paths[index] : NULL;
}

/* clang-format off */
#define BITS_1(n) {[(n) / 64] = (uint64_t)1 << (n) % 64}
#define BITS_4(n) BITS_1(n), BITS_1(n + 1), BITS_1(n + 2), BITS_1(n + 3)
#define BITS_16(n) BITS_4(n), BITS_4(n + 4), BITS_4(n + 8), BITS_4(n + 12)
#define BITS_64(n) BITS_16(n), BITS_16(n + 16), BITS_16(n + 32), BITS_16(n + 48)
/* clang-format on */

_Alignas(WIDEST_VECTOR) const uint64_t PATTERN_BITS[256][4] = {BITS_64(0), BITS_64(64),
                                                               BITS_64(128), BITS_64(192)};
