// The calls that need no world: tests between shapes, and arithmetic.
#ifndef CAROM_API_GEOMETRY_H
#define CAROM_API_GEOMETRY_H

#include "api/request.h"
#include "geometry/collide/cast.h"
#include "geometry/collide/contact.h"
#include "geometry/collide/distance.h"
#include "geometry/collide/overlap.h"
#include "geometry/rotation.h"

static inline Status refuse_two_maps(Outcome *outcome) {
  return refuse(outcome, "b", "two tile maps cannot be tested against each other");
}

#define OVERLAPS(ARG, OPTIONAL, OPTION, RESULT) ARG(shape, a) ARG(shape, b) RESULT(flag, overlaps)
API_CALL(api_overlaps, Overlaps, OVERLAPS) {
  const Shape *a = &request->a->shape, *b = &request->b->shape;
  if (shapes_are_both_maps(a, b)) return refuse_two_maps(outcome);
  result->overlaps = shapes_overlap(a, b);
  return STATUS_OK;
}

// clang-format off
#define CONTACT(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(shape, a) ARG(shape, b) \
  RESULT(number, nx) RESULT(number, ny) RESULT(number, depth) RESULT(number, x) RESULT(number, y)
// clang-format on
API_CALL(api_contact, Contact, CONTACT) {
  const Shape *a = &request->a->shape, *b = &request->b->shape;
  if (shapes_are_both_maps(a, b)) return refuse_two_maps(outcome);
  Penetration contact;
  if (!shapes_contact(a, b, &contact)) return give_miss(outcome);
  GIVE_TIDY(nx, ny, contact.normal);
  result->depth = contact.depth;
  GIVE_TIDY(x, y, contact.spot.point);
  return STATUS_OK;
}

// clang-format off
#define DISTANCE(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(shape, a) ARG(shape, b) \
  RESULT(number, gap) RESULT(number, ax) RESULT(number, ay) RESULT(number, bx) RESULT(number, by)
// clang-format on
API_CALL(api_distance, Distance, DISTANCE) {
  const Shape *a = &request->a->shape, *b = &request->b->shape;
  if (shapes_are_both_maps(a, b)) return refuse_two_maps(outcome);
  Distance distance = shapes_distance(a, b);
  result->gap = distance.gap + 0.0;
  GIVE_TIDY(ax, ay, distance.on_a);
  GIVE_TIDY(bx, by, distance.on_b);
  return STATUS_OK;
}

#define CENTER_DISTANCE(ARG, OPTIONAL, OPTION, RESULT)                                             \
  ARG(circle, a) ARG(circle, b) RESULT(number, distance)
API_CALL(api_center_distance, CenterDistance, CENTER_DISTANCE) {
  result->distance = vec_length(vec_sub(request->a->shape.position, request->b->shape.position));
  return STATUS_OK;
}

// clang-format off
#define SWEEP_PAIR(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(shape, a) ARG(shape, b) ARG(number, dx) ARG(number, dy) \
  OPTIONAL(number, bdx, NAN) OPTIONAL(number, bdy, NAN) IMPACT_RESULTS(RESULT)
// clang-format on
API_CALL(api_sweep_pair, SweepPair, SWEEP_PAIR) {
  const Shape *a = &request->a->shape, *b = &request->b->shape;
  if (shapes_are_both_maps(a, b)) return refuse_two_maps(outcome);
  bool lacks_x = isnan(request->bdx), lacks_y = isnan(request->bdy);
  if (lacks_x != lacks_y)
    return refuse(outcome, lacks_x ? "bdx" : "bdy", "number expected, got nil");
  Vec b_motion = lacks_x ? VEC_ZERO : (Vec){request->bdx, request->bdy};
  Impact impact;
  if (!shapes_sweep_both(a, (Vec){request->dx, request->dy}, b, b_motion, &impact))
    return give_miss(outcome);
  GIVE_IMPACT(impact.t, impact.spot.point, impact.normal);
  return STATUS_OK;
}

#define CONTAINS(ARG, OPTIONAL, OPTION, RESULT)                                                    \
  ARG(shape, shape) ARG(number, x) ARG(number, y) RESULT(flag, contains)
API_CALL(api_contains, Contains, CONTAINS) {
  result->contains = shape_contains(&request->shape->shape, (Vec){request->x, request->y});
  return STATUS_OK;
}

// clang-format off
#define RAYCAST_SHAPE(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(shape, shape) ARG(number, x1) ARG(number, y1) ARG(number, x2) ARG(number, y2) \
  IMPACT_RESULTS(RESULT)
// clang-format on
API_CALL(api_raycast_shape, RaycastShape, RAYCAST_SHAPE) {
  Vec from = {request->x1, request->y1};
  Motion ray = motion_of(vec_sub((Vec){request->x2, request->y2}, from));
  Impact impact;
  if (!shape_raycast(&request->shape->shape, from, &ray, &impact)) return give_miss(outcome);
  GIVE_IMPACT(impact.t, impact.spot.point, impact.normal);
  return STATUS_OK;
}

// clang-format off
#define CIRCLES_OVERLAP(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(number, x1) ARG(number, y1) ARG(size, r1) ARG(number, x2) ARG(number, y2) ARG(size, r2) \
  RESULT(flag, overlap)
// clang-format on
API_CALL(api_circles_overlap, CirclesOverlap, CIRCLES_OVERLAP) {
  result->overlap = circles_overlap((Vec){request->x1, request->y1}, request->r1,
                                    (Vec){request->x2, request->y2}, request->r2);
  return STATUS_OK;
}

// clang-format off
#define REFLECT(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(number, vx) ARG(number, vy) ARG(number, nx) ARG(number, ny) OPTIONAL(size, restitution, 1) \
  RESULT(number, vx) RESULT(number, vy)
// clang-format on
API_CALL(api_reflect, Reflect, REFLECT) {
  Vec normal = vec_unit_or((Vec){request->nx, request->ny}, VEC_ZERO);
  Vec reflected = vec_reflect((Vec){request->vx, request->vy}, normal, request->restitution);
  result->vx = reflected.x;
  result->vy = reflected.y;
  return STATUS_OK;
}

#define OF_ANGLE(ARG, OPTIONAL, OPTION, RESULT) ARG(number, x) RESULT(number, value)
API_CALL(api_sin, OfAngle, OF_ANGLE) {
  result->value = direction_of(request->x).y;
  return STATUS_OK;
}

API_FUNCTION(api_cos, OfAngle) {
  result->value = direction_of(request->x).x;
  return STATUS_OK;
}

#define ATAN2(ARG, OPTIONAL, OPTION, RESULT) ARG(number, y) ARG(number, x) RESULT(number, angle)
API_CALL(api_atan2, Atan2, ATAN2) {
  result->angle = angle_of((Vec){request->x, request->y});
  return STATUS_OK;
}

#define GEOMETRY_CALLS(CALL)                                                                       \
  CALL(SHAPE_AND_MODULE, overlaps, api_overlaps, Overlaps, OVERLAPS, BOTH)                         \
  CALL(SHAPE_AND_MODULE, contact, api_contact, Contact, CONTACT, BOTH)                             \
  CALL(SHAPE_AND_MODULE, distance, api_distance, Distance, DISTANCE, BOTH)                         \
  CALL(SHAPE_AND_MODULE, centerDistance, api_center_distance, CenterDistance, CENTER_DISTANCE,     \
       BOTH)                                                                                       \
  CALL(SHAPE_AND_MODULE, sweep, api_sweep_pair, SweepPair, SWEEP_PAIR, BOTH)                       \
  CALL(SHAPE, contains, api_contains, Contains, CONTAINS, BOTH)                                    \
  CALL(SHAPE, raycast, api_raycast_shape, RaycastShape, RAYCAST_SHAPE, BOTH)                       \
  CALL(MODULE, circlesOverlap, api_circles_overlap, CirclesOverlap, CIRCLES_OVERLAP, BOTH)         \
  CALL(MODULE, reflect, api_reflect, Reflect, REFLECT, BOTH)                                       \
  CALL(MODULE, sin, api_sin, OfAngle, OF_ANGLE, BOTH)                                              \
  CALL(MODULE, cos, api_cos, OfAngle, OF_ANGLE, BOTH)                                              \
  CALL(MODULE, atan2, api_atan2, Atan2, ATAN2, BOTH)

#endif
