#include "move/move.h"

#include "move/fast/ramp.h"
#include "move/stages/escape.h"
#include "move/stages/inside.h"
#include "move/stages/trip.h"

static NEVER_INLINE Vec trace_by_stages(Call *call, MoveMemory *memory, const Body *body, Vec goal,
                                        Vec *velocity) {
  Mover mover;
  if (!mover_init(&mover, call, memory, body)) return body->shape.position;
  *velocity = trip_run(&mover, goal, *velocity);
  return mover.position;
}

// Returns where the move ends, and puts `velocity` through the same responses. A fast path that
// declines has reported nothing.
static __attribute__((flatten)) Vec trace(Call *call, MoveMemory *memory, const Body *body,
                                          Vec goal, Vec *velocity) {
  Square square;
  Vec end;
  uint32_t earlier_hits = call->hits->count;
  if (square_gather_with_ramps(&square, call, body, vec_sub(goal, body->shape.position), body) &&
      (square_move(&square, call, body, goal, &end, velocity) ||
       ramp_move(&square, call, memory, body, goal, &end, velocity)))
    return end;
  ASSERT(call->hits->count == earlier_hits);
  return trace_by_stages(call, memory, body, goal, velocity);
}

Vec move_trace(Call *call, MoveMemory *memory, const Body *body, Vec goal) {
  Vec unused = VEC_ZERO;
  return trace(call, memory, body, goal, &unused);
}

Vec move_by_velocity(Call *call, MoveMemory *memory, const Body *body, double dt, Vec *velocity) {
  Vec goal = vec_step(body->shape.position, body->velocity, dt);
  return move_with_velocity(call, memory, body, goal, dt, velocity);
}

Vec move_with_velocity(Call *call, MoveMemory *memory, const Body *body, Vec goal, double dt,
                       Vec *velocity) {
  *velocity = body->velocity;
  if (!vec_within_limit(goal)) {
    call->status = STATUS_TOO_FAR;
    return body->shape.position;
  }
  // With a negative dt, the body moves against its velocity.
  if (dt < 0) *velocity = vec_negate(*velocity);
  Vec end = trace(call, memory, body, goal, velocity);
  *velocity = vec_tidy(dt < 0 ? vec_negate(*velocity) : *velocity);
  return end;
}

Status move_check(Call *call, MoveMemory *memory, const Body *body, Vec goal, Vec *end) {
  *end = move_trace(call, memory, body, goal);
  call_order_hits(call);
  return call_finish(call);
}

Status move_find_free_place(Call *call, MoveMemory *memory, const Body *body, Vec *place,
                            bool *is_free) {
  Mover mover;
  *is_free = mover_init(&mover, call, memory, body) && escape_anywhere(&mover);
  *place = *is_free ? mover.position : body->shape.position;
  return call_finish(call);
}

Status move_fits(Call *call, MoveMemory *memory, const Body *body, Vec place, bool *fits) {
  Mover mover;
  if ((*fits = mover_init(&mover, call, memory, body))) {
    mover_restart(&mover, place);
    *fits = inside_fits(&mover);
  }
  return call_finish(call);
}

const Hit *move_first_stopper(const Hits *hits, Vec offset) {
  const Hit *best = NULL;
  for (uint32_t i = 0; i < hits->count; i++) {
    const Hit *hit = &hits->items[i];
    double into = -vec_dot(hit->normal, offset);
    if (hit->response == RESPONSE_CROSS || into <= 0) continue;
    if (!best || (hit->t == best->t && into > -vec_dot(best->normal, offset))) best = hit;
  }
  return best;
}
