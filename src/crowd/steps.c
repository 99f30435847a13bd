#include "crowd/steps.h"

#include <math.h>
#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// An agent shoves those that it outweighs this many times. Each unit by which it already overlaps
// one takes this many from its step, so those that cannot move hold it off.
#define SHOVING_WEIGHTS 4
#define SHOVE_RESISTANCE 8
// An agent may close on any neighbour by this share of its step. Without it, arches jam a door.
#define SQUEEZE_SHARE 0.0625F
// A push is divided by 1, and by this more for each neighbour but the first that takes part in it.
#define CROWDING 0.3F
// Too short to matter, yet its square is a normal float.
#define LEAST_FLOAT 0x1p-60F
// Unit normals whose cross product is below this are parallel.
#define PARALLEL 0x1p-10F
// Keys start here and span 2^30, so all are normal floats below NO_NEIGHBOUR.
#define FIRST_KEY 0x10000000
#define KEY_BITS 30
// Multiples of these, which wrap, spread evenly over a square.
#define SCATTER_X 0xC13FA9A9U
#define SCATTER_Y 0x91E10DA5U

// A comparison gives all ones in the lanes where it holds.
#define AS_BITS(v) ((__typeof__((v) < (v)))(v))
#define ONLY_WHERE(mask, v) ((__typeof__(v))((mask)&AS_BITS(v)))
#define EITHER(mask, a, b) ((__typeof__(a))(((mask)&AS_BITS(a)) | (~(mask)&AS_BITS(b))))

// Four lanes, which the compiler makes of whatever the processor has.

typedef float FourFloats __attribute__((vector_size(16)));

#if defined(__x86_64__)
ALWAYS_INLINE FourFloats root_portable(FourFloats v) { return _mm_sqrt_ps(v); }
ALWAYS_INLINE FourFloats least_portable(FourFloats a, FourFloats b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE FourFloats most_portable(FourFloats a, FourFloats b) { return _mm_max_ps(a, b); }
#else
ALWAYS_INLINE FourFloats root_portable(FourFloats v) {
#if defined(__aarch64__)
  return (FourFloats)vsqrtq_f32((float32x4_t)v);
#else
  return (FourFloats){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
#endif
}
ALWAYS_INLINE FourFloats least_portable(FourFloats a, FourFloats b) { return EITHER(a < b, a, b); }
ALWAYS_INLINE FourFloats most_portable(FourFloats a, FourFloats b) { return EITHER(a > b, a, b); }
#endif

ALWAYS_INLINE void gather_portable(const void *fields, size_t stride, const uint32_t *agents,
                                   FourFloats out[4]) {
  FourFloats rows[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    memcpy(&rows[i], (const char *)fields + stride * agents[i], sizeof rows[i]);
#if defined(__x86_64__)
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  memcpy(out, rows, sizeof rows);
#else
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) out[i] = (FourFloats){rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
#endif
}

#define Lanes FourFloats
#define OF_KERNEL(name) name##_portable
#define KERNEL_TARGET
#include "crowd/steps_template.h"

#if defined(__x86_64__)

#define KERNEL_TARGET __attribute__((target("avx2")))

KERNEL_TARGET ALWAYS_INLINE __m256 root_eight(__m256 v) { return _mm256_sqrt_ps(v); }
KERNEL_TARGET ALWAYS_INLINE __m256 least_eight(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
KERNEL_TARGET ALWAYS_INLINE __m256 most_eight(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }

KERNEL_TARGET ALWAYS_INLINE void gather_eight(const void *fields, size_t stride,
                                              const uint32_t *agents, __m256 out[4]) {
  const char *bytes = fields;
  __m256 rows[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    rows[i] = _mm256_loadu2_m128((const float *)(bytes + stride * agents[i + 4]),
                                 (const float *)(bytes + stride * agents[i]));
  __m256 low[2] = {_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpacklo_ps(rows[2], rows[3])};
  __m256 high[2] = {_mm256_unpackhi_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[2], rows[3])};
  out[0] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
  out[1] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
  out[2] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
  out[3] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

#define Lanes __m256
#define OF_KERNEL(name) name##_eight
#include "crowd/steps_template.h"

const StepKernel *step_kernel_matching(const Kernel *kernel) {
  return strcmp(kernel->name, "avx2") == 0 ? &steps_eight : &steps_portable;
}

#else

const StepKernel *step_kernel_matching(const Kernel *kernel) {
  (void)kernel;
  return &steps_portable;
}

#endif
