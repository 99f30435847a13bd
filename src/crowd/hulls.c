#include "crowd/hulls.h"

#include "geometry/collide/contact.h"
#include "geometry/collide/part.h"

// A hull joins the farthest points in this many directions, so its cost in a pair is limited.
#define HULL_DIRECTIONS 32
#define HULL_TURN ((Vec){0.98078528040323044, 0.19509032201612827})

static const Shape *agent_shape(const Crowd *crowd, uint32_t nth) {
  return &agent_as_listed(crowd, nth)->body->shape;
}

static void find_tips(const Shape *shape, Vec *tips) {
  Region all = {shape_bounds(shape), VEC_ZERO, INFINITY};
  bool is_first = true;
  FOR_CHILDREN(child, shape, &all) {
    Convex points = shape_convex(child->shape);
    Vec direction = {1, 0};
    for (int i = 0; i < HULL_DIRECTIONS; i++, direction = rotate(direction, HULL_TURN)) {
      Vec tip = vec_step(convex_support(&points, direction), direction, points.radius);
      if (is_first || vec_dot(vec_sub(tip, tips[i]), direction) > 0) tips[i] = tip;
    }
    is_first = false;
  }
}

// Returns the number of points. An edge as short as rounding would point anywhere, and is left out.
static uint32_t find_hull(const Shape *shape, Vec *points) {
  double rounding = ROUNDING * bounds_magnitude(shape_bounds(shape));
  uint32_t count = 1;
  find_tips(shape, points);
  for (int i = 1; i < HULL_DIRECTIONS; i++)
    if (vec_magnitude(vec_sub(points[i], points[count - 1])) > rounding &&
        vec_magnitude(vec_sub(points[i], points[0])) > rounding)
      points[count++] = points[i];
  return count;
}

bool crowd_find_hulls(const Crowd *crowd) {
  CrowdMemory *memory = crowd->memory;
  if (!CALL_RESERVE(crowd->call, memory->hull_starts, crowd->count + 1)) return false;
  uint32_t count = memory->hull_starts.items[0] = 0;
  for (uint32_t nth = 0; nth < crowd->count; nth++) {
    if (crowd->flags[nth].kind == PROXY_OTHER && !shape_is_whole(agent_shape(crowd, nth))) {
      if (!CALL_RESERVE(crowd->call, memory->hull_points, (size_t)count + HULL_DIRECTIONS))
        return false;
      count += find_hull(agent_shape(crowd, nth), memory->hull_points.items + count);
    }
    memory->hull_starts.items[nth + 1] = count;
  }
  return true;
}

static Convex agent_hull(const Crowd *crowd, uint32_t nth) {
  if (shape_is_whole(agent_shape(crowd, nth))) return shape_convex(agent_shape(crowd, nth));
  const uint32_t *starts = crowd->memory->hull_starts.items;
  return (Convex){crowd->memory->hull_points.items + starts[nth],
                  (int)(starts[nth + 1] - starts[nth]), 0, VEC_ZERO};
}

// One that lies in a far larger one's hollow, as in a cage, must not be pushed out through it.
static bool may_be_in_hollow(const Crowd *crowd, uint32_t inner, uint32_t outer, double hull_gap) {
  const Proxy *proxy = &crowd->proxies[inner];
  return !shape_is_whole(agent_shape(crowd, outer)) && -hull_gap > proxy_inradius(proxy) &&
         2 * vec_magnitude(proxy_reach(proxy)) < vec_magnitude(proxy_reach(&crowd->proxies[outer]));
}

static Proximity measure_in_hollow(const Crowd *crowd, uint32_t inner, uint32_t outer,
                                   double margin) {
  Penetration contact;
  if (shapes_contact(agent_shape(crowd, inner), agent_shape(crowd, outer), &contact))
    return (Proximity){-contact.depth, contact.normal};
  Convex hull = agent_hull(crowd, inner);
  Proximity nearest = {margin, VEC_ZERO};
  PartIterator iter;
  parts_begin(&iter, agent_shape(crowd, outer),
              &(Region){agent_bounds(crowd, inner), VEC_ZERO, margin});
  for (Part part; parts_next(&iter, &part);) {
    Convex side = part_convex(&part);
    Proximity near = convex_proximity(&hull, VEC_ZERO, &side);
    if (near.gap < nearest.gap) nearest = near;
  }
  return nearest;
}

bool hulls_measure(const Crowd *crowd, IdPair pair, double margin, Proximity *near) {
  Convex own = agent_hull(crowd, pair.a), other = agent_hull(crowd, pair.b);
  *near = convex_proximity(&own, VEC_ZERO, &other);
  if (may_be_in_hollow(crowd, pair.a, pair.b, near->gap)) {
    *near = measure_in_hollow(crowd, pair.a, pair.b, margin);
  } else if (may_be_in_hollow(crowd, pair.b, pair.a, near->gap)) {
    *near = measure_in_hollow(crowd, pair.b, pair.a, margin);
    near->normal = vec_negate(near->normal);
  } else if (vec_equal(crowd->places[pair.a], crowd->places[pair.b])) {
    return false;
  }
  return true;
}
