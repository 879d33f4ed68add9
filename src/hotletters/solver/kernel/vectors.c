#include "vectors.h"

const Vectors *usable_vectors(int index) {
    const Vectors *paths[3];
    int count = 0;
#ifdef HAS_X86_PATHS
#ifdef EMULATE_AVX512
    paths[count++] = &avx512_vectors;
#else
    if (__builtin_cpu_supports("avx512bw"))
        paths[count++] = &avx512_vectors;
#endif
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        paths[count++] = &avx2_vectors;
#endif
    paths[count++] = &portable_vectors;
    return index < count ? paths[index] : NULL;
}
