// A move is a run of straight legs. At each stop, all that the mover touches decides where it goes
// next (response.c); a cast against the rest only tells how far it gets.
#include "world/move.h"

#include "geometry/contact.h"
#include "world/casts.h"
#include "world/glide.h"
#include "world/response.h"
#include "world/scratch.h"

// A bowl takes a leg for each of its edges, so this is above the most that an outline can have.
#define LEG_LIMIT (2 * OUTLINE_VERTEX_LIMIT)

// In a sharp wedge, closing a gap of rounding is a far longer step along it.
#define HELD_WITHIN (8 * ROUNDING)

// Sliding only ever keeps a part of the motion, which confines it to the circle on that diameter.
static Bounds slide_reach(Vec from, Vec delta) {
  return bounds_grow(bounds_at(vec_step(from, delta, 0.5)), vec_length(delta) * (0.5 + ROUNDING));
}

static void pass_one_way_overlaps(Mover *mover) {
  Scratch *scratch = mover->world->scratch;
  // A flat mover that rests under a ceiling is just inside a ledge that is flush with it.
  double depth = mover->skin + mover_tolerance(mover, mover->skin > 0 ? NOISE : ROUNDING);
  for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
    const Obstacle *obstacle = &scratch->obstacles.items[i];
    if (obstacle_is_one_way(obstacle) && !obstacle->is_passed &&
        obstacle_gap(mover, mover->position, obstacle, 0) < -depth)
      mover_pass(mover, obstacle, true);
  }
  for (uint32_t i = 0; i < scratch->neighbours.count; i++) {
    const Neighbour *neighbour = &scratch->neighbours.items[i];
    if (!vec_is_zero(neighbour->body->one_way) &&
        mover_is_enclosed(mover, mover->position, neighbour))
      mover_pass(mover, &(Obstacle){.body = neighbour->body}, true);
  }
}

// How deep the mover is in a neighbour, whose obstacles start at `*next`, with its skin.
static double depth_in(Mover *mover, const Neighbour *neighbour, uint32_t *next) {
  Scratch *scratch = mover->world->scratch;
  double depth = mover_is_enclosed(mover, mover->position, neighbour) ? INFINITY : 0;
  for (; *next < scratch->obstacles.count; ++*next) {
    const Obstacle *obstacle = &scratch->obstacles.items[*next];
    if (obstacle->body != neighbour->body) break;
    if (obstacle->part != PART_TILES)
      depth = greater(depth, -obstacle_gap(mover, mover->position, obstacle, 0));
  }
  return depth;
}

// Reports a neighbour that the mover starts inside, unless that is only by rounding.
static bool report_inside(Mover *mover, const Neighbour *neighbour) {
  const Shape *ghost = mover_ghost(mover, mover->position);
  Contact contact;
  SolidView view;
  if (!ghost ||
      !shapes_contact(ghost, shape_solid_part(&neighbour->body->shape, &view), &contact) ||
      contact.depth <= mover_tolerance(mover, ROUNDING))
    return false;
  Hit hit = hit_on(neighbour->body, &(Impact){0, contact.normal, contact.spot});
  hit.response = (int32_t)neighbour->response;
  hit.inside = true;
  hit.position = mover->position;
  return WORLD_PUSH(mover->world, mover->world->hits, hit);
}

typedef enum { START_CLEAR, START_INSIDE, START_HELD } Start;

static Start look_at_start(Mover *mover) {
  Scratch *scratch = mover->world->scratch;
  mover_survey(mover, mover->position, VEC_ZERO);
  pass_one_way_overlaps(mover);
  Start start = START_CLEAR;
  for (uint32_t i = 0, next = 0; i < scratch->neighbours.count; i++) {
    const Neighbour *neighbour = &scratch->neighbours.items[i];
    double depth = depth_in(mover, neighbour, &next);
    if (vec_is_zero(neighbour->body->one_way) && depth > mover_tolerance(mover, TOUCHING / 2)) {
      if (report_inside(mover, neighbour) && neighbour->response == RESPONSE_TOUCH)
        start = START_HELD;
      if (start == START_CLEAR) start = START_INSIDE;
    }
  }
  return start;
}

// Crossed bodies have no say in the path, so they are tested against each leg once it is known.
static void report_crossings(Trip *trip, Vec from, Vec delta, double end_t, uint32_t visit) {
  Mover *mover = &trip->mover;
  Scratch *scratch = mover->world->scratch;
  for (uint32_t i = 0; i < scratch->neighbours.count; i++) {
    Body *body = scratch->neighbours.items[i].body;
    if (scratch->neighbours.items[i].response != RESPONSE_CROSS || body->visit == visit) continue;
    const Shape *ghost = mover_ghost(mover, from);
    Motion motion = motion_of(delta), still = motion_of(VEC_ZERO);
    Impact impact, unused;
    if (!ghost || !shapes_sweep(ghost, &motion, &body->shape, &impact)) continue;
    body->visit = visit;
    Hit hit = hit_on(body, &impact);
    hit.t = trip->t + impact.t * (end_t - trip->t);
    hit.response = RESPONSE_CROSS;
    hit.inside = hit.t == 0 && shapes_sweep(&mover->body->shape, &still, &body->shape, &unused);
    hit.position = vec_step(from, delta, impact.t);
    hit.direction = vec_unit_or(trip->velocity, VEC_ZERO);
    WORLD_PUSH(mover->world, mover->world->hits, hit);
  }
}

// What touches the mover has already let this motion by.
static double free_share(Mover *mover, Vec judged_at, Vec delta) {
  Scratch *scratch = mover->world->scratch;
  mover_survey(mover, mover->position, delta);
  double share = 1, touching = mover_tolerance(mover, TOUCHING);
  for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
    const Obstacle *obstacle = &scratch->obstacles.items[i];
    if (obstacle->is_passed) continue;
    double t = obstacle_cast(mover, mover->position, delta, obstacle);
    // The limit must be obstacle_touch's, so that nothing on the border is left out by both.
    if (t >= share || obstacle_gap(mover, judged_at, obstacle, touching) <= touching) continue;
    // A cast that grazes a face can stop well short of it, and would again from there.
    if (!obstacle->is_box) {
      double gap = obstacle_gap(mover, judged_at, obstacle, INFINITY);
      double snapped = vec_length(vec_sub(mover->position, judged_at));
      t = greater(t, (gap - touching / 2 - snapped) / vec_length(delta));
    }
    share = lesser(share, t);
  }
  return share;
}

// Goes back along the last leg, by less than `limit`, to a place that is clear.
static bool back_off(Mover *mover, Vec leg_start, double limit) {
  Vec end = mover->position;
  Motion back = motion_of(vec_sub(leg_start, end));
  double distance = mover_tolerance(mover, NOISE);
  while (distance > 0 && distance < lesser(back.length, limit)) {
    mover->position = vec_step(end, back.unit, distance);
    if (mover_settle(mover)) return true;
    distance *= 2;
  }
  mover->position = end;
  return false;
}

// Whether a mover has stopped with a shift that only rounding accounts for.
static bool is_held_fast(const Trip *trip, Vec shift, Vec request) {
  const Mover *mover = &trip->mover;
  double within = trip->met_slant || mover->skin > 0 ? HELD_WITHIN : ROUNDING;
  if (mover->skin > 0 && vec_dot(shift, request) < 0) within = WEDGE_REACH;
  return vec_is_zero(trip->velocity) && vec_magnitude(shift) <= mover_tolerance(mover, within);
}

// Returns whether it ends clear of solids. The hits from `first_inside` on are those from inside.
static bool travel(Trip *trip, Vec goal, uint32_t first_inside) {
  Mover *mover = &trip->mover;
  Vec start = trip->leg_start = mover->position, request = vec_sub(goal, start);
  trip->velocity = trip->wish = request;
  trip->t = trip->bounces = trip->met_slant = 0;
  trip->first_since_bounce = first_inside;
  uint32_t visit = world_new_visit(mover->world);
  uint32_t inside_end = mover->world->hits.count;
  bool starts_inside = inside_end > first_inside;
  bool keeps_x = true, keeps_y = true, has_moved = false;
  for (int leg = 0; leg < LEG_LIMIT && trip->t < 1 && mover->world->status == STATUS_OK; leg++) {
    int bounces = trip->bounces;
    Vec judged_at = mover->position;
    trip_respond(trip);
    // Hits from inside learn only now where the mover was freed to, and where it heads.
    for (uint32_t i = first_inside; trip->t == 0 && i < inside_end; i++) {
      mover->world->hits.items[i].position = start;
      mover->world->hits.items[i].direction = vec_unit_or(trip->velocity, VEC_ZERO);
    }
    if (!bounces && trip->bounces) {
      mover_gather(mover, bounds_grow(bounds_at(start), vec_length(request) * (1 + ROUNDING)));
      continue;
    }
    if (vec_is_zero(trip->velocity)) break;

    Vec from = mover->position, delta = vec_scale(trip->velocity, 1 - trip->t);
    double share = free_share(mover, judged_at, delta);
    double end_t = share == 1 ? 1 : trip->t + share * (1 - trip->t);
    keeps_x &= trip->velocity.x == request.x;
    keeps_y &= trip->velocity.y == request.y;
    mover->position = vec_step(from, delta, share);
    // An axis that nothing has held back ends exactly at the goal.
    if (share == 1 && keeps_x && request.x != 0) mover->position.x = goal.x;
    if (share == 1 && keeps_y && request.y != 0) mover->position.y = goal.y;
    report_crossings(trip, from, vec_sub(mover->position, from), end_t, visit);
    trip->t = end_t;
    trip->leg_start = from;
    has_moved = true;
  }
  if (!has_moved) report_crossings(trip, start, VEC_ZERO, 0, visit);

  // A mover that is held fast stays to the last bit, so that it cannot creep or jitter. Only
  // upright surfaces may still draw it flush, which a second time changes nothing.
  Vec origin = mover->body->shape.position;
  bool is_held = !starts_inside && is_held_fast(trip, vec_sub(mover->position, origin), request);
  bool may_settle =
      !is_held || (!trip->met_slant && mover->skin == 0 && mover_is_clear(mover, mover->position));
  if (may_settle && mover_settle(mover)) return true;
  // Rounding inside a one-way shape still counts as resting on it, so that is where to give way.
  mover->ignores_one_way = true;
  if (is_held && mover_is_clear(mover, origin)) mover->position = origin;
  // A corner that has just reached an opposite one is cleared by the least step back.
  return mover_settle(mover) || back_off(mover, trip->leg_start, mover_tolerance(mover, ROUNDING));
}

// A place that fits only to within rounding, such as a turned slot of the mover's own width, may
// have no spot that is clear. With a skin the mover stops at its mouth instead. One that starts in
// such a place has no room for a skin, and ends short.
static void avoid_pinch(Trip *trip, Vec start, Vec goal, uint32_t first_hit, uint32_t inside_end) {
  Mover *mover = &trip->mover;
  if (!mover_is_clear(mover, start)) return;
  Vec end = mover->position;
  mover->position = start;
  mover->wants_skin = true;
  if (mover_push_out(mover) &&
      vec_magnitude(vec_sub(mover->position, start)) <= mover_tolerance(mover, HELD_WITHIN)) {
    mover->world->hits.count = inside_end;
    mover->ignores_one_way = false;
    mover_gather(mover, slide_reach(mover->position, vec_sub(goal, mover->position)));
    if (travel(trip, goal, first_hit)) return;
    end = mover->position;
  }
  mover->wants_skin = false;
  mover->position = end;
  mover_gather(mover, bounds_join(bounds_between(start, end), bounds_at(trip->leg_start)));
  if (back_off(mover, trip->leg_start, INFINITY)) return;
  mover->position = trip->leg_start;
  if (!mover_settle(mover)) mover->position = start;
}

static Vec trace_any_move(World *world, const Filter *filter, const Body *body, Vec goal) {
  Trip trip;
  Mover *mover = &trip.mover;
  Vec from = body->shape.position;
  if (!mover_init(mover, world, filter, body)) return from;
  uint32_t first_hit = world->hits.count;
  mover_gather(mover, slide_reach(from, vec_sub(goal, from)));

  Start start = look_at_start(mover);
  uint32_t inside_end = world->hits.count;
  if (start != START_CLEAR) {
    // An overlap of rounding is not reported, and must not cause a long push.
    bool is_free = start == START_INSIDE &&
                   (inside_end > first_hit ? mover_push_clear(mover) : mover_push_out(mover));
    if (!is_free) mover->position = from;
    mover_gather(mover, slide_reach(mover->position, vec_sub(goal, mover->position)));
    if (!is_free) {
      trip.t = 0;
      trip.velocity = VEC_ZERO;
      report_crossings(&trip, from, VEC_ZERO, 0, world_new_visit(world));
      return from;
    }
    mover_survey(mover, mover->position, VEC_ZERO);
    pass_one_way_overlaps(mover);
  }
  Vec freed = mover->position;
  if (!travel(&trip, goal, first_hit)) avoid_pinch(&trip, freed, goal, first_hit, inside_end);
  if (!vec_within_limit(mover->position)) world->status = STATUS_TOO_FAR;
  return mover->position;
}

Vec world_trace_move(World *world, const Filter *filter, const Body *body, Vec goal) {
  Vec end;
  return world_glide(world, filter, body, goal, &end) ? end
                                                      : trace_any_move(world, filter, body, goal);
}

Status world_check(World *world, const Filter *filter, const Body *body, Vec goal, Vec *end) {
  world_begin(world);
  *end = world_trace_move(world, filter, body, goal);
  world_order_hits(world);
  return world_finish(world);
}
