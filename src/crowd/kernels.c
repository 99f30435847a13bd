#include "crowd/kernels.h"

#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// Too short to matter, yet its square is not zero, so nothing is divided by zero.
#define LEAST_LENGTH 0x1p-500

// These work on vectors of any width. A comparison gives all ones in the lanes where it holds.
#define BITS(v) ((__typeof__((v) < (v)))(v))
#define WHERE(mask, v) ((__typeof__(v))((mask)&BITS(v)))
#define ABSOLUTE_OF(v) WHERE(INT64_MAX, v)
#define SIGNED_AS(v, sign) ((__typeof__(v))(BITS(v) | (BITS(sign) & INT64_MIN)))

// NOLINTNEXTLINE(bugprone-macro-parentheses): this declares a variable.
#define EACH_VECTOR(i) _Pragma("GCC unroll 8") for (size_t i = 0; i < VECTORS; i++)

// A batch goes through each step as a whole, so that its roots and divisions overlap in time.
// Each width supplies a type, and the functions root, most, gather and scatter.
//
// Two boxes are one box of both sizes, against a point. `out` leads from that box to the point;
// from within, it is a tiny step toward the nearest side.
//
// Circles take a step of Halley's method in place of a root, which would be the kernel's slowest
// part. It never overshoots, and leaves a quarter of the cube of the overlap, as a share of `room`.
// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute, and Lanes a type.
#define DEFINE_CROWD_KERNEL(name, Lanes, TARGET)                                                   \
  TARGET ALWAYS_INLINE Lanes load_##name(const double *numbers) {                                  \
    Lanes lanes;                                                                                   \
    memcpy(&lanes, numbers, sizeof lanes);                                                         \
    return lanes;                                                                                  \
  }                                                                                                \
                                                                                                   \
  TARGET ALWAYS_INLINE Lanes push_##name(Vec *places, const PairBatch *batch,                      \
                                         const BatchBoxes *boxes, bool has_boxes) {                \
    enum { WIDTH = sizeof(Lanes) / sizeof(double), VECTORS = BATCH_PAIRS / WIDTH };                \
    const Lanes zero = {0}, least = zero + LEAST_LENGTH;                                           \
    Lanes ax[VECTORS], ay[VECTORS], bx[VECTORS], by[VECTORS], out_x[VECTORS], out_y[VECTORS];      \
    Lanes times[VECTORS], pushed = zero;                                                           \
    EACH_VECTOR(i) {                                                                               \
      gather_##name(places, batch->a + i * WIDTH, &ax[i], &ay[i]);                                 \
      gather_##name(places, batch->b + i * WIDTH, &bx[i], &by[i]);                                 \
      out_x[i] = ax[i] - bx[i];                                                                    \
      out_y[i] = ay[i] - by[i];                                                                    \
      Lanes room = load_##name(batch->reach + i * WIDTH);                                          \
      Lanes scale = ABSOLUTE_OF(ax[i]) + ABSOLUTE_OF(ay[i]) + room;                                \
      if (has_boxes) {                                                                             \
        Lanes half_x = load_##name(boxes->x + i * WIDTH),                                          \
              half_y = load_##name(boxes->y + i * WIDTH);                                          \
        Lanes gap_x = ABSOLUTE_OF(out_x[i]) - half_x, gap_y = ABSOLUTE_OF(out_y[i]) - half_y;      \
        Lanes step_x = WHERE(gap_x > gap_y, least);                                                \
        out_x[i] = SIGNED_AS(most_##name(gap_x, step_x), out_x[i]);                                \
        out_y[i] = SIGNED_AS(most_##name(gap_y, least - step_x), out_y[i]);                        \
        scale += half_x + half_y;                                                                  \
        Lanes length = root_##name(out_x[i] * out_x[i] + out_y[i] * out_y[i]);                     \
        Lanes depth = room + most_##name(-most_##name(gap_x, gap_y), zero) - length;               \
        times[i] =                                                                                 \
            WHERE(depth > KERNEL_TOLERANCE * scale, (depth + PARTING_GAP * scale) / length);       \
      } else {                                                                                     \
        Lanes square = out_x[i] * out_x[i] + out_y[i] * out_y[i],                                  \
              goal = room + PARTING_GAP * scale;                                                   \
        times[i] = WHERE(square < room * room,                                                     \
                         (goal * goal - square) / (0.5 * (room * room) + 1.5 * square));           \
      }                                                                                            \
      pushed += times[i];                                                                          \
    }                                                                                              \
    EACH_VECTOR(i) {                                                                               \
      Lanes a_times = times[i] * load_##name(batch->share + i * WIDTH),                            \
            b_times = times[i] - a_times;                                                          \
      scatter_##name(places, batch->a + i * WIDTH, ax[i] + out_x[i] * a_times,                     \
                     ay[i] + out_y[i] * a_times);                                                  \
      scatter_##name(places, batch->b + i * WIDTH, bx[i] - out_x[i] * b_times,                     \
                     by[i] - out_y[i] * b_times);                                                  \
    }                                                                                              \
    return pushed;                                                                                 \
  }                                                                                                \
                                                                                                   \
  TARGET static bool round_##name(Vec *places, const PairBatch *batches, const BatchBoxes *boxes,  \
                                  uint32_t count) {                                                \
    const size_t width = sizeof(Lanes) / sizeof(double);                                           \
    Lanes pushed = {0};                                                                            \
    for (size_t i = 0; !boxes && i < count; i++)                                                   \
      pushed += push_##name(places, batches + i, NULL, false);                                     \
    for (size_t i = 0; boxes && i < count; i++)                                                    \
      pushed += push_##name(places, batches + i, boxes + i, true);                                 \
    bool any = false;                                                                              \
    for (size_t lane = 0; lane < width; lane++) any |= pushed[lane] > 0;                           \
    return any;                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define PLACE(lane) ((double *)((char *)places + offsets[lane] * sizeof(double)))

// Two lanes, which the compiler makes of whatever the processor has.

ALWAYS_INLINE Axes root_two(Axes v) {
#if defined(__x86_64__)
  return _mm_sqrt_pd(v);
#elif defined(__aarch64__)
  return (Axes)vsqrtq_f64((float64x2_t)v);
#else
  return (Axes){sqrt(v[0]), sqrt(v[1])};
#endif
}

ALWAYS_INLINE Axes most_two(Axes a, Axes b) {
#if defined(__x86_64__)
  return _mm_max_pd(a, b);
#else
  return (Axes)(((a > b) & BITS(a)) | (~(a > b) & BITS(b)));
#endif
}

ALWAYS_INLINE void gather_two(Vec *places, const uint32_t *offsets, Axes *x, Axes *y) {
  *x = (Axes){PLACE(0)[0], PLACE(1)[0]};
  *y = (Axes){PLACE(0)[1], PLACE(1)[1]};
}

ALWAYS_INLINE void scatter_two(Vec *places, const uint32_t *offsets, Axes x, Axes y) {
  Axes first = {x[0], y[0]}, second = {x[1], y[1]};
  memcpy(PLACE(0), &first, sizeof first);
  memcpy(PLACE(1), &second, sizeof second);
}

DEFINE_CROWD_KERNEL(two, Axes, )

#if defined(__x86_64__)

#define TARGET_AVX2 __attribute__((target("avx2")))

TARGET_AVX2 ALWAYS_INLINE __m256d root_four(__m256d v) { return _mm256_sqrt_pd(v); }
TARGET_AVX2 ALWAYS_INLINE __m256d most_four(__m256d a, __m256d b) { return _mm256_max_pd(a, b); }

TARGET_AVX2 ALWAYS_INLINE void gather_four(Vec *places, const uint32_t *offsets, __m256d *x,
                                           __m256d *y) {
  __m256d even = _mm256_loadu2_m128d(PLACE(2), PLACE(0));
  __m256d odd = _mm256_loadu2_m128d(PLACE(3), PLACE(1));
  *x = _mm256_unpacklo_pd(even, odd);
  *y = _mm256_unpackhi_pd(even, odd);
}

TARGET_AVX2 ALWAYS_INLINE void scatter_four(Vec *places, const uint32_t *offsets, __m256d x,
                                            __m256d y) {
  _mm256_storeu2_m128d(PLACE(2), PLACE(0), _mm256_unpacklo_pd(x, y));
  _mm256_storeu2_m128d(PLACE(3), PLACE(1), _mm256_unpackhi_pd(x, y));
}

DEFINE_CROWD_KERNEL(four, __m256d, TARGET_AVX2)

CrowdKernel *crowd_kernel_matching(const Kernel *kernel) {
  return strcmp(kernel->name, "avx2") == 0 ? round_four : round_two;
}

#else

CrowdKernel *crowd_kernel_matching(const Kernel *kernel) {
  (void)kernel;
  return round_two;
}

#endif
