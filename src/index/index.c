#include "index/index.h"

#include "base/sort.h"

enum { MARK_CHANGED = 1, MARK_FRESH = 2 };

// Putting a box in a grid costs about as much as scanning it this many times.
#define BUILD_COST 8
// And putting it in a tree, this many times.
#define TREE_COST 24
// A game that moves everything and then asks once or twice needs no grid.
#define SCAN_LIMIT 2
#define SLANT_PIECE_LIMIT 32

static bool reserve_log(Index *index, Allocator *allocator, size_t count) {
  if (index->log.count >= index_change_limit(count)) return true;
  uint32_t length = 1U << bits_needed((uint32_t)index_change_limit(count));
  if (!ARRAY_RESERVE(allocator, index->log, length)) return false;
  index->log.count = length;
  index->changes += length + 1; // what the shorter ring held is now out of place
  return true;
}

bool index_reserve(Index *index, Workspace *workspace, size_t count, bool with_slants) {
  Allocator *allocator = &workspace->allocator;
  if (!ARRAY_RESERVE(allocator, index->extents, count) || !reserve_log(index, allocator, count) ||
      !ARRAY_RESERVE(allocator, index->marks, count) ||
      !ARRAY_RESERVE(allocator, index->changed, index_change_limit(count)))
    return false;
  for (; index->marks.count < count; index->marks.count++)
    index->marks.items[index->marks.count] = 0;
  if (!with_slants && !index->slants.items) return true;

  if (!ARRAY_RESERVE(allocator, index->slants, count)) return false;
  for (; index->slants.count < count; index->slants.count++)
    index->slants.items[index->slants.count] = (Slant){0, 0};
  return true;
}

static void note_change(Index *index, uint32_t id) {
  index->is_as_built = false;
  uint8_t *mark = &index->marks.items[id];
  if (!(*mark & MARK_CHANGED)) {
    if (index->changed.count >= index_change_limit(index->extents.count)) {
      index->is_built = false;
      return;
    }
    ASSERT(index->changed.count < index->changed.capacity);
    index->changed.items[index->changed.count++] = id;
    *mark |= MARK_CHANGED;
  }
  if (*mark & MARK_FRESH) return;
  if (index->fresh_count == FRESH_LIMIT) {
    index->recent_is_built = false;
    return;
  }
  index->fresh[index->fresh_count++] = id;
  *mark |= MARK_FRESH;
}

static bool is_slanted(const Index *index, uint32_t id) {
  return index->slants.items && index->slants.items[id].x != 0;
}

void index_track_move(Index *index, uint32_t id, Extent to) {
  index->is_as_built = false;
  if (index->changes - index->changes_at_query > index->moves_worth_tracking) {
    index->is_built = false;
    return;
  }
  if (!index->marks.items[id] && !is_slanted(index, id))
    for (int i = 0; i < index->main.level_count; i++)
      if (level_nudge(&index->main.levels[i], id, index->extents.items[id], to)) return;
  note_change(index, id);
}

static void replace_box(Index *index, uint32_t id, Extent extent, Slant slant) {
  if (index->is_built) note_change(index, id);
  index_log(index, id);
  index->extents.items[id] = extent;
  if (index->slants.items) index->slants.items[id] = slant;
}

void index_append(Index *index, Extent extent, Slant slant) {
  ASSERT(index->extents.count < index->extents.capacity);
  replace_box(index, index->extents.count++, extent, slant);
}

void index_remove(Index *index, uint32_t id) {
  ASSERT(id < index->extents.count);
  uint32_t last = --index->extents.count;
  replace_box(index, id, index->extents.items[last], index_slant(index, last));
}

void index_free(Index *index, Workspace *workspace) {
  Allocator *allocator = &workspace->allocator;
  ARRAY_FREE(allocator, index->extents);
  ARRAY_FREE(allocator, index->slants);
  ARRAY_FREE(allocator, index->marks);
  ARRAY_FREE(allocator, index->changed);
  ARRAY_FREE(allocator, index->log);
  tree_free(&index->tree, allocator);
  grid_free(&index->main, allocator);
  grid_free(&index->recent, allocator);
  *index = (Index){0};
}

// Slanted boxes are mostly empty. Where they lie many deep, each is cut into as many pieces.
static int slant_pieces(const Index *index) {
  Aabb all = AABB_EMPTY;
  double area = 0;
  for (uint32_t id = 0; index->slants.items && id < index->extents.count; id++) {
    if (!is_slanted(index, id)) continue;
    Extent extent = index->extents.items[id];
    all = aabb_join(all, extent_aabb(extent));
    area += 4 * extent.half_width * extent.half_height;
  }
  if (area == 0) return 1;
  double depth = area / ((all.right - all.left) * (all.bottom - all.top));
  return (int)high_of(low_of(depth / 2, SLANT_PIECE_LIMIT), 1);
}

static bool stage_in_pieces(Index *index, Allocator *allocator, uint32_t id, int pieces) {
  Extent whole = index->extents.items[id];
  if (!is_slanted(index, id)) return grid_stage(&index->main, allocator, whole, id);
  Slant slant = index->slants.items[id];
  double shed = (1 - 1.0 / pieces) * (1 - 0x1p-20), pad = extent_size(whole) * 0x1p-10;
  for (int i = 0; i < pieces; i++) {
    double along = (2 * i + 1.0) / pieces - 1;
    Extent piece = {whole.x + slant.x * along, whole.y + slant.y * along,
                    whole.half_width - fabs(slant.x) * shed + pad,
                    whole.half_height - fabs(slant.y) * shed + pad};
    if (!grid_stage(&index->main, allocator, piece, id)) return false;
  }
  return true;
}

static void forget_fresh(Index *index) {
  for (uint32_t i = 0; i < index->fresh_count; i++)
    index->marks.items[index->fresh[i]] &= (uint8_t)~MARK_FRESH;
  index->fresh_count = index->fresh_work = 0;
  index->recent_is_built = true;
}

bool index_rebuild(Index *index, Workspace *workspace) {
  index->is_built = false;
  for (uint32_t i = 0; i < index->changed.count; i++)
    index->marks.items[index->changed.items[i]] = 0;
  // After a frame in which most boxes moved, the first few moves foretell another such frame.
  uint32_t limit = (uint32_t)index_change_limit(index->extents.count);
  index->moves_worth_tracking =
      index->changes - index->changes_at_query > limit ? (uint32_t)index_change_limit(0) : limit;
  index->changes_at_query = index->changes;
  index->changed.count = index->scans = index->recent_work = 0;
  forget_fresh(index);
  grid_clear(&index->recent);
  grid_clear(&index->main);

  Batch batch = index_batch(index);
  int pieces = slant_pieces(index);
  index->has_pieces = pieces > 1;
  if (index->has_pieces) {
    for (uint32_t id = 0; id < batch.count; id++)
      if (!stage_in_pieces(index, &workspace->allocator, id, pieces)) return false;
    batch = grid_staged_from(&index->main, 0);
  }
  index->is_built = index->is_as_built =
      grid_build(&index->main, &workspace->allocator, batch, *workspace->most_threads);
  return index->is_built;
}

static bool rebuild_recent(Index *index, Workspace *workspace) {
  index->recent_work += index->changed.count;
  if (index->recent_work > index->extents.count) return index_rebuild(index, workspace);

  Grid *recent = &index->recent;
  index->recent_is_built = false;
  grid_clear(recent);
  for (uint32_t i = 0; i < index->changed.count; i++) {
    uint32_t id = index->changed.items[i];
    if (id < index->extents.count &&
        !grid_stage(recent, &workspace->allocator, index->extents.items[id], id))
      return false;
  }
  if (!grid_build(recent, &workspace->allocator, grid_staged_from(recent, 0),
                  *workspace->most_threads))
    return false;
  forget_fresh(index);
  return true;
}

// A grid finds all within a step of a box, and casts at a vast shape rely on some such margin.
static bool extent_meets(Extent extent, Extent box) {
  double margin = (extent.half_width + extent.half_height) * LEAST_RELATIVE_SIZE;
  return high_of(fabs(extent.x - box.x) - (extent.half_width + box.half_width),
                 fabs(extent.y - box.y) - (extent.half_height + box.half_height)) <= margin;
}

// Without `ids`, scans the first `count` boxes. An id may be of a removed box, whose extent
// remains.
ALWAYS_INLINE bool scan_boxes(const Index *index, Allocator *allocator, const uint32_t *ids,
                              uint32_t count, Extent box, Ids *found) {
  if (!ARRAY_MAKE_ROOM(allocator, *found, count)) return false;
  box = extent_with_rounding(box);
  uint32_t kept = found->count;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t id = found->items[kept] = ids ? ids[i] : i;
    kept += extent_meets(index->extents.items[id], box);
  }
  found->count = kept;
  return true;
}

ALWAYS_INLINE bool query_grid(const Grid *grid, Workspace *workspace, const Extent *box,
                              Ids *found) {
  for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
    if (!ARRAY_MAKE_ROOM(&workspace->allocator, *found, find_room(level))) return false;
    found->count += workspace->kernel->find(level, box, found->items + found->count);
  }
  return true;
}

static void drop_removed(Ids *found, uint32_t live) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < found->count; i++) {
    found->items[kept] = found->items[i];
    kept += found->items[i] < live;
  }
  found->count = kept;
}

static bool find_boxes(Index *index, Workspace *workspace, const Extent *box, Ids *found) {
  found->count = 0;
  uint32_t count = index->extents.count;
  if (!index->is_built) {
    if (count <= FEW_BOXES || index->scans++ < SCAN_LIMIT)
      return scan_boxes(index, &workspace->allocator, NULL, count, *box, found);
    if (!index_rebuild(index, workspace)) return false;
  }
  index->changes_at_query = index->changes;
  if (!index->changed.count) return query_grid(&index->main, workspace, box, found);

  index->fresh_work += index->fresh_count;
  if ((!index->recent_is_built || index->fresh_work > BUILD_COST * (index->changed.count + 16)) &&
      !rebuild_recent(index, workspace))
    return false;
  if (!query_grid(&index->main, workspace, box, found) ||
      !query_grid(&index->recent, workspace, box, found) ||
      !scan_boxes(index, &workspace->allocator, index->fresh, index->fresh_count, *box, found))
    return false;
  if (index->marks.count > count) drop_removed(found, count);
  return true;
}

bool index_query(Index *index, Workspace *workspace, const Extent *box, Ids *found) {
  if (!find_boxes(index, workspace, box, found)) return false;
  if (!index->has_pieces) return true;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < found->count; i++) {
    uint32_t id = found->items[kept] = found->items[i];
    kept += !slant_misses(index->extents.items[id], index->slants.items[id], *box, (Slant){0, 0});
  }
  found->count = kept;
  return true;
}

bool index_use_tree(Index *index, Workspace *workspace) {
  uint32_t count = index->extents.count;
  bool is_usable = index->tree.ids.count && index_can_replay(index, index->changes_at_tree);
  index->tree_work += is_usable ? index->changes - index->changes_at_tree : count;
  if (index->tree_work <= (uint64_t)TREE_COST * count) return is_usable;
  index->tree_work = 0;
  index->changes_at_tree = index->changes;
  return tree_build(&index->tree, &workspace->allocator, index_batch(index), &workspace->keys);
}

double index_spacing(const Index *index) {
  const Level *fullest = NULL;
  for (int i = 0; i < index->main.level_count; i++)
    if (!fullest || index->main.levels[i].count > fullest->count) fullest = &index->main.levels[i];
  return fullest && index->extents.count > FEW_BOXES ? fullest->cell : INFINITY;
}
