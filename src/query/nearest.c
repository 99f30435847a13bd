#include "query/nearest.h"

#include "geometry/collide/distance.h"

// No shape reaches this far from any point.
#define BEYOND_EVERYTHING 1e32
// Up to this many cells away, the grid is searched in growing squares.
#define NEAR_CELLS 6

typedef struct {
  Call *call;
  Vec point;
  double gap; // of the nearest so far, or the limit
  const Body *nearest;
} Quest;

static double with_rounding(const Quest *quest, double gap) {
  return gap + ROUNDING * (gap + vec_magnitude(quest->point));
}

static void try_nearest(Quest *quest, const Body *body) {
  double gap = shape_gap_to_point(&body->shape, quest->point, quest->gap);
  bool wins_tie = gap == quest->gap && (!quest->nearest || body->serial < quest->nearest->serial);
  if (!(gap < quest->gap || wins_tie) || body->is_disabled || !call_response(quest->call, body))
    return;
  quest->gap = gap;
  quest->nearest = body;
}

// Most are dropped by their extents, without a look at their bodies.
ALWAYS_INLINE void try_id(Quest *quest, const Layer *layer, uint32_t id) {
  Extent extent = layer->index.extents.items[id];
  double reach =
      with_rounding(quest, quest->gap) + ROUNDING * (extent.half_width + extent.half_height);
  if (aabb_gap_squared(extent_aabb(extent), quest->point.x, quest->point.y) <= reach * reach)
    try_nearest(quest, layer->bodies.items[id]);
}

// False if the nearest may lie beyond the few cells round the point.
static bool search_near(Quest *quest, Layer *layer) {
  double spacing = index_spacing(&layer->index), reach = lesser(spacing, quest->gap);
  while (reach <= NEAR_CELLS * spacing) {
    double half = with_rounding(quest, reach);
    const Ids *ids =
        call_candidates(quest->call, layer, (Extent){quest->point.x, quest->point.y, half, half});
    for (uint32_t i = 0; i < ids->count; i++) try_id(quest, layer, ids->items[i]);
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

Status find_nearest(Call *call, Vec point, double limit) {
  Quest quest = {call, point, lesser(limit, BEYOND_EVERYTHING), NULL};
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));)
    if (!search_near(&quest, layer)) search_far(&quest, layer);
  if (quest.nearest)
    CALL_PUSH(call, *call->hits, ((Hit){.t = quest.gap, .other = quest.nearest->handle}));
  return call_finish(call);
}
