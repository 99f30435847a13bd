#include "geometry/collide/cast.h"

#include "geometry/collide/boxes.h"
#include "geometry/collide/circles.h"
#include "geometry/collide/contact.h"
#include "geometry/collide/distance.h"
#include "geometry/edges/corner.h"

// Where an edge is hit. Of two hits at one moment, the one listed first has the truer normal.
typedef enum { FEATURE_FACE, FEATURE_END_OF_FACE, FEATURE_CORNER } EdgeFeature;

// The earliest hit on a set of edges.
typedef struct {
  const Motion *motion;
  double tolerance;
  bool found;
  EdgeFeature feature;
  Impact impact;
} Earliest;

// At a joint, the end of one edge is hit at the same moment as the face of the next. The face has
// the true normal.
static bool is_earliest(Earliest *earliest, Entry entry, const Edge *edge) {
  EdgeFeature feature = !entry.at_corner ? FEATURE_FACE
                        : fabs(vec_cross(entry.normal, edge_normal(edge))) < NOISE
                            ? FEATURE_END_OF_FACE
                            : FEATURE_CORNER;
  if (earliest->found) {
    double later = (entry.t - earliest->impact.t) * earliest->motion->length;
    bool ties = fabs(later) <= earliest->tolerance && feature != earliest->feature;
    if (ties ? feature > earliest->feature : later >= 0) return false;
  }
  earliest->found = true;
  earliest->feature = feature;
  earliest->impact.t = entry.t;
  earliest->impact.normal = entry.normal;
  return true;
}

static Vec point_of_impact(const Convex *a, const Motion *motion, const Convex *b, Entry entry,
                           double tolerance) {
  if (b->count == 1) return vec_step(b->points[0], entry.normal, b->radius);
  Stretch shared =
      convex_shared_face(a, vec_scale(motion->delta, entry.t), b, entry.normal, tolerance);
  return vec_midpoint(shared.from, shared.to);
}

static Convex one_sided_edge(const Shape *shape, const Edge *edge) {
  Convex line = edge_convex(edge);
  if (shape_is_solid(shape)) line.outward = edge_normal(edge);
  return line;
}

// The edges this near to a ray's start are judged together. It is a little more than the tolerance,
// so that no start is too far for that, and yet on an edge or inside by another test's rounding.
static double reach_of_start(double tolerance) { return tolerance * (1 + NOISE / ROUNDING); }

// shapes_contact rounds more coarsely than a cast does, so a start that it found outside the shape
// can be inside an edge here. That is a hit at once if the motion leads inward.
static bool enters_edge(const Convex *a, const Motion *motion, const Convex *line, CastRule rule,
                        double tolerance, Entry *entry) {
  CastResult result = convex_cast(a, VEC_ZERO, motion, line, rule, tolerance, entry);
  if (result != CAST_STARTS_INSIDE) return result == CAST_HIT;
  *entry = (Entry){0, line->outward, false};
  return vec_dot(line->outward, motion->delta) < -tolerance;
}

static void cast_at_edges(Earliest *earliest, const Convex *a, const Shape *shape, CastRule rule) {
  const Motion *motion = earliest->motion;
  double tolerance = earliest->tolerance;
  Vec reach = vec_scale(motion->delta, earliest->found ? earliest->impact.t : 1);
  EdgeIterator iter;
  edges_begin(&iter, shape, (Region){convex_bounds(a), reach, 2 * tolerance});
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = one_sided_edge(shape, edge);
    // A ray passes out through the back of an edge, and edges at its start were judged together.
    if (rule == CAST_RAY &&
        ((shape_is_solid(shape) && vec_dot(line.outward, motion->unit) > -NOISE) ||
         edge_distance(edge, a->points[0]) <= reach_of_start(tolerance)))
      continue;
    Entry entry;
    if (!enters_edge(a, motion, &line, rule, tolerance, &entry) ||
        !is_earliest(earliest, entry, edge))
      continue;
    earliest->impact.spot = (Spot){point_of_impact(a, motion, &line, entry, tolerance), edge->part};
    iter.region.motion = vec_scale(motion->delta, entry.t);
  }
}

// The edge at the start of a ray that stands most squarely against it.
static Impact impact_at_start(const Shape *shape, Vec start, Vec direction, double tolerance) {
  Impact impact = {0, VEC_UP, {start, NO_TILE}};
  double least = INFINITY;
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_at(start), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Vec normal = edge_normal(edge);
    if (edge_distance(edge, start) > tolerance || vec_dot(normal, direction) >= least) continue;
    least = vec_dot(normal, direction);
    impact.normal = normal;
    impact.spot.part = edge->part;
  }
  return impact;
}

// `along_counts` tells whether a start on the outline that runs along it is a hit.
static bool ray_at_edges(const Shape *shape, Vec start, const Motion *ray, bool along_counts,
                         double tolerance, Impact *impact) {
  double reach = reach_of_start(tolerance);
  Vec from = start;
  Heading heading = edges_heading(shape, start, ray->unit, reach);
  if (heading != HEADING_CLEAR && shape_is_solid(shape)) {
    from = edges_corner_under(shape, start, reach);
    if (!vec_equal(from, start)) heading = edges_heading(shape, from, ray->unit, reach);
  }
  bool along = heading == HEADING_FORWARD || heading == HEADING_BACKWARD;
  bool hits_at_once = ray->length == 0 ? along_counts
                      : along          ? along_counts
                                       : heading == HEADING_LEFT && shape_is_solid(shape);
  if (hits_at_once) {
    *impact = impact_at_start(shape, from, ray->unit, reach);
    impact->spot.point = start;
    return impact->spot.part != NO_TILE;
  }
  Convex dot = convex_of_point(&start);
  Earliest earliest = {.motion = ray, .tolerance = tolerance};
  cast_at_edges(&earliest, &dot, shape, CAST_RAY);
  *impact = earliest.impact;
  return earliest.found;
}

static CastResult cast_at_whole(const Convex *a, const Motion *motion, const Shape *shape,
                                CastRule rule, double tolerance, Impact *impact) {
  Convex b = shape_convex(shape);
  Entry entry;
  CastResult result = convex_cast(a, VEC_ZERO, motion, &b, rule, tolerance, &entry);
  if (result == CAST_HIT)
    *impact = (Impact){
        entry.t, entry.normal, {point_of_impact(a, motion, &b, entry, tolerance), NO_TILE}};
  return result;
}

// A union's straight edges are met as a polygon's are, and its round children and lines one by one.
static NEVER_INLINE bool ray_at_union(const Shape *shape, Vec start, const Motion *ray,
                                      bool along_counts, double tolerance, Impact *impact) {
  bool found = ray_at_edges(shape, start, ray, along_counts, tolerance, impact);
  Region path = {bounds_at(start), vec_scale(ray->delta, found ? impact->t : 1), 2 * tolerance};
  Shape dot = shape_circle(start, 0);
  FOR_CHILDREN(child, shape, &path) {
    Impact next;
    if ((shape_has_area(child->shape) && child->shape->scaled_radius == 0) ||
        !(along_counts ? shape_raycast(child->shape, start, ray, &next)
                       : shapes_sweep(&dot, ray, child->shape, &next)) ||
        (found && next.t >= impact->t) || union_covers(shape, next.spot.point, next.normal))
      continue;
    found = true;
    *impact = next;
    impact->spot.part = child->index;
    path.motion = vec_scale(ray->delta, next.t);
  }
  return found;
}

bool shape_raycast(const Shape *shape, Vec start, const Motion *ray, Impact *impact) {
  CirclesResult quick =
      shape->form ? CIRCLES_UNDECIDED
                  : circles_cast((Circle){start, 0}, ray, circle_of(shape), CAST_RAY, impact);
  if (quick != CIRCLES_UNDECIDED) return quick == CIRCLES_HIT;
  double tolerance = rounding_of(bounds_at(start), shape_bounds(shape));
  if (shape_is_union(shape)) return ray_at_union(shape, start, ray, true, tolerance, impact);
  if (!shape_is_whole(shape)) return ray_at_edges(shape, start, ray, true, tolerance, impact);
  Convex dot = convex_of_point(&start);
  return cast_at_whole(&dot, ray, shape, CAST_RAY, tolerance, impact) == CAST_HIT;
}

static bool starts_inside(const Shape *a, const Shape *b, double tolerance, Impact *impact) {
  Penetration contact;
  if (!shapes_contact(a, b, &contact) || contact.depth <= tolerance) return false;
  *impact = (Impact){0, contact.normal, contact.spot};
  return true;
}

bool shapes_start_inside(const Shape *a, const Shape *b, Impact *impact) {
  return starts_inside(a, b, rounding_of(shape_bounds(a), shape_bounds(b)), impact);
}

static bool is_dot(const Shape *shape, double tolerance) {
  return shape_is_whole(shape) && vec_magnitude(bounds_size(shape_bounds(shape))) <= 2 * tolerance;
}

// A point has no width to overlap with, so from outside it is a ray.
static bool sweep_dot(const Shape *dot, const Motion *motion, const Shape *b, double tolerance,
                      Impact *impact) {
  Vec start = shape_convex(dot).points[0];
  if (starts_inside(dot, b, tolerance, impact)) return true;
  if (shape_is_union(b)) return ray_at_union(b, start, motion, false, tolerance, impact);
  if (!shape_is_whole(b)) return ray_at_edges(b, start, motion, false, tolerance, impact);
  Convex point = convex_of_point(&start);
  CastRule rule = shape_gap_to_point(b, start, INFINITY) > tolerance ? CAST_RAY : CAST_SWEEP;
  return cast_at_whole(&point, motion, b, rule, tolerance, impact) == CAST_HIT;
}

static Motion motion_reversed(const Motion *motion) {
  return (Motion){vec_negate(motion->delta), vec_negate(motion->unit), motion->length};
}

// From the impact of the still shape sweeping backward to that of the one with the motion.
static Impact impact_reversed(Impact impact, const Motion *motion) {
  Vec point = vec_step(impact.spot.point, motion->delta, impact.t);
  return (Impact){impact.t, vec_negate(impact.normal), {point, NO_TILE}};
}

// A flat shape that moves end first only grazes the edges on either side of a joint, though it
// passes through the shape there.
static void pierce_joint(Earliest *earliest, const Convex *a, const Shape *b) {
  const Motion *motion = earliest->motion;
  double tolerance = earliest->tolerance;
  Vec tip = convex_support(a, motion->unit), aside = vec_left(motion->unit);
  Vec across = vec_sub(convex_support(a, aside), convex_support(a, vec_negate(aside)));
  if (motion->length == 0 || vec_dot(across, aside) + 2 * a->radius > 2 * tolerance) return;

  Vec reach = vec_scale(motion->delta, earliest->found ? earliest->impact.t : 1);
  // The tip may be past a joint already, and yet not deep enough in to count as inside.
  Vec tail = convex_support(a, vec_negate(motion->unit)), body = vec_sub(tip, tail);
  double behind = greater(vec_dot(body, motion->unit) - tolerance, tolerance);
  EdgeIterator iter;
  edges_begin(&iter, b, (Region){bounds_at(tail), vec_add(body, reach), 3 * tolerance});
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Vec joint = edge->ends[0], before, to_joint = vec_sub(joint, tip);
    double ahead = vec_dot(to_joint, motion->unit);
    if (fabs(vec_dot(to_joint, aside)) > tolerance || ahead < -behind ||
        ahead >= motion->length - tolerance)
      continue;
    bool pierces = shape_is_solid(b)
                       ? edges_heading(b, joint, motion->unit, tolerance) == HEADING_LEFT
                       : outline_point(b->form, edge->part, -1, &before) &&
                             signs_differ(vec_dot(vec_sub(before, joint), aside),
                                          vec_dot(edge_along(edge), aside));
    if (!pierces) continue;
    Impact impact = impact_at_start(b, joint, motion->unit, tolerance);
    if (vec_dot(impact.normal, motion->unit) > 0) impact.normal = vec_negate(impact.normal);
    if (is_earliest(earliest, (Entry){greater(ahead, 0) / motion->length, impact.normal, true},
                    edge))
      earliest->impact.spot = impact.spot;
  }
}

// As pierce_joint, where a joint of `a` runs onto the end of a chain.
static void pierce_joint_of_mover(Earliest *earliest, const Shape *a, const Shape *chain) {
  const Motion *motion = earliest->motion;
  Motion back = motion_reversed(motion);
  Earliest reverse = *earliest;
  reverse.motion = &back;
  EdgeIterator iter;
  edges_begin(&iter, chain, (Region){shape_bounds(a), motion->delta, 2 * earliest->tolerance});
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    pierce_joint(&reverse, &line, a);
  }
  if (!reverse.found || (earliest->found && reverse.impact.t >= earliest->impact.t)) return;
  *earliest = reverse;
  earliest->motion = motion;
  earliest->impact = impact_reversed(reverse.impact, motion);
}

// The commonest case for a shot inside a level's outline, settled in one search of its edges.
static bool passes_far_from_edges(const Shape *a, const Motion *motion, const Shape *b,
                                  double tolerance) {
  EdgeIterator iter;
  edges_begin(&iter, b, (Region){shape_bounds(a), motion->delta, 2 * tolerance});
  return !edges_next(&iter) && !edges_enclose(b, a->form ? a->form->placed[0] : a->position);
}

// `a` is not a tile map, and `b` is not whole.
static bool sweep_at_edges(const Shape *a, const Motion *motion, const Shape *b, double tolerance,
                           Impact *impact) {
  ASSERT(shape_kind(a) != KIND_TILEMAP && !shape_is_whole(b));
  if (passes_far_from_edges(a, motion, b, tolerance)) return false;
  if (starts_inside(a, b, tolerance, impact)) return true;
  Earliest earliest = {.motion = motion, .tolerance = tolerance};
  if (shape_is_whole(a)) {
    Convex convex = shape_convex(a);
    cast_at_edges(&earliest, &convex, b, CAST_SWEEP);
    pierce_joint(&earliest, &convex, b);
  } else {
    EdgeIterator iter;
    edges_begin(&iter, a, (Region){shape_bounds(b), vec_negate(motion->delta), 2 * tolerance});
    for (const Edge *edge; (edge = edges_next(&iter));) {
      Convex line = one_sided_edge(a, edge);
      cast_at_edges(&earliest, &line, b, CAST_SWEEP);
      if (!shape_is_solid(a)) pierce_joint(&earliest, &line, b);
    }
    if (!shape_is_solid(b)) pierce_joint_of_mover(&earliest, a, b);
  }
  if (!earliest.found) return false;

  *impact = earliest.impact;
  Vec offset = vec_scale(motion->delta, impact->t);
  if (a->scaled_radius == 0 && (earliest.feature != FEATURE_FACE || impact->t == 0))
    impact->normal = corner_normal(a, offset, motion->unit, b, impact->spot.point, impact->normal,
                                   2 * tolerance);
  impact->spot = shapes_mid_face(a, offset, 0, b, impact->spot, impact->normal, tolerance);
  return true;
}

static bool sweep_within(const Shape *a, const Motion *motion, const Shape *b, double tolerance,
                         Impact *impact);

// Lets each line of a child that has no area pierce the seams of a union, which it only grazes.
static NEVER_INLINE void pierce_seams(Earliest *earliest, const Shape *a, const Shape *b) {
  if (shape_has_area(a) || is_dot(a, earliest->tolerance)) return;
  EdgeIterator iter;
  edges_begin(
      &iter, a,
      (Region){shape_bounds(b), vec_negate(earliest->motion->delta), 2 * earliest->tolerance});
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    pierce_joint(earliest, &line, b);
  }
}

// `b` is a union.
static NEVER_INLINE bool sweep_children(const Shape *a, const Motion *motion, const Shape *b,
                                        double tolerance, Impact *impact) {
  ASSERT(shape_is_union(b));
  if (starts_inside(a, b, tolerance, impact)) return true;
  Earliest earliest = {.motion = motion, .tolerance = tolerance};
  bool is_sharp = false; // neither of the children that meet has a radius
  Region back = {shape_bounds(b), vec_negate(motion->delta), 2 * tolerance};
  FOR_CHILDREN(of_a, a, &back) {
    Vec reach = vec_scale(motion->delta, earliest.found ? earliest.impact.t : 1);
    Region path = {shape_bounds(of_a->shape), reach, 2 * tolerance};
    FOR_CHILDREN(of_b, b, &path) {
      Impact next;
      if (!sweep_within(of_a->shape, motion, of_b->shape, tolerance, &next) ||
          (earliest.found && next.t >= earliest.impact.t))
        continue;
      next.spot.part = child_part(of_b, next.spot.part);
      earliest.found = true;
      earliest.impact = next;
      is_sharp = of_a->shape->scaled_radius + of_b->shape->scaled_radius == 0;
      path.motion = vec_scale(motion->delta, next.t);
    }
    pierce_seams(&earliest, of_a->shape, b);
  }
  if (!earliest.found) return false;

  *impact = earliest.impact;
  Vec offset = vec_scale(motion->delta, impact->t);
  if (is_sharp)
    impact->normal = corner_normal(a, offset, motion->unit, b, impact->spot.point, impact->normal,
                                   2 * tolerance);
  impact->spot = shapes_mid_face(a, offset, 0, b, impact->spot, impact->normal, tolerance);
  return true;
}

// The tile or part whose outline is at a point.
static NEVER_INLINE int part_at(const Shape *shape, Vec point, double tolerance) {
  Convex dot = convex_of_point(&point);
  Edge edge;
  Proximity near;
  Region around = {bounds_at(point), VEC_ZERO, 4 * tolerance};
  FOR_CHILDREN(child, shape, &around) {
    if (child->index != NO_TILE) {
      if (shape_gap_to_point(child->shape, point, INFINITY) <= around.margin) return child->index;
    } else if (nearest_edge(&dot, child->shape, around.margin, &edge, &near)) {
      return edge.part;
    }
  }
  return NO_TILE;
}

static bool sweep_in_order(const Shape *a, const Motion *motion, const Shape *b, double tolerance,
                           Impact *impact) {
  if (is_dot(a, tolerance)) return sweep_dot(a, motion, b, tolerance, impact);
  if (shape_is_union(b)) return sweep_children(a, motion, b, tolerance, impact);
  if (!shape_is_whole(b)) return sweep_at_edges(a, motion, b, tolerance, impact);
  Convex convex = shape_convex(a);
  CastResult result = cast_at_whole(&convex, motion, b, CAST_SWEEP, tolerance, impact);
  return result == CAST_STARTS_INSIDE ? starts_inside(a, b, 0, impact) : result == CAST_HIT;
}

static bool sweep_within(const Shape *a, const Motion *motion, const Shape *b, double tolerance,
                         Impact *impact) {
  Bounds a_bounds = shape_bounds(a), b_bounds = shape_bounds(b);
  if (!bounds_meet(bounds_grow(bounds_sweep(a_bounds, motion->delta), 2 * tolerance), b_bounds))
    return false;
  bool b_is_simpler = is_dot(b, tolerance) || (shape_is_whole(b) && !shape_is_whole(a)) ||
                      shape_kind(a) == KIND_TILEMAP;
  if (shape_is_union(a) != shape_is_union(b)) b_is_simpler = shape_is_union(a);
  if (is_dot(a, tolerance) || !b_is_simpler) return sweep_in_order(a, motion, b, tolerance, impact);

  if (starts_inside(a, b, tolerance, impact)) return true;
  Motion back = motion_reversed(motion);
  if (!sweep_in_order(b, &back, a, tolerance, impact)) return false;
  *impact = impact_reversed(*impact, motion);
  if (!kind_is_plain(shape_kind(b))) impact->spot.part = part_at(b, impact->spot.point, tolerance);
  return true;
}

static NEVER_INLINE bool sweep_any(const Shape *a, const Motion *motion, const Shape *b,
                                   Impact *impact) {
  return sweep_within(a, motion, b, rounding_of(shape_bounds(a), shape_bounds(b)), impact);
}

bool shapes_sweep(const Shape *a, const Motion *motion, const Shape *b, Impact *impact) {
  ASSERT(!shapes_are_both_maps(a, b));
  if (shape_is_box(a) && shape_is_box(b)) {
    BoxesResult result = boxes_sweep(a, motion->delta, b, impact);
    if (result != BOXES_UNDECIDED) return result == BOXES_HIT;
  }
  CirclesResult quick = a->form || b->form
                            ? CIRCLES_UNDECIDED
                            : circles_cast(circle_of(a), motion, circle_of(b), CAST_SWEEP, impact);
  return quick == CIRCLES_UNDECIDED ? sweep_any(a, motion, b, impact) : quick == CIRCLES_HIT;
}

bool shapes_sweep_both(const Shape *a, Vec a_motion, const Shape *b, Vec b_motion, Impact *impact) {
  Motion motion = motion_of(vec_sub(a_motion, b_motion));
  if (!shapes_sweep(a, &motion, b, impact)) return false;
  impact->spot.point = vec_step(impact->spot.point, b_motion, impact->t);
  return true;
}
