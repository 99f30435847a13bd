#include "index/level_build.h"

#include "base/bands.h"
#include "base/sort.h"
#include "index/large_level.h"

// A box of the cell's size spans this many steps, and with its rounding still under a whole cell.
#define STEPS_PER_SIZE ((1 << STEP_BITS) - 3)
#define LEAST_CELL 1e-150
#define LEAST_BUCKETS 32
// Boxes within this ratio of the smallest always share its level.
#define SIZE_RATIO 4
// Cells shrink while a box shares its bucket with more than this many others, on average.
#define LOAD_LIMIT 6
#define SHRINK_LIMIT 8
#define NO_BUCKET UINT32_MAX
// Ids are read this far past the last. No less than LANES, for which the kernels need room.
#define PREFETCH_DISTANCE 64

typedef struct {
  Aabb centres;
  double smallest, largest;
} BoxSurvey;

static BoxSurvey survey_join(BoxSurvey a, BoxSurvey b) {
  return (BoxSurvey){aabb_join(a.centres, b.centres), low_of(a.smallest, b.smallest),
                     high_of(a.largest, b.largest)};
}

#define SURVEY_EMPTY ((BoxSurvey){AABB_EMPTY, INFINITY, 0})

// It gives half sizes, as they are, however far out.
static BoxSurvey survey_halves(const Extent *extents, Chunk chunk) {
  BoxSurvey survey = SURVEY_EMPTY;
  for (uint32_t i = chunk.first; i < chunk.end; i++) {
    Extent e = extents[i];
    double half = high_of(e.half_width, e.half_height);
    survey = survey_join(survey, (BoxSurvey){{e.x, e.y, e.x, e.y}, half, half});
  }
  return survey;
}

typedef struct {
  Batch batch;
  BoxSurvey chunks[CHUNKS];
} SharedSurvey;

static void survey_chunk(void *context, uint32_t nth, int thread) {
  (void)thread;
  SharedSurvey *shared = context;
  shared->chunks[nth] = survey_halves(shared->batch.extents, chunk_of(shared->batch.count, nth));
}

static BoxSurvey survey_on_threads(Batch batch, int threads) {
  if (threads == 1) return survey_halves(batch.extents, (Chunk){0, batch.count});
  SharedSurvey shared = {.batch = batch};
  parallel_for(threads, CHUNKS, survey_chunk, &shared);
  BoxSurvey survey = SURVEY_EMPTY;
  for (int nth = 0; nth < CHUNKS; nth++) survey = survey_join(survey, shared.chunks[nth]);
  return survey;
}

static BoxSurvey survey_batch(Batch batch, int most_threads) {
  BoxSurvey halves = survey_on_threads(batch, threads_for_list(batch.count, most_threads));
  Aabb centres = halves.centres;
  double farthest =
      high_of(high_of(-centres.left, -centres.top), high_of(centres.right, centres.bottom));
  BoxSurvey survey = {centres, 2 * halves.smallest,
                      high_of(2 * halves.largest, farthest * LEAST_RELATIVE_SIZE)};
  if (survey.smallest >= farthest * LEAST_RELATIVE_SIZE) return survey;

  survey.smallest = INFINITY;
  for (uint32_t i = 0; i < batch.count; i++)
    survey.smallest = low_of(survey.smallest, extent_size(batch.extents[i]));
  return survey;
}

// The cell that would hold one box each, if they were evenly spread.
static double even_spacing(Aabb centres, uint32_t count) {
  double width = centres.right - centres.left, height = centres.bottom - centres.top;
  return high_of(sqrt(width * height / count), high_of(width, height) / count);
}

// Rows that about fit the table lie end to end, so that hardly any cells share a bucket. Otherwise
// a stride at the golden ratio spreads the rows of a scene of any outline evenly. Being 3 more than
// a multiple of 8, it serves columns and diagonals too. Either way, the nine cells round a box have
// nine buckets.
static void set_cell(Level *level, double cell, Aabb centres) {
  level->cell = cell;
  level->steps_per_unit = STEPS_PER_SIZE / cell;
  double buckets = level->bucket_mask + 1.0, per_unit = level->steps_per_unit / (1 << STEP_BITS);
  double columns = (centres.right - centres.left) * per_unit + 1;
  double rows = (centres.bottom - centres.top) * per_unit + 1;
  level->stride = columns >= 3 && columns <= buckets / 4 && columns * rows <= 1.25 * buckets
                      ? (uint32_t)columns
                      : ((uint32_t)(buckets * 0.6180339887498949) & ~7U) + 3;
}

// Counts each bucket into starts[bucket + 1], and notes each box's in `buckets`, in the order of
// the batch. Returns the number of pairs that share a bucket.
static uint64_t count_buckets(Level *level, Batch batch, bool all_fit) {
  const Level grid = *level;
  uint32_t *counts = grid.starts.items + 1, left_out = 0;
  uint64_t sharing = 0;
  memset(grid.starts.items, 0, ((size_t)grid.bucket_mask + 2) * sizeof *counts);
  for (uint32_t i = 0; i < batch.count; i++) {
    if (!all_fit && extent_size(batch.extents[i]) > grid.cell) {
      grid.buckets.items[i] = NO_BUCKET;
      left_out++;
      continue;
    }
    uint32_t bucket = level_bucket(&grid, level_step_box(&grid, batch.extents + i).near);
    grid.buckets.items[i] = bucket;
    sharing += counts[bucket]++;
  }
  level->count = batch.count - left_out;
  return sharing;
}

// Leaves in `ids` the places in the batch, bucket by bucket.
static void sort_by_bucket(const Level *level, uint32_t batch_count) {
  const Level grid = *level;
  // Each of these runs from its bucket's start to its end, which is the start of the next.
  uint32_t *next = grid.starts.items + 1;
  counts_to_starts(next, grid.bucket_mask + 1);
  for (uint32_t i = 0; i < batch_count; i++) {
    uint32_t bucket = grid.buckets.items[i];
    if (bucket != NO_BUCKET) grid.ids.items[next[bucket]++] = i;
  }
  memset(grid.ids.items + grid.count, 0, PREFETCH_DISTANCE * sizeof(uint32_t));
}

// Reads in any order cost less than writes, so only the places were sorted, and the boxes follow.
static void fetch_boxes(const Level *level, Batch batch) {
  const Level grid = *level;
  uint32_t *ids = grid.ids.items;
  for (size_t at = 0; at < grid.count; at++) {
    prefetch_extent(batch.extents + ids[at + PREFETCH_DISTANCE]);
    StepBox box = level_step_box(&grid, batch.extents + ids[at]);
    grid.boxes.items[at] = pack_box(box);
    grid.buckets.items[at] = level_bucket(&grid, box.near);
  }
  for (uint32_t at = 0; batch.ids && at < grid.count; at++) ids[at] = batch.ids[ids[at]];
}

static bool takes_only_points(const Level *level, Batch batch) {
  for (const Extent *e = batch.extents; e < batch.extents + batch.count; e++)
    if (e->half_width + e->half_height > 0 && extent_size(*e) <= level->cell) return false;
  return true;
}

bool level_build(Level *level, Allocator *allocator, Batch batch, bool takes_all,
                 int most_threads) {
  ASSERT(batch.count > 0);
  level->has_squares = false;
  size_t buckets = LEAST_BUCKETS;
  while (buckets < batch.count) buckets *= 2;
  if (!ARRAY_RESERVE(allocator, level->starts, buckets + 1) ||
      !ARRAY_RESERVE(allocator, level->buckets, batch.count) ||
      !ARRAY_RESERVE(allocator, level->boxes, (size_t)batch.count + LANES) ||
      !ARRAY_RESERVE(allocator, level->ids, (size_t)batch.count + PREFETCH_DISTANCE))
    return false;
  level->bucket_mask = (uint32_t)buckets - 1;

  BoxSurvey survey = survey_batch(batch, most_threads);
  double least = takes_all ? survey.largest : low_of(survey.largest, SIZE_RATIO * survey.smallest);
  least = high_of(least, LEAST_CELL);
  // A large level is sorted as it is counted.
  bool is_large = batch.count >= FEW_FOR_BANDS;
  double cell = even_spacing(survey.centres, batch.count);
  double load; // how many others a box shares its bucket with
  for (int shrinks = 0;; shrinks++) {
    set_cell(level, high_of(least, cell), survey.centres);
    bool all_fit = survey.largest <= level->cell;
    uint64_t sharing;
    if (!is_large)
      sharing = count_buckets(level, batch, all_fit);
    else if (!sort_large_level(level, allocator, batch, all_fit, most_threads, &sharing))
      return false;
    load = 2 * (double)sharing / level->count;
    if (shrinks == SHRINK_LIMIT || load <= LOAD_LIMIT || level->cell <= least) break;
    cell = level->cell / sqrt(load);
  }
  ASSERT(takes_all ? level->count == batch.count : level->count > 0);
  if (!is_large) {
    sort_by_bucket(level, batch.count);
    fetch_boxes(level, batch);
  }
  memset(level->boxes.items + level->count, 0, LANES * sizeof(PackedBox));
  memset(level->ids.items + level->count, 0, LANES * sizeof(uint32_t));

  level->is_heap_of_points = load > LOAD_LIMIT && takes_only_points(level, batch);
  level->largest = low_of(survey.largest, level->cell);
  level->reach = (uint32_t)(level->largest * level->steps_per_unit) + 3;
  level->small_half = ((1 << STEP_BITS) - 3.0 - level->reach) / level->steps_per_unit / 2;
  level->farthest = 2 * level->cell / LEAST_RELATIVE_SIZE;
  // With room for every nudge, which stays in its cell.
  double margin = 3 * level->cell, far = level->farthest;
  Aabb centres = survey.centres;
  level->bounds = (Aabb){high_of(centres.left - margin, -far), high_of(centres.top - margin, -far),
                         low_of(centres.right + margin, far), low_of(centres.bottom + margin, far)};
  return true;
}
