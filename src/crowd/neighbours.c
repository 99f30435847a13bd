#include "crowd/neighbours.h"

#include "crowd/hulls.h"

#define RUNS_HELD 16
// A stretch of a row that has more agents than could lie there, and these few besides, is a pile.
// It is only sampled, so that no search takes long.
#define SPARE_CANDIDATES 12

// The candidates that wait for the kernel.
typedef struct {
  const Neighbourhood *around;
  const StepBlock *block;
  Candidates runs[RUNS_HELD];
  int count;
  Nearest nearest;
} BlockSearch;

static void flush_candidates(BlockSearch *search) {
  const Neighbourhood *around = search->around;
  around->kernel->keep_nearest(&around->all, search->block, search->runs, search->count,
                               &search->nearest);
  search->count = 0;
}

ALWAYS_INLINE void add_run(BlockSearch *search, Candidates run) {
  if (search->count == RUNS_HELD) flush_candidates(search);
  search->runs[search->count++] = run;
}

// Each candidate goes only to the lanes that yield to its layer.
static void add_by_layer(BlockSearch *search, Candidates run) {
  const AgentFlags *flags = search->around->crowd->flags;
  uint32_t lanes = 0;
  int layer = UNUSED_LAYER;
  for (uint32_t nth = run.first; nth < run.end; nth += run.stride) {
    if (flags[nth].layer != layer) {
      layer = flags[nth].layer;
      lanes = run.lanes;
      for (uint32_t left = lanes; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        if (!layers_has(&search->around->yields_to[flags[search->block->agents[lane]].layer],
                        layer))
          lanes ^= 1U << lane;
      }
    }
    if (lanes) add_run(search, (Candidates){nth, nth + 1, 1, lanes});
  }
}

// All the rows are sampled alike, or a pile would show no slope across them.
static void search_tier(BlockSearch *search, const Tier *tier, Bounds box, uint32_t lanes) {
  RowSearch found = rows_search(&search->around->crowd->memory->rows, tier, box);
  double most = SPARE_CANDIDATES +
                tier->most_per_cell * (double)(int64_t)(found.last_column - found.first_column + 1);
  for (int count = RUNS_HELD; count == RUNS_HELD;) {
    Candidates runs[RUNS_HELD];
    uint32_t longest = 0;
    for (count = 0; count < RUNS_HELD && rows_next(&found); count++) {
      runs[count] = (Candidates){found.first, found.end, 1, lanes};
      if (found.end - found.first > longest) longest = found.end - found.first;
    }
    for (Candidates *run = runs; run < runs + count; run++) {
      if (longest > most) {
        run->stride += (uint32_t)(longest / most);
        run->first += search->block->agents[0] / BLOCK_AGENTS % run->stride;
      }
      if (search->around->yields_to)
        add_by_layer(search, *run);
      else
        add_run(search, *run);
    }
  }
}

// One box serves the agents from `first` to before `end`, which lie side by side in a row.
static void search_for(BlockSearch *search, uint32_t first, uint32_t end) {
  const Neighbourhood *around = search->around;
  Bounds box = BOUNDS_EMPTY;
  uint32_t lanes = 0;
  for (uint32_t nth = first; nth < end; nth++) {
    double margin = around->all.yielders[nth].margin * around->unit;
    if (margin == 0) continue;
    box = bounds_join(box, bounds_grow(agent_bounds(around->crowd, nth), margin));
    lanes |= 1U << nth % BLOCK_AGENTS;
  }
  const Rows *rows = &around->crowd->memory->rows;
  for (int tier = 0; lanes && tier < rows->tier_count; tier++)
    search_tier(search, &rows->tiers[tier], box, lanes);
}

// The kernel has measured the bounds of the shapes that are not their own proxies.
static void measure_exactly(const Neighbourhood *around, StepBlock *block) {
  const Crowd *crowd = around->crowd;
  for (Gaps *gaps = block->neighbours; gaps < block->neighbours + block->neighbour_count; gaps++)
    for (int lane = 0; lane < BLOCK_AGENTS; lane++) {
      IdPair pair = {block->agents[lane], gaps->other[lane]};
      Proximity near;
      if (pair.a == pair.b || kernels_take(costlier_kind(crowd, pair)) ||
          !hulls_measure(crowd, pair, around->all.yielders[pair.a].margin * around->unit, &near))
        continue;
      gaps->normal_x[lane] = (float)near.normal.x;
      gaps->normal_y[lane] = (float)near.normal.y;
      gaps->gap[lane] = (float)(near.gap * around->per_unit);
    }
}

static int count_neighbours(const Nearest *nearest) {
  int count = 0;
  for (int k = 0; k < NEIGHBOUR_LIMIT; k++) {
    uint64_t pairs[BLOCK_AGENTS / 2], differences = 0;
    memcpy(pairs, nearest->keys[k], sizeof pairs);
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_AGENTS / 2; i++)
      differences |= pairs[i] ^ (NO_NEIGHBOUR * (((uint64_t)1 << 32) + 1));
    count += differences != 0;
  }
  return count;
}

void find_block_neighbours(const Neighbourhood *around, uint32_t first, const Row **row,
                           StepBlock *block) {
  const Crowd *crowd = around->crowd;
  BlockSearch search;
  search.around = around;
  search.block = block;
  search.count = 0;
  for (int lane = 0; lane < BLOCK_AGENTS; lane++) {
    block->agents[lane] = first + (uint32_t)lane;
    search.nearest.keys[0][lane] = NO_NEIGHBOUR;
  }
  for (int k = 1; k < NEIGHBOUR_LIMIT; k++)
    memcpy(search.nearest.keys[k], search.nearest.keys[0], sizeof search.nearest.keys[0]);
  uint32_t end = first + BLOCK_AGENTS < crowd->count ? first + BLOCK_AGENTS : crowd->count;
  for (uint32_t nth = first; nth < end;) {
    while ((*row)[1].first <= nth) ++*row;
    uint32_t end_in_row = (*row)[1].first < end ? (*row)[1].first : end;
    search_for(&search, nth, end_in_row);
    nth = end_in_row;
  }
  flush_candidates(&search);
  block->neighbour_count = count_neighbours(&search.nearest);
  around->kernel->measure(&around->all, &search.nearest, block);
  if (crowd->all.has_odd_forms) measure_exactly(around, block);
}
