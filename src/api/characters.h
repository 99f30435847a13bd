// The calls for characters.
#ifndef CAROM_API_CHARACTERS_H
#define CAROM_API_CHARACTERS_H

#include "api/request.h"
#include "character/push.h"
#include "character/walk.h"
#include "move/move.h"

#define GROUND_OPTIONS(OPTION)                                                                     \
  OPTION(number, upX, 0) OPTION(number, upY, NAN) OPTION(number, maxSlope, USUAL_SLOPE)

ALWAYS_INLINE Status gait_from_options(Outcome *outcome, Vec up, double max_slope, Gait *gait) {
  if (isnan(up.y)) up.y = up.x == 0 ? VEC_UP.y : 0;
  if (vec_is_zero(up)) return refuse(outcome, "upY", "must not be 0 while 'upX' is");
  if (!is_slope(max_slope))
    return refuse_value(outcome, "maxSlope", "must be in radians, from 0 to below pi / 2, got %s",
                        max_slope);
  *gait = gait_of(up, max_slope);
  return STATUS_OK;
}

// clang-format off
#define WALK(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(mover, shape) ARG(size, dt) ARG(options, options) ARG(out, out) \
  GROUND_OPTIONS(OPTION) OPTION(responses, responses, NULL) OPTION(size, step, 0) \
  OPTION(size, corner, 0) OPTION(flag, drop, false) OPTION(flag, alongSlope, false) \
  RESULT(hit, ground) RESULT(hit, wall) RESULT(hit, ceiling) RESULT(hits, hits)
// clang-format on
API_CALL(api_walk, Walk, WALK) {
  if (body_parent(request->shape)) return refuse_attached(outcome);
  Gait gait;
  if (gait_from_options(outcome, (Vec){request->upX, request->upY}, request->maxSlope, &gait))
    return STATUS_REFUSED;
  gait.step = request->step;
  gait.corner = request->corner;
  gait.drops = request->drop;
  gait.goes_along_slope = request->alongSlope;
  Walked walked;
  World *world = request->world;
  Call *call = begin_for_mover(outcome, world, request->shape, request->responses);
  Status status =
      walk_check(call, move_memory_of(world), request->shape, request->dt, &gait, &walked);
  if (met_pushable(call)) {
    status = push_for_walk(call, move_memory_of(world), push_memory_of(world), request->shape,
                           request->dt, &gait, &walked);
    outcome->has_pending = call->buffers->pending.count;
  }
  outcome->subject = request->shape;
  outcome->sets_velocity = true;
  outcome->position = walked.end;
  outcome->velocity = walked.velocity;
  result->ground = walked.roles[ROLE_GROUND];
  result->wall = walked.roles[ROLE_WALL];
  result->ceiling = walked.roles[ROLE_CEILING];
  return status;
}

// clang-format off
#define FITS(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(mover, shape) ARG(number, x) ARG(number, y) ARG(responses, responses) \
  RESULT(flag, fits)
// clang-format on
API_CALL(api_fits, Fits, FITS) {
  bool fits;
  Status status = move_fits(
      begin_for_mover(outcome, request->world, request->shape, request->responses),
      move_memory_of(request->world), request->shape, (Vec){request->x, request->y}, &fits);
  result->fits = fits;
  return status;
}

// clang-format off
#define TOUCHING_WITHIN(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(mover, shape) ARG(number, dx) ARG(number, dy) ARG(responses, responses) \
  RESULT(shape, other) RESULT(number, nx) RESULT(number, ny)
// clang-format on
API_CALL(api_touching, Touching, TOUCHING_WITHIN) {
  Call *call = begin_for_mover(outcome, request->world, request->shape, request->responses);
  Vec offset = {request->dx, request->dy}, end;
  Status status = move_check(call, move_memory_of(request->world), request->shape,
                             vec_add(request->shape->shape.position, offset), &end);
  if (status != STATUS_OK) return status;
  const Hit *hit = move_first_stopper(call->hits, offset);
  if (!hit) return give_miss(outcome);
  result->other = (int32_t)hit->other;
  GIVE_TIDY(nx, ny, hit->normal);
  return STATUS_OK;
}

#define CHARACTER_CALLS(CALL)                                                                      \
  CALL(WORLD, walk, api_walk, Walk, WALK, BOTH)                                                    \
  CALL(WORLD, fits, api_fits, Fits, FITS, BOTH)                                                    \
  CALL(WORLD, touching, api_touching, Touching, TOUCHING_WITHIN, BOTH)

#endif
