#include "geometry/edges/leaves.h"

// Up to this many tiles are quicker to visit than the quadtree is to descend.
#define FEW_TILES 36

void nodes_begin(NodeWalk *walk, const Form *form, BlockMark wanted, const Region *region) {
  walk->form = form;
  walk->wanted = wanted;
  nodes_none(walk);
  if (form->kind != KIND_TILEMAP) {
    walk->stack[walk->pending++] = (FormNode){0, 1, 0};
    return;
  }
  const TileMap *map = tilemap_of_form(form);
  Bounds box = region_bounds(region);
  TileRange range = wanted == BLOCK_LOOSE ? tilemap_reaching(map, box) : tilemap_range(map, box);
  if ((range.right - range.left + 1) * (range.bottom - range.top + 1) <= FEW_TILES)
    walk->range = range;
  else
    walk->stack[walk->pending++] = (FormNode){map->top_level, 0, 0};
  walk->range_column = walk->range.left;
}

static Bounds node_bounds(const NodeWalk *walk, FormNode node) {
  if (walk->form->kind != KIND_TILEMAP) return walk->form->tree[node.column];
  const TileMap *map = tilemap_of_form(walk->form);
  int side = 1 << node.level, left = node.column * side, top = node.row * side;
  Bounds bounds = tilemap_bounds(map, (TileRange){left, top, left + side - 1, top + side - 1});
  return walk->wanted == BLOCK_LOOSE ? tilemap_with_overhang(map, bounds) : bounds;
}

static bool node_is_wanted(const NodeWalk *walk, FormNode node) {
  if (walk->form->kind != KIND_TILEMAP) return walk->form->tree[node.column].min.x < INFINITY;
  const TileMap *map = tilemap_of_form(walk->form);
  TileCount blocks = tilemap_blocks(map, node.level);
  if (node.column >= blocks.columns || node.row >= blocks.rows) return false;
  int at = node.row * blocks.columns + node.column;
  return node.level ? map->marks[node.level][at] & walk->wanted : map->fills[at] != TILE_EMPTY;
}

// The nearest goes on top, so that a caller who shrinks the region can skip the others.
static void push_nodes(NodeWalk *walk, const Region *region, const FormNode *nodes, int count) {
  FormNode *pushed = walk->stack + walk->pending;
  double distances[4];
  int kept = 0;
  for (int i = 0; i < count; i++) {
    if (!node_is_wanted(walk, nodes[i])) continue;
    double distance = bounds_square_distance(region->box, node_bounds(walk, nodes[i]));
    int at = kept++;
    for (; at > 0 && distances[at - 1] <= distance; at--) {
      distances[at] = distances[at - 1];
      pushed[at] = pushed[at - 1];
    }
    distances[at] = distance;
    pushed[at] = nodes[i];
  }
  walk->pending += kept;
}

bool nodes_descend(NodeWalk *walk, const Region *region, FormNode *leaf) {
  bool is_map = walk->form->kind == KIND_TILEMAP;
  while (walk->pending) {
    FormNode node = *leaf = walk->stack[--walk->pending], children[4];
    if (!region_meets(region, node_bounds(walk, node))) continue;
    if (is_map ? node.level == 0 : node.column >= walk->form->leaves) return true;
    for (int i = 0; i < 4; i++)
      children[i] =
          (FormNode){node.level - is_map, 2 * node.column + (i & 1), 2 * node.row + (i >> 1)};
    push_nodes(walk, region, children, is_map ? 4 : 2);
  }
  return false;
}
