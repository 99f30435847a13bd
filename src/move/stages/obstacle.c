#include "move/stages/obstacle.h"

#include "geometry/convex/convex_cast.h"

bool obstacle_precedes(const Obstacle *a, const Obstacle *b) {
  if (a->body != b->body) return a->body->serial < b->body->serial;
  if (a->part.index != b->part.index) return a->part.index < b->part.index;
  if (a->limb != b->limb) return a->limb < b->limb;
  if (!vec_equal(a->barred.min, b->barred.min)) return vec_precedes(a->barred.min, b->barred.min);
  return vec_precedes(a->barred.max, b->barred.max);
}

Proximity obstacle_proximity(const Obstacle *obstacle, Vec at) {
  Vec gaps = bounds_gaps(bounds_at(at), obstacle->barred);
  Bounds barred = obstacle->barred;
  if (obstacle->is_upright && lesser(gaps.x, gaps.y) <= 0) {
    Vec normal = gaps.y >= gaps.x ? (Vec){0, barred.min.y - at.y == gaps.y ? -1 : 1}
                                  : (Vec){barred.min.x - at.x == gaps.x ? -1 : 1, 0};
    return (Proximity){greater(gaps.x, gaps.y) - obstacle->radius, normal};
  }
  if (obstacle->is_upright && greater(gaps.x, gaps.y) > FAST_PATH_MARGIN * obstacle->magnitude) {
    Vec from_corner = vec_sub(at, bounds_nearest(barred, at));
    return (Proximity){vec_length(from_corner) - obstacle->radius,
                       vec_unit_or(from_corner, VEC_UP)};
  }
  Convex convex = part_convex(&obstacle->part);
  return convex_proximity(&obstacle->limb->convex, at, &convex);
}

double obstacle_gap_across(const Obstacle *obstacle, Vec at, Vec normal) {
  Convex convex = part_convex(&obstacle->part);
  Vec corner = vec_sub(convex_support(&convex, normal),
                       convex_support(&obstacle->limb->convex, vec_negate(normal)));
  return vec_dot(vec_sub(at, corner), normal) - obstacle->radius;
}

bool obstacle_has_face(const Obstacle *obstacle, Vec normal, double scale) {
  Convex convex = part_convex(&obstacle->part);
  Stretch front = convex_front(&convex, normal, ROUNDING * scale);
  return !vec_equal(front.from, front.to);
}

Stretch obstacle_stretch(const Obstacle *obstacle, Vec at, Vec normal) {
  if (!obstacle->is_upright || !vec_is_upright(normal)) {
    Convex convex = part_convex(&obstacle->part);
    return convex_shared_face(&obstacle->limb->convex, at, &convex, normal,
                              ROUNDING * obstacle_scale(obstacle, at));
  }
  Bounds face =
      bounds_face_against(obstacle->part.bounds, normal, bounds_shift(obstacle->limb->core, at));
  return normal.x - normal.y > 0 ? (Stretch){face.min, face.max} : (Stretch){face.max, face.min};
}

// The shares of a motion at which it reaches a box, is well inside it, and is about to leave.
typedef struct {
  double touches, sinks, leaves;
} Slab;

// Narrows them by one axis.
static bool cross_slab(Slab *slab, double at, double delta, double low, double high, double slack) {
  if (delta == 0) return at > low + slack && at < high - slack;
  double near = delta > 0 ? low - at : at - high, far = delta > 0 ? high - at : at - low;
  double speed = fabs(delta);
  if (far <= slack || near + slack >= speed) return false;
  slab->touches = greater(slab->touches, near / speed);
  slab->sinks = greater(slab->sinks, (near + slack) / speed);
  slab->leaves = lesser(slab->leaves, (far - slack) / speed);
  return true;
}

double obstacle_cast(const Obstacle *obstacle, Vec at, Vec delta) {
  double scale = obstacle_scale(obstacle, at), skin = 0, slack = GRAZING * scale;
  if (obstacle_needs_gap(obstacle, at)) {
    skin = FLUSH * scale;
    slack = skin - THIN_PATH_GAP * scale;
  }
  Bounds barred = bounds_grow(obstacle->barred, obstacle->radius + skin);
  Slab slab = {0, 0, 1};
  if (!cross_slab(&slab, at.x, delta.x, barred.min.x, barred.max.x, slack) ||
      !cross_slab(&slab, at.y, delta.y, barred.min.y, barred.max.y, slack) ||
      slab.sinks >= slab.leaves)
    return NEVER;
  if (obstacle->is_upright && obstacle->radius + skin == 0) return slab.touches;

  Convex own = obstacle->limb->convex, convex = part_convex(&obstacle->part);
  own.radius += skin;
  own.outward = VEC_ZERO;
  Motion motion = motion_of(delta);
  Entry entry;
  CastResult result = convex_cast(&own, at, &motion, &convex, CAST_SWEEP, slack, &entry);
  return result == CAST_HIT ? entry.t : result == CAST_MISS ? NEVER : 0;
}
