#include "geometry/edges/corner.h"

// Only a chain that crosses itself many times at one point has more.
#define SPOKE_LIMIT 8

// The unit directions in which an outline leaves a point.
typedef struct {
  Vec items[SPOKE_LIMIT];
  int count;
} Spokes;

// How well a normal parts the two outlines, from worst to best.
typedef enum { FIT_ALONG_MOTION, FIT_NONE, FIT_ONE_FACE, FIT_BOTH_SHAPES } Fit;

static void add_spokes(Spokes *spokes, const Edge *edge, Vec point, double tolerance) {
  if (edge_distance(edge, point) > tolerance) return;
  for (int end = 0; end < 2 && spokes->count < SPOKE_LIMIT; end++)
    if (vec_length(vec_sub(edge->ends[end], point)) > tolerance)
      spokes->items[spokes->count++] =
          vec_unit_or(vec_sub(edge->ends[end], edge->ends[!end]), VEC_UP);
}

static Spokes spokes_at(const Shape *shape, Vec point, double tolerance) {
  Spokes spokes = {.count = 0};
  if (shape_is_whole(shape)) {
    Convex convex = shape_convex(shape);
    for (int i = 0; i < convex.count; i++) {
      Edge edge = {{convex.points[i], convex.points[(i + 1) % convex.count]}, i};
      add_spokes(&spokes, &edge, point, tolerance);
    }
    return spokes;
  }
  EdgeIterator iter;
  edges_near(&iter, shape, bounds_at(point), tolerance);
  for (const Edge *edge; (edge = edges_next(&iter));) add_spokes(&spokes, edge, point, tolerance);
  return spokes;
}

static bool spokes_lie_behind(const Spokes *spokes, Vec normal) {
  for (int i = 0; i < spokes->count; i++)
    if (vec_dot(spokes->items[i], normal) > SAME_ANGLE) return false;
  return true;
}

static bool spokes_hold_face(const Spokes *spokes, Vec normal) {
  for (int i = 0; i < spokes->count; i++)
    if (fabs(vec_dot(spokes->items[i], normal)) <= SAME_ANGLE) return true;
  return false;
}

// No line parts a shape from an inner corner, so there the best is a face that it lies outside.
static Fit fit_of(Vec normal, Vec heading, const Spokes *a, const Spokes *b) {
  if (vec_dot(normal, heading) > -NOISE) return FIT_ALONG_MOTION;
  bool a_clear = spokes_lie_behind(a, vec_negate(normal)), b_clear = spokes_lie_behind(b, normal);
  if (a_clear && b_clear) return FIT_BOTH_SHAPES;
  bool on_face =
      (a_clear && spokes_hold_face(b, normal)) || (b_clear && spokes_hold_face(a, normal));
  return on_face ? FIT_ONE_FACE : FIT_NONE;
}

Vec corner_normal(const Shape *a, Vec offset, Vec heading, const Shape *b, Vec point, Vec normal,
                  double tolerance) {
  Spokes sides[2] = {spokes_at(b, point, tolerance),
                     spokes_at(a, vec_sub(point, offset), tolerance)};
  Fit best = fit_of(normal, heading, &sides[1], &sides[0]);
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < sides[side].count && best != FIT_BOTH_SHAPES; i++) {
      Vec face = vec_left(sides[side].items[i]);
      if (vec_dot(face, heading) > 0) face = vec_negate(face);
      if (vec_dot(face, heading) > -SAME_ANGLE) continue;
      Fit fit = fit_of(face, heading, &sides[1], &sides[0]);
      if (fit <= best) continue;
      best = fit;
      normal = face;
    }
  return normal;
}
