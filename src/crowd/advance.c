#include "crowd/advance.h"

#include "move/move.h"
#include "world/body.h"

LayerSet advance_layers_by_rule(const World *world, LayerSet layers) {
  LayerSet kept = layers_with_responses(world, layers);
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->moving_count) layers_add(&kept, layer->number);
  return kept;
}

void advance_begin(AdvanceLoop *loop, const Call *listed, Turn *turns) {
  loop->turns = turns;
  loop->count = listed->found->count;
  loop->done = loop->begun = 0;
  loop->next_serial = listed->world->next_serial;
  for (uint32_t i = 0; i < loop->count; i++) turns[i].handle = (uint32_t)listed->found->items[i];
}

// An attached body is passed over.
static bool still_has_mover(const AdvanceLoop *loop, const World *world, const Turn *turn) {
  return world_still_has(world, turn->handle, loop->next_serial) &&
         !body_parent(world->bodies.items[turn->handle]);
}

void advance_end_turn(AdvanceLoop *loop) {
  body_set_position(loop->mover, loop->end);
  body_set_velocity(loop->mover, loop->velocity);
  loop->done++;
}

// NULL if the body meets nothing.
static const Filter *responses_by_rule(const World *world, const Body *body) {
  const Rule *rule = world_rule(world, body->layer->number);
  bool meets = rule && !layers_are_none(rule->responses.layers) && shape_can_move(&body->shape);
  return meets ? &rule->responses : NULL;
}

static void trace_turn(AdvanceLoop *loop, Call *call, MoveMemory *memory) {
  const Body *body = loop->mover;
  if (call->filter) {
    loop->end = move_by_velocity(call, memory, body, loop->dt, &loop->velocity);
    return;
  }
  loop->end = vec_step(body->shape.position, body->velocity, loop->dt);
  loop->velocity = body->velocity;
  if (!vec_within_limit(loop->end)) call->status = STATUS_TOO_FAR;
}

bool advance_run(AdvanceLoop *loop, Call *call, MoveMemory *memory, Filter *responses) {
  World *world = call->world;
  while (loop->done < loop->count) {
    Turn *turn = &loop->turns[loop->done];
    if (!still_has_mover(loop, world, turn)) {
      turn->handle = NO_HANDLE; // it has nothing to undo
      loop->begun = ++loop->done;
      continue;
    }
    Body *body = loop->mover = world->bodies.items[turn->handle];
    if (loop->begun == loop->done) {
      loop->begun++;
      turn->position = body->shape.position;
      turn->velocity = body->velocity;
      if (responses) filter_forget_verdicts(responses, world);
    }
    call_begin(call, world, call->buffers, responses ? responses : responses_by_rule(world, body));
    trace_turn(loop, call, memory);
    if (loop->wants_hits) call_order_hits(call);
    if (call_finish(call) != STATUS_OK || (loop->wants_hits && call->hits->count)) return true;
    advance_end_turn(loop);
  }
  return false;
}

void advance_undo(const AdvanceLoop *loop, World *world) {
  for (const Turn *turn = loop->turns; turn < loop->turns + loop->begun; turn++) {
    if (!still_has_mover(loop, world, turn)) continue;
    body_set_position(world->bodies.items[turn->handle], turn->position);
    body_set_velocity(world->bodies.items[turn->handle], turn->velocity);
  }
}
