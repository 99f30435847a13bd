// The call for solids that move, and carry or push others.
#ifndef CAROM_API_SOLIDS_H
#define CAROM_API_SOLIDS_H

#include "api/characters.h"
#include "character/platform.h"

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

#define SOLID_CALLS(CALL) CALL(WORLD, moveSolid, api_move_solid, MoveSolid, MOVE_SOLID, BOTH)

#endif
