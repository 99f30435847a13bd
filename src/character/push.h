// The response "push": moving what is in a mover's way ahead of it, and so on down a row.
#ifndef CAROM_CHARACTER_PUSH_H
#define CAROM_CHARACTER_PUSH_H

#include "character/push_memory.h"
#include "character/walk.h"

// Whether a move that has been made, with a push as a slide, met anything to push.
ALWAYS_INLINE bool met_pushable(Call *call) {
  if (call->filter->kind == FILTER_LAYERS || call->status != STATUS_OK || call->asked->count)
    return false;
  for (uint32_t i = 0; i < call->hits->count; i++) {
    const Hit *hit = &call->hits->items[i];
    if (hit->response == RESPONSE_SLIDE &&
        call_response(call, call->world->bodies.items[hit->other]) == RESPONSE_PUSH)
      return true;
  }
  return false;
}

// Each of these takes up such a move, made by move_check, move_with_velocity or walk_check, and
// corrects its results and hits. The world stays as it was: the new places of the pushed are left
// in the buffers' `pending`.
CAROM_SHARED Status push_for_move(Call *call, MoveMemory *moves, PushMemory *memory,
                                  const Body *body, Vec goal, Vec *end);
// As one step of a larger call.
CAROM_SHARED void push_for_velocity(Call *call, MoveMemory *moves, PushMemory *memory,
                                    const Body *body, Vec goal, double dt, Vec *end, Vec *velocity);
CAROM_SHARED Status push_for_walk(Call *call, MoveMemory *moves, PushMemory *memory,
                                  const Body *body, double dt, const Gait *gait, Walked *walked);

#endif
