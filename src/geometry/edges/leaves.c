#include "geometry/edges/leaves.h"

// Up to this many tiles are quicker to visit than the quadtree is to descend.
#define FEW_TILES 36

void leaves_begin(LeafIterator *iter, const Form *form, BlockMark wanted, const Region *region) {
  iter->form = form;
  iter->wanted = wanted;
  leaves_none(iter);
  if (form->kind != KIND_TILEMAP) {
    iter->stack[iter->pending++] = (FormNode){0, 1, 0};
    return;
  }
  const TileMap *map = tilemap_of_form(form);
  Bounds box = region_bounds(region);
  TileRange range = wanted == BLOCK_LOOSE ? tilemap_reaching(map, box) : tilemap_range(map, box);
  if ((range.right - range.left + 1) * (range.bottom - range.top + 1) <= FEW_TILES)
    iter->range = range;
  else
    iter->stack[iter->pending++] = (FormNode){map->top_level, 0, 0};
  iter->range_column = iter->range.left;
}

static Bounds node_bounds(const LeafIterator *iter, FormNode node) {
  if (iter->form->kind != KIND_TILEMAP) return iter->form->tree[node.column];
  const TileMap *map = tilemap_of_form(iter->form);
  int side = 1 << node.level, left = node.column * side, top = node.row * side;
  Bounds bounds = tilemap_bounds(map, (TileRange){left, top, left + side - 1, top + side - 1});
  return iter->wanted == BLOCK_LOOSE ? tilemap_with_overhang(map, bounds) : bounds;
}

static bool node_is_wanted(const LeafIterator *iter, FormNode node) {
  if (iter->form->kind != KIND_TILEMAP) return iter->form->tree[node.column].min.x < INFINITY;
  const TileMap *map = tilemap_of_form(iter->form);
  TileCount blocks = tilemap_blocks(map, node.level);
  if (node.column >= blocks.columns || node.row >= blocks.rows) return false;
  int at = node.row * blocks.columns + node.column;
  return node.level ? map->marks[node.level][at] & iter->wanted : map->fills[at] != TILE_EMPTY;
}

// The nearest goes on top, so that a caller who shrinks the region can skip the others.
static void push_nodes(LeafIterator *iter, const Region *region, const FormNode *nodes, int count) {
  FormNode *pushed = iter->stack + iter->pending;
  double distances[4];
  int kept = 0;
  for (int i = 0; i < count; i++) {
    if (!node_is_wanted(iter, nodes[i])) continue;
    double distance = bounds_square_distance(region->box, node_bounds(iter, nodes[i]));
    int at = kept++;
    for (; at > 0 && distances[at - 1] <= distance; at--) {
      distances[at] = distances[at - 1];
      pushed[at] = pushed[at - 1];
    }
    distances[at] = distance;
    pushed[at] = nodes[i];
  }
  iter->pending += kept;
  ASSERT((size_t)iter->pending <= sizeof iter->stack / sizeof *iter->stack);
}

bool leaves_descend(LeafIterator *iter, const Region *region, FormNode *leaf) {
  bool is_map = iter->form->kind == KIND_TILEMAP;
  while (iter->pending) {
    FormNode node = *leaf = iter->stack[--iter->pending], children[4];
    if (!region_meets(region, node_bounds(iter, node))) continue;
    if (is_map ? node.level == 0 : node.column >= iter->form->leaves) return true;
    for (int i = 0; i < 4; i++)
      children[i] =
          (FormNode){node.level - is_map, 2 * node.column + (i & 1), 2 * node.row + (i >> 1)};
    push_nodes(iter, region, children, is_map ? 4 : 2);
  }
  return false;
}
