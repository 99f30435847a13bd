#include "geometry/collide/distance.h"

#include "geometry/collide/overlap.h"

bool nearest_edge(const Convex *convex, const Shape *shape, double limit, Edge *nearest,
                  Proximity *proximity) {
  Bounds core = bounds_of_points(convex->points, convex->count);
  double tolerance = rounding_of(bounds_grow(core, convex->radius), shape_bounds(shape));
  bool found = false;
  EdgeIterator iter;
  Region near = {core, VEC_ZERO, greater(limit + convex->radius, 0) + tolerance};
  // The bounds of a slanted line hold far more edges than lie near it.
  if (convex->count == 2 && !vec_is_upright(bounds_size(core)) && limit < INFINITY)
    near = (Region){bounds_at(convex->points[0]), vec_sub(convex->points[1], convex->points[0]),
                    near.margin};
  edges_begin(&iter, shape, near);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    Proximity next = convex_proximity(convex, VEC_ZERO, &line);
    if (next.gap > limit + tolerance) continue;
    // Beside a joint, the next edge's end is as near to within rounding, but its normal is off.
    bool ties = found && fabs(next.gap - proximity->gap) <= tolerance * (NOISE / ROUNDING);
    if (ties ? fabs(vec_cross(next.normal, edge_normal(edge))) > NOISE
             : found && next.gap > proximity->gap)
      continue;
    found = true;
    *nearest = *edge;
    *proximity = next;
    iter.region.margin = greater(next.gap + convex->radius, 0) + tolerance;
  }
  return found;
}

static bool core_holds(const Convex *convex, Vec point) {
  Convex dot = convex_of_point(&point), core = {convex->points, convex->count, 0, {0, 0}};
  return convex_proximity(&dot, VEC_ZERO, &core).gap <= 0;
}

static Vec facing_point(const Convex *a, const Convex *b, Vec normal) {
  Stretch shared =
      convex_shared_face(a, VEC_ZERO, b, normal, rounding_of(convex_bounds(a), convex_bounds(b)));
  return vec_midpoint(shared.from, shared.to);
}

Vec convex_common_point(const Convex *a, const Convex *b) {
  Proximity near = convex_proximity(a, VEC_ZERO, b);
  double core_gap = near.gap + a->radius + b->radius;
  if (core_gap < 0) {
    for (int i = 0; i < a->count; i++)
      for (int k = 0; k < b->count; k++) {
        Vec from = a->points[i], to = a->points[(i + 1) % a->count];
        Vec start = b->points[k], end = b->points[(k + 1) % b->count];
        if (segments_cross(from, to, start, end) &&
            fabs(vec_cross(vec_unit_or(vec_sub(to, from), VEC_UP),
                           vec_unit_or(vec_sub(end, start), VEC_UP))) > ROUNDING)
          return segments_crossing(from, to, start, end);
      }
    for (int i = 0; i < a->count; i++)
      if (core_holds(b, a->points[i])) return a->points[i];
    for (int k = 0; k < b->count; k++)
      if (core_holds(a, b->points[k])) return b->points[k];
  }
  // The outline of b, or the core of a if b reaches past it.
  return vec_step(facing_point(a, b, near.normal), near.normal, lesser(core_gap - b->radius, 0));
}

static Distance convex_distance(const Convex *a, const Convex *b, Proximity near) {
  if (near.gap < 0) {
    Vec common = convex_common_point(a, b);
    return (Distance){0, common, common};
  }
  Vec on_b = facing_point(a, b, near.normal);
  return (Distance){near.gap, vec_step(on_b, near.normal, near.gap), on_b};
}

static Distance distance_to_edges(const Convex *a, const Shape *b, double limit) {
  Edge edge;
  Proximity near;
  if (!nearest_edge(a, b, limit, &edge, &near))
    return (Distance){INFINITY, a->points[0], b->position};
  Convex line = edge_convex(&edge);
  Distance distance = convex_distance(a, &line, near);
  if (near.gap < 0) return distance;
  Vec on_b = edges_mid_face(a, VEC_ZERO, b, (Spot){distance.on_b, edge.part}, near.normal,
                            rounding_of(convex_bounds(a), shape_bounds(b)))
                 .point;
  return (Distance){near.gap, vec_step(on_b, near.normal, near.gap), on_b};
}

static Distance distance_between_outlines(const Shape *a, const Shape *b) {
  Distance best = {INFINITY, a->position, b->position};
  EdgeIterator iter;
  edges_near(&iter, a, shape_bounds(b), INFINITY);
  for (const Edge *edge; best.gap > 0 && (edge = edges_next(&iter));) {
    if ((best.gap == INFINITY || shape_has_islands(a)) && edges_enclose(b, edge->ends[0]))
      return (Distance){0, edge->ends[0], edge->ends[0]};
    Convex line = edge_convex(edge);
    Distance next = distance_to_edges(&line, b, best.gap);
    if (next.gap >= best.gap) continue;
    best = next;
    iter.region.margin = best.gap;
  }
  // With no edges meeting, what is left is that a polygon or an island lies inside `a`.
  edges_near(&iter, b, shape_bounds(a), 0);
  for (const Edge *edge; best.gap > 0 && (edge = edges_next(&iter));) {
    if (edges_enclose(a, edge->ends[0])) return (Distance){0, edge->ends[0], edge->ends[0]};
    if (!shape_has_islands(b)) break;
  }
  return best;
}

// Rounding can fold a tiny outline far from the origin to one point, which leaves it no edges.
static bool is_one_piece(const Shape *shape) {
  return shape_is_whole(shape) ||
         (shape_kind(shape) != KIND_TILEMAP && vec_is_zero(bounds_size(shape->form->bounds)));
}

static Distance ordered_distance(const Shape *a, const Shape *b) {
  if (!is_one_piece(a)) return distance_between_outlines(a, b);
  Convex convex = shape_convex(a);
  if (is_one_piece(b)) {
    Convex other = shape_convex(b);
    return convex_distance(&convex, &other, convex_proximity(&convex, VEC_ZERO, &other));
  }
  if (edges_enclose(b, convex.points[0])) return (Distance){0, convex.points[0], convex.points[0]};
  return distance_to_edges(&convex, b, INFINITY);
}

// `b` is a union.
static NEVER_INLINE Distance distance_between_children(const Shape *a, const Shape *b) {
  Distance best = {INFINITY, a->position, b->position};
  double tolerance = rounding_of(shape_bounds(a), shape_bounds(b));
  Region near_b = {shape_bounds(b), VEC_ZERO, INFINITY};
  FOR_CHILDREN(of_a, a, &near_b) {
    Region near_a = {shape_bounds(of_a->shape), VEC_ZERO, best.gap};
    FOR_CHILDREN(of_b, b, &near_a) {
      Distance next = shapes_distance(of_a->shape, of_b->shape);
      if (next.gap >= best.gap) continue;
      if (next.gap == 0) return next;
      best = next;
      near_a.margin = near_b.margin = best.gap;
    }
  }
  if (best.gap <= tolerance || best.gap == INFINITY) return best;
  Vec normal = vec_unit_or(vec_sub(best.on_a, best.on_b), VEC_UP);
  Vec on_b =
      shapes_mid_face(a, VEC_ZERO, -best.gap, b, (Spot){best.on_b, 0}, normal, tolerance).point;
  return (Distance){best.gap, vec_add(best.on_a, vec_sub(on_b, best.on_b)), on_b};
}

Distance shapes_distance(const Shape *a, const Shape *b) {
  ASSERT(!shapes_are_both_maps(a, b));
  bool swapped = is_one_piece(a) != is_one_piece(b) ? is_one_piece(b) : shape_precedes(b, a);
  if (shape_is_union(a) != shape_is_union(b)) swapped = shape_is_union(a);
  const Shape *first = swapped ? b : a, *second = swapped ? a : b;
  Distance distance = shape_is_union(second) ? distance_between_children(first, second)
                                             : ordered_distance(first, second);
  if (swapped) distance = (Distance){distance.gap, distance.on_b, distance.on_a};
  // The exact test has the last word, and differs only within rounding.
  if (distance.gap > 0 && distance.gap <= rounding_of(shape_bounds(a), shape_bounds(b)) &&
      shapes_overlap(a, b))
    return (Distance){0, distance.on_b, distance.on_b};
  return distance;
}

static NEVER_INLINE double gap_to_children(const Shape *shape, Vec point, double limit) {
  double least = INFINITY, tolerance = rounding_of(bounds_at(point), shape_bounds(shape));
  Region near = {bounds_at(point), VEC_ZERO, limit + tolerance};
  FOR_CHILDREN(child, shape, &near) {
    least = lesser(least, shape_gap_to_point(child->shape, point, near.margin));
    near.margin = lesser(near.margin, least + tolerance);
  }
  return least > 0 && least <= tolerance && shape_contains(shape, point) ? 0 : least;
}

double shape_gap_to_point(const Shape *shape, Vec point, double limit) {
  if (shape_is_union(shape)) return gap_to_children(shape, point, limit);
  Convex dot = convex_of_point(&point);
  Proximity near = {INFINITY, VEC_UP};
  Edge edge;
  if (is_one_piece(shape)) {
    Convex convex = shape_convex(shape);
    near = convex_proximity(&dot, VEC_ZERO, &convex);
  } else if (edges_enclose(shape, point)) {
    return 0;
  } else {
    nearest_edge(&dot, shape, limit, &edge, &near);
  }
  return greater(near.gap, 0);
}
