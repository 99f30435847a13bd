// Casts between two circles, the commonest by far, in closed form. They need only centres and
// radii, so a world can make them from its packed arrays. What lies within rounding of touching at
// the start is left to the general routines.
#ifndef CAROM_GEOMETRY_COLLIDE_CIRCLES_H
#define CAROM_GEOMETRY_COLLIDE_CIRCLES_H

#include "geometry/collide/impact.h"
#include "geometry/convex/convex_cast.h"

typedef struct {
  Vec centre;
  double radius;
} Circle;

typedef enum { CIRCLES_MISS, CIRCLES_HIT, CIRCLES_UNDECIDED } CirclesResult;

static inline Circle circle_of(const Shape *shape) {
  return (Circle){shape->position, shape->scaled_radius};
}

static inline double circles_rounding(Circle a, Circle b) {
  return ROUNDING * greater(vec_magnitude(a.centre) + a.radius, vec_magnitude(b.centre) + b.radius);
}

// For a ray, `a` is its start and has no radius.
ALWAYS_INLINE CirclesResult circles_cast(Circle a, const Motion *motion, Circle b, CastRule rule,
                                         Impact *impact) {
  double tolerance = circles_rounding(a, b), reach = a.radius + b.radius;
  Vec to_b = vec_sub(b.centre, a.centre), normal;
  double square = vec_dot(to_b, to_b), t = 0;
  double outer = reach + 2 * tolerance, inner = reach - 2 * tolerance;
  if (square <= VEC_TINY_SQUARE || inner <= 0 ||
      (rule == CAST_SWEEP && lesser(a.radius, b.radius) <= 2 * tolerance))
    return CIRCLES_UNDECIDED;

  if (square > outer * outer) {
    double ahead = vec_dot(motion->unit, to_b), aside = vec_cross(motion->unit, to_b);
    double half_chord = half_chord_of(reach, aside);
    double left = motion->length - (ahead - half_chord);
    bool hits = rule == CAST_RAY
                    ? (fabs(aside) <= reach + tolerance) & (left >= -tolerance)
                    : (fabs(aside) < reach - tolerance) & (left * half_chord > tolerance * reach);
    if (!(hits & (ahead > 0) & (motion->length > 0))) return CIRCLES_MISS;
    t = lesser((ahead - half_chord) / motion->length, 1);
    Vec back = vec_negate(motion->unit);
    double length = half_chord > 0 ? reach : greater(fabs(aside), reach / 2);
    normal = vec_step(vec_scale(back, half_chord / length), vec_left(back), aside / length);
  } else if (square >= inner * inner) {
    return CIRCLES_UNDECIDED;
  } else if (rule == CAST_RAY) {
    return CIRCLES_MISS;
  } else {
    double distance = sqrt(square);
    normal = (Vec){-to_b.x / distance, -to_b.y / distance};
  }
  *impact = (Impact){t, normal, {vec_step(b.centre, normal, b.radius), NO_TILE}};
  return CIRCLES_HIT;
}

#endif
