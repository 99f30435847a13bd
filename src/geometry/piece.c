#include "geometry/piece.h"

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
    Vec from = piece->points[i], to = piece->points[(i + 1) % piece->count];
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

// The distance from `point` to the part of an edge that is well inside the piece, if any is.
static double intrusion_distance(const Piece *piece, const Edge *edge, Vec point,
                                 double tolerance) {
  double first = 0, last = 1;
  for (int i = 0; i < piece->count; i++) {
    Edge side = {{piece->points[i], piece->points[(i + 1) % piece->count]}, 0};
    Vec normal = edge_normal(&side);
    double from = depth_behind(&side, normal, edge->ends[0]) - tolerance;
    double to = depth_behind(&side, normal, edge->ends[1]) - tolerance;
    if (from <= 0 && to <= 0) return INFINITY;
    if (from < 0) first = greater(first, from / (from - to));
    if (to < 0) last = lesser(last, from / (from - to));
  }
  if (first >= last) return INFINITY;
  double nearest = clamp(segment_fraction(edge->ends[0], edge->ends[1], point), first, last);
  return vec_length(vec_sub(vec_step(edge->ends[0], edge_along(edge), nearest), point));
}

// `reversed` says that the piece lies on the right of a chain.
static bool nearest_intruder(const Piece *piece, const Shape *shape, bool reversed, Vec point,
                             double tolerance, Edge *nearest) {
  Bounds bounds = bounds_of_points(piece->points, piece->count);
  double least = INFINITY, room = 0;
  EdgeWalk walk;
  edges_near(&walk, shape, bounds, 0);
  for (const Edge *edge; (edge = edges_next(&walk));) {
    double depth = depth_behind(edge, edge_normal(edge), point);
    bool faces_point = fabs(depth) <= tolerance ? reversed : depth < 0;
    // In a solid shape, another edge hides one that faces the point.
    if (faces_point && shape_is_solid(shape)) continue;
    double distance = intrusion_distance(piece, edge, point, tolerance);
    // Of two edges that meet at the nearest corner, one cuts away less round the point.
    if (distance == INFINITY || distance > least + 2 * tolerance ||
        (distance >= least - 2 * tolerance && fabs(depth) <= room))
      continue;
    least = distance;
    room = fabs(depth);
    *nearest = (Edge){{edge->ends[faces_point], edge->ends[!faces_point]}, edge->part};
    Bounds near = bounds_grow(bounds_at(point), least + 2 * tolerance);
    walk.region.box =
        (Bounds){{greater(bounds.min.x, near.min.x), greater(bounds.min.y, near.min.y)},
                 {lesser(bounds.max.x, near.max.x), lesser(bounds.max.y, near.max.y)}};
  }
  return least < INFINITY;
}

Convex piece_round(Piece *piece, const Shape *shape, Vec point, const Edge *first, Bounds box) {
  double tolerance = SLIVER * bounds_magnitude(box);
  piece->count = 4;
  bounds_corners(box, piece->points);
  if (first) cut_piece(piece, first, tolerance);
  bool reversed = first && !shape_is_solid(shape) &&
                  !vec_equal(first->ends[0], shape->form->placed[first->part]);
  Edge edge = {0};
  for (int cuts = 0; cuts < 2 * PIECE_POINT_LIMIT; cuts++)
    if (!nearest_intruder(piece, shape, reversed, point, 2 * tolerance, &edge) ||
        !cut_piece(piece, &edge, tolerance))
      break;
  return (Convex){piece->points, piece->count, 0, {0, 0}};
}
