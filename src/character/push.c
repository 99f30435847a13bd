#include "character/push.h"

#include "character/making_room.h"

static bool is_hit_again(const Hits *hits, const Hit *first) {
  for (const Hit *hit = hits->items; hit < hits->items + hits->count; hit++)
    if (hit->other == first->other && vec_dot(hit->normal, first->normal) > 0.5) return true;
  return false;
}

// The last attempt has not met the loads that got out of its way, so their hits are put back.
static void report_pushes(Loads *loads, Way *way) {
  Call *call = loads->call;
  Hits *hits = call->hits = loads->final_hits;
  const Hits *kept = &loads->memory->push_hits;
  if (call->status != STATUS_OK || !CALL_RESERVE(call, *hits, hits->count + kept->count)) return;
  Vec direction = vec_unit_or(vec_sub(way->result.end, way->body->shape.position), VEC_ZERO);
  for (uint32_t i = 0; i < kept->count; i++) {
    const Hit *hit = &kept->items[i];
    if (is_hit_again(hits, hit)) continue;
    uint32_t at = hits->count++;
    for (; at > 0; at--) {
      const Hit *before = &hits->items[at - 1];
      if (before->t == hit->t ? before->rank <= hit->rank : before->t < hit->t) break;
      hits->items[at] = *before;
    }
    hits->items[at] = *hit;
    hits->items[at].direction = direction;
    for (int role = 0; role < ROLE_COUNT; role++)
      way->result.roles[role] += way->result.roles[role] > at;
  }
  for (Hit *hit = hits->items; hit < hits->items + hits->count; hit++)
    if (hit->response == RESPONSE_SLIDE &&
        loads_ask(loads, loads->final_filter, call->world->bodies.items[hit->other]) ==
            RESPONSE_PUSH)
      hit->response = RESPONSE_PUSH;
}

static void push_for_way(Call *call, MoveMemory *moves, PushMemory *memory, Way *way) {
  Gait load_gait = {0};
  if (way->gait)
    load_gait = (Gait){.up = way->gait->up, .side = way->gait->side, .slope = way->gait->slope};
  Loads loads;
  loads_begin(&loads, call, moves, memory, way->gait ? &load_gait : NULL);
  loads.mover = way->body;
  way->load = NO_LOAD;
  push_from_mover(&loads, way);
  report_pushes(&loads, way);
  loads_postpone(&loads);
  loads_end(&loads);
}

Status push_for_move(Call *call, MoveMemory *moves, PushMemory *memory, const Body *body, Vec goal,
                     Vec *end) {
  Way way = {.kind = WAY_TO_GOAL,
             .body = body,
             .goal = goal,
             .motion = vec_sub(goal, body->shape.position),
             .result.end = *end};
  push_for_way(call, moves, memory, &way);
  *end = way.result.end;
  return call_finish(call);
}

void push_for_velocity(Call *call, MoveMemory *moves, PushMemory *memory, const Body *body,
                       Vec goal, double dt, Vec *end, Vec *velocity) {
  Way way = {.kind = WAY_BY_VELOCITY,
             .body = body,
             .goal = goal,
             .motion = vec_sub(goal, body->shape.position),
             .dt = dt,
             .result = {.end = *end, .velocity = *velocity}};
  call_order_hits(call);
  push_for_way(call, moves, memory, &way);
  *end = way.result.end;
  *velocity = way.result.velocity;
}

Status push_for_walk(Call *call, MoveMemory *moves, PushMemory *memory, const Body *body, double dt,
                     const Gait *gait, Walked *walked) {
  Way way = {.kind = WAY_ON_FOOT,
             .body = body,
             .motion = vec_scale(body->velocity, dt),
             .dt = dt,
             .gait = gait,
             .result = *walked};
  push_for_way(call, moves, memory, &way);
  *walked = way.result;
  // A walk that lacked verdicts has finished the call by itself.
  return call->status == STATUS_NEEDS_VERDICTS ? call->status : call_finish(call);
}
