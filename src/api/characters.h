// The calls for characters, and for the solids that carry them.
#ifndef CAROM_API_CHARACTERS_H
#define CAROM_API_CHARACTERS_H

#include "api/request.h"
#include "character/platform.h"
#include "character/walk.h"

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
  Gait gait;
  if (gait_from_options(outcome, (Vec){request->upX, request->upY}, request->maxSlope, &gait))
    return STATUS_REFUSED;
  gait.step = request->step;
  gait.corner = request->corner;
  gait.drops = request->drop;
  gait.goes_along_slope = request->alongSlope;
  Walked walked;
  Status status =
      walk_check(begin_filtered(outcome, request->world, request->responses),
                 move_memory_of(request->world), request->shape, request->dt, &gait, &walked);
  outcome->subject = request->shape;
  outcome->sets_velocity = true;
  outcome->position = walked.end;
  outcome->velocity = walked.velocity;
  result->ground = walked.roles[ROLE_GROUND];
  result->wall = walked.roles[ROLE_WALL];
  result->ceiling = walked.roles[ROLE_CEILING];
  return status;
}

// `solids` may be NULL, for all that `movers` rejects.
CAROM_SHARED Status move_solid_among(Outcome *outcome, PlatformMove *move, const Filter *movers,
                                     const Filter *solids);

// clang-format off
#define MOVE_SOLID(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(shape, shape) ARG(number, x) ARG(number, y) OPTIONAL(angle, angle, NAN) \
  ARG(options, options) ARG(out, out) \
  GROUND_OPTIONS(OPTION) OPTION(filter, movers, NULL) OPTION(filter, solids, NULL) \
  OPTION(flag, carries, true) \
  RESULT(found, crushed)
// clang-format on
API_CALL(api_move_solid, MoveSolid, MOVE_SOLID) {
  const Shape *shape = &request->shape->shape;
  PlatformMove move = {.body = request->shape,
                       .position = {request->x, request->y},
                       .angle = isnan(request->angle) ? shape->angle : request->angle,
                       .carries = request->carries};
  if (shape_kind(shape) == KIND_TILEMAP && move.angle != shape->angle)
    return refuse(outcome, "angle", "a tile map does not turn");
  if (!request->movers)
    return refuse(outcome, "movers", "required, to name the shapes that it pushes and carries");
  if (gait_from_options(outcome, (Vec){request->upX, request->upY}, request->maxSlope, &move.gait))
    return STATUS_REFUSED;
  if (body_world(move.body) != request->world)
    return refuse(outcome, "shape", "it is not in this world");
  return move_solid_among(outcome, &move, request->movers, request->solids);
}

#define CHARACTER_CALLS(CALL)                                                                      \
  CALL(WORLD, walk, api_walk, Walk, WALK, BOTH)                                                    \
  CALL(WORLD, moveSolid, api_move_solid, MoveSolid, MOVE_SOLID, BOTH)

#endif
