#include "geometry/edges.h"

// Up to this many tiles are quicker to visit than the quadtree is to descend.
#define FEW_TILES 36

static Edge flat_edge(const Shape *shape) {
  Convex convex = shape_convex(shape);
  Edge edge = {{convex.points[0], convex.points[0]}, 0};
  for (int i = 1; i < convex.count; i++) {
    if (vec_precedes(convex.points[i], edge.ends[0])) edge.ends[0] = convex.points[i];
    if (vec_precedes(edge.ends[1], convex.points[i])) edge.ends[1] = convex.points[i];
  }
  return edge;
}

void edges_begin(EdgeWalk *walk, const Shape *shape, Region region) {
  walk->region = region;
  walk->shape = shape;
  walk->pending = walk->next = walk->count = 0;
  walk->range = (TileRange){0, 0, -1, -1};
  if (shape_is_whole(shape)) {
    walk->edges[walk->count++] = flat_edge(shape);
  } else if (shape_kind(shape) != KIND_TILEMAP) {
    walk->stack[walk->pending++] = (EdgeNode){0, 1, 0};
  } else {
    const TileMap *map = tilemap_of_form(shape->form);
    TileRange range = tilemap_range(map, region_bounds(&region));
    if ((range.right - range.left + 1) * (range.bottom - range.top + 1) <= FEW_TILES)
      walk->range = range;
    else
      walk->stack[walk->pending++] = (EdgeNode){map->top_level, 0, 0};
  }
  walk->range_column = walk->range.left;
}

static Bounds node_bounds(const Form *form, EdgeNode node) {
  if (form->kind != KIND_TILEMAP) return form->tree[node.column];
  int side = 1 << node.level, left = node.column * side, top = node.row * side;
  return tilemap_bounds(tilemap_of_form(form),
                        (TileRange){left, top, left + side - 1, top + side - 1});
}

static bool node_has_edges(const Form *form, EdgeNode node) {
  if (form->kind != KIND_TILEMAP) return form->tree[node.column].min.x < INFINITY;
  const TileMap *map = tilemap_of_form(form);
  TileCount blocks = tilemap_blocks(map, node.level);
  if (node.column >= blocks.columns || node.row >= blocks.rows) return false;
  int at = node.row * blocks.columns + node.column;
  return node.level ? map->has_edges[node.level][at] : map->fills[at] != TILE_EMPTY;
}

// The nearest goes on top, so that a caller who shrinks the region can skip the others.
static void push_nodes(EdgeWalk *walk, const EdgeNode *nodes, int count) {
  const Form *form = walk->shape->form;
  EdgeNode *pushed = walk->stack + walk->pending;
  double distances[4];
  int kept = 0;
  for (int i = 0; i < count; i++) {
    if (!node_has_edges(form, nodes[i])) continue;
    double distance = bounds_square_distance(walk->region.box, node_bounds(form, nodes[i]));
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

static void open_block(EdgeWalk *walk, EdgeNode node) {
  if (node.level == 0) {
    walk->count =
        tilemap_edges(tilemap_of_form(walk->shape->form), node.column, node.row, walk->edges);
    return;
  }
  EdgeNode children[4];
  for (int i = 0; i < 4; i++)
    children[i] = (EdgeNode){node.level - 1, 2 * node.column + (i & 1), 2 * node.row + (i >> 1)};
  push_nodes(walk, children, 4);
}

static void open_branch(EdgeWalk *walk, int node) {
  const Form *form = walk->shape->form;
  if (node < form->leaves) {
    push_nodes(walk, (EdgeNode[]){{0, 2 * node, 0}, {0, 2 * node + 1, 0}}, 2);
    return;
  }
  int first = (node - form->leaves) * EDGES_PER_LEAF;
  for (int i = first; i < first + EDGES_PER_LEAF && i < form->count; i++) {
    Edge edge = {{form->placed[i]}, i};
    if (outline_point(form, i, 1, &edge.ends[1]) && !vec_equal(edge.ends[0], edge.ends[1]))
      walk->edges[walk->count++] = edge;
  }
}

static bool refill_edges(EdgeWalk *walk) {
  walk->next = walk->count = 0;
  TileRange *range = &walk->range;
  while (range->top <= range->bottom) {
    open_block(walk, (EdgeNode){0, walk->range_column, range->top});
    if (walk->range_column++ == range->right) {
      walk->range_column = range->left;
      range->top++;
    }
    if (walk->count) return true;
  }
  if (!walk->pending) return false;

  EdgeNode node = walk->stack[--walk->pending];
  const Form *form = walk->shape->form;
  if (!region_meets(&walk->region, node_bounds(form, node))) return true;
  if (form->kind == KIND_TILEMAP)
    open_block(walk, node);
  else
    open_branch(walk, node.column);
  return true;
}

const Edge *edges_next(EdgeWalk *walk) {
  do {
    while (walk->next < walk->count) {
      const Edge *edge = &walk->edges[walk->next++];
      if (region_meets(&walk->region, edge_bounds(edge))) return edge;
    }
  } while (refill_edges(walk));
  return NULL;
}

bool outline_point(const Form *form, int index, int steps, Vec *point) {
  index += steps;
  if (index < 0 || index >= form->count) {
    if (!form->closed) return false;
    index = (index + form->count) % form->count;
  }
  *point = form->placed[index];
  return true;
}

bool edges_enclose(const Shape *shape, Vec point) {
  if (!shape_is_solid(shape) || !bounds_meet(shape->form->bounds, bounds_at(point))) return false;
  if (shape_kind(shape) == KIND_TILEMAP) return tilemap_covers(tilemap_of_form(shape->form), point);
  bool inside = false;
  EdgeWalk walk;
  edges_near(&walk, shape, (Bounds){point, {shape->form->bounds.max.x, point.y}}, 0);
  for (const Edge *edge; (edge = edges_next(&walk));)
    inside ^= edge_passes_right(edge->ends[0], edge->ends[1], point);
  return inside;
}

// Whether, turning left from `direction`, one comes to `first` before `second`.
static bool comes_sooner(Vec direction, Vec first, Vec second) {
  bool first_left = vec_cross(direction, first) > 0, second_left = vec_cross(direction, second) > 0;
  return first_left != second_left ? first_left : vec_cross(first, second) > 0;
}

Heading edges_heading(const Shape *shape, Vec point, Vec direction, double tolerance) {
  Heading heading = HEADING_CLEAR;
  Vec soonest = VEC_ZERO;
  int spokes = 0;
  EdgeWalk walk;
  edges_near(&walk, shape, bounds_at(point), tolerance);
  for (const Edge *edge; (edge = edges_next(&walk));) {
    if (tolerance > 0 ? edge_distance(edge, point) > tolerance
                      : !segment_holds(edge->ends[0], edge->ends[1], point))
      continue;
    for (int end = 0; end < 2; end++) {
      if (vec_length(vec_sub(edge->ends[end], point)) <= tolerance) continue;
      Vec spoke = vec_sub(edge->ends[end], edge->ends[!end]);
      double slack = tolerance > 0 ? SAME_ANGLE * vec_length(spoke) * vec_length(direction) : 0;
      if (fabs(vec_cross(direction, spoke)) <= slack && vec_dot(direction, spoke) > 0)
        return end ? HEADING_FORWARD : HEADING_BACKWARD;
      if (spokes++ && !comes_sooner(direction, spoke, soonest)) continue;
      soonest = spoke;
      heading = end ? HEADING_RIGHT : HEADING_LEFT;
    }
  }
  return spokes > 1 ? heading : HEADING_CLEAR;
}

// The part of an edge that lies in the face through `point` and across from `facing`.
static bool shares_face(const Edge *edge, Stretch facing, Vec point, Vec normal, double tolerance,
                        Stretch *shared) {
  for (int end = 0; end < 2; end++)
    if (fabs(vec_dot(vec_sub(edge->ends[end], point), normal)) > tolerance) return false;
  Convex convex = edge_convex(edge);
  *shared = stretch_across(convex_front(&convex, normal, 2 * tolerance), facing, normal);
  return vec_magnitude(vec_sub(shared->to, shared->from)) > tolerance;
}

Spot edges_mid_face(const Convex *a, Vec offset, const Shape *shape, Spot spot, Vec normal,
                    double tolerance) {
  Stretch facing = convex_front(a, vec_negate(normal), tolerance), shared;
  if (vec_equal(facing.from, facing.to)) return spot;
  offset =
      vec_step(offset, normal, vec_dot(vec_sub(spot.point, vec_add(facing.from, offset)), normal));
  facing = (Stretch){vec_add(facing.from, offset), vec_add(facing.to, offset)};

  Vec along = vec_left(normal), level = spot.point;
  Stretch all = {level, level};
  EdgeWalk walk;
  edges_near(&walk, shape, bounds_between(facing.from, facing.to), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&walk));) {
    if (!shares_face(edge, facing, level, normal, tolerance, &shared)) continue;
    if (vec_dot(vec_sub(shared.from, all.from), along) < 0) all.from = shared.from;
    if (vec_dot(vec_sub(shared.to, all.to), along) > 0) all.to = shared.to;
  }

  // The middle may be over a gap in the face; the nearest real point then stands for it.
  Vec middle = vec_midpoint(all.from, all.to);
  double least = INFINITY;
  edges_near(&walk, shape, bounds_between(all.from, all.to), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&walk));) {
    if (!shares_face(edge, facing, level, normal, tolerance, &shared)) continue;
    Vec point = stretch_across(shared, (Stretch){middle, middle}, normal).from;
    double distance = vec_length(vec_sub(point, middle));
    if (distance < least) {
      least = distance;
      spot = (Spot){point, edge->part};
    }
  }
  return spot;
}

Spot shapes_mid_face(const Shape *a, Vec offset, double depth, const Shape *shape, Spot spot,
                     Vec normal, double tolerance) {
  if (shape_is_whole(a) || shape_is_convex(a)) {
    Convex convex = shape_convex(a);
    return edges_mid_face(&convex, offset, shape, spot, normal, tolerance);
  }
  Vec on_a = vec_step(vec_sub(spot.point, offset), normal, -depth);
  EdgeWalk walk;
  edges_near(&walk, a, bounds_at(on_a), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&walk));) {
    Convex line = edge_convex(edge);
    if (fabs(vec_dot(edge_along(edge), normal)) <= tolerance &&
        edge_distance(edge, on_a) <= 2 * tolerance)
      return edges_mid_face(&line, offset, shape, spot, normal, tolerance);
  }
  return spot;
}
