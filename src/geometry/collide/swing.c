#include "geometry/collide/swing.h"

#include "geometry/bearing.h"
#include "geometry/collide/cast.h"
#include "geometry/collide/part.h"

_Static_assert(WHOLE_POINT_LIMIT <= SWING_POINT_LIMIT, "an arm holds any whole shape");

// Shapes of many parts are searched this much of the turn at a time, in which each part stays near.
#define SLICE_TURN 0.25

static Vec arm_next_point(const Arm *arm, int i) {
  return arm->points[i + 1 < arm->count ? i + 1 : 0];
}

// Of the way of a point that turns about the origin.
static Bounds bounds_of_arc(Vec point, double length, double turn, Vec rotation) {
  Vec end = rotate(point, rotation), axis = {length, 0};
  Bounds bounds = bounds_between(point, end);
  Vec first = turn > 0 ? point : end, last = turn > 0 ? end : point;
  for (int quarter = 0; quarter < 4; quarter++, axis = vec_left(axis))
    if (fabs(turn) > 3 || (vec_cross(first, axis) > 0 && vec_cross(axis, last) > 0))
      bounds = bounds_join(bounds, bounds_at(axis));
  return bounds;
}

void swinger_init(Swinger *swinger, const Shape *shape, Vec delta, double turn, int64_t allowance) {
  ASSERT(shape->form && shape_can_move(shape));
  swinger->shape = shape;
  swinger->swing = (Swing){shape->position, delta, turn};
  swinger->allowance = allowance;
  swinger->is_on_spot = shape_is_whole(shape) && vec_is_zero(delta);
  Vec corners[4];
  bounds_corners(shape_bounds(shape), corners);
  Convex hull = shape_is_whole(shape) ? shape_convex(shape) : (Convex){corners, 4, 0, VEC_ZERO};
  Arm *arm = &swinger->arm;
  arm_init(arm, &hull, shape->position);
  swinger->speed = vec_magnitude(delta) + fabs(turn) * arm->reach;

  Vec rotation = rotation_of(turn);
  Bounds bounds = BOUNDS_EMPTY;
  for (int i = 0; i < arm->count; i++) {
    bounds = bounds_join(bounds, bounds_of_arc(arm->points[i], arm->lengths[i], turn, rotation));
    Vec along = vec_sub(arm_next_point(arm, i), arm->points[i]);
    swinger->normals[i] = vec_unit_or(vec_right(along), VEC_ZERO);
  }
  bounds = bounds_sweep(bounds_shift(bounds_grow(bounds, arm->radius), shape->position), delta);
  swinger->bounds = bounds_grow(bounds, SEARCH_MARGIN * bounds_magnitude(bounds));
}

// As the arm sees it, the circle's centre runs backward round the pivot, into the arm widened by
// the circle's radius.
typedef struct {
  Vec start;
  double square, length; // of its distance from the pivot
  double way;            // the sign of the turn
  double width, tolerance;
  double bearing; // of the turn up to the first entry so far
  Vec entry, outward;
} Orbit;

// The turn that brings a point of the arm onto the centre, times `square`.
static Vec turn_to_entry(const Orbit *orbit, Vec entry) {
  return (Vec){vec_dot(entry, orbit->start), vec_cross(entry, orbit->start)};
}

ALWAYS_INLINE void offer_orbit_entry(Orbit *orbit, Vec entry, Vec outward) {
  Vec turn = turn_to_entry(orbit, entry);
  double bearing = bearing_of((Vec){turn.x, orbit->way * turn.y});
  if (!(bearing < orbit->bearing)) return;
  orbit->bearing = bearing;
  orbit->entry = entry;
  orbit->outward = outward;
}

ALWAYS_INLINE void enter_side(Orbit *orbit, Vec from, Vec to, Vec normal) {
  double height = vec_dot(normal, from) + orbit->width;
  if (fabs(height) >= orbit->length - orbit->tolerance || vec_is_zero(normal)) return;
  Vec along = vec_left(normal);
  double place = -orbit->way * sqrt(orbit->square - height * height);
  if (place >= vec_dot(along, from) && place <= vec_dot(along, to))
    offer_orbit_entry(orbit, vec_step(vec_scale(normal, height), along, place), normal);
}

ALWAYS_INLINE void enter_corner(Orbit *orbit, Vec corner, double length) {
  double apart = orbit->length - length, width = orbit->width;
  if (fabs(apart) >= width - orbit->tolerance || orbit->length + length <= width) return;
  double drop = (width - apart) * (width + apart) / (2 * length);
  double aside = orbit->way * sqrt(greater(drop * (2 * orbit->length - drop), 0));
  Vec unit = vec_scale(corner, 1 / length);
  Vec spoke = vec_step(vec_scale(unit, apart - drop), vec_left(unit), aside);
  offer_orbit_entry(orbit, vec_add(corner, spoke), vec_scale(spoke, 1 / width));
}

static Impact impact_on_circle(Circle circle, double t, Vec normal) {
  return (Impact){t, normal, {vec_step(circle.centre, normal, circle.radius), NO_TILE}};
}

// The side that a point is farthest in front of, or least far behind.
ALWAYS_INLINE int facing_side(const Swinger *swinger, Vec point, double *height) {
  int side = 0;
  *height = -INFINITY;
  for (int i = 0; i < swinger->arm.count; i++) {
    double next = vec_dot(swinger->normals[i], vec_sub(point, swinger->arm.points[i]));
    side = next > *height ? i : side;
    *height = greater(next, *height);
  }
  return side;
}

// From the arm's core to a point outside it.
static Proximity core_proximity(const Arm *arm, Vec point) {
  Vec spoke = {INFINITY, 0};
  for (int i = 0; i < arm->count; i++) {
    Vec next = vec_sub(point, segment_nearest(arm->points[i], arm_next_point(arm, i), point));
    if (vec_dot(next, next) < vec_dot(spoke, spoke)) spoke = next;
  }
  return (Proximity){vec_length(spoke), vec_unit_or(spoke, VEC_UP)};
}

SwingResult swing_at_circle(const Swinger *swinger, Circle b, Impact *impact) {
  if (!swinger->is_on_spot) return SWING_UNDECIDED;
  const Arm *arm = &swinger->arm;
  double turn = swinger->swing.turn;
  Orbit orbit = {.start = vec_sub(b.centre, swinger->swing.pivot),
                 .way = turn > 0 ? 1 : -1,
                 .width = arm->radius + b.radius,
                 .tolerance = circles_rounding((Circle){swinger->swing.pivot, arm->reach}, b),
                 .bearing = INFINITY};
  orbit.square = vec_dot(orbit.start, orbit.start);
  Proximity near;
  near.normal = swinger->normals[facing_side(swinger, orbit.start, &near.gap)];
  if (near.gap >= 0 && near.gap <= orbit.width + 2 * orbit.tolerance)
    near = core_proximity(arm, orbit.start);
  if (lesser(fabs(near.gap - orbit.width), fabs(near.gap)) <= 2 * orbit.tolerance ||
      orbit.width <= 8 * orbit.tolerance || orbit.square <= VEC_TINY_SQUARE)
    return SWING_UNDECIDED;
  if (near.gap < orbit.width) {
    *impact = impact_on_circle(b, 0, vec_negate(near.normal));
    return SWING_STARTS_INSIDE;
  }

  orbit.length = sqrt(orbit.square);
  for (int i = 0; i < arm->count; i++) {
    enter_side(&orbit, arm->points[i], arm_next_point(arm, i), swinger->normals[i]);
    enter_corner(&orbit, arm->points[i], arm->lengths[i]);
  }
  // A bearing is never a tenth from its angle in quarter turns.
  if (orbit.bearing > fabs(turn) / (HALF_TURN / 2) + 0.1) return SWING_MISS;
  Vec rotation = vec_scale(turn_to_entry(&orbit, orbit.entry), 1 / orbit.square);
  double angle = angle_of((Vec){rotation.x, orbit.way * rotation.y});
  if (angle < 0) angle += 2 * HALF_TURN;
  if ((fabs(turn) - angle) * orbit.length <= orbit.tolerance) return SWING_MISS;
  *impact = impact_on_circle(b, angle / fabs(turn), vec_negate(rotate(orbit.outward, rotation)));
  return SWING_HIT;
}

// The convex parts of a shape that is whole or not.
typedef struct {
  const Shape *whole; // until it has been given
  bool has_parts, hides_one_way;
  PartIterator parts;
} AnyParts;

static void any_parts_begin(AnyParts *iter, const Shape *shape, const Region *region) {
  iter->has_parts = !shape_is_whole(shape);
  iter->whole = iter->has_parts ? NULL : shape;
  iter->hides_one_way = shape->form && shape->form->hides_one_way;
  if (iter->has_parts) parts_begin(&iter->parts, shape, region);
}

static bool any_parts_next(AnyParts *iter, Part *part, Convex *convex) {
  if (iter->whole) {
    part_of_whole(part, iter->whole);
    iter->whole = NULL;
  } else {
    do {
      if (!iter->has_parts || !parts_next(&iter->parts, part)) return false;
    } while (iter->hides_one_way && !vec_is_zero(part->one_way));
  }
  *convex = part_convex(part);
  convex->outward = part_outward(part);
  return true;
}

// All that an arm passes over in the times of a search.
static Region region_of_slice(const SwingSearch *search, const Arm *arm, Vec rotation) {
  const Swing *swing = &search->swing;
  Bounds box = BOUNDS_EMPTY;
  for (int i = 0; i < arm->count; i++)
    box = bounds_join(box, bounds_at(rotate(arm->points[i], rotation)));
  double time = search->to - search->from;
  return (Region){bounds_shift(box, vec_step(swing->pivot, swing->delta, search->from)),
                  vec_scale(swing->delta, time),
                  arm->radius + arm->reach * fabs(swing->turn) * time + 4 * search->tolerance};
}

static bool swing_in_slice(SwingSearch *search, const Shape *a, const Shape *b, int *part_met) {
  bool has_hit = false;
  Vec rotation = rotation_of(search->swing.turn * search->from);
  AnyParts limbs, parts;
  Part limb, part;
  Convex of_a, of_b;
  any_parts_begin(&limbs, a, &(Region){shape_bounds(a), VEC_ZERO, search->tolerance});
  while (any_parts_next(&limbs, &limb, &of_a) && --search->allowance >= 0) {
    Arm arm;
    arm_init(&arm, &of_a, search->swing.pivot);
    Region region = region_of_slice(search, &arm, rotation);
    if (!region_meets(&region, shape_bounds(b))) continue;
    any_parts_begin(&parts, b, &region);
    while (search->allowance >= 0 && any_parts_next(&parts, &part, &of_b)) {
      if (!convex_swing(search, &arm, &of_b)) continue;
      has_hit = true;
      *part_met = part.index;
      parts.parts.region.motion = vec_scale(search->swing.delta, search->to - search->from);
    }
  }
  return has_hit;
}

SwingResult swing_at_shape(Swinger *swinger, const Shape *b, Impact *impact) {
  if (shapes_start_inside(swinger->shape, b, impact)) return SWING_STARTS_INSIDE;
  SwingSearch search = {.swing = swinger->swing,
                        .tolerance = rounding_of(swinger->bounds, shape_bounds(b)),
                        .to = 1,
                        .allowance = swinger->allowance};
  bool has_hit = false;
  int part = NO_TILE;
  if (shape_is_whole(swinger->shape) && shape_is_whole(b)) {
    Convex convex = shape_convex(b);
    has_hit = convex_swing(&search, &swinger->arm, &convex);
  } else {
    int slices = 1 + (int)(fabs(search.swing.turn) / SLICE_TURN);
    for (int slice = 0; slice < slices && !has_hit && search.allowance >= 0; slice++) {
      search.from = (double)slice / slices;
      search.to = (double)(slice + 1) / slices;
      has_hit = swing_in_slice(&search, swinger->shape, b, &part);
    }
  }
  swinger->allowance = search.allowance;
  *impact = (Impact){search.to, search.normal, {search.point, part}};
  return has_hit ? SWING_HIT : SWING_MISS;
}
