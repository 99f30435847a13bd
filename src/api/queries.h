// The calls that ask a world what is where.
#ifndef CAROM_API_QUERIES_H
#define CAROM_API_QUERIES_H

#include "api/request.h"
#include "query/areas.h"
#include "query/nearest.h"
#include "query/paths.h"
#include "query/sight/seams.h"

#define HAS(ARG, OPTIONAL, OPTION, RESULT) ARG(world, world) ARG(shape, shape) RESULT(flag, has)
API_CALL(api_has, Has, HAS) {
  result->has = body_world(request->shape) == request->world;
  return STATUS_OK;
}

#define COUNT(ARG, OPTIONAL, OPTION, RESULT)                                                       \
  ARG(world, world) ARG(layers, layer) RESULT(count, count)
API_CALL(api_count, Count, COUNT) {
  result->count =
      (int32_t)world_count(request->world, layers_or_all(request->world, request->layer));
  return STATUS_OK;
}

// How the signature of a call that lists shapes ends.
#define LISTS_SHAPES(ARG, RESULT) ARG(filter, filter) ARG(out, out) RESULT(found, shapes)

#define GET_SHAPES(ARG, OPTIONAL, OPTION, RESULT) ARG(world, world) LISTS_SHAPES(ARG, RESULT)
API_CALL(api_get_shapes, GetShapes, GET_SHAPES) {
  return find_all(begin_filtered(outcome, request->world, request->filter));
}

#define QUERY_POINT(ARG, OPTIONAL, OPTION, RESULT)                                                 \
  ARG(world, world) ARG(number, x) ARG(number, y) LISTS_SHAPES(ARG, RESULT)
API_CALL(api_query_point, QueryPoint, QUERY_POINT) {
  return find_at_point(begin_filtered(outcome, request->world, request->filter),
                       sight_memory_of(request->world), (Vec){request->x, request->y});
}

#define QUERY_CIRCLE(ARG, OPTIONAL, OPTION, RESULT)                                                \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(size, radius) LISTS_SHAPES(ARG, RESULT)
API_CALL(api_query_circle, QueryCircle, QUERY_CIRCLE) {
  Shape circle = shape_circle((Vec){request->x, request->y}, request->radius);
  return find_overlapping(begin_filtered(outcome, request->world, request->filter), &circle, NULL);
}

// clang-format off
#define QUERY_RECTANGLE(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(size, width) ARG(size, height) \
  LISTS_SHAPES(ARG, RESULT)
// clang-format on
API_CALL(api_query_rectangle, QueryRectangle, QUERY_RECTANGLE) {
  SmallForm form;
  Shape box = shape_rectangle(&form, (Vec){request->x, request->y},
                              (Vec){request->width, request->height}, VEC_ZERO);
  return find_overlapping(begin_filtered(outcome, request->world, request->filter), &box, NULL);
}

#define QUERY_SHAPE(ARG, OPTIONAL, OPTION, RESULT)                                                 \
  ARG(world, world) ARG(shape, shape) LISTS_SHAPES(ARG, RESULT)
API_CALL(api_query_shape, QueryShape, QUERY_SHAPE) {
  return find_overlapping(begin_filtered(outcome, request->world, request->filter),
                          &request->shape->shape, request->shape);
}

// NULL, and a miss, if the call has found none.
ALWAYS_INLINE const Hit *first_hit_or_miss(Outcome *outcome) {
  outcome->is_miss = !outcome->call.hits->count;
  return outcome->is_miss ? NULL : outcome->call.hits->items;
}

// clang-format off
#define NEAREST(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(filter, filter) \
  OPTIONAL(size, maxDistance, INFINITY) RESULT(shape, other) RESULT(number, distance)
// clang-format on
API_CALL(api_nearest, Nearest, NEAREST) {
  Call *call = begin_filtered(outcome, request->world, request->filter);
  Status status = find_nearest(call, (Vec){request->x, request->y}, 1, request->maxDistance);
  outcome->is_miss = !call->found->count;
  if (outcome->is_miss) return status;
  result->other = (int32_t)call->found->items[0];
  result->distance = call->buffers->nearest.items[0].gap;
  return status;
}

#define RAY(ARG) ARG(world, world) ARG(number, x1) ARG(number, y1) ARG(number, x2) ARG(number, y2)

#define RAYCAST(ARG, OPTIONAL, OPTION, RESULT)                                                     \
  RAY(ARG) ARG(filter, filter) RESULT(shape, other) IMPACT_RESULTS(RESULT)
API_CALL(api_raycast, Raycast, RAYCAST) {
  Status status =
      find_on_ray(begin_filtered(outcome, request->world, request->filter),
                  (Vec){request->x1, request->y1}, (Vec){request->x2, request->y2}, false);
  const Hit *hit = first_hit_or_miss(outcome);
  if (hit) result->other = hit->other, GIVE_IMPACT(hit->t, hit->point, hit->normal);
  return status;
}

#define RAYCAST_ALL(ARG, OPTIONAL, OPTION, RESULT)                                                 \
  RAY(ARG) ARG(filter, filter) ARG(out, out) RESULT(hits, hits)
API_CALL(api_raycast_all, RaycastAll, RAYCAST_ALL) {
  return find_on_ray(begin_filtered(outcome, request->world, request->filter),
                     (Vec){request->x1, request->y1}, (Vec){request->x2, request->y2}, true);
}

// clang-format off
#define SWEEP(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(shape, shape) ARG(number, dx) ARG(number, dy) ARG(filter, filter) \
  RESULT(shape, other) IMPACT_RESULTS(RESULT)
// clang-format on
API_CALL(api_sweep, Sweep, SWEEP) {
  Status status = find_in_sweep(begin_filtered(outcome, request->world, request->filter),
                                request->shape, (Vec){request->dx, request->dy}, false);
  const Hit *hit = first_hit_or_miss(outcome);
  if (hit) result->other = hit->other, GIVE_IMPACT(hit->t, hit->point, hit->normal);
  return status;
}

#define QUERY_CALLS(CALL)                                                                          \
  CALL(WORLD, has, api_has, Has, HAS, BOTH)                                                        \
  CALL(WORLD, count, api_count, Count, COUNT, BOTH)                                                \
  CALL(WORLD, getShapes, api_get_shapes, GetShapes, GET_SHAPES, CLASSIC)                           \
  CALL(WORLD, queryPoint, api_query_point, QueryPoint, QUERY_POINT, BOTH)                          \
  CALL(WORLD, queryCircle, api_query_circle, QueryCircle, QUERY_CIRCLE, BOTH)                      \
  CALL(WORLD, queryRectangle, api_query_rectangle, QueryRectangle, QUERY_RECTANGLE, BOTH)          \
  CALL(WORLD, queryShape, api_query_shape, QueryShape, QUERY_SHAPE, BOTH)                          \
  CALL(WORLD, nearest, api_nearest, Nearest, NEAREST, BOTH)                                        \
  CALL(WORLD, raycast, api_raycast, Raycast, RAYCAST, BOTH)                                        \
  CALL(WORLD, raycastAll, api_raycast_all, RaycastAll, RAYCAST_ALL, BOTH)                          \
  CALL(WORLD, sweep, api_sweep, Sweep, SWEEP, BOTH)

#endif
