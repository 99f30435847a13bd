#include "crowd/advance.h"

#include "character/push.h"
#include "crowd/yield.h"
#include "move/move.h"
#include "world/body.h"

LayerSet advance_layers_by_rule(const World *world, LayerSet layers) {
  LayerSet kept = layers_with_responses(world, layers);
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->moving_count) layers_add(&kept, layer->number);
  return kept;
}

void advance_begin(AdvanceLoop *loop, const Call *listed, Turn *turns, PushMemory *pushes) {
  *loop = (AdvanceLoop){.dt = loop->dt,
                        .wants_hits = loop->wants_hits,
                        .layers = call_layers(listed),
                        .turns = turns,
                        .count = listed->found->count,
                        .next_serial = listed->world->next_serial,
                        .pushes = pushes,
                        .displaced = pushes->spare_displacements};
  pushes->spare_displacements = (Displacements){0};
  for (uint32_t i = 0; i < loop->count; i++) {
    turns[i].handle = (uint32_t)listed->found->items[i];
    turns[i].state = TURN_WAITING;
  }
}

void advance_end(AdvanceLoop *loop, World *world) {
  ARRAY_FREE(&world->workspace.allocator, loop->pushes->spare_displacements);
  loop->displaced.count = 0;
  loop->pushes->spare_displacements = loop->displaced;
}

// NULL if it has gone, or is attached and so passed over.
static Body *mover_of_turn(const AdvanceLoop *loop, const World *world, const Turn *turn) {
  if (!world_still_has(world, turn->handle, loop->next_serial)) return NULL;
  Body *body = world->bodies.items[turn->handle];
  return body_parent(body) ? NULL : body;
}

// The turns are in add order, but some of their movers may have gone.
static bool has_begun_turn(const AdvanceLoop *loop, const Body *body) {
  const World *world = body_world(body);
  for (uint32_t low = 0, high = loop->count; low < high;) {
    uint32_t middle = (low + high) / 2, at = middle;
    while (at < high && !world_still_has(world, loop->turns[at].handle, loop->next_serial)) at++;
    const Body *found = at < high ? world->bodies.items[loop->turns[at].handle] : NULL;
    if (found == body) return loop->turns[at].state != TURN_WAITING;
    if (found && found->serial < body->serial)
      low = at + 1;
    else
      high = middle;
  }
  return false;
}

static NEVER_INLINE void move_pushed(AdvanceLoop *loop) {
  for (uint32_t i = 0; i < loop->pushed->count; i++) {
    const Body *body = loop->pushed->items[i].body;
    if (!has_begun_turn(loop, body))
      loop->displaced.items[loop->displaced.count++] =
          (Displacement){body->handle, body->shape.position};
  }
  poses_take(loop->pushed);
}

void advance_end_turn(AdvanceLoop *loop) {
  if (loop->pushed) move_pushed(loop);
  body_set_position(loop->mover, loop->end);
  body_set_velocity(loop->mover, loop->velocity);
  loop->turns[loop->next++].state = TURN_DONE;
  loop->is_paused = false;
}

static void find_crowd(AdvanceLoop *loop, const World *world, const Filter *given) {
  LayerSet layers = loop->layers;
  for (const Layer *layer; (layer = layers_take(world, &layers));) {
    const Filter *responses = responses_of_layer(world, given, layer->number);
    if (!layers_are_none(layers_yielded_to(world, responses, loop->layers)))
      layers_add(&loop->crowd, layer->number);
  }
}

// A function cannot be read beforehand. Once it has one mover yield to another, both their layers
// join the crowd.
static void learn_crowd(AdvanceLoop *loop, const World *world, const Body *mover,
                        const Filter *function) {
  for (uint32_t i = 0; i < function->verdict_count && !mover->is_sensor; i++) {
    const Body *other = world_body(world, verdict_handle(function->verdicts[i]));
    if (verdict_response(function->verdicts[i]) != RESPONSE_YIELD || !other || other->is_sensor ||
        !layers_has(&loop->layers, other->layer->number))
      continue;
    layers_add(&loop->crowd, mover->layer->number);
    layers_add(&loop->crowd, other->layer->number);
  }
}

// A member has already dealt with the layers that it yields to, but for their sensors. Those are
// found by crossing the layer, and dropping the other hits.
static const Filter *member_responses(const AdvanceLoop *loop, const World *world,
                                      const Filter *responses, LayerSet yielded, Filter *room) {
  *room = *responses;
  for (const Layer *layer; (layer = layers_take(world, &yielded));) {
    room->responses[layer->number] = RESPONSE_CROSS;
    if (!loop->wants_hits || !layer->intangible_count) layers_remove(&room->layers, layer->number);
  }
  return room;
}

static void drop_hits_on_members(Call *call, LayerSet yielded) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < call->hits->count; i++) {
    const Body *other = call->world->bodies.items[call->hits->items[i].other];
    if (other->is_sensor || !layers_has(&yielded, other->layer->number))
      call->hits->items[kept++] = call->hits->items[i];
  }
  call->hits->count = kept;
}

static NEVER_INLINE void push_in_turn(AdvanceLoop *loop, Call *call, MoveMemory *moves, Vec goal) {
  push_for_velocity(call, moves, loop->pushes, loop->mover, goal, loop->dt, &loop->end,
                    &loop->velocity);
  loop->pushed = &call->buffers->pending;
  CALL_RESERVE(call, loop->displaced, (size_t)loop->displaced.count + loop->pushed->count);
}

static void trace_turn(AdvanceLoop *loop, Call *call, MoveMemory *moves, Vec motion) {
  const Body *body = loop->mover;
  Vec goal = loop->end = vec_add(body->shape.position, motion);
  loop->velocity = body->velocity;
  loop->pushed = NULL;
  if (call->filter) {
    loop->end = move_with_velocity(call, moves, body, goal, loop->dt, &loop->velocity);
    if (met_pushable(call)) push_in_turn(loop, call, moves, goal);
  } else if (!vec_within_limit(goal)) {
    call->status = STATUS_TOO_FAR;
  }
}

static void trace_member(AdvanceLoop *loop, Call *call, MoveMemory *moves, Filter *given) {
  const Filter *responses = call->filter;
  LayerSet yielded = layers_yielded_to(call->world, responses, loop->crowd);
  Filter room;
  // The binding knows a function by the address of its filter.
  if (responses_are_function(given))
    given->layers = layers_without(given->layers, yielded);
  else if (responses)
    call->filter = member_responses(loop, call->world, responses, yielded, &room);
  trace_turn(loop, call, moves, loop->turns[loop->next].motion);
  if (loop->wants_hits) drop_hits_on_members(call, yielded);
  if (responses_are_function(given)) given->layers = layers_union(given->layers, yielded);
  call->filter = responses;
}

// Returns whether it has paused.
static bool take_turn(AdvanceLoop *loop, Call *call, MoveMemory *moves, Filter *given) {
  World *world = call->world;
  Turn *turn = &loop->turns[loop->next];
  const Body *body = loop->mover;
  if (given && !loop->is_paused) filter_forget_verdicts(given, world);
  if (turn->state == TURN_WAITING) {
    turn->state = TURN_BEGUN;
    turn->position = body->shape.position;
    turn->velocity = body->velocity;
  }
  bool meets = turn->state != TURN_CLEAR && (given || shape_can_move(&body->shape));
  call_begin(call, world, call->buffers,
             meets ? responses_of_layer(world, given, body->layer->number) : NULL);
  if (turn->state == TURN_BEGUN)
    trace_turn(loop, call, moves, vec_scale(body->velocity, loop->dt));
  else if (meets)
    trace_member(loop, call, moves, given);
  else
    trace_turn(loop, call, moves, turn->motion);
  if (loop->wants_hits) call_order_hits(call);
  loop->is_paused = call_finish(call) != STATUS_OK || (loop->wants_hits && call->hits->count);
  return loop->is_paused;
}

// Returns whether it has paused.
static bool take_turns(AdvanceLoop *loop, Call *call, MoveMemory *moves, Filter *given) {
  const World *world = call->world;
  while (loop->next < loop->count) {
    const Turn *turn = &loop->turns[loop->next];
    Body *body = loop->mover = turn->state == TURN_DONE ? NULL : mover_of_turn(loop, world, turn);
    if (body && loop->is_paused && !loop->has_yielded && responses_are_function(given))
      learn_crowd(loop, world, body, given);
    if (!body || (!loop->has_yielded && layers_has(&loop->crowd, body->layer->number))) {
      loop->next++;
      loop->is_paused = false;
    } else if (take_turn(loop, call, moves, given)) {
      return true;
    } else {
      advance_end_turn(loop);
    }
  }
  return false;
}

bool advance_run(AdvanceLoop *loop, Call *call, MoveMemory *moves, CrowdMemory *crowds,
                 Filter *responses) {
  World *world = call->world;
  if (!loop->has_yielded) {
    if (!loop->mover && !responses_are_function(responses)) find_crowd(loop, world, responses);
    if (!layers_equal(loop->crowd, loop->layers) && take_turns(loop, call, moves, responses))
      return true;
    if (layers_are_none(loop->crowd)) return false;
    loop->has_yielded = true;
    loop->is_paused = false;
    loop->next = 0;
    loop->mover = NULL;
    crowd_give_way(call_begin(call, world, call->buffers, responses), moves, crowds, loop,
                   responses);
    if (call->status != STATUS_OK) return true;
  }
  return take_turns(loop, call, moves, responses);
}

void advance_undo(const AdvanceLoop *loop, World *world) {
  for (const Turn *turn = loop->turns; turn < loop->turns + loop->count; turn++) {
    Body *body = turn->state == TURN_WAITING ? NULL : mover_of_turn(loop, world, turn);
    if (!body) continue;
    body_set_position(body, turn->position);
    body_set_velocity(body, turn->velocity);
  }
  for (uint32_t i = loop->displaced.count; i-- > 0;) {
    const Displacement *before = &loop->displaced.items[i];
    if (world_still_has(world, before->handle, loop->next_serial))
      body_set_position(world->bodies.items[before->handle], before->position);
  }
}
