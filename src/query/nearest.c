#include "query/nearest.h"

#include "base/sort.h"
#include "geometry/collide/distance.h"
#include "world/extent.h"

// No shape reaches this far from any point.
#define BEYOND_EVERYTHING 1e32
// Up to this many cells away, the grid is searched in growing squares.
#define NEAR_CELLS 6
// About as many lie within a cell's size of a point.
#define NEAREST_IN_A_CELL 2
// Up to this many are kept in order as they come. More are sorted a batch at a time.
#define FEW_NEAREST 32

typedef struct {
  Call *call;
  Vec point;
  uint32_t wanted;
  double gap; // of the last that is wanted, once there are enough; until then, the limit
  NearBodies *kept;
  bool needs_bodies; // the filter may reject some of a layer
  // A function's first run is asked about a body that is taken to pass only if none is nearer.
  bool asks_last;
} Quest;

static double with_rounding(const Quest *quest, double gap) {
  return gap + ROUNDING * (gap + vec_magnitude(quest->point));
}

static bool is_nearer(NearBody a, NearBody b) {
  return a.gap < b.gap || (a.gap == b.gap && a.rank < b.rank);
}

// The index may give a body more than once.
ALWAYS_INLINE void insert_in_order(Quest *quest, NearBody near) {
  NearBody *kept = quest->kept->items;
  uint32_t count = quest->kept->count, place = count;
  for (; place > 0 && is_nearer(near, kept[place - 1]); place--) kept[place] = kept[place - 1];
  if (place > 0 && kept[place - 1].rank == near.rank) {
    for (; place < count; place++) kept[place] = kept[place + 1];
    return;
  }
  kept[place] = near;
  if (count < quest->wanted) quest->kept->count = ++count;
  if (count == quest->wanted) quest->gap = kept[count - 1].gap;
}

// Sorts by rank, and then by each half of the gap, whose bits rise as it does.
static void sort_near_bodies(const NearBodies *all, uint64_t *order, uint64_t *scratch) {
  for (uint32_t i = 0; i < all->count; i++) order[i] = (uint64_t)all->items[i].rank << 32 | i;
  sort_keys(order, scratch, all->count, 32, 64);
  for (int shift = 0; shift < 64; shift += 32) {
    for (uint32_t i = 0; i < all->count; i++) {
      uint64_t bits;
      memcpy(&bits, &all->items[(uint32_t)order[i]].gap, sizeof bits);
      order[i] = bits >> shift << 32 | (uint32_t)order[i];
    }
    sort_keys(order, scratch, all->count, 32, 64);
  }
}

// Puts a batch in order, and drops repeats and those that are not wanted.
static NEVER_INLINE void sort_batch(Quest *quest) {
  Buffers *buffers = quest->call->buffers;
  NearBodies *all = quest->kept;
  uint32_t count = all->count, kept = 0;
  if (!CALL_RESERVE(quest->call, buffers->order, count) ||
      !CALL_RESERVE(quest->call, buffers->sort_room, count) ||
      !CALL_RESERVE(quest->call, *all, 2 * (size_t)count)) {
    all->count = 0;
    return;
  }
  sort_near_bodies(all, buffers->order.items, buffers->sort_room.items);
  NearBody *unsorted = memcpy(all->items + count, all->items, count * sizeof *unsorted);
  for (uint32_t i = 0; i < count && kept < quest->wanted; i++) {
    NearBody near = unsorted[(uint32_t)buffers->order.items[i]];
    if (!kept || all->items[kept - 1].rank != near.rank) all->items[kept++] = near;
  }
  all->count = kept;
  if (kept == quest->wanted) quest->gap = all->items[kept - 1].gap;
}

static void finish_batch(Quest *quest) {
  if (quest->wanted > FEW_NEAREST && quest->kept->count) sort_batch(quest);
}

ALWAYS_INLINE void offer_near(Quest *quest, const Layer *layer, uint32_t id, double gap) {
  if (gap > quest->gap) return;
  if (quest->needs_bodies) {
    const Body *body = layer->bodies.items[id];
    uint32_t asked = quest->call->asked->count;
    if (body->is_disabled || !call_response(quest->call, body)) return;
    if (quest->asks_last) quest->call->asked->count = asked;
  }
  NearBody near = {gap, layer->ranks.items[id]};
  if (quest->wanted <= FEW_NEAREST)
    insert_in_order(quest, near);
  else if (CALL_PUSH(quest->call, *quest->kept, near) && quest->kept->count >= 2 * quest->wanted)
    sort_batch(quest);
}

// Circles are measured, and most others are dropped, without a look at their bodies.
ALWAYS_INLINE void try_id(Quest *quest, const Layer *layer, uint32_t id) {
  Extent extent = layer->index.extents.items[id];
  if (!layer->form_count) {
    double gap = vec_length(vec_sub(quest->point, extent_centre(extent))) - extent.half_width;
    offer_near(quest, layer, id, greater(gap, 0));
    return;
  }
  double reach =
      with_rounding(quest, quest->gap) + ROUNDING * (extent.half_width + extent.half_height);
  if (aabb_gap_squared(extent_aabb(extent), quest->point.x, quest->point.y) > reach * reach) return;
  ShapeView view;
  const Shape *shape = call_shape(quest->call, layer->bodies.items[id], &view);
  offer_near(quest, layer, id, shape_gap_to_point(shape, quest->point, quest->gap));
}

// False if some may lie beyond the few cells round the point.
static bool search_near(Quest *quest, Layer *layer) {
  double spacing = index_spacing(&layer->index);
  if (quest->wanted > NEAREST_IN_A_CELL) spacing *= sqrt((double)quest->wanted / NEAREST_IN_A_CELL);
  double reach = lesser(spacing, quest->gap);
  while (reach <= NEAR_CELLS * spacing) {
    double half = with_rounding(quest, reach);
    const Ids *ids =
        call_candidates(quest->call, layer, (Extent){quest->point.x, quest->point.y, half, half});
    for (uint32_t i = 0; i < ids->count; i++) try_id(quest, layer, ids->items[i]);
    finish_batch(quest);
    if (quest->gap <= reach) return true;
    reach = lesser(4 * reach, quest->gap);
  }
  return false;
}

static void search_far(Quest *quest, Layer *layer) {
  Index *index = &layer->index;
  uint32_t count = layer->bodies.count;
  if (!index_use_tree(index, &quest->call->world->workspace)) {
    for (uint32_t id = 0; id < count; id++) try_id(quest, layer, id);
    return;
  }
  TreeIterator iter;
  tree_leaves_begin(&iter, &index->tree, quest->point.x, quest->point.y);
  while (tree_leaves_next(&iter, with_rounding(quest, quest->gap)))
    for (const uint32_t *id = iter.ids; id < iter.end; id++)
      if (*id < count) try_id(quest, layer, *id);
  for (uint64_t change = index->changes_at_tree; change < index->changes; change++)
    if (index_logged(index, change) < count) try_id(quest, layer, index_logged(index, change));
}

Status find_nearest(Call *call, Vec point, uint32_t count, double limit) {
  NearBodies *kept = &call->buffers->nearest;
  kept->count = 0;
  if (!count || !CALL_RESERVE(call, *kept, FEW_NEAREST + 1)) return call->status;
  Quest quest = {call,
                 point,
                 count,
                 lesser(limit, BEYOND_EVERYTHING),
                 kept,
                 !call_takes_whole_layers(call),
                 call->filter->kind == FILTER_VERDICTS && !call->filter->verdict_count};
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    if (search_near(&quest, layer)) continue;
    search_far(&quest, layer);
    finish_batch(&quest);
  }
  if (!CALL_RESERVE(call, *call->found, kept->count)) return call->status;
  for (uint32_t i = 0; i < kept->count; i++)
    call->found->items[call->found->count++] = call->world->roster.items[kept->items[i].rank];
  for (uint32_t i = 0; quest.asks_last && i < call->found->count; i++)
    call_response(call, call->world->bodies.items[call->found->items[i]]);
  return call_finish(call);
}
