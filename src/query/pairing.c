#include "query/pairing.h"

#include "base/bands.h"
#include "query/candidates.h"
#include "world/body.h"

bool pairing_sort(Search *search) {
  Call *call = search->call;
  search->has_sorted = true;
  if (call->status == STATUS_OK &&
      call_got(call, sort_unique_in_bands(&call->world->workspace.allocator, call->found,
                                          &call->buffers->sort_room, 2 * search->bits,
                                          *call->world->workspace.most_threads)) &&
      call->found->count > PAIR_LIMIT)
    call->status = STATUS_TOO_MANY_PAIRS;
  return call->status == STATUS_OK;
}

// One stage of a join, as threads share it. They cannot allocate, so they work in rounds: each
// fills its slice of `sort_room`, and the caller then moves the keys on to `found`.
typedef struct {
  const Search *search;
  const Join *join;
  Chunk left[CHUNKS];
  uint32_t slice; // how many keys each thread has room for
  struct {
    uint32_t count;
    size_t lacked; // the room that its next batch needs, if it has had to stop
  } threads[LIST_THREAD_LIMIT];
} SharedStage;

#define LEAST_SLICE (1 << 15)
#define PAIRS_AT_ONCE ((size_t)MATCH_BATCH * LANES)

static void pair_chunk(void *context, uint32_t nth, int thread) {
  SharedStage *stage = context;
  const Join *join = stage->join;
  const Workspace *workspace = &stage->search->call->world->workspace;
  const Buffers *buffers = stage->search->call->buffers;
  Match *matches = workspace->matches.items + thread * match_room(join_level(join));
  IdPairs pairs = {.items = buffers->id_pairs.items + thread * PAIRS_AT_ONCE};
  Keys keys = {buffers->sort_room.items + (size_t)thread * stage->slice,
               stage->threads[thread].count, stage->slice};
  Chunk left = stage->left[nth];
  while (left.first < left.end && !stage->threads[thread].lacked) {
    uint32_t cursor = left.first;
    uint32_t count = join_match(join, workspace->kernel, &cursor, left.end, matches);
    if ((size_t)count * LANES > keys.capacity - keys.count) {
      stage->threads[thread].lacked = (size_t)count * LANES;
      break;
    }
    left.first = cursor;
    for (uint32_t at = 0; at < count; at += MATCH_BATCH) {
      uint32_t now = count - at < MATCH_BATCH ? count - at : MATCH_BATCH;
      pairs.count = join_unpack(join, matches + at, now, pairs.items);
      keep_candidates(stage->search, join, &pairs, &keys);
    }
  }
  stage->left[nth] = left;
  stage->threads[thread].count = keys.count;
}

// Repeats do not count toward the limit, so passing it calls for a sort first.
static bool stays_below_pair_limit(Search *search, size_t *sort_at) {
  if (search->call->found->count <= *sort_at) return true;
  if (!pairing_sort(search)) return false;
  *sort_at = (size_t)search->call->found->count + PAIR_LIMIT / 4;
  return true;
}

// False if the call has failed.
static NEVER_INLINE bool pair_stage_on_threads(Search *search, Join *join, int threads,
                                               size_t *sort_at) {
  Call *call = search->call;
  Keys *found = call->found, *room = &call->buffers->sort_room;
  if (!CALL_RESERVE(call, call->world->workspace.matches, threads * match_room(join_level(join))) ||
      !CALL_RESERVE(call, call->buffers->id_pairs, threads * PAIRS_AT_ONCE))
    return false;
  SharedStage stage = {.search = search, .join = join};
  for (uint32_t nth = 0; nth < CHUNKS; nth++) {
    Chunk chunk = chunk_of(join_stage_length(join) - join->cursor, nth);
    stage.left[nth] = (Chunk){join->cursor + chunk.first, join->cursor + chunk.end};
  }
  for (size_t needed = LEAST_SLICE; needed;) {
    // The sort will need as much room as there are keys, and a warm frame has that already.
    if (!CALL_RESERVE(call, *room, found->count) || !CALL_RESERVE(call, *room, threads * needed))
      return false;
    size_t share = (room->capacity < PAIR_LIMIT / 4 ? room->capacity : PAIR_LIMIT / 4) / threads;
    stage.slice = (uint32_t)(share > needed ? share : needed);
    memset(stage.threads, 0, sizeof stage.threads);
    parallel_for(threads, CHUNKS, pair_chunk, &stage);

    needed = 0;
    for (int thread = 0; thread < threads; thread++) {
      uint32_t count = stage.threads[thread].count;
      if (stage.threads[thread].lacked > needed) needed = stage.threads[thread].lacked;
      if (!count) continue;
      if (!CALL_RESERVE(call, *found, (size_t)found->count + count)) return false;
      memcpy(found->items + found->count, room->items + (size_t)thread * stage.slice,
             count * sizeof *found->items);
      found->count += count;
    }
    if (!stays_below_pair_limit(search, sort_at)) return false;
  }
  join_next_stage(join);
  return true;
}

// Threads find pairs in any order, so only searches that are sure to be sorted can use them. Sweeps
// of forms cannot, since forms_may_meet goes by the count of `found`.
static int threads_for_stage(const Search *search, const Join *join) {
  bool has_forms = search->probe.has_forms || search->target.has_forms;
  if (!join_can_be_shared(join) ||
      !(search->test == TEST_OVERLAP || (search->test == TEST_SWEPT && !has_forms)))
    return 1;
  // A box costs more here than in a plain loop over the list.
  return threads_for_list(2 * (size_t)(join_stage_length(join) - join->cursor),
                          *search->call->world->workspace.most_threads);
}

void pairing_run(Search *search, Side first, Side second) {
  Call *call = search->call;
  Join join;
  if (call->status != STATUS_OK ||
      !call_got(call, join_begin(&join, &call->world->workspace, first.index, second.index)))
    return;
  search->may_repeat = join_may_repeat(&join);
  search->is_swapped = join.is_swapped;
  search->probe = join.is_swapped ? second : first;
  search->target = join.is_swapped ? first : second;

  IdPairs *pairs = &call->buffers->id_pairs;
  size_t sort_at = PAIR_LIMIT;
  for (;;) {
    int threads = threads_for_stage(search, &join);
    if (threads > 1) {
      if (!pair_stage_on_threads(search, &join, threads, &sort_at)) return;
      continue;
    }
    if (!call_got(call,
                  join_next(&join, &call->world->workspace, &call->buffers->candidates, pairs)) ||
        !pairs->count ||
        !CALL_RESERVE(call, *call->found, (size_t)call->found->count + pairs->count))
      return;
    keep_candidates(search, &join, pairs, call->found);
    if (!stays_below_pair_limit(search, &sort_at)) return;
  }
}

typedef struct {
  const Side *side;
  double dt;
  Extent *out;
} SideSweep;

static void sweep_chunk(void *context, Chunk chunk) {
  const SideSweep sweep = *(const SideSweep *)context;
  const Extent *still = sweep.side->at_start;
  Body *const *bodies = sweep.side->bodies;
  for (uint32_t id = chunk.first; id < chunk.end; id++) {
    prefetch_body(bodies, id, chunk.end);
    Axes half_step = (Axes){bodies[id]->velocity.x, bodies[id]->velocity.y} * (sweep.dt / 2);
    Axes centre = (Axes){still[id].x, still[id].y} + half_step;
    Axes half = (Axes){still[id].half_width, still[id].half_height} + axes_abs(half_step);
    Axes reach = axes_abs(centre) + half;
    half += 2 * ROUNDING * (reach + (Axes){reach[1], reach[0]});
    sweep.out[id] = (Extent){centre[0], centre[1], half[0], half[1]};
  }
}

bool pairing_sweep_side(const Search *search, Side *side, uint32_t count, Index *swept) {
  Workspace *workspace = &search->call->world->workspace;
  if (!call_got(search->call, index_reserve(swept, workspace, count, false))) return false;
  index_move_all(swept);
  for_chunks(*workspace->most_threads, count, sweep_chunk,
             &(SideSweep){side, search->dt, swept->extents.items});
  swept->extents.count = count;
  side->index = swept;
  return true;
}
