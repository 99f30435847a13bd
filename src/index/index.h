// The broad phase: which of a changing set of boxes may meet a given one.
//
// Answers are candidates. They hold every box that meets, in no order, and may hold others and
// repeats. So an outdated entry never has to be found and taken out, and no result of the world
// depends on the state of an index.
//
// A change goes to the cheapest place that can take it: its own entry in the main grid, a short
// list, or a small grid of recent changes. Each is rebuilt into the next once the time lost to it
// equals the cost of doing so.
//
// Every change is also logged, so that whatever is worked out from an index can catch up at the
// cost of the boxes that changed.
#ifndef CAROM_INDEX_INDEX_H
#define CAROM_INDEX_INDEX_H

#include "index/grid.h"
#include "index/kernels.h"
#include "index/tree.h"

#define FRESH_LIMIT 128

// For a long shape that lies aslant: from the centre of its extent to one end of its spine. What
// is left of the extent beyond that is its thickness. Zero for any other shape.
typedef struct {
  double x, y;
} Slant;

typedef struct {
  uint32_t a, b;
} IdPair;

// What the indexes of one world share.
typedef struct {
  Allocator allocator;
  const Kernel *kernel;
  const int *most_threads; // that one call may use; the owner may change it between calls
  ARRAY(Match) matches;
  Keys keys, sort_scratch; // for dropping repeated pairs; `keys` also for building a tree
} Workspace;

typedef struct {
  ARRAY(Extent) extents; // by id, which runs from 0
  uint64_t changes;      // only ever rises
  Ids log;               // a ring of the last ids to change; its count is a power of two
  bool is_built;         // if not, the grids need not hear of changes
  bool is_as_built;      // no box has changed since `main` was built
  bool recent_is_built;
  bool has_pieces;      // slanted boxes lie many deep, so most candidates are false
  ARRAY(Slant) slants;  // by id; none until one is needed
  ARRAY(uint8_t) marks; // for every id that there has ever been
  Ids changed;          // since `main` was built
  uint32_t fresh[FRESH_LIMIT], fresh_count; // changed since `recent` was built
  // What `changes` was at the last query, join and build of the tree.
  uint64_t changes_at_query, changes_at_join, changes_at_tree;
  uint32_t moves_worth_tracking; // past this many since the last query, the grids are given up
  // Time lost to outdated structures, which tells when a rebuild pays.
  uint32_t scans, fresh_work, recent_work;
  uint64_t tree_work;
  Grid main, recent;
  Tree tree;
} Index;

// All that return a bool give whether there was memory.

// After this, index_append cannot fail; nor can a slant be lost, if `with_slants`.
CAROM_SHARED bool index_reserve(Index *index, Workspace *workspace, size_t count, bool with_slants);
CAROM_SHARED void index_append(Index *index, Extent extent, Slant slant);
// The last box takes the id of the removed one.
CAROM_SHARED void index_remove(Index *index, uint32_t id);
CAROM_SHARED void index_free(Index *index, Workspace *workspace);

CAROM_SHARED void index_track_move(Index *index, uint32_t id, Extent to);

// Past this many changes, a rebuild is cheaper than tracking more. The log holds at least as many.
static inline size_t index_change_limit(size_t count) { return count / 8 + 16; }

// For a change to what a box stands for, where the box itself stays as it is.
static inline void index_log(Index *index, uint32_t id) {
  ASSERT(index->log.count && !(index->log.count & (index->log.count - 1)));
  index->log.items[index->changes++ & (index->log.count - 1)] = id;
}

// Whether the log reaches back to when `changes` was this.
static inline bool index_can_replay(const Index *index, uint64_t changes) {
  return index->changes - changes <= index->log.count;
}

// The id may be past the last box by now. A box that took another's id is logged under that.
static inline uint32_t index_logged(const Index *index, uint64_t change) {
  return index->log.items[change & (index->log.count - 1)];
}

static inline void index_move(Index *index, uint32_t id, Extent to, Slant slant) {
  ASSERT(id < index->extents.count);
  index_log(index, id);
  if (index->is_built) index_track_move(index, id, to);
  index->extents.items[id] = to;
  if (index->slants.items) index->slants.items[id] = slant;
}

// For an index that is not built, and a box that keeps its size and slant.
static inline void index_shift_untracked(Index *index, uint32_t id, double x, double y) {
  ASSERT(!index->is_built && id < index->extents.count);
  index_log(index, id);
  index->extents.items[id].x = x;
  index->extents.items[id].y = y;
}

// Call this before writing `extents` directly.
static inline void index_move_all(Index *index) {
  index->is_built = false;
  index->changes += index->log.count + 1;
}

// Sets `found` to the ids that may meet a box.
CAROM_SHARED bool index_query(Index *index, Workspace *workspace, const Extent *box, Ids *found);

// Puts every box in the main grid.
CAROM_SHARED bool index_rebuild(Index *index, Workspace *workspace);

// Whether `tree`, with the boxes logged since `changes_at_tree`, covers all. It is built once the
// scans that it would have saved have cost as much.
CAROM_SHARED bool index_use_tree(Index *index, Workspace *workspace);

// The distance within which a search can expect a few boxes; infinite if it may as well take all.
CAROM_SHARED double index_spacing(const Index *index);

static inline Slant index_slant(const Index *index, uint32_t id) {
  return index->slants.items ? index->slants.items[id] : (Slant){0, 0};
}

// Whether `b` lies wholly to one side of the spine of `a`.
static inline bool slant_misses(Extent a, Slant spine, Extent b, Slant b_spine) {
  double pad = (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + a.half_width + a.half_height +
                b.half_width + b.half_height) *
               LEAST_RELATIVE_SIZE;
  double width = a.half_width - fabs(spine.x) + b.half_width - fabs(b_spine.x) + pad;
  double height = a.half_height - fabs(spine.y) + b.half_height - fabs(b_spine.y) + pad;
  return fabs(spine.x * (b.y - a.y) - spine.y * (b.x - a.x)) >
         fabs(spine.x * b_spine.y - spine.y * b_spine.x) + fabs(spine.y) * width +
             fabs(spine.x) * height;
}

static inline Batch index_batch(const Index *index) {
  return (Batch){index->extents.items, NULL, index->extents.count};
}

// Up to this many boxes are quicker to scan than to index.
#define FEW_BOXES 24

#endif
