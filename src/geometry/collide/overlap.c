#include "geometry/collide/overlap.h"

// The order of kinds in shape_precedes. Changing it changes the last bits of results.
static int kind_rank(ShapeKind kind) {
  switch (kind) {
  case KIND_CIRCLE:
    return 0;
  case KIND_CAPSULE:
    return 1;
  case KIND_SEGMENT:
    return 2;
  case KIND_RECTANGLE:
    return 3;
  case KIND_POLYGON:
    return 4;
  case KIND_CHAIN:
    return 5;
  case KIND_COMPOUND:
    return 6;
  case KIND_TILEMAP:
    return 7;
  }
  UNREACHABLE();
}

bool shape_precedes(const Shape *a, const Shape *b) {
  if (shape_is_whole(a) != shape_is_whole(b)) return shape_is_whole(a);
  if (shape_kind(a) != shape_kind(b)) return kind_rank(shape_kind(a)) < kind_rank(shape_kind(b));
  if (a->scaled_radius != b->scaled_radius) return a->scaled_radius < b->scaled_radius;
  if (!a->form || !b->form) return vec_precedes(a->position, b->position);
  if (a->form->count != b->form->count) return a->form->count < b->form->count;
  for (int i = 0; i < a->form->count; i++)
    if (!vec_equal(a->form->placed[i], b->form->placed[i]))
      return vec_precedes(a->form->placed[i], b->form->placed[i]);
  return false;
}

static bool circle_overlaps_box(const Shape *circle, Bounds box) {
  Bounds centre = bounds_at(circle->position);
  double radius = circle->scaled_radius;
  return bounds_square_distance(centre, box) < radius * radius || bounds_overlap(centre, box);
}

bool shape_overlaps_edge(const Shape *shape, const Edge *edge) {
  ASSERT(shape_is_whole(shape) || shape_is_convex(shape));
  if (vec_is_upright(edge_along(edge))) {
    if (!shape->form) return circle_overlaps_box(shape, edge_bounds(edge));
    if (shape->form->is_box) return bounds_overlap(shape->form->bounds, edge_bounds(edge));
  }
  Convex convex = shape_convex(shape), line = edge_convex(edge);
  return convex_proximity(&convex, VEC_ZERO, &line).gap < 0;
}

static bool area_overlaps_edges(const Shape *area, const Shape *other) {
  Bounds bounds = shape_bounds(area);
  EdgeIterator iter;
  edges_near(&iter, other, bounds, NOISE * bounds_magnitude(bounds));
  for (const Edge *edge; (edge = edges_next(&iter));)
    if (shape_overlaps_edge(area, edge)) return true;
  Convex convex = shape_convex(area);
  return edges_enclose(other, convex_middle(&convex));
}

static bool edges_contain(const Shape *shape, Vec point) {
  if (!edges_enclose(shape, point)) return false;
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_at(point), 0);
  for (const Edge *edge; (edge = edges_next(&iter));)
    if (segment_holds(edge->ends[0], edge->ends[1], point)) return false;
  return true;
}

// Where an edge passes within rounding of a corner, or ends that near the outline, the signs of a
// crossing can be lost. So this looks a little way along it on either side.
static bool lies_inside_near(const Edge *edge, Vec point, const Shape *solid, double tolerance) {
  double fraction = segment_fraction(edge->ends[0], edge->ends[1], point);
  for (int side = -1; side <= 1; side += 2) {
    Vec probe = vec_step(edge->ends[0], edge_along(edge), clamp(fraction + side * PROBE, 0, 1));
    if (!edges_enclose(solid, probe)) continue;
    EdgeIterator iter;
    edges_near(&iter, solid, bounds_at(probe), tolerance);
    const Edge *near = edges_next(&iter);
    while (near && edge_distance(near, probe) > tolerance) near = edges_next(&iter);
    if (!near) return true;
  }
  return false;
}

static bool has_inside(const Shape *shape) {
  return !shape_is_whole(shape) && shape_is_solid(shape);
}

// Whether an edge of `owner` passes into `solid` from a point where it touches the outline.
static bool enters_at(const Shape *owner, const Edge *edge, Vec point, const Shape *solid) {
  Vec along = edge_along(edge);
  if (!vec_equal(point, edge->ends[0]) &&
      edges_heading(solid, point, vec_negate(along), 0) == HEADING_LEFT)
    return true;
  if (vec_equal(point, edge->ends[1])) return false;
  Heading heading = edges_heading(solid, point, along, 0);
  // Two outlines that run the same way have their insides on the same side.
  return heading == HEADING_LEFT || (heading == HEADING_FORWARD && has_inside(owner));
}

// Whether a chain that reaches `line` at the start of this edge leaves it on the other side.
static bool joint_crosses(const Shape *chain, const Edge *edge, const Shape *line) {
  Vec at = edge->ends[0], next;
  if (shape_is_whole(chain) || !outline_point(chain->form, edge->part, -1, &next)) return false;
  Heading came = edges_heading(line, at, vec_sub(next, at), 0);
  if (came != HEADING_LEFT && came != HEADING_RIGHT) return false;

  for (int steps = 1; steps < chain->form->count; steps++, at = next) {
    if (!outline_point(chain->form, edge->part, steps, &next)) break;
    Heading goes = edges_heading(line, at, vec_sub(next, at), 0);
    if (goes == HEADING_LEFT || goes == HEADING_RIGHT) return goes != came;
    if (goes == HEADING_CLEAR) break;
  }
  return false;
}

static bool edge_intrudes(const Shape *owner, const Edge *edge, const Shape *other,
                          double tolerance) {
  Vec from = edge->ends[0], to = edge->ends[1];
  EdgeIterator iter;
  edges_begin(&iter, other, (Region){bounds_at(from), edge_along(edge), tolerance});
  for (const Edge *met; (met = edges_next(&iter));) {
    if (segments_cross(from, to, met->ends[0], met->ends[1])) return true;
    if (!has_inside(other)) {
      if (!has_inside(owner) && segment_holds(met->ends[0], met->ends[1], from) &&
          joint_crosses(owner, edge, other))
        return true;
      continue;
    }
    for (int end = 0; end < 2; end++)
      if ((segment_holds(from, to, met->ends[end]) &&
           enters_at(owner, edge, met->ends[end], other)) ||
          (segment_holds(met->ends[0], met->ends[1], edge->ends[end]) &&
           enters_at(owner, edge, edge->ends[end], other)) ||
          (edge_distance(edge, met->ends[end]) <= tolerance &&
           lies_inside_near(edge, met->ends[end], other, tolerance)) ||
          (edge_distance(met, edge->ends[end]) <= tolerance &&
           lies_inside_near(edge, edge->ends[end], other, tolerance)))
        return true;
  }
  return false;
}

// Whether any of the owner's outline crosses the other's, or lies inside it.
static bool outline_intrudes(const Shape *owner, const Shape *other) {
  double tolerance = rounding_of(shape_bounds(owner), shape_bounds(other));
  bool may_lie_inside = has_inside(other);
  EdgeIterator iter;
  edges_near(&iter, owner, shape_bounds(other), 0);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    if (may_lie_inside && edges_contain(other, edge->ends[0])) return true;
    if (edge_intrudes(owner, edge, other, tolerance)) return true;
    // One point speaks for a connected outline, but not for islands.
    may_lie_inside &= shape_has_islands(owner);
  }
  return false;
}

// Neither child overlaps the other, but a point or a line may lie in a seam.
static bool children_meet_in_seam(const Shape *a, const Child *of_a, const Shape *b,
                                  const Child *of_b) {
  return (shape_is_union(b) && seam_holds(b, of_b, of_a->shape)) ||
         (shape_is_union(a) && seam_holds(a, of_a, of_b->shape));
}

bool child_overlaps(const Shape *whole, const Child *child, const Shape *other) {
  Region near = {shape_bounds(child->shape), VEC_ZERO, 0};
  near.margin = rounding_of(shape_bounds(whole), shape_bounds(other));
  FOR_CHILDREN(met, other, &near) {
    if (shapes_overlap(child->shape, met->shape) || children_meet_in_seam(whole, child, other, met))
      return true;
  }
  return false;
}

static NEVER_INLINE bool unions_overlap(const Shape *a, const Shape *b) {
  Region near = {shape_bounds(b), VEC_ZERO, rounding_of(shape_bounds(a), shape_bounds(b))};
  FOR_CHILDREN(child, a, &near) {
    if (child_overlaps(a, child, b)) return true;
  }
  return false;
}

bool forms_overlap(const Shape *a, const Shape *b) {
  ASSERT(!shapes_are_both_maps(a, b));
  if (shape_is_box(a) && shape_is_box(b)) return bounds_overlap(a->form->bounds, b->form->bounds);
  if (!a->form && shape_is_box(b)) return circle_overlaps_box(a, b->form->bounds);
  if (!b->form && shape_is_box(a)) return circle_overlaps_box(b, a->form->bounds);
  if (!bounds_meet(shape_bounds(a), shape_bounds(b))) return false;
  if (shape_precedes(b, a)) {
    const Shape *first = b;
    b = a;
    a = first;
  }

  if (shape_is_union(a) || shape_is_union(b)) return unions_overlap(a, b);
  if (shape_is_whole(a)) {
    Convex convex = shape_convex(a);
    if (shape_is_whole(b)) {
      Convex other = shape_convex(b);
      return convex_proximity(&convex, VEC_ZERO, &other).gap < 0;
    }
    Vec size = bounds_size(shape_bounds(a));
    if (convex.radius == 0 && vec_is_zero(size)) return edges_contain(b, convex.points[0]);
    if (shape_is_box(a) ? !vec_is_upright(size) : convex_width(&convex) > 0)
      return area_overlaps_edges(a, b);
  }
  return outline_intrudes(a, b) ||
         (!(shape_is_whole(a) && has_inside(b)) && outline_intrudes(b, a));
}

bool shape_contains(const Shape *shape, Vec point) {
  Shape dot = shape_circle(point, 0);
  return shapes_overlap(&dot, shape);
}
