#include "index/kernels.h"

#include "index/lanes.h"

#if defined(__x86_64__) && defined(__APPLE__)
#include <sys/sysctl.h>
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
// Copies the ids whose bits are set, and returns their end. It may write all LANES.
typedef uint32_t *Take(const uint32_t *ids, uint32_t lanes, uint32_t *out);

// One box's search. It writes ids if it has `take`, and otherwise matches.
typedef struct {
  Compare *compare;
  Take *take;
  const Level *level;
  uint32_t id;
  Probe probe;
  Match *matches;
  uint32_t *ids;
} Lookup;

static const uint8_t lanes_below[LANES + 1] = {0, 1, 3, 7, 15, 31, 63, 127, 255};

ALWAYS_INLINE Probe probe_of(PackedBox box, uint32_t signs) {
  return (Probe){~(box << 32 | box >> 32), signs};
}

ALWAYS_INLINE void search_lanes(Lookup *lookup, uint32_t first, uint32_t count) {
  uint32_t lanes =
      lookup->compare(lookup->level->boxes.items + first, lookup->probe) & lanes_below[count];
  if (lookup->take) {
    lookup->ids = lookup->take(lookup->level->ids.items + first, lanes, lookup->ids);
  } else {
    *lookup->matches = (Match){lookup->id, first, lanes};
    lookup->matches += lanes != 0;
  }
}

// Rows are short, so the first LANES entries are searched with no branch at all.
ALWAYS_INLINE void search_run(Lookup *lookup, uint32_t first, uint32_t end) {
  for (; __builtin_expect(end - first > LANES, 0); first += LANES)
    search_lanes(lookup, first, LANES);
  search_lanes(lookup, first, end - first);
}

// From entry `first` to the end of bucket `last`, which may lie past the wrap.
ALWAYS_INLINE void search_row(Lookup *lookup, uint32_t first, uint32_t last) {
  const Level *level = lookup->level;
  if (__builtin_expect(last > level->bucket_mask, 0)) {
    search_run(lookup, first, level->count);
    first = 0;
    last &= level->bucket_mask;
  }
  search_run(lookup, first, level->starts.items[last + 1]);
}

// Each pair of neighbours is met once: a box looks to its right, and at the three cells below.
ALWAYS_INLINE void search_from_entry(Lookup *lookup, uint32_t at) {
  const Level *level = lookup->level;
  lookup->probe = probe_of(level->boxes.items[at], ALL_SIGNS);
  lookup->id = level->ids.items[at];
  uint32_t bucket = level->buckets.items[at];
  uint32_t below = (bucket + level->stride - 1) & level->bucket_mask;
  search_row(lookup, at + 1, bucket + 1);
  search_row(lookup, level->starts.items[below], below + 2);
}

// Wrapped rows can repeat a crowded bucket. Past this, a plain scan needs less room.
ALWAYS_INLINE bool has_outgrown_scan(const Lookup *lookup, const Lookup *start) {
  uint32_t count = lookup->level->count;
  return lookup->take ? lookup->ids > start->ids + count
                      : lookup->matches > start->matches + 4 + count / LANES;
}

ALWAYS_INLINE void search_wide(Lookup *lookup, Aabb box) {
  const Level *level = lookup->level;
  box = (Aabb){high_of(box.left, level->bounds.left), high_of(box.top, level->bounds.top),
               low_of(box.right, level->bounds.right), low_of(box.bottom, level->bounds.bottom)};
  if (box.left > box.right || box.top > box.bottom) return;
  StepBox steps = {level_steps(level, (Axes){box.left, box.top}),
                   level_steps(level, (Axes){box.right, box.bottom})};
  Steps size = steps.far - steps.near;
  uint32_t signs =
      (size[0] < WIDEST_PROBE ? 0x00800080U : 0) | (size[1] < WIDEST_PROBE ? 0x80008000U : 0);
  lookup->probe = probe_of(pack_box(steps), signs);

  // A box that reaches the probe can start up to its own size before it.
  Steps corner = steps.near - level->reach;
  Steps more = ((steps.far + 1) >> STEP_BITS) - (corner >> STEP_BITS);
  uint64_t more_columns = more[0], more_rows = more[1];
  if ((more_columns | more_rows) <= level->bucket_mask &&
      (more_columns + 1) * (more_rows + 1) <= level->bucket_mask) {
    const Lookup start = *lookup;
    for (uint32_t bucket = level_bucket(level, corner); !has_outgrown_scan(lookup, &start);
         bucket = (bucket + level->stride) & level->bucket_mask) {
      search_row(lookup, level->starts.items[bucket], bucket + (uint32_t)more_columns);
      if (more_rows-- == 0) return;
    }
    *lookup = start;
  }
  search_run(lookup, 0, level->count);
}

// Most probes are small and among the boxes. They look at two rows whether they need to or not,
// which costs less than a wrongly guessed branch.
ALWAYS_INLINE void search_box(Lookup *lookup, const Extent *box) {
  const Level *level = lookup->level;
  if (high_of(box->half_width, box->half_height) > level->small_half ||
      high_of(fabs(box->x), fabs(box->y)) > level->farthest) {
    search_wide(lookup, extent_aabb(extent_with_rounding(*box)));
    return;
  }
  StepBox steps = level_step_box(level, box);
  lookup->probe = probe_of(pack_box(steps), ALL_SIGNS);
  uint32_t bucket = level_bucket(level, steps.near - level->reach);
  uint32_t below = (bucket + level->stride) & level->bucket_mask;
  search_row(lookup, level->starts.items[bucket], bucket + 1);
  search_row(lookup, level->starts.items[below], below + 1);
}

ALWAYS_INLINE uint32_t match_within(Compare *compare, const Level *shared, uint32_t *cursor,
                                    uint32_t end, Match *matches) {
  const Level level = *shared; // a copy, which the stores below cannot be thought to change
  Lookup lookup = {.compare = compare, .level = &level, .matches = matches};
  uint32_t at = *cursor;
  for (; at < end && lookup.matches < matches + MATCH_BATCH; at++) search_from_entry(&lookup, at);
  *cursor = at;
  return (uint32_t)(lookup.matches - matches);
}

typedef struct {
  uint64_t fields[PROBE_BLOCK], squares[PROBE_BLOCK];
} ProbeBlock;

typedef void Prepare(const Level *level, const Extent *boxes, ProbeBlock *block);

// The probes and buckets of search_box, for several boxes at once. One that is too large or too far
// for a square is given the last, which overflows.
// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute.
#define DEFINE_PREPARE(N, TARGET)                                                                  \
  TARGET static inline void prepare_probes##N(const Level *level, const Extent *boxes,             \
                                              ProbeBlock *block) {                                 \
    typedef uint64_t Words __attribute__((vector_size(8 * N)));                                    \
    typedef uint32_t Halves __attribute__((vector_size(8 * N)));                                   \
    const double scale = level->steps_per_unit;                                                    \
    for (int i = 0; i < PROBE_BLOCK; i += N) {                                                     \
      const void *records[N];                                                                      \
      EACH_LANE(lane, N) records[lane] = boxes + i + lane;                                         \
      Points##N centre = load_points##N(records, offsetof(Extent, x));                             \
      Points##N half = load_points##N(records, offsetof(Extent, half_width));                      \
      Words left = (Words)((centre.x - half.x) * scale + STEP_ROUNDER);                            \
      Words top = (Words)((centre.y - half.y) * scale + STEP_ROUNDER);                             \
      Words right = (Words)((centre.x + half.x) * scale + STEP_ROUNDER) + 1;                       \
      Words bottom = (Words)((centre.y + half.y) * scale + STEP_ROUNDER) + 1;                      \
      Words fields =                                                                               \
          (right & 0xFFFF) | (bottom & 0xFFFF) << 16 | (~left & 0xFFFF) << 32 | ~top << 48;        \
      Words is_wide =                                                                              \
          (Words)(lanes_max##N(half.x, half.y) > level->small_half) |                              \
          (Words)(lanes_max##N(LANES_ABS(centre.x), LANES_ABS(centre.y)) > level->farthest);       \
      Words row = (Words)((Halves)((top - level->reach) >> STEP_BITS) * level->stride);            \
      Words squares =                                                                              \
          ((((left - level->reach) >> STEP_BITS) + row) | is_wide) & level->bucket_mask;           \
      memcpy(block->fields + i, &fields, sizeof fields);                                           \
      memcpy(block->squares + i, &squares, sizeof squares);                                        \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_PREPARE(2, )

// Matches the boxes of a block from `at` on, and returns the place after the last that it took.
ALWAYS_INLINE uint32_t match_block(Lookup *lookup, const ProbeBlock *block, const Extent *boxes,
                                   uint32_t at, const Match *limit) {
  const Level *level = lookup->level;
  for (int i = 0; i < PROBE_BLOCK; i++, at++) {
    uint32_t filled = level->square_lanes.items[block->squares[i]];
    if (__builtin_expect(filled == SQUARE_OVERFLOWS, 0)) {
      lookup->id = at;
      search_box(lookup, boxes + at);
      if (lookup->matches >= limit) return at + 1;
      continue;
    }
    size_t first = level->first_square + (size_t)block->squares[i] * LANES;
    uint32_t lanes =
        lookup->compare(level->boxes.items + first, (Probe){block->fields[i], ALL_SIGNS}) & filled;
    *lookup->matches = (Match){at, (uint32_t)first, lanes};
    lookup->matches += lanes != 0;
  }
  return at;
}

ALWAYS_INLINE uint32_t match_batch(Compare *compare, Prepare *prepare, const Level *shared,
                                   const Batch *boxes, uint32_t *cursor, Match *matches) {
  const Level level = *shared;
  const Batch batch = *boxes;
  Lookup lookup = {.compare = compare, .level = &level, .matches = matches};
  uint32_t at = *cursor;
  const Match *limit = matches + MATCH_BATCH;
  while (level.has_squares && !batch.ids && batch.count - at >= PROBE_BLOCK &&
         lookup.matches < limit) {
    ProbeBlock block;
    prepare(&level, batch.extents + at, &block);
    at = match_block(&lookup, &block, batch.extents, at, limit);
  }
  for (; at < batch.count && lookup.matches < limit; at++) {
    lookup.id = batch.ids ? batch.ids[at] : at;
    search_box(&lookup, batch.extents + at);
  }
  *cursor = at;
  return (uint32_t)(lookup.matches - matches);
}

// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute.
#define DEFINE_KERNEL(name, take, width, TARGET)                                                   \
  TARGET static uint32_t find_##name(const Level *level, const Extent *box, uint32_t *ids) {       \
    Lookup lookup = {compare_##name, take, level, .ids = ids};                                     \
    search_box(&lookup, box);                                                                      \
    return (uint32_t)(lookup.ids - ids);                                                           \
  }                                                                                                \
  TARGET static uint32_t within_##name(const Level *level, uint32_t *cursor, uint32_t end,         \
                                       Match *matches) {                                           \
    return match_within(compare_##name, level, cursor, end, matches);                              \
  }                                                                                                \
  TARGET static uint32_t batch_##name(const Level *level, const Batch *batch, uint32_t *cursor,    \
                                      Match *matches) {                                            \
    return match_batch(compare_##name, prepare_probes##width, level, batch, cursor, matches);      \
  }                                                                                                \
  static const Kernel kernel_##name = {#name, width, find_##name, within_##name, batch_##name};
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t *take_one_by_one(const uint32_t *ids, uint32_t lanes, uint32_t *out) {
#pragma GCC unroll 8
  for (int lane = 0; lane < LANES; lane++) {
    *out = ids[lane];
    out += lanes >> lane & 1;
  }
  return out;
}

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
DEFINE_KERNEL(scalar, take_one_by_one, 2, )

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
DEFINE_KERNEL(sse2, take_one_by_one, 2, )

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

TARGET_AVX2 static inline uint32_t *take_avx2(const uint32_t *ids, uint32_t lanes, uint32_t *out) {
  // For each set of four lanes, the numbers of those that are in it.
  static const int32_t set_lanes[16][4] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
#pragma GCC unroll 2
  for (int first = 0; first < LANES; first += 4) {
    uint32_t four = lanes >> first & 15;
    __m128 taken = _mm_permutevar_ps(_mm_loadu_ps((const float *)ids + first),
                                     _mm_loadu_si128((const __m128i *)set_lanes[four]));
    _mm_storeu_ps((float *)out, taken);
    out += __builtin_popcount(four);
  }
  return out;
}
DEFINE_PREPARE(4, TARGET_AVX2)
DEFINE_KERNEL(avx2, take_avx2, 4, TARGET_AVX2)

static bool has_avx2(void) {
#ifdef __APPLE__
  // The builtin needs a table that zig's runtime lacks, and the binary would not load.
  int has = 0;
  size_t size = sizeof has;
  return sysctlbyname("hw.optional.avx2_0", &has, &size, NULL, 0) == 0 && has;
#else
  return __builtin_cpu_supports("avx2");
#endif
}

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
DEFINE_KERNEL(neon, take_one_by_one, 2, )

#endif

const Kernel *kernel_available(int nth) {
#if defined(__x86_64__)
  if (has_avx2() && nth-- == 0) return &kernel_avx2;
  if (nth-- == 0) return &kernel_sse2;
#elif defined(__aarch64__)
  if (nth-- == 0) return &kernel_neon;
#endif
  return nth == 0 ? &kernel_scalar : NULL;
}
