#include "geometry/edges/edges.h"

void edges_begin(EdgeIterator *iter, const Shape *shape, Region region) {
  iter->region = region;
  iter->is_union = shape_is_union(shape);
  if (iter->is_union)
    bare_begin(&iter->bare, shape, &region);
  else if (shape_is_whole(shape))
    perimeter_begin_flat(&iter->sides, shape);
  else
    perimeter_begin(&iter->sides, shape, &region, 0);
}

const Edge *edges_next(EdgeIterator *iter) {
  return iter->is_union ? bare_next(&iter->bare, &iter->sides, &iter->region)
                        : perimeter_next(&iter->sides, &iter->region);
}

bool edges_enclose(const Shape *shape, Vec point) {
  return shape_is_union(shape) ? union_holds(shape, point) : perimeter_encloses(shape, point);
}

// Whether, turning left from `direction`, one comes to `first` before `second`.
static bool comes_sooner(Vec direction, Vec first, Vec second) {
  bool first_left = vec_cross(direction, first) > 0, second_left = vec_cross(direction, second) > 0;
  return first_left != second_left ? first_left : vec_cross(first, second) > 0;
}

static bool is_at(Vec a, Vec b, double tolerance) { return vec_length(vec_sub(a, b)) <= tolerance; }

// A point at a joint is on both its edges, however their distances round.
static bool is_on_edge(const Edge *edge, Vec point, double tolerance) {
  if (tolerance == 0) return segment_holds(edge->ends[0], edge->ends[1], point);
  return edge_distance(edge, point) <= tolerance || is_at(edge->ends[0], point, tolerance) ||
         is_at(edge->ends[1], point, tolerance);
}

Vec edges_corner_under(const Shape *shape, Vec point, double tolerance) {
  Vec corner = point;
  double least = INFINITY;
  Edge pair[2]; // the first edge that the point is on, and the latest
  int count = 0;
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_at(point), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    if (!is_on_edge(edge, point, tolerance)) continue;
    pair[count++ > 0] = *edge;
    for (int i = 0; i < 4 && count > 1; i++) {
      Vec end = pair[i / 2].ends[i % 2];
      double distance = vec_length(vec_sub(end, point));
      if (distance >= least || !is_on_edge(&pair[1 - i / 2], end, tolerance)) continue;
      least = distance;
      corner = end;
    }
  }
  return corner;
}

Heading edges_heading(const Shape *shape, Vec point, Vec direction, double tolerance) {
  Heading heading = HEADING_CLEAR;
  Vec soonest = VEC_ZERO;
  int spokes = 0;
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_at(point), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    if (!is_on_edge(edge, point, tolerance)) continue;
    for (int end = 0; end < 2; end++) {
      if (is_at(edge->ends[end], point, tolerance)) continue;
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
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_between(facing.from, facing.to), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    if (!shares_face(edge, facing, level, normal, tolerance, &shared)) continue;
    if (vec_dot(vec_sub(shared.from, all.from), along) < 0) all.from = shared.from;
    if (vec_dot(vec_sub(shared.to, all.to), along) > 0) all.to = shared.to;
  }

  // The middle may be over a gap in the face; the nearest real point then stands for it.
  Vec middle = vec_midpoint(all.from, all.to);
  double least = INFINITY;
  edges_near(&iter, shape, bounds_between(all.from, all.to), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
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
  EdgeIterator iter;
  edges_near(&iter, a, bounds_at(on_a), 2 * tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    if (fabs(vec_dot(edge_along(edge), normal)) <= tolerance &&
        edge_distance(edge, on_a) <= 2 * tolerance)
      return edges_mid_face(&line, offset, shape, spot, normal, tolerance);
  }
  return spot;
}
