// The calls that move one shape through a world.
#ifndef CAROM_API_MOVES_H
#define CAROM_API_MOVES_H

#include "api/request.h"
#include "character/push.h"
#include "move/move.h"

// clang-format off
#define MOVE(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(mover, shape) ARG(number, goalX) ARG(number, goalY) \
  ARG(responses, responses) ARG(out, out) \
  RESULT(number, x) RESULT(number, y) RESULT(hits, hits)
// clang-format on
API_CALL(api_check, Move, MOVE) {
  World *world = request->world;
  Call *call = begin_for_mover(outcome, world, request->shape, request->responses);
  Vec goal = {request->goalX, request->goalY};
  Status status = move_check(call, move_memory_of(world), request->shape, goal, &outcome->position);
  if (met_pushable(call)) {
    status = push_for_move(call, move_memory_of(world), push_memory_of(world), request->shape, goal,
                           &outcome->position);
    outcome->has_pending = outcome->subject && call->buffers->pending.count;
  }
  result->x = outcome->position.x;
  result->y = outcome->position.y;
  return status;
}

API_FUNCTION(api_move, Move) {
  if (body_parent(request->shape)) return refuse_attached(outcome);
  outcome->subject = request->shape;
  return api_check(outcome, request, result);
}

// clang-format off
#define PUSH_OUT(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(mover, shape) ARG(solids, solids) \
  RESULT(number, x) RESULT(number, y) RESULT(flag, isFree)
// clang-format on
API_CALL(api_push_out, PushOut, PUSH_OUT) {
  if (body_parent(request->shape)) return refuse_attached(outcome);
  const Rule *rule = request->solids ? NULL : mover_rule(outcome, request->world, request->shape);
  bool is_free;
  Status status = move_find_free_place(
      begin_filtered(outcome, request->world, rule ? &rule->solids : request->solids),
      move_memory_of(request->world), request->shape, &outcome->position, &is_free);
  outcome->subject = request->shape;
  outcome->call.needs_rerun = true;
  *result = (PushOutResult){.x = outcome->position.x, .y = outcome->position.y, .isFree = is_free};
  return status;
}

#define MOVE_CALLS(CALL)                                                                           \
  CALL(WORLD, check, api_check, Move, MOVE, BOTH)                                                  \
  CALL(WORLD, move, api_move, Move, MOVE, BOTH)                                                    \
  CALL(WORLD, pushOut, api_push_out, PushOut, PUSH_OUT, BOTH)

#endif
