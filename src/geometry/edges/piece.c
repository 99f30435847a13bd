#include "geometry/edges/piece.h"

#include <string.h>

static double depth_behind(const Edge *edge, Vec normal, Vec point) {
  return vec_dot(vec_sub(edge->ends[0], point), normal);
}

// Keeps what is left of the edge's line. Returns whether anything went.
static bool cut_piece(Piece *piece, const Edge *edge, double tolerance) {
  Vec kept[2 * PIECE_POINT_LIMIT], normal = edge_normal(edge);
  int count = 0;
  bool changed = false;
  for (int i = 0; i < piece->count; i++) {
    Vec from = piece->points[i], to = piece->points[i + 1 < piece->count ? i + 1 : 0];
    double from_depth = depth_behind(edge, normal, from), to_depth = depth_behind(edge, normal, to);
    if (from_depth >= -tolerance)
      kept[count++] = from;
    else
      changed = true;
    if (lesser(from_depth, to_depth) < -tolerance && greater(from_depth, to_depth) > tolerance) {
      Vec crossing = vec_step(from, vec_sub(to, from), from_depth / (from_depth - to_depth));
      if (normal.x == 0) crossing.y = edge->ends[0].y;
      if (normal.y == 0) crossing.x = edge->ends[0].x;
      kept[count++] = crossing;
    }
  }
  if (!changed || count == 0 || count > PIECE_POINT_LIMIT) return false;
  memcpy(piece->points, kept, (size_t)count * sizeof *kept);
  piece->count = count;
  return true;
}

// An edge that reaches well inside the piece, running so that the point is on its left.
typedef struct {
  Edge edge;
  double first, last;   // the part of it that is inside, as shares
  double foot;          // the share that is nearest to the point
  double line_distance; // how far the point is from its line
  double distance;      // from the point to the part that is inside
} Intruder;

#define INTRUDER_LIMIT 24

// The nearest intruders. Any that did not fit is at least as far as the horizon.
typedef struct {
  Vec point;
  double tolerance, horizon;
  int count;
  Intruder items[INTRUDER_LIMIT + 1];
} Intruders;

// Keeps the part that is well behind a side of the piece. False if there is none.
static bool clip_intruder(Intruder *intruder, const Edge *side, Vec normal, double tolerance) {
  double from = depth_behind(side, normal, intruder->edge.ends[0]) - tolerance;
  double to = depth_behind(side, normal, intruder->edge.ends[1]) - tolerance;
  if (from <= 0 && to <= 0) return false;
  if (from < 0) intruder->first = greater(intruder->first, from / (from - to));
  if (to < 0) intruder->last = lesser(intruder->last, from / (from - to));
  return intruder->first < intruder->last;
}

static void measure_intruder(Intruder *intruder, Vec point) {
  const Edge *edge = &intruder->edge;
  double nearest = clamp(intruder->foot, intruder->first, intruder->last);
  intruder->distance =
      vec_length(vec_sub(vec_step(edge->ends[0], edge_along(edge), nearest), point));
}

static void drop_farthest(Intruders *intruders) {
  Intruder *farthest = intruders->items, *last = &intruders->items[--intruders->count];
  for (Intruder *next = farthest + 1; next <= last; next++)
    if (next->distance >= farthest->distance) farthest = next;
  intruders->horizon = lesser(intruders->horizon, farthest->distance);
  *farthest = *last;
}

// `reversed` says that the piece lies on the right of a chain.
static void gather_intruders(Intruders *intruders, const Piece *piece, const Shape *shape,
                             bool reversed) {
  Vec point = intruders->point, normals[PIECE_POINT_LIMIT];
  Edge sides[PIECE_POINT_LIMIT];
  for (int i = 0; i < piece->count; i++) {
    sides[i] = (Edge){{piece->points[i], piece->points[i + 1 < piece->count ? i + 1 : 0]}, 0};
    normals[i] = edge_normal(&sides[i]);
  }
  Bounds bounds = bounds_of_points(piece->points, piece->count);
  intruders->count = 0;
  intruders->horizon = INFINITY;
  EdgeIterator iter;
  edges_near(&iter, shape, bounds, 0);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    double depth = depth_behind(edge, edge_normal(edge), point);
    bool faces_point = fabs(depth) <= intruders->tolerance ? reversed : depth < 0;
    // In a solid shape, another edge hides one that faces the point.
    if (faces_point && shape_is_solid(shape)) continue;
    Intruder *next = &intruders->items[intruders->count];
    *next = (Intruder){.edge = {{edge->ends[faces_point], edge->ends[!faces_point]}, edge->part},
                       .last = 1,
                       .line_distance = fabs(depth)};
    int side = 0;
    while (side < piece->count &&
           clip_intruder(next, &sides[side], normals[side], intruders->tolerance))
      side++;
    if (side < piece->count) continue;
    next->foot = segment_fraction(next->edge.ends[0], next->edge.ends[1], point);
    measure_intruder(next, point);
    if (++intruders->count <= INTRUDER_LIMIT) continue;
    drop_farthest(intruders);
    Bounds near = bounds_grow(bounds_at(point), intruders->horizon + 2 * intruders->tolerance);
    iter.region.box = (Bounds){bounds_nearest(bounds, near.min), bounds_nearest(bounds, near.max)};
  }
}

// NULL if there is none. Of two edges that meet at the nearest corner, one cuts away less round
// the point.
static const Intruder *nearest_intruder(const Intruders *intruders) {
  const Intruder *nearest = NULL;
  for (const Intruder *next = intruders->items; next < intruders->items + intruders->count;
       next++) {
    if (!nearest) nearest = next;
    double nearer = nearest->distance - next->distance;
    if (fabs(nearer) <= 2 * intruders->tolerance ? next->line_distance > nearest->line_distance
                                                 : nearer > 0)
      nearest = next;
  }
  return nearest;
}

static void clip_intruders(Intruders *intruders, const Edge *side) {
  Vec normal = edge_normal(side);
  int kept = 0;
  for (int i = 0; i < intruders->count; i++) {
    Intruder *intruder = &intruders->items[i];
    if (!clip_intruder(intruder, side, normal, intruders->tolerance)) continue;
    measure_intruder(intruder, intruders->point);
    intruders->items[kept++] = *intruder;
  }
  intruders->count = kept;
}

Convex piece_around(Piece *piece, const Shape *shape, Vec point, const Edge *first, Bounds box) {
  double tolerance = SLIVER * bounds_magnitude(box);
  piece->count = 4;
  bounds_corners(box, piece->points);
  if (first) cut_piece(piece, first, tolerance);
  bool reversed = first && !shape_is_solid(shape) &&
                  !vec_equal(first->ends[0], shape->form->placed[first->part]);
  Intruders intruders;
  intruders.point = point;
  intruders.tolerance = 2 * tolerance;
  intruders.horizon = intruders.count = 0;
  for (int cuts = 0; cuts < 2 * PIECE_POINT_LIMIT; cuts++) {
    const Intruder *nearest = nearest_intruder(&intruders);
    if (intruders.horizon < INFINITY && (!nearest || nearest->distance >= intruders.horizon)) {
      gather_intruders(&intruders, piece, shape, reversed);
      nearest = nearest_intruder(&intruders);
    }
    if (!nearest) break;
    Edge side = nearest->edge;
    if (!cut_piece(piece, &side, tolerance)) break;
    clip_intruders(&intruders, &side);
  }
  return (Convex){piece->points, piece->count, 0, {0, 0}};
}
