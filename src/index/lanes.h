// Doubles side by side, for kernels that are written once as a macro and defined for each width:
// Lanes2 everywhere, and Lanes4 with AVX2. Every operation here is exact or is defined to the bit
// by IEEE 754, so the width changes no result.
#ifndef CAROM_INDEX_LANES_H
#define CAROM_INDEX_LANES_H

#include "index/level.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// These work at any width. A comparison gives a mask, with all ones in the lanes where it holds.
#define LANE_BITS(v) ((__typeof__((v) < (v)))(v))
#define LANES_ABS(v) ((__typeof__(v))(LANE_BITS(v) & INT64_MAX))
#define LANES_SELECT(mask, a, b) ((__typeof__(a))(((mask)&LANE_BITS(a)) | (~(mask)&LANE_BITS(b))))

typedef Axes Lanes2;
typedef int64_t Mask2 __attribute__((vector_size(16)));

typedef struct {
  Lanes2 x, y;
} Points2;

// From the x and y that lie `offset` bytes into each lane's record.
ALWAYS_INLINE Points2 load_points2(const void *const *records, size_t offset) {
  Axes first, second;
  memcpy(&first, (const char *)records[0] + offset, sizeof first);
  memcpy(&second, (const char *)records[1] + offset, sizeof second);
  return (Points2){{first[0], second[0]}, {first[1], second[1]}};
}

#if defined(__x86_64__)

ALWAYS_INLINE Lanes2 lanes_sqrt2(Lanes2 v) { return _mm_sqrt_pd(v); }
ALWAYS_INLINE Lanes2 lanes_max2(Lanes2 a, Lanes2 b) { return _mm_max_pd(a, b); }
ALWAYS_INLINE Lanes2 lanes_min2(Lanes2 a, Lanes2 b) { return _mm_min_pd(a, b); }
ALWAYS_INLINE uint32_t mask_bits2(Mask2 mask) { return (uint32_t)_mm_movemask_pd((__m128d)mask); }

#define TARGET_AVX2 __attribute__((target("avx2")))
#define LANES4_INLINE TARGET_AVX2 ALWAYS_INLINE

typedef double Lanes4 __attribute__((vector_size(32)));
typedef int64_t Mask4 __attribute__((vector_size(32)));

typedef struct {
  Lanes4 x, y;
} Points4;

LANES4_INLINE Points4 load_points4(const void *const *records, size_t offset) {
#define POINT_OF(lane) ((const double *)((const char *)records[lane] + offset))
  Lanes4 even = _mm256_loadu2_m128d(POINT_OF(2), POINT_OF(0));
  Lanes4 odd = _mm256_loadu2_m128d(POINT_OF(3), POINT_OF(1));
#undef POINT_OF
  return (Points4){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

LANES4_INLINE Lanes4 lanes_sqrt4(Lanes4 v) { return _mm256_sqrt_pd(v); }
LANES4_INLINE Lanes4 lanes_max4(Lanes4 a, Lanes4 b) { return _mm256_max_pd(a, b); }
LANES4_INLINE Lanes4 lanes_min4(Lanes4 a, Lanes4 b) { return _mm256_min_pd(a, b); }
LANES4_INLINE uint32_t mask_bits4(Mask4 mask) {
  return (uint32_t)_mm256_movemask_pd((__m256d)mask);
}

// The function name2 or name4, for a Kernel's `width`.
#define WIDEST_OF(name, width) ((width) == 4 ? name##4 : name##2)

#else

#define WIDEST_OF(name, width) ((void)(width), name##2)

ALWAYS_INLINE Lanes2 lanes_sqrt2(Lanes2 v) {
#if defined(__aarch64__)
  return (Lanes2)vsqrtq_f64((float64x2_t)v);
#else
  return (Lanes2){sqrt(v[0]), sqrt(v[1])};
#endif
}

ALWAYS_INLINE Lanes2 lanes_max2(Lanes2 a, Lanes2 b) { return LANES_SELECT(a > b, a, b); }
ALWAYS_INLINE Lanes2 lanes_min2(Lanes2 a, Lanes2 b) { return LANES_SELECT(a < b, a, b); }
ALWAYS_INLINE uint32_t mask_bits2(Mask2 mask) { return (uint32_t)((mask[0] & 1) | (mask[1] & 2)); }

#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): this declares a variable.
#define EACH_LANE(lane, width) _Pragma("GCC unroll 4") for (int lane = 0; lane < (width); lane++)

#endif
