#include "crowd/advance.h"

#include "move/move.h"
#include "world/body.h"

void advance_begin(AdvanceLoop *loop, const Call *listed, Turn *turns) {
  loop->turns = turns;
  loop->count = listed->found->count;
  loop->done = loop->begun = 0;
  loop->next_serial = listed->world->next_serial;
  for (uint32_t i = 0; i < loop->count; i++) turns[i].handle = (uint32_t)listed->found->items[i];
}

void advance_end_turn(AdvanceLoop *loop) {
  body_set_position(loop->mover, loop->end);
  body_set_velocity(loop->mover, loop->velocity);
  loop->done++;
}

bool advance_run(AdvanceLoop *loop, Call *call, MoveMemory *memory, Filter *responses) {
  World *world = call->world;
  while (loop->done < loop->count) {
    Turn *turn = &loop->turns[loop->done];
    if (!world_still_has(world, turn->handle, loop->next_serial)) {
      loop->begun = ++loop->done;
      continue;
    }
    Body *body = loop->mover = world->bodies.items[turn->handle];
    if (loop->begun == loop->done) {
      loop->begun++;
      turn->position = body->shape.position;
      turn->velocity = body->velocity;
      filter_forget_verdicts(responses, world);
    }
    call_begin(call, world, call->buffers, responses);
    loop->end = move_by_velocity(call, memory, body, loop->dt, &loop->velocity);
    if (loop->wants_hits) call_order_hits(call);
    if (call_finish(call) != STATUS_OK || (loop->wants_hits && call->hits->count)) return true;
    advance_end_turn(loop);
  }
  return false;
}

void advance_undo(const AdvanceLoop *loop, World *world) {
  for (const Turn *turn = loop->turns; turn < loop->turns + loop->begun; turn++) {
    if (!world_still_has(world, turn->handle, loop->next_serial)) continue;
    body_set_position(world->bodies.items[turn->handle], turn->position);
    body_set_velocity(world->bodies.items[turn->handle], turn->velocity);
  }
}
