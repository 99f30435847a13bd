// The calls for aiming and seeing.
#ifndef CAROM_API_SIGHT_H
#define CAROM_API_SIGHT_H

#include "api/request.h"
#include "query/nearest.h"
#include "query/paths.h"
#include "query/sight/runs.h"
#include "query/sight/visibility.h"
#include "query/swings.h"

#define LIMIT_TEXT(limit) LIMIT_TEXT_OF(limit)
#define LIMIT_TEXT_OF(limit) #limit

// clang-format off
#define QUERY_NEAREST(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(size, count) ARG(filter, filter) \
  OPTIONAL(size, maxDistance, INFINITY) ARG(out, out) RESULT(found, shapes)
// clang-format on
API_CALL(api_query_nearest, QueryNearest, QUERY_NEAREST) {
  if (request->count != floor(request->count))
    return refuse_value(outcome, "count", "must be a whole number, got %s", request->count);
  return find_nearest(begin_filtered(outcome, request->world, request->filter),
                      (Vec){request->x, request->y}, (uint32_t)lesser(request->count, BODY_LIMIT),
                      request->maxDistance);
}

// clang-format off
#define SWEEP_ALL(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(shape, shape) ARG(number, dx) ARG(number, dy) ARG(number, turn) \
  ARG(filter, filter) ARG(out, out) RESULT(hits, hits)
// clang-format on
API_CALL(api_sweep_all, SweepAll, SWEEP_ALL) {
  const Body *body = request->shape;
  Vec delta = {request->dx, request->dy};
  double turn = request->turn;
  if (turn != 0 && !shape_can_move(&body->shape))
    return refuse_value(outcome, "turn", "must be 0 for a tile map, got %s", turn);
  if (fabs(turn) > MOVING_TURN_LIMIT && !vec_is_zero(delta))
    return refuse_value(
        outcome, "turn",
        "magnitude must be at most " LIMIT_TEXT(MOVING_TURN_LIMIT) " while it moves, got %s", turn);
  Call *call = begin_filtered(outcome, request->world, request->filter);
  if (!turn_matters(&body->shape, turn)) return find_in_sweep(call, body, delta, true);
  Status status = find_in_swing(call, body, delta, turn);
  if (status != STATUS_REFUSED) return status;
  return refuse(outcome, "turn",
                "it takes more than " LIMIT_TEXT(SWING_STEP_LIMIT) " steps to follow");
}

#define TOO_MANY_SURFACES "takes in more than " LIMIT_TEXT(SURVEY_LIMIT) " shapes and edges"

// clang-format off
#define VISIBILITY(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(size, radius) ARG(filter, filter) \
  OPTIONAL(number, from, NAN) OPTIONAL(number, to, NAN) ARG(out, out) \
  RESULT(points, outline) RESULT(count, n)
// clang-format on
API_CALL(api_visibility, Visibility, VISIBILITY) {
  Vec eye = {request->x, request->y};
  double from = request->from, to = request->to, full_turn = 2 * HALF_TURN;
  if (isnan(from) != isnan(to))
    return refuse(outcome, isnan(from) ? "from" : "to",
                  "number expected, got nil; a cone needs both 'from' and 'to'");
  if (to < from) return refuse_value(outcome, "to", "must not be less than 'from', got %s", to);
  if (to - from > full_turn + ROUNDING * (fabs(from) + full_turn))
    return refuse_value(outcome, "to", "must be within 2 * pi radians of 'from', got %s", to);
  Call *call = begin_filtered(outcome, request->world, request->filter);
  Status status = find_visible(call, sight_memory_of(request->world),
                               isnan(from) ? view_all_round(eye, request->radius)
                                           : view_of_cone(eye, request->radius, from, to));
  result->n = (int32_t)call_points(call)->count;
  return status == STATUS_REFUSED ? refuse(outcome, "radius", "the view " TOO_MANY_SURFACES)
                                  : status;
}

// clang-format off
#define QUERY_EDGES(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(number, x) ARG(number, y) ARG(size, width) ARG(size, height) \
  ARG(filter, filter) ARG(out, out) RESULT(points, edges) RESULT(count, n)
// clang-format on
API_CALL(api_query_edges, QueryEdges, QUERY_EDGES) {
  Vec corner = {request->x, request->y};
  Call *call = begin_filtered(outcome, request->world, request->filter);
  Status status =
      find_edges(call, sight_memory_of(request->world),
                 (Bounds){corner, vec_add(corner, (Vec){request->width, request->height})});
  result->n = (int32_t)call_points(call)->count / 2;
  return status == STATUS_REFUSED ? refuse(outcome, "width", "the area " TOO_MANY_SURFACES)
                                  : status;
}

#define SIGHT_CALLS(CALL)                                                                          \
  CALL(WORLD, queryNearest, api_query_nearest, QueryNearest, QUERY_NEAREST, BOTH)                  \
  CALL(WORLD, sweepAll, api_sweep_all, SweepAll, SWEEP_ALL, BOTH)                                  \
  CALL(WORLD, visibility, api_visibility, Visibility, VISIBILITY, BOTH)                            \
  CALL(WORLD, queryEdges, api_query_edges, QueryEdges, QUERY_EDGES, BOTH)

#endif
