// Points, directions and upright boxes.
#ifndef CAROM_GEOMETRY_VEC_H
#define CAROM_GEOMETRY_VEC_H

#include "base/linkage.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
  double x, y;
} Vec;

typedef struct {
  Vec min, max;
} Bounds;

#define VEC_ZERO ((Vec){0, 0})
// The normal wherever geometry does not decide: up the screen.
#define VEC_UP ((Vec){0, -1})
#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double value, double low, double high) {
  return lesser(greater(value, low), high);
}

static inline Vec vec_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec vec_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec vec_negate(Vec v) { return (Vec){-v.x, -v.y}; }
static inline Vec vec_scale(Vec v, double factor) { return (Vec){v.x * factor, v.y * factor}; }
static inline Vec vec_step(Vec from, Vec direction, double times) {
  return vec_add(from, vec_scale(direction, times));
}
static inline Vec vec_midpoint(Vec a, Vec b) { return vec_scale(vec_add(a, b), 0.5); }
static inline double vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline double vec_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
static inline bool vec_equal(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
static inline bool vec_is_zero(Vec v) { return v.x == 0 && v.y == 0; }
static inline bool vec_is_upright(Vec v) { return v.x == 0 || v.y == 0; }
static inline double vec_magnitude(Vec v) { return greater(fabs(v.x), fabs(v.y)); }
// Adding zero turns -0 into 0, which is how a result should print.
static inline Vec vec_tidy(Vec v) { return vec_add(v, VEC_ZERO); }

// Outlines run so that their inside is on the left, the side where vec_cross is positive.
static inline Vec vec_left(Vec v) { return (Vec){-v.y, v.x}; }
static inline Vec vec_right(Vec v) { return (Vec){v.y, -v.x}; }
static inline double vec_turn(Vec a, Vec b, Vec c) {
  return vec_cross(vec_sub(b, a), vec_sub(c, a));
}

// Reading order: by y, then by x.
static inline bool vec_precedes(Vec a, Vec b) { return a.y < b.y || (a.y == b.y && a.x < b.x); }

// Squares below this have lost bits, so such vectors are first scaled up.
#define VEC_TINY_SQUARE 0x1p-900
#define VEC_TINY_SCALE 0x1p600

static inline double vec_length(Vec v) {
  double square = vec_dot(v, v);
  if (square > VEC_TINY_SQUARE) return sqrt(square);
  v = vec_scale(v, VEC_TINY_SCALE);
  return sqrt(vec_dot(v, v)) / VEC_TINY_SCALE;
}

static inline Vec vec_unit_or(Vec v, Vec fallback) {
  if (vec_dot(v, v) <= VEC_TINY_SQUARE) v = vec_scale(v, VEC_TINY_SCALE);
  double length = sqrt(vec_dot(v, v));
  return length > 0 ? (Vec){v.x / length, v.y / length} : fallback;
}

static inline Vec vec_reflect(Vec velocity, Vec normal, double restitution) {
  double approach = vec_dot(velocity, normal);
  return approach < 0 ? vec_step(velocity, normal, -(1 + restitution) * approach) : velocity;
}

// How far along the segment its nearest point to `point` lies, from 0 to 1.
static inline double segment_fraction(Vec from, Vec to, Vec point) {
  Vec along = vec_sub(to, from);
  double square = vec_dot(along, along);
  return square > 0 ? clamp(vec_dot(vec_sub(point, from), along) / square, 0, 1) : 0;
}

static inline Vec segment_nearest(Vec from, Vec to, Vec point) {
  double fraction = segment_fraction(from, to, point);
  return fraction == 1 ? to : vec_step(from, vec_sub(to, from), fraction);
}

static inline bool signs_differ(double a, double b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

// Whether each segment has an end strictly on either side of the other.
static inline bool segments_cross(Vec a, Vec b, Vec c, Vec d) {
  return signs_differ(vec_turn(a, b, c), vec_turn(a, b, d)) &&
         signs_differ(vec_turn(c, d, a), vec_turn(c, d, b));
}

// Where two segments that cross do so.
static inline Vec segments_crossing(Vec a, Vec b, Vec c, Vec d) {
  double before = vec_turn(c, d, a);
  return vec_step(a, vec_sub(b, a), before / (before - vec_turn(c, d, b)));
}

static inline Bounds bounds_join(Bounds a, Bounds b) {
  return (Bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                  {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}
static inline Bounds bounds_at(Vec point) { return (Bounds){point, point}; }
static inline Bounds bounds_between(Vec a, Vec b) {
  return bounds_join(bounds_at(a), bounds_at(b));
}
static inline Bounds bounds_grow(Bounds b, double margin) {
  return (Bounds){{b.min.x - margin, b.min.y - margin}, {b.max.x + margin, b.max.y + margin}};
}
static inline Bounds bounds_shift(Bounds b, Vec offset) {
  return (Bounds){vec_add(b.min, offset), vec_add(b.max, offset)};
}
static inline Bounds bounds_sweep(Bounds b, Vec motion) {
  return bounds_join(b, bounds_shift(b, motion));
}
static inline Vec bounds_centre(Bounds b) { return vec_midpoint(b.min, b.max); }
static inline Vec bounds_size(Bounds b) { return vec_sub(b.max, b.min); }
static inline Vec bounds_nearest(Bounds b, Vec point) {
  return (Vec){clamp(point.x, b.min.x, b.max.x), clamp(point.y, b.min.y, b.max.y)};
}
// The corner that lies farthest in a direction.
static inline Vec bounds_support(Bounds b, Vec direction) {
  return (Vec){direction.x > 0 ? b.max.x : b.min.x, direction.y > 0 ? b.max.y : b.min.y};
}
static inline double bounds_magnitude(Bounds b) {
  return greater(greater(-b.min.x, -b.min.y), greater(b.max.x, b.max.y));
}

static inline Bounds bounds_of_points(const Vec *points, int count) {
  Bounds bounds = BOUNDS_EMPTY;
  for (int i = 0; i < count; i++) bounds = bounds_join(bounds, bounds_at(points[i]));
  return bounds;
}

static inline void bounds_corners(Bounds b, Vec corners[4]) {
  corners[0] = b.min;
  corners[1] = (Vec){b.max.x, b.min.y};
  corners[2] = b.max;
  corners[3] = (Vec){b.min.x, b.max.y};
}

// The gap on each axis; negative where the two overlap.
static inline Vec bounds_gaps(Bounds a, Bounds b) {
  return (Vec){greater(a.min.x - b.max.x, b.min.x - a.max.x),
               greater(a.min.y - b.max.y, b.min.y - a.max.y)};
}
static inline bool bounds_overlap(Bounds a, Bounds b) {
  Vec gaps = bounds_gaps(a, b);
  return greater(gaps.x, gaps.y) < 0;
}
static inline bool bounds_meet(Bounds a, Bounds b) {
  Vec gaps = bounds_gaps(a, b);
  return greater(gaps.x, gaps.y) <= 0;
}
static inline double bounds_square_distance(Bounds a, Bounds b) {
  Vec gaps = bounds_gaps(a, b);
  gaps = (Vec){greater(gaps.x, 0), greater(gaps.y, 0)};
  return vec_dot(gaps, gaps);
}

// The part of a box's face with this upright normal that another box is against.
static inline Bounds bounds_face_against(Bounds box, Vec normal, Bounds other) {
  if (normal.x < 0) box.max.x = box.min.x;
  if (normal.x > 0) box.min.x = box.max.x;
  if (normal.y < 0) box.max.y = box.min.y;
  if (normal.y > 0) box.min.y = box.max.y;
  return (Bounds){bounds_nearest(box, other.min), bounds_nearest(box, other.max)};
}

static inline bool segment_holds(Vec from, Vec to, Vec point) {
  return vec_turn(from, to, point) == 0 && bounds_meet(bounds_between(from, to), bounds_at(point));
}

// A straight motion, with the length and direction that every cast along it needs.
typedef struct {
  Vec delta, unit;
  double length;
} Motion;

static inline Motion motion_of(Vec delta) {
  return (Motion){delta, vec_unit_or(delta, vec_negate(VEC_UP)), vec_length(delta)};
}

// All that a box covers as it moves, and a margin round that.
typedef struct {
  Bounds box;
  Vec motion;
  double margin;
} Region;

static inline Bounds region_bounds(const Region *region) {
  return bounds_grow(bounds_sweep(region->box, region->motion), region->margin);
}

// The part of a region's bounds that its path covers at the height of a band.
static inline Bounds region_within_band(const Region *region, Bounds band) {
  Bounds box = bounds_grow(region->box, region->margin);
  if (region->motion.y == 0) return bounds_sweep(box, region->motion);
  double first = clamp((band.min.y - box.max.y) / region->motion.y, 0, 1);
  double last = clamp((band.max.y - box.min.y) / region->motion.y, 0, 1);
  return bounds_join(bounds_shift(box, vec_scale(region->motion, first)),
                     bounds_shift(box, vec_scale(region->motion, last)));
}

static inline bool region_meets(const Region *region, Bounds other) {
  Vec motion = region->motion;
  if (vec_is_zero(motion))
    return bounds_square_distance(region->box, other) <= region->margin * region->margin;
  if (!bounds_meet(region_bounds(region), other)) return false;
  Vec half = vec_scale(vec_add(bounds_size(region->box), bounds_size(other)), 0.5);
  double aside = vec_cross(motion, vec_sub(bounds_centre(other), bounds_centre(region->box)));
  return fabs(aside) <=
         fabs(motion.y) * (half.x + region->margin) + fabs(motion.x) * (half.y + region->margin);
}

#endif
