#include "query/sight/wedges.h"

#include "geometry/bearing.h"
#include "geometry/collide/overlap.h"
#include "query/sight/surfaces.h"

static bool end_is_at(const Edge *side, int end, Vec point, double rounding) {
  return vec_length(vec_sub(side->ends[end], point)) <= rounding;
}

// The inside begins at each side that leaves the point, and ends at the next one that arrives.
static void add_wedges_between(Survey *survey, const Edges *sides, Vec point, double rounding) {
  for (const Edge *leaving = sides->items; leaving < sides->items + sides->count; leaving++) {
    if (end_is_at(leaving, 1, point, rounding)) continue;
    Wedge wedge = {bearing_of(edge_along(leaving)), INFINITY, {false, false}};
    for (const Edge *arriving = sides->items; arriving < sides->items + sides->count; arriving++)
      if (!end_is_at(arriving, 0, point, rounding))
        wedge.to = lesser(wedge.to,
                          bearing_after(bearing_of(vec_negate(edge_along(arriving))), wedge.from));
    if (wedge.to < INFINITY) CALL_PUSH(survey->call, survey->memory->wedges, wedge);
  }
}

// For a circle, a capsule or a point.
static PointPlace list_round_wedge(Survey *survey, Convex core, Vec point, double rounding) {
  Vec centre = segment_nearest(core.points[0], core.points[core.count - 1], point);
  Vec spoke = vec_sub(point, centre);
  double gap = vec_length(spoke) - core.radius;
  if (fabs(gap) > rounding) return gap < 0 ? POINT_INSIDE : POINT_OUTSIDE;
  if (core.radius <= rounding) return POINT_ON_OUTLINE;
  double from = bearing_of(vec_left(spoke));
  Wedge wedge = {from, from + FULL_BEARING / 2.0, {true, true}};
  for (int i = 0; i < core.count; i++) {
    Vec along = vec_sub(core.points[i], centre);
    double aside = vec_cross(spoke, along);
    if (fabs(aside) > rounding * core.radius &&
        fabs(vec_dot(spoke, along)) < SAME_ANGLE * fabs(aside))
      wedge.is_curved[aside < 0] = false;
  }
  CALL_PUSH(survey->call, survey->memory->wedges, wedge);
  return POINT_ON_OUTLINE;
}

static PointPlace list_child_wedges(Survey *survey, const Shape *child, Vec point,
                                    double rounding) {
  if (kind_has_radius(shape_kind(child)))
    return list_round_wedge(survey, shape_convex(child), point, rounding);
  Edges *sides = &survey->memory->uncut;
  sides->count = 0;
  list_sides(survey, child, bounds_grow(bounds_at(point), rounding), sides);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sides->count; i++)
    if (edge_distance(&sides->items[i], point) <= rounding) sides->items[kept++] = sides->items[i];
  sides->count = kept;
  if (!kept) {
    bool is_inside =
        shape_is_whole(child) ? shape_contains(child, point) : perimeter_encloses(child, point);
    return is_inside ? POINT_INSIDE : POINT_OUTSIDE;
  }
  if (shape_has_area(child)) add_wedges_between(survey, sides, point, rounding);
  return POINT_ON_OUTLINE;
}

PointPlace list_wedges(Survey *survey, const Shape *shape, Vec point) {
  double rounding = rounding_at(shape, point);
  Region near = {bounds_at(point), VEC_ZERO, rounding};
  if (!region_meets(&near, shape_bounds(shape))) return POINT_OUTSIDE;
  SightMemory *memory = survey->memory;
  uint32_t first = memory->wedges.count;
  PointPlace place = POINT_OUTSIDE;
  FOR_CHILDREN(child, shape, &near) {
    PointPlace in_child = list_child_wedges(survey, child->shape, point, rounding);
    if (in_child != POINT_OUTSIDE) place = in_child;
    if (place == POINT_INSIDE) break;
  }
  if (place != POINT_INSIDE && !wedges_surround(memory, first)) return place;
  memory->wedges.count = first;
  return POINT_INSIDE;
}

// A curve falls away from its tangent, and so leaves a gap beside a wedge that merely meets it.
static double wedge_start(const Wedge *wedge) {
  return wedge->from + (wedge->is_curved[0] ? 4 * SAME_ANGLE : 0);
}
static double wedge_end(const Wedge *wedge) {
  return wedge->to - (wedge->is_curved[1] ? 4 * SAME_ANGLE : 0);
}

// Whether some wedge holds the directions just past the end of this one.
static bool wedge_is_followed(const SightMemory *memory, uint32_t first, const Wedge *wedge) {
  double past = wedge_end(wedge) + SAME_ANGLE;
  for (uint32_t i = first; i < memory->wedges.count; i++) {
    const Wedge *next = &memory->wedges.items[i];
    if (past - FULL_BEARING * floor((past - wedge_start(next)) / FULL_BEARING) < wedge_end(next))
      return true;
  }
  return false;
}

bool wedges_surround(const SightMemory *memory, uint32_t first) {
  for (uint32_t i = first; i < memory->wedges.count; i++)
    if (!wedge_is_followed(memory, first, &memory->wedges.items[i])) return false;
  return first < memory->wedges.count;
}
