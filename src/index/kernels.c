#include "index/kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// A probe holds right, bottom, ~left, ~top. It meets a box when no field of probe - box is
// negative. `signs` has a byte a field: 0x80, or 0 to ignore it.
typedef struct {
  uint64_t fields;
  uint32_t signs;
} Probe;

#define ALL_SIGNS 0x80808080U
// Across more steps than this, the differences no longer fit 16 bits.
#define WIDEST_PROBE 32000

// A bit for each of the LANES boxes that the probe meets.
typedef uint32_t Compare(const PackedBox *boxes, Probe probe);

ALWAYS_INLINE Probe probe_of(PackedBox box, uint32_t signs) {
  return (Probe){~(box << 32 | box >> 32), signs};
}

// Rows are short, so the first LANES entries are matched with no branch at all.
ALWAYS_INLINE Match *match_run(Compare *compare, const Level *level, uint32_t id, Probe probe,
                               uint32_t first, uint32_t end, Match *out) {
  for (; __builtin_expect(end - first > LANES, 0); first += LANES) {
    *out = (Match){id, first, compare(level->boxes.items + first, probe)};
    out += out->lanes != 0;
  }
  uint32_t lanes = compare(level->boxes.items + first, probe) & ((1U << (end - first)) - 1);
  *out = (Match){id, first, lanes};
  return out + (lanes != 0);
}

// From entry `first` to the end of bucket `last`, which may lie past the wrap.
ALWAYS_INLINE Match *match_row(Compare *compare, const Level *level, uint32_t id, Probe probe,
                               uint32_t first, uint32_t last, Match *out) {
  if (__builtin_expect(last > level->bucket_mask, 0)) {
    out = match_run(compare, level, id, probe, first, level->count, out);
    first = 0;
    last &= level->bucket_mask;
  }
  return match_run(compare, level, id, probe, first, level->starts.items[last + 1], out);
}

// Each pair of neighbours is met once: a box looks to its right, and at the three cells below.
ALWAYS_INLINE uint32_t match_within(Compare *compare, const Level *shared, uint32_t *cursor,
                                    Match *matches) {
  const Level level = *shared; // a copy, which the stores below cannot be thought to change
  Match *out = matches;
  uint32_t at = *cursor;
  for (; at < level.count && out < matches + MATCH_BATCH; at++) {
    Probe probe = probe_of(level.boxes.items[at], ALL_SIGNS);
    uint32_t id = level.ids.items[at], bucket = level.buckets.items[at];
    uint32_t below = (bucket + level.stride - 1) & level.bucket_mask;
    out = match_row(compare, &level, id, probe, at + 1, bucket + 1, out);
    out = match_row(compare, &level, id, probe, level.starts.items[below], below + 2, out);
  }
  *cursor = at;
  return (uint32_t)(out - matches);
}

// A box in steps.
typedef struct {
  uint64_t left, top, right, bottom;
} StepBox;

ALWAYS_INLINE StepBox step_box(const Level *level, Sides box) {
  return (StepBox){level_steps(level, box.left), level_steps(level, box.top),
                   level_steps(level, box.right), level_steps(level, box.bottom)};
}

ALWAYS_INLINE Match *match_wide(Compare *compare, const Level *level, uint32_t id, Sides box,
                                Match *out) {
  box = (Sides){high_of(box.left, level->sides.left), high_of(box.top, level->sides.top),
                low_of(box.right, level->sides.right), low_of(box.bottom, level->sides.bottom)};
  if (box.left > box.right || box.top > box.bottom) return out;
  StepBox steps = step_box(level, box);
  uint32_t signs = (steps.right - steps.left < WIDEST_PROBE ? 0x00800080U : 0) |
                   (steps.bottom - steps.top < WIDEST_PROBE ? 0x80008000U : 0);
  Probe probe = probe_of(pack_box(steps.left, steps.top, steps.right, steps.bottom), signs);

  // A box that reaches the probe can start up to its own size before it.
  uint64_t left = steps.left - level->reach, top = steps.top - level->reach;
  uint64_t more_columns = ((steps.right + 1) >> STEP_BITS) - (left >> STEP_BITS);
  uint64_t more_rows = ((steps.bottom + 1) >> STEP_BITS) - (top >> STEP_BITS);
  if ((more_columns | more_rows) <= level->bucket_mask &&
      (more_columns + 1) * (more_rows + 1) <= level->bucket_mask) {
    uint32_t bucket = level_bucket(level, left, top);
    Match *row_out = out;
    // Wrapped rows can repeat a crowded bucket. Past this, a plain scan needs less room.
    const Match *most = out + 4 + level->count / LANES;
    for (; row_out <= most; bucket = (bucket + level->stride) & level->bucket_mask) {
      row_out = match_row(compare, level, id, probe, level->starts.items[bucket],
                          bucket + (uint32_t)more_columns, row_out);
      if (more_rows-- == 0) return row_out;
    }
  }
  return match_run(compare, level, id, probe, 0, level->count, out);
}

// Most probes are small and among the boxes. They look at two rows whether they need to or not,
// which costs less than a wrongly guessed branch.
ALWAYS_INLINE Match *match_extent(Compare *compare, const Level *level, uint32_t id, Extent extent,
                                  Match *out) {
  if (high_of(extent.half_width, extent.half_height) > level->small_half ||
      high_of(fabs(extent.x), fabs(extent.y)) > level->farthest)
    return match_wide(compare, level, id, extent_sides(extent_with_rounding(extent)), out);

  StepBox steps = step_box(level, extent_sides(extent));
  Probe probe = probe_of(pack_box(steps.left, steps.top, steps.right, steps.bottom), ALL_SIGNS);
  uint32_t bucket = level_bucket(level, steps.left - level->reach, steps.top - level->reach);
  uint32_t below = (bucket + level->stride) & level->bucket_mask;
  out = match_row(compare, level, id, probe, level->starts.items[bucket], bucket + 1, out);
  return match_row(compare, level, id, probe, level->starts.items[below], below + 1, out);
}

ALWAYS_INLINE uint32_t match_batch(Compare *compare, const Level *shared, const Batch *boxes,
                                   uint32_t *cursor, Match *matches) {
  const Level level = *shared;
  const Batch batch = *boxes;
  Match *out = matches;
  uint32_t at = *cursor;
  for (; at < batch.count && out < matches + MATCH_BATCH; at++)
    out = match_extent(compare, &level, batch.ids ? batch.ids[at] : at, batch.extents[at], out);
  *cursor = at;
  return (uint32_t)(out - matches);
}

// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute.
#define DEFINE_KERNEL(name, TARGET)                                                                \
  TARGET static uint32_t within_##name(const Level *level, uint32_t *cursor, Match *matches) {     \
    return match_within(compare_##name, level, cursor, matches);                                   \
  }                                                                                                \
  TARGET static uint32_t batch_##name(const Level *level, const Batch *batch, uint32_t *cursor,    \
                                      Match *matches) {                                            \
    return match_batch(compare_##name, level, batch, cursor, matches);                             \
  }                                                                                                \
  static const Kernel kernel_##name = {#name, within_##name, batch_##name};
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t compare_scalar(const PackedBox *boxes, Probe probe) {
  uint32_t lanes = 0;
  for (int lane = 0; lane < LANES; lane++) {
    uint64_t negative = 0;
    for (int field = 0; field < 4; field++)
      negative |= ((probe.fields >> 16 * field) - (boxes[lane] >> 16 * field)) >> 8 &
                  probe.signs >> 8 * field;
    lanes |= (uint32_t) !(negative & 0x80) << lane;
  }
  return lanes;
}
DEFINE_KERNEL(scalar, )

#if defined(__x86_64__)

// Packing to bytes keeps each field's sign, and leaves 32 bits a box.
static inline uint32_t compare_four_sse2(const PackedBox *boxes, Probe probe) {
  const __m128i *pairs = (const __m128i *)boxes;
  __m128i fields = _mm_set1_epi64x((long long)probe.fields);
  __m128i bytes = _mm_packs_epi16(_mm_sub_epi16(fields, _mm_loadu_si128(pairs)),
                                  _mm_sub_epi16(fields, _mm_loadu_si128(pairs + 1)));
  __m128i signs = _mm_and_si128(bytes, _mm_set1_epi32((int)probe.signs));
  return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(signs, _mm_setzero_si128())));
}

static inline uint32_t compare_sse2(const PackedBox *boxes, Probe probe) {
  return compare_four_sse2(boxes, probe) | compare_four_sse2(boxes + 4, probe) << 4;
}
DEFINE_KERNEL(sse2, )

#define TARGET_AVX2 __attribute__((target("avx2")))

TARGET_AVX2 static inline uint32_t compare_avx2(const PackedBox *boxes, Probe probe) {
  const __m256i *fours = (const __m256i *)boxes;
  __m256i fields = _mm256_set1_epi64x((long long)probe.fields);
  __m256i bytes = _mm256_packs_epi16(_mm256_sub_epi16(fields, _mm256_loadu_si256(fours)),
                                     _mm256_sub_epi16(fields, _mm256_loadu_si256(fours + 1)));
  __m256i signs = _mm256_and_si256(bytes, _mm256_set1_epi32((int)probe.signs));
  __m256i meets = _mm256_cmpeq_epi32(signs, _mm256_setzero_si256());
  // The pack works in halves, which leaves the middle boxes swapped.
  return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_permute4x64_epi64(meets, 0xD8)));
}
DEFINE_KERNEL(avx2, TARGET_AVX2)

#elif defined(__aarch64__)

static inline uint32_t compare_neon(const PackedBox *boxes, Probe probe) {
  static const uint16_t lane_bits[LANES] = {1, 2, 4, 8, 16, 32, 64, 128};
  uint16x8x4_t fields = vld4q_u16((const uint16_t *)boxes);
  uint16x8_t negative = vdupq_n_u16(0);
  for (int field = 0; field < 4; field++) {
    uint16x8_t gap =
        vsubq_u16(vdupq_n_u16((uint16_t)(probe.fields >> 16 * field)), fields.val[field]);
    uint16x8_t sign = vdupq_n_u16((uint16_t)((probe.signs >> 8 * field & 0x80) << 8));
    negative = vorrq_u16(negative, vandq_u16(gap, sign));
  }
  return vaddvq_u16(vandq_u16(vceqzq_u16(negative), vld1q_u16(lane_bits)));
}
DEFINE_KERNEL(neon, )

#endif

const Kernel *kernel_available(int nth) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && nth-- == 0) return &kernel_avx2;
  if (nth-- == 0) return &kernel_sse2;
#elif defined(__aarch64__)
  if (nth-- == 0) return &kernel_neon;
#endif
  return nth == 0 ? &kernel_scalar : NULL;
}
