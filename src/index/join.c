#include "index/join.h"

#include "base/sort.h"

// So few boxes are best served by a query each, which can do without a grid.
#define FEW_PROBES 2
// Repeats are dropped from this many pairs at a time.
#define UNIQUE_BATCH (1 << 18)

// A level's squares pay for themselves with this many probes for each.
#define PROBES_PER_SQUARE 4

// The smaller side probes the larger, unless that would rebuild the larger one every frame.
static bool is_better_target(const Index *index, const Index *other) {
  bool is_larger = index->extents.count >= other->extents.count;
  const Index *larger = is_larger ? index : other, *smaller = is_larger ? other : index;
  bool churns =
      !larger->is_built && smaller->extents.count > FEW_PROBES &&
      larger->changes - larger->changes_at_join > index_change_limit(larger->extents.count);
  return is_larger != churns;
}

static bool prepare_for_probes(const Join *join, Allocator *allocator) {
  Grid *grid = &join->target->main;
  for (Level *level = grid->levels; level < grid->levels + grid->level_count; level++)
    if (!join->is_within && join->probes.count / PROBES_PER_SQUARE > level->bucket_mask &&
        !level_build_squares(level, allocator))
      return false;
  return true;
}

bool join_begin(Join *join, Workspace *workspace, Index *first, Index *second) {
  bool is_within = first == second, is_swapped = !is_within && is_better_target(first, second);
  Index *target = is_swapped ? first : second, *source = is_swapped ? second : first;
  *join = (Join){.source = source,
                 .target = target,
                 .probes = index_batch(source),
                 .is_within = is_within,
                 .is_swapped = is_swapped,
                 .is_inside_level = is_within};
  first->changes_at_join = first->changes;
  second->changes_at_join = second->changes;

  if (target->is_built && (is_within ? target->is_as_built : !target->changed.count)) {
    target->changes_at_query = target->changes;
    return prepare_for_probes(join, &workspace->allocator);
  }
  join->is_by_query =
      join->probes.count <= FEW_BOXES || join->probes.count < target->extents.count / 8;
  return join->is_by_query ||
         (index_rebuild(target, workspace) && prepare_for_probes(join, &workspace->allocator));
}

static bool query_next(Join *join, Workspace *workspace, Ids *found, IdPairs *pairs) {
  for (; join->cursor < join->probes.count && pairs->count < MATCH_BATCH; join->cursor++) {
    if (!index_query(join->target, workspace, join->probes.extents + join->cursor, found) ||
        !ARRAY_MAKE_ROOM(&workspace->allocator, *pairs, found->count))
      return false;
    for (uint32_t i = 0; i < found->count; i++) {
      pairs->items[pairs->count] = (IdPair){join->cursor, found->items[i]};
      pairs->count += !join->is_within || found->items[i] > join->cursor;
    }
  }
  return true;
}

// Takes one lane from every match in each round. Most have only one, and a loop over the lanes of
// each would guess wrongly at every other match.
uint32_t join_unpack(const Join *join, Match *matches, uint32_t count, IdPair *pairs) {
  const uint32_t *ids = join_level(join)->ids.items;
  IdPair *out = pairs;
  while (count) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
      Match match = matches[i];
      *out++ = (IdPair){match.id, ids[match.first + (uint32_t)__builtin_ctz(match.lanes)]};
      match.lanes &= match.lanes - 1;
      matches[left] = match;
      left += match.lanes != 0;
    }
    count = left;
  }
  return (uint32_t)(out - pairs);
}

uint32_t join_match(const Join *join, const Kernel *kernel, uint32_t *cursor, uint32_t end,
                    Match *matches) {
  if (join->is_inside_level) return kernel->match_within(join_level(join), cursor, end, matches);
  Batch probes = {join->probes.extents, join->probes.ids, end};
  return kernel->match_batch(join_level(join), &probes, cursor, matches);
}

// Within an index, each level is matched with itself and then probed by the coarser boxes.
void join_next_stage(Join *join) {
  const Grid *grid = &join->target->main;
  if (join->is_inside_level)
    join->probes = grid_staged_from(grid, grid->coarser[join->level]);
  else
    join->level++;
  join->is_inside_level = join->is_within && !join->is_inside_level;
  join->cursor = 0;
}

static void drop_slant_misses(const Join *join, IdPairs *pairs) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < pairs->count; i++) {
    IdPair pair = pairs->items[kept] = pairs->items[i];
    kept += !slant_misses(join->target->extents.items[pair.b], index_slant(join->target, pair.b),
                          join->source->extents.items[pair.a], index_slant(join->source, pair.a));
  }
  pairs->count = kept;
}

static bool next_batch(Join *join, Workspace *workspace, Ids *scratch, IdPairs *pairs) {
  pairs->count = 0;
  if (join->is_by_query) return query_next(join, workspace, scratch, pairs);

  while (!pairs->count && join->level < join->target->main.level_count) {
    uint32_t end = join_stage_length(join);
    if (join->cursor == end) {
      join_next_stage(join);
      continue;
    }
    if (!ARRAY_RESERVE(&workspace->allocator, workspace->matches, match_room(join_level(join))))
      return false;
    uint32_t count =
        join_match(join, workspace->kernel, &join->cursor, end, workspace->matches.items);
    if (!count) continue;
    if (!ARRAY_RESERVE(&workspace->allocator, *pairs, (size_t)count * LANES)) return false;
    pairs->count = join_unpack(join, workspace->matches.items, count, pairs->items);
    if (join->target->has_pieces) drop_slant_misses(join, pairs);
  }
  return true;
}

// Boxes in pieces meet many times over, and the exact test of each meeting would be dear.
static bool next_without_repeats(Join *join, Workspace *workspace, Ids *scratch, IdPairs *pairs) {
  Allocator *allocator = &workspace->allocator;
  Keys *keys = &workspace->keys;
  int bits = bits_needed(join->source->extents.count | join->target->extents.count);
  keys->count = 0;
  do {
    if (!next_batch(join, workspace, scratch, pairs) ||
        !ARRAY_MAKE_ROOM(allocator, *keys, pairs->count))
      return false;
    for (uint32_t i = 0; i < pairs->count; i++) {
      IdPair pair = pairs->items[i];
      if (join->is_within && pair.a > pair.b) pair = (IdPair){pair.b, pair.a};
      keys->items[keys->count++] = (uint64_t)pair.a << bits | pair.b;
    }
    if (pairs->count && keys->count < UNIQUE_BATCH) continue;
    if (!sort_unique(allocator, keys, &workspace->sort_scratch, 2 * bits)) return false;
    if (keys->count > UNIQUE_BATCH / 2) break;
  } while (pairs->count);

  if (!ARRAY_RESERVE(allocator, *pairs, keys->count)) return false;
  pairs->count = keys->count;
  for (uint32_t i = 0; i < keys->count; i++)
    pairs->items[i] =
        (IdPair){(uint32_t)(keys->items[i] >> bits), (uint32_t)keys->items[i] & ((1U << bits) - 1)};
  return true;
}

bool join_next(Join *join, Workspace *workspace, Ids *scratch, IdPairs *pairs) {
  return join->target->has_pieces ? next_without_repeats(join, workspace, scratch, pairs)
                                  : next_batch(join, workspace, scratch, pairs);
}
