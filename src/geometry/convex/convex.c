#include "geometry/convex/convex.h"

Proximity convex_proximity(const Convex *a, Vec offset, const Convex *b) {
  double radius = a->radius + b->radius;
  FaceIterator iter = faces_of(a, b);
  Vec from_corner = vec_sub(offset, faces_corner(&iter));
  Proximity shallowest = {-INFINITY, VEC_UP};
  double behind = INFINITY; // the nearest face that the point is abreast of
  double extent = 0;

  for (Face face; faces_next(&iter, &face);) {
    double side = face_side(&face, offset);
    Vec from_start = vec_sub(offset, face.from);
    bool abreast =
        vec_dot(from_start, face.along) >= 0 && vec_dot(vec_sub(offset, face.to), face.along) <= 0;
    if (abreast && side >= 0) return (Proximity){side - radius, face.normal};
    if (abreast) behind = lesser(behind, -side);
    extent = greater(extent, vec_magnitude(from_start));
    if (side > shallowest.gap) shallowest = (Proximity){side, face.normal};
    if (vec_dot(from_start, from_start) < vec_dot(from_corner, from_corner))
      from_corner = from_start;
  }
  // Rounding can put a point behind both faces of a flat difference, however far past its end; or
  // behind the face that it touches but in front of the next, if that is nearly parallel.
  double corner = vec_length(from_corner);
  if (behind < (shallowest.gap < 0 ? INFINITY : corner / 2))
    return (Proximity){shallowest.gap - radius, shallowest.normal};
  // This near a corner, the direction from it is noise and may lie outside its normals.
  if (extent > 0 && corner < NOISE * (2 * extent + vec_magnitude(b->points[0])))
    return (Proximity){corner - radius, shallowest.normal};
  return (Proximity){corner - radius, vec_unit_or(from_corner, VEC_UP)};
}

Vec convex_support(const Convex *convex, Vec direction) {
  Vec best = convex->points[0];
  for (int i = 1; i < convex->count; i++)
    if (vec_dot(vec_sub(convex->points[i], best), direction) > 0) best = convex->points[i];
  return best;
}

Vec convex_middle(const Convex *convex) {
  Vec sum = VEC_ZERO;
  for (int i = 1; i < convex->count; i++)
    sum = vec_add(sum, vec_sub(convex->points[i], convex->points[0]));
  return vec_step(convex->points[0], sum, 1.0 / convex->count);
}

double convex_width(const Convex *convex) {
  if (convex->count <= 2) return 2 * convex->radius;
  return greater(-convex_proximity(convex, VEC_ZERO, convex).gap, 0);
}

Stretch convex_front(const Convex *convex, Vec direction, double tolerance) {
  Vec tip = convex_support(convex, direction), along = vec_left(direction);
  Stretch front = {tip, tip};
  for (int i = 0; i < convex->count; i++) {
    Vec point = convex->points[i];
    if (vec_dot(vec_sub(tip, point), direction) > tolerance) continue;
    if (vec_dot(vec_sub(point, front.from), along) < 0) front.from = point;
    if (vec_dot(vec_sub(point, front.to), along) > 0) front.to = point;
  }
  return (Stretch){vec_step(front.from, direction, convex->radius),
                   vec_step(front.to, direction, convex->radius)};
}

static Vec point_across(Stretch stretch, Vec point, Vec normal) {
  Vec along = vec_left(normal);
  double past_start = vec_dot(vec_sub(point, stretch.from), along);
  if (past_start <= 0) return stretch.from;
  if (vec_dot(vec_sub(point, stretch.to), along) >= 0) return stretch.to;
  if (normal.x == 0) return (Vec){point.x, stretch.from.y};
  if (normal.y == 0) return (Vec){stretch.from.x, point.y};
  return vec_step(stretch.from, along, past_start);
}

Stretch stretch_across(Stretch stretch, Stretch other, Vec normal) {
  return (Stretch){point_across(stretch, other.to, normal),
                   point_across(stretch, other.from, normal)};
}

Stretch convex_shared_face(const Convex *a, Vec offset, const Convex *b, Vec normal,
                           double tolerance) {
  Stretch facing = convex_front(a, vec_negate(normal), tolerance);
  facing = (Stretch){vec_add(facing.from, offset), vec_add(facing.to, offset)};
  return stretch_across(convex_front(b, normal, tolerance), facing, normal);
}
