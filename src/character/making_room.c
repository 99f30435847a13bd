// A push is built of whole moves. The mover tries its way with all else as walls. Each load that it
// meets is asked to make room, by a move of its own that may push in its turn. Then the mover tries
// again from its start, until nothing more gives way. So its last try is an ordinary move, and
// keeps every promise of one.
#include "character/making_room.h"

#include "character/fast_loads.h"
#include "character/heap.h"
#include "character/jams.h"
#include "character/riders.h"
#include "geometry/collide/overlap.h"
#include "move/move.h"

// A mover that slides along a load pushes it by pieces, which have grown to all that is left by the
// last of this many rounds.
#define PUSH_ROUNDS 16
// In a piece it slides by at most this share of the smaller of the two.
#define SLIDE_PER_PIECE 0.25
// A walker lifts what is over its head by at most this many times its level way.
#define STEEPEST_CLIMB 4
// In a heap of round shapes, each push sets off many more. A turn that takes more attempts than
// this is undone, and left to heap.c.
#define ATTEMPTS_AT_FIRST 128
#define ATTEMPTS_PER_LOAD 6

static void move_load(Loads *loads, uint32_t place, Vec goal, bool is_on_foot);

static bool has_attempts_left(const Loads *loads) {
  return loads->may_push && !loads->has_given_up &&
         loads->attempts < ATTEMPTS_AT_FIRST + ATTEMPTS_PER_LOAD * loads->memory->loads.count;
}

// Gives the call the filter and the hits of the way's mover.
static void view_way(Loads *loads, const Way *way) {
  if (way->load == NO_LOAD) {
    loads->call->filter = loads->final_filter;
    loads->call->hits = loads->final_hits;
    loads->call->hits->count = 0;
  } else {
    loads_view_load(loads, way->load, load_view(load_at(loads, way->load)));
  }
}

// A walk reads its way from the body, so a load has that as its velocity for the while.
static void walk_load(Loads *loads, Way *way) {
  Body *body = load_at(loads, way->load)->body;
  Vec own = body->velocity;
  body->velocity = way->motion;
  walk_check(loads->call, loads->moves, body, 1, way->gait, &way->result);
  body->velocity = own;
}

static NEVER_INLINE void attempt_way(Loads *loads, Way *way) {
  Call *call = loads->call;
  if (call->status != STATUS_OK) return;
  loads->attempts++;
  loads->has_given_up |= loads->may_push && !has_attempts_left(loads);
  view_way(loads, way);
  switch (way->kind) {
  case WAY_TO_GOAL:
    way->result.end = move_trace(call, loads->moves, way->body, way->goal);
    break;
  case WAY_BY_VELOCITY:
    way->result.velocity = way->body->velocity;
    way->result.end = move_with_velocity(call, loads->moves, way->body, way->goal, way->dt,
                                         &way->result.velocity);
    break;
  case WAY_ON_FOOT:
    if (way->load == NO_LOAD)
      walk_check(call, loads->moves, way->body, way->dt, way->gait, &way->result);
    else
      walk_load(loads, way);
    return;
  }
  call_order_hits(call);
}

static double way_rounding(const Way *way) {
  return body_rounding(way->body) + 4 * ROUNDING * vec_magnitude(way->motion);
}

// How far a slope could lift a walker that has this much of its way left.
static double steepest_climb(const Way *way, Vec rest) {
  if (way->kind != WAY_ON_FOOT) return 0;
  const Gait *gait = way->gait;
  return fabs(vec_dot(rest, gait->side)) * lesser(gait->slope.y / gait->slope.x, STEEPEST_CLIMB);
}

// The share of its remaining way for which a mover pushes in this round. One that slides along the
// load may come off it, or round it.
static double share_to_push(const Way *way, const Push *push, const Body *other, Vec rest,
                            int round) {
  Vec along = vec_left(push->direction);
  double slide = vec_dot(rest, along);
  if (fabs(slide) <= SAME_ANGLE * vec_magnitude(rest)) return 1;
  if (slide < 0) along = vec_negate(along);
  Bounds theirs = shape_bounds(&other->shape), own = shape_bounds(&way->body->shape);
  own = bounds_shift(own, vec_sub(push->touch, way->body->shape.position));
  double to_end = vec_dot(
      vec_sub(bounds_support(theirs, along), bounds_support(own, vec_negate(along))), along);
  bool are_boxes = shape_is_box(&way->body->shape) && shape_is_box(&other->shape);
  double piece = are_boxes ? to_end
                           : lesser(to_end, SLIDE_PER_PIECE * lesser(bounds_smaller_side(own),
                                                                     bounds_smaller_side(theirs)));
  return clamp(piece / fabs(slide), ldexp(1, round + 1 - PUSH_ROUNDS), 1);
}

// Sets the direction and distance of a push. Returns false if the mover does not press on the load.
static bool aim_push(const Way *way, const Hit *hit, const Body *other, Vec motion, int round,
                     Push *push) {
  Vec rest = vec_scale(motion, 1 - hit->t);
  const Gait *gait = way->gait;
  push->direction = vec_negate(hit->normal);
  if (way->kind == WAY_ON_FOOT) {
    Role role = gait_role(gait, hit->normal);
    if (role == ROLE_GROUND) return false;
    if (role == ROLE_CEILING) {
      push->distance = greater(vec_dot(rest, push->direction), steepest_climb(way, rest));
      return push->distance > 0;
    }
    push->is_level = true;
    push->direction = vec_scale(gait->side, vec_dot(push->direction, gait->side) > 0 ? 1 : -1);
  }
  push->is_square_on = same_normal(push->direction, vec_negate(hit->normal));
  if (vec_dot(motion, push->direction) <= SAME_ANGLE * vec_magnitude(motion)) return false;
  push->distance = vec_dot(rest, push->direction) * share_to_push(way, push, other, rest, round);
  // A hit at the very end would cost the call's own mover its speed, so it gets a little more room.
  if (way->load == NO_LOAD) push->distance = greater(push->distance, 4 * way_rounding(way));
  return true;
}

// Adds a push for each load that the last attempt met. None goes farther than would let the mover
// get to `reach`, if there is one.
static void list_pushes(Loads *loads, Way *way, int round, const Vec *reach) {
  Call *call = loads->call;
  Vec motion = way->motion;
  for (uint32_t i = 0; i < call->hits->count && call->status == STATUS_OK; i++) {
    const Hit *hit = &call->hits->items[i];
    Body *other = call->world->bodies.items[hit->other];
    if (hit->response == RESPONSE_BOUNCE && vec_dot(motion, hit->normal) < 0) {
      motion = vec_reflect(motion, hit->normal, 1);
      way->has_bounced = true;
    }
    if (!hit_is_pushable(loads, hit)) continue;
    Push push = {.hit = i, .t = hit->t, .from = other->shape.position, .touch = hit->position};
    if (!aim_push(way, hit, other, motion, round, &push)) continue;
    push.load =
        loads_add(loads, other, way->load == NO_LOAD ? call->filter : loads->subject_responses);
    if (push.load == NO_LOAD) continue;
    if (reach)
      push.distance = lesser(push.distance, vec_dot(vec_sub(*reach, push.touch), push.direction));
    CALL_PUSH(call, loads->memory->pushes, push);
  }
}

static double distance_given(const Loads *loads, const Push *push) {
  return vec_dot(vec_sub(load_at(loads, push->load)->body->shape.position, push->from),
                 push->direction);
}

static double distance_left(const Loads *loads, const Way *way, const Push *push) {
  double left = push->distance - distance_given(loads, push);
  return left > way_rounding(way) ? left : 0;
}

// Whether what a load's own move leaves of a push is asked of it as one of a heap.
static bool may_ask_heap(const Loads *loads, const Way *way, const Push *push) {
  return way->load == NO_LOAD && (!push->is_level || loads->has_met_heap);
}

static void push_along(Loads *loads, const Way *way, const Push *push) {
  const Body *body = load_at(loads, push->load)->body;
  double left = distance_left(loads, way, push);
  if (left == 0) return;
  if (push->is_level && loads->tries_rows) {
    if (push_row_squarely(loads, way->body, push->load, push->direction.x * left)) return;
    loads->tries_rows = false;
  }
  // Of two convex shapes, one that moves straight away from their contact cannot come back into the
  // other. Along a slanted contact it could, by sinking to the ground.
  bool stays_clear =
      push->is_square_on && shape_is_convex(&body->shape) && shape_is_convex(&way->body->shape);
  load_at(loads, push->load)->was_pushed = true;
  load_at(loads, push->load)->pusher = stays_clear ? way->body : NULL;
  move_load(loads, push->load, vec_step(body->shape.position, push->direction, left),
            push->is_level);
  load_at(loads, push->load)->pusher = NULL;
  if (distance_left(loads, way, push) > 0 && !may_ask_heap(loads, way, push))
    load_note_jam(loads, push->load, push->direction);
}

// Asks for what is left of the pushes from `first` up to `end`, all at once.
static void push_heap(Loads *loads, const Way *way, uint32_t first, uint32_t end) {
  const PushMemory *memory = loads->memory;
  for (int round = 0; round < HEAP_ROUNDS && !heap_is_overworked(loads); round++) {
    heap_begin(loads);
    for (uint32_t i = first; i < end; i++) {
      const Push *push = &memory->pushes.items[i];
      double left = distance_left(loads, way, push);
      if (left > 0 && may_ask_heap(loads, way, push) &&
          !load_is_jammed(loads, push->load, push->direction))
        heap_demand(loads, push->load, push->direction, left, false);
    }
    if (!memory->members.count) break;
    heap_give_way(loads);
  }
  carry_left_riders(loads);
}

static void keep_first_hit(Loads *loads, const Push *push) {
  Hits *kept = &loads->memory->push_hits;
  const Hit *hit = &loads->final_hits->items[push->hit];
  for (uint32_t i = 0; i < kept->count; i++)
    if (kept->items[i].other == hit->other) return;
  CALL_PUSH(loads->call, *kept, *hit);
}

static bool has_given_way(const Loads *loads, const Push *push) {
  return !vec_equal(load_at(loads, push->load)->body->shape.position, push->from);
}

// Makes the pushes from `first` on, and returns whether anything has moved. Once something has, the
// later hits of that attempt no longer hold.
static bool make_pushes(Loads *loads, const Way *way, uint32_t first) {
  PushMemory *memory = loads->memory;
  bool has_moved = false;
  uint32_t end = first;
  while (end < memory->pushes.count && !has_moved) {
    uint32_t start = end, count = memory->pushes.count;
    for (double t = memory->pushes.items[start].t; end < count && memory->pushes.items[end].t == t;
         end++) {
      Push push = memory->pushes.items[end];
      if (!loads->has_met_heap && !load_is_jammed(loads, push.load, push.direction))
        push_along(loads, way, &push);
    }
    if (way->load == NO_LOAD && !loads->has_given_up) push_heap(loads, way, start, end);
    for (uint32_t i = start; i < end; i++) {
      if (!has_given_way(loads, &memory->pushes.items[i])) continue;
      has_moved = true;
      if (way->load == NO_LOAD) keep_first_hit(loads, &memory->pushes.items[i]);
    }
  }
  memory->pushes.count = end;
  return has_moved;
}

static void push_in_rounds(Loads *loads, Way *way, const Vec *reach) {
  for (int round = 0;
       round <= PUSH_ROUNDS && loads->depth < PUSH_DEPTH_LIMIT && has_attempts_left(loads);
       round++) {
    uint32_t first = loads->memory->pushes.count, trail_count = loads->memory->trail.count;
    list_pushes(loads, way, round, reach);
    if (!make_pushes(loads, way, first)) {
      // What the loads that stayed have moved on ahead of them must not be left in the way.
      loads_undo(loads, trail_count);
      return;
    }
    attempt_way(loads, way);
  }
}

// Whether a load has made more room than the mover could use.
static bool has_pushed_too_far(const Loads *loads, const Way *way, uint32_t first) {
  for (uint32_t i = first; i < loads->memory->pushes.count; i++) {
    const Push *push = &loads->memory->pushes.items[i];
    double used = vec_dot(vec_sub(way->result.end, push->touch), push->direction);
    if (lesser(distance_given(loads, push), push->distance) >
        greater(used, 0) + 16 * way_rounding(way))
      return true;
  }
  return false;
}

// Takes up a way after its first attempt. If something else stops the mover, the pushing is done
// over, only as far as the mover got.
static void make_room(Loads *loads, Way *way) {
  PushMemory *memory = loads->memory;
  uint32_t first = memory->pushes.count, trail_count = memory->trail.count;
  push_in_rounds(loads, way, NULL);
  if (!way->has_bounced && has_pushed_too_far(loads, way, first) && has_attempts_left(loads) &&
      !heap_is_overworked(loads)) {
    Vec reach = way->result.end;
    loads_undo(loads, trail_count);
    if (way->load == NO_LOAD) memory->push_hits.count = 0;
    attempt_way(loads, way);
    push_in_rounds(loads, way, &reach);
  }
  memory->pushes.count = first;
}

// Shifts a rider clear of its supports by rounding, and then those above it that this has reached.
// Returns whether all of them fit.
static bool settle_stack(Loads *loads, uint32_t place) {
  Load *load = load_at(loads, place);
  if (load->is_active || loads->depth >= PUSH_DEPTH_LIMIT ||
      !loads_settle(loads, place, load_view(load)))
    return false;
  load->is_active = true;
  loads->depth++;
  bool are_clear = true;
  for (uint32_t i = 0; i < load->rider_count; i++) {
    uint32_t rider = loads->memory->riders.items[load->first_rider + i];
    if (shapes_overlap(&load_at(loads, rider)->body->shape, &load->body->shape))
      are_clear &= settle_stack(loads, rider);
  }
  loads->depth--;
  load->is_active = false;
  return are_clear;
}

// Takes a rider to where it belongs once its support has moved by `shift` since the call began, so
// one that lies on two supports is carried only once. Returns whether it is clear of the support.
static bool carry_rider(Loads *loads, uint32_t place, uint32_t support) {
  const Load *rider = load_at(loads, place);
  const Body *body = rider->body, *under = load_at(loads, support)->body;
  Vec shift = load_shift(load_at(loads, support)), side = loads->gait->side;
  Vec goal = vec_add(rider->start, shift);
  double ahead = vec_dot(vec_sub(body->shape.position, goal), side), rounding = body_rounding(body);
  // One that has been pushed farther than its support is not taken back.
  if (rider->was_pushed && ahead * vec_dot(load_shift(rider), side) > 0)
    goal = vec_step(goal, side, ahead);
  bool may_move = !rider->is_active && !rider->is_crushed && loads->depth < PUSH_DEPTH_LIMIT;
  if (may_move && !vec_equal(goal, body->shape.position)) {
    load_at(loads, place)->carrier =
        load_at(loads, support)->held_turn == loads->turn ? NULL : under;
    load_at(loads, place)->carried_by = vec_sub(goal, rider->start);
    move_load(loads, place, goal, false);
    load_at(loads, place)->carrier = NULL;
  }
  rider = load_at(loads, place);
  if (vec_dot(vec_sub(goal, body->shape.position), loads->gait->up) > rounding &&
      vec_dot(shift, loads->gait->up) > 0)
    return false;
  if (may_move && vec_magnitude(vec_sub(goal, body->shape.position)) > rounding)
    return settle_stack(loads, place);
  if (rider->support_count == 1 && !shapes_overlap(&body->shape, &under->shape)) return true;
  return may_move ? settle_stack(loads, place) : !overlap_beyond_rounding(body, under);
}

// Returns whether its riders have made room for it.
static bool move_with_riders(Loads *loads, Way *way) {
  Vec from = way->result.end = way->body->shape.position;
  attempt_way(loads, way);
  if (loads->call->hits->count) make_room(loads, way);
  loads_place(loads, way->load, way->result.end);
  bool are_clear = true, has_moved = !vec_equal(way->body->shape.position, from);
  for (uint32_t i = 0; has_moved && i < load_at(loads, way->load)->rider_count; i++) {
    uint32_t rider = loads->memory->riders.items[load_at(loads, way->load)->first_rider + i];
    are_clear &= carry_rider(loads, rider, way->load);
  }
  return are_clear;
}

// A load first goes as if it had no riders, and takes them after it. If one is held, as by a roof,
// it goes again and pushes them as it would any other. On foot, it keeps to slopes as a character
// does, but takes no steps.
static void move_load(Loads *loads, uint32_t place, Vec goal, bool is_on_foot) {
  if (loads->call->status != STATUS_OK) return;
  const Body *body = load_at(loads, place)->body;
  Way way = {.kind = is_on_foot ? WAY_ON_FOOT : WAY_TO_GOAL,
             .body = body,
             .load = place,
             .goal = goal,
             .motion = vec_sub(goal, body->shape.position),
             .gait = loads->gait};
  uint32_t known_riders = loads->memory->riders.count;
  riders_list(loads, place, way.motion);
  for (uint32_t i = known_riders; i < loads->memory->riders.count; i++)
    riders_list(loads, loads->memory->riders.items[i], way.motion);
  load_at(loads, place)->is_active = true;
  loads->depth++;
  uint32_t trail_count = loads->memory->trail.count;
  if (!move_with_riders(loads, &way) && load_at(loads, place)->held_turn != loads->turn) {
    loads_undo(loads, trail_count);
    load_at(loads, place)->held_turn = loads->turn;
    move_with_riders(loads, &way);
  }
  loads->depth--;
  load_at(loads, place)->is_active = false;
}

static void begin_turn(Loads *loads) {
  loads->turn++;
  loads->attempts = 0;
  loads->has_given_up = false;
}

void push_load(Loads *loads, uint32_t place, Vec goal) {
  uint32_t trail_count = loads->memory->trail.count;
  if (loads->has_met_heap) {
    slide_load(loads, place, goal);
    return;
  }
  begin_turn(loads);
  move_load(loads, place, goal, false);
  if (!loads->has_given_up) return;
  loads_undo(loads, trail_count);
  loads->has_met_heap = true;
  slide_load(loads, place, goal);
}

void slide_load(Loads *loads, uint32_t place, Vec goal) {
  begin_turn(loads);
  loads->may_push = false;
  move_load(loads, place, goal, false);
  loads->may_push = true;
}

void carry_left_riders(Loads *loads) {
  loads->may_push = false;
  for (uint32_t place = 0; place < loads->memory->loads.count; place++) {
    if (!load_at(loads, place)->has_left_riders) continue;
    load_at(loads, place)->has_left_riders = false;
    load_at(loads, place)->held_turn = loads->turn;
    for (uint32_t i = 0; i < load_at(loads, place)->rider_count; i++)
      carry_rider(loads, loads->memory->riders.items[load_at(loads, place)->first_rider + i],
                  place);
  }
  loads->may_push = true;
}

void push_from_mover(Loads *loads, Way *way) {
  loads->memory->push_hits.count = 0;
  begin_turn(loads);
  make_room(loads, way);
  if (!loads->has_given_up) return;
  loads_undo(loads, 0);
  loads->memory->push_hits.count = 0;
  loads->has_met_heap = true;
  begin_turn(loads);
  attempt_way(loads, way);
  make_room(loads, way);
}
