// The call for solids that move, and carry or push others.
#ifndef CAROM_API_SOLIDS_H
#define CAROM_API_SOLIDS_H

#include "api/characters.h"
#include "character/platform.h"

// The solid's `movers` and `solids` are as the game gave them, and either may be NULL.
CAROM_SHARED Status move_solid_among(Outcome *outcome, PlatformMove *move);

// clang-format off
#define MOVE_SOLID(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(shape, shape) ARG(number, x) ARG(number, y) OPTIONAL(angle, angle, NAN) \
  ARG(options, options) ARG(ready_out, out) \
  GROUND_OPTIONS(OPTION) OPTION(filter, movers, NULL) OPTION(obstacles, solids, NULL) \
  OPTION(flag, carries, true) OPTION(flag, force, false) OPTION(size, corner, 0) \
  OPTION(records, hits, false) \
  RESULT(found, crushed)
// clang-format on
API_CALL(api_move_solid, MoveSolid, MOVE_SOLID) {
  const Shape *shape = &request->shape->shape;
  Gait gait;
  bool is_top_down = request->upX == 0 && request->upY == 0;
  PlatformMove move = {
      .solid = {.body = request->shape, .movers = request->movers, .solids = request->solids},
      .position = {request->x, request->y},
      .angle = isnan(request->angle) ? shape->angle : request->angle,
      .gait = is_top_down ? NULL : &gait,
      .corner = request->corner,
      .carries = request->carries,
      .forces = request->force,
      .wants_hits = request->hits};
  if (shape_kind(shape) == KIND_TILEMAP && move.angle != shape->angle)
    return refuse(outcome, "angle", "a tile map does not turn");
  Vec up = is_top_down ? VEC_UP : (Vec){request->upX, request->upY};
  if (gait_from_options(outcome, up, request->maxSlope, &gait)) return STATUS_REFUSED;
  if (body_world(request->shape) != request->world)
    return refuse(outcome, "shape", "it is not in this world");
  return move_solid_among(outcome, &move);
}

#define SOLID_CALLS(CALL) CALL(WORLD, moveSolid, api_move_solid, MoveSolid, MOVE_SOLID, BOTH)

#endif
