// A character is in the air (flight.h), or goes along the ground by strides (stride.h).
#include "character/walk.h"

#include "character/flight.h"
#include "character/stride.h"
#include "move/fast/square.h"
#include "move/stages/gather.h"
#include "move/stages/inside.h"

// The normal of the slide surface that is met and leans most toward a direction; zero for none.
static Vec leaning_most(Contacts contacts, Vec direction) {
  Vec best = VEC_ZERO;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->surface && contact->response == RESPONSE_SLIDE &&
        (vec_is_zero(best) || vec_dot(vec_sub(contact->surface->normal, best), direction) > 0))
      best = contact->surface->normal;
  return best;
}

// Returns whether the character goes on after landing on these contacts.
static bool land(Walker *walker, Contacts contacts) {
  Trip *trip = &walker->trip;
  ResponseSet met = walker_report_blocking(walker, contacts, trip->velocity.unit);
  // `corner` may have put it on ground that it was not heading into.
  if (!met) met = walker_report_blocking(walker, contacts, vec_negate(walker->gait->up));
  walker_set_velocity(walker, gait_level_part(walker->gait, trip->body_velocity));
  bool goes_on = !(met & RESPONSE_BIT(RESPONSE_TOUCH));
  report_direction(&trip->report, goes_on ? trip->velocity.unit : VEC_ZERO);
  return goes_on;
}

static void halt(Walker *walker, Contacts contacts, Vec heading) {
  walker_report_blocking(walker, contacts, heading);
  walker_note_stoppers(walker, contacts);
  walker_set_velocity(walker, VEC_ZERO);
  report_direction(&walker->trip.report, VEC_ZERO);
}

// The ground has led the character to something that is not ground. Returns whether it goes on.
static bool meet_on_foot(Walker *walker, Contacts contacts, Vec heading) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  const Gait *gait = walker->gait;
  Vec way = trip->wish.unit;
  ResponseSet met = solve_meet(contacts, heading);
  solve_surfaces(contacts, heading, VEC_ZERO);
  if (met & RESPONSE_BIT(RESPONSE_BOUNCE)) {
    trip->velocity = (Motion){vec_scale(heading, trip->wish.length), heading, trip->wish.length};
    trip->body_velocity = vec_scale(heading, vec_length(trip->body_velocity));
    trip_respond(trip, contacts);
    return trip->velocity.length > 0;
  }
  if (gait->step > 0 && met == RESPONSE_BIT(RESPONSE_SLIDE)) {
    if (stride_up(mover, gait, way, leaning_most(contacts, vec_negate(way)))) return true;
    contacts = trip_stop(trip);
  }
  halt(walker, contacts, heading);
  return false;
}

static double largest_scale(const Mover *mover, Contacts contacts) {
  double scale = mover->stop_scale;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    scale = greater(scale, obstacle_scale(contact->obstacle, mover->position));
  return scale;
}

// Walks until the time is up, the way is blocked or the ground ends. Returns whether it goes on.
static bool run(Walker *walker, Contacts contacts, int *legs) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  const Gait *gait = walker->gait;
  walker_set_velocity(walker, gait_level_part(gait, trip->body_velocity));
  Vec way = trip->wish.unit;
  double whole = trip->wish.length;
  for (int bounces = trip->bounces; whole > 0 && trip_goes_on(trip, *legs); ++*legs) {
    Vec from = mover->position, heading;
    double left = whole * (1 - trip->report.t), scale = largest_scale(mover, contacts);
    double overrun, used = stride_along(mover, gait, contacts, way, left, &heading, &overrun);
    if (used < 0 && !meet_on_foot(walker, trip_stop(trip), heading)) return false;
    if (trip->bounces != bounces) return true;
    if (used < 0) used = vec_dot(vec_sub(mover->position, from), way);

    contacts = stride_contacts(mover, gait);
    bool is_borne = ground_find(mover, gait, contacts, 0);
    if (!is_borne) {
      Vec edge = mover->position;
      is_borne = stride_down(mover, gait, scale);
      if (!is_borne) stride_level_off(mover, gait, vec_scale(heading, overrun));
      used += greater(vec_dot(vec_sub(mover->position, edge), way), 0);
    }
    report_leg(&trip->report, from, heading, used >= left ? 1 : trip->report.t + used / whole);
    if (!is_borne) return true;
    if (vec_magnitude(vec_sub(mover->position, from)) <= NOISE * scale) {
      // It may have slid back from the foot of a steep slope, though not to the same bits.
      contacts = trip_stop(trip);
      if (trip->report.t < 1 && solve_is_blocked(contacts, way)) halt(walker, contacts, way);
      return false;
    }
    if (trip->report.t < 1) {
      contacts = stride_contacts(mover, gait);
      const Contact *ground = ground_find(mover, gait, contacts, 0);
      // Ground that has turned it is among its hits, even if it goes on past that.
      if (ground && (!same_normal(ground->surface->normal, gait->up) ||
                     fabs(vec_dot(vec_sub(mover->position, from), gait->up)) > ROUNDING * scale))
        report_surfaces(&trip->report, contacts, heading);
    }
  }
  return false;
}

// Puts a character that is nearly on the ground on it, or takes it through the ledge there.
static void find_feet(Walker *walker) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  const Gait *gait = walker->gait;
  Vec from = mover->position;
  double margin = stride_margin(mover, gait);
  bool walks = fabs(vec_dot(trip->wish.unit, gait->side)) > SAME_ANGLE;
  const Contact *ground = stride_onto_ground(mover, gait, margin, walks);
  if (ground && gait->drops && walker->dt > 0 && obstacle_is_one_way(ground->obstacle)) {
    Vec normal = ground->surface->normal;
    double descent =
        vec_dot(gait_level_part(gait, trip->body_velocity), normal) / vec_dot(gait->up, normal);
    // It keeps the pace at which it was going downhill, or it would come out on top again.
    bool descends = descent > 0 && !ground->is_curved && gait_is_gentle(gait, normal);
    if (stride_through_ledges(mover, gait, margin) && descends)
      walker_set_velocity(walker, vec_step(trip->body_velocity, gait->up, -descent));
  }
  if (walker->dt > 0 && !vec_equal(from, mover->position))
    report_leg(&trip->report, from, trip->wish.unit, 0);
}

// A character that is squeezed, or stuck in a "touch" shape, is held by the shapes that it is in.
static void hold(Walker *walker) {
  const MoveMemory *memory = walker->mover.memory;
  for (uint32_t i = 0; i < memory->reported.count; i++) {
    Surface surface = memory->reported.items[i];
    walker->roles[gait_role(walker->gait, surface.normal)] = surface;
  }
  walker_set_velocity(walker, VEC_ZERO);
}

static void walk_on(Walker *walker) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  const Gait *gait = walker->gait;
  bool goes_on = true;
  for (int legs = 0; goes_on && trip_goes_on(trip, legs); legs++) {
    bool may_stand = !gait_is_rising(gait, trip->body_velocity);
    Contacts contacts = {NULL, NULL};
    if (may_stand) contacts = stride_contacts(mover, gait);
    if (!may_stand || !ground_find(mover, gait, contacts, 0)) {
      goes_on = flight_go_on(walker, trip_stop(trip));
      continue;
    }
    if (legs > 0) {
      contacts = trip_stop(trip);
      if (trip_meet(trip, contacts) & RESPONSE_BIT(RESPONSE_BOUNCE)) {
        goes_on = flight_go_on(walker, contacts);
        continue;
      }
      if (!land(walker, contacts)) return;
      contacts = stride_contacts(mover, gait);
      solve_meet(contacts, vec_negate(gait->up));
    }
    goes_on = run(walker, contacts, &legs);
  }
}

static void report_ground(Walker *walker) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  if (trip->report.t < 1) report_leg(&trip->report, mover->position, VEC_ZERO, 1);
  Contacts contacts = stride_contacts(mover, walker->gait);
  const Contact *ground = ground_find(mover, walker->gait, contacts, 0);
  if (!ground) return;
  walker->roles[ROLE_GROUND] = (Surface){ground->obstacle->body, ground->surface->normal, 0, 0};
  if (walker->dt > 0 && !gait_is_rising(walker->gait, trip->body_velocity))
    walker_set_velocity(walker, gait_level_part(walker->gait, trip->body_velocity));
  report_standing(&trip->report, contacts);
  report_direction(&trip->report, trip->wish.unit);
}

static uint32_t last_hit_on(const Hits *hits, Surface surface) {
  for (uint32_t place = hits->count; surface.body && place > 0; place--) {
    const Hit *hit = &hits->items[place - 1];
    if (hit->other == surface.body->handle && same_normal(hit->normal, surface.normal))
      return place;
  }
  return 0;
}

static NEVER_INLINE void walk_by_stages(Call *call, MoveMemory *memory, const Body *body, double dt,
                                        const Gait *gait, Walked *walked) {
  Walker walker;
  Mover *mover = &walker.mover;
  Trip *trip = &walker.trip;
  if (!mover_init(mover, call, memory, body)) return;
  walker.gait = gait;
  walker.dt = dt;
  for (int role = 0; role < ROLE_COUNT; role++) walker.roles[role].body = NULL;
  walker.corners = 0;
  walker.is_on_slope = false;
  trip_begin(trip, mover, vec_step(mover->position, body->velocity, dt), body->velocity);
  walker_set_velocity(&walker, body->velocity);
  // Slopes and steps may lead out of this, which only costs another gathering.
  gather_anew(mover, bounds_grow(bounds_at(mover->position),
                                 lesser(trip->wish.length, mover_size(mover)) + gait->step));
  if (dt > 0 && inside_get_free(&trip->report) == START_HELD) {
    hold(&walker);
  } else {
    if (!gait_is_rising(gait, body->velocity)) find_feet(&walker);
    if (dt > 0) walk_on(&walker);
  }
  if (dt == 0 || walker.is_on_slope || !gait_is_rising(gait, trip->body_velocity))
    report_ground(&walker);
  trip_end(trip);
  call_order_hits(call);
  if (dt > 0) walked->end = mover->position;
  walked->velocity = trip->body_velocity;
  for (int role = 0; role < ROLE_COUNT; role++)
    walked->roles[role] = last_hit_on(call->hits, walker.roles[role]);
}

// Whether the walls that a square character presses on are all too high to be a step.
static bool are_walls_high(const Square *square, Vec at, double step) {
  double highest_step = at.y + square->core.max.y + square->radius - step - square->margin;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++)
    if (block->normal.x != 0 && block->bounds.min.y < highest_step) return true;
  return step == 0;
}

// The fast path: a square character with the usual up, in free flight or on a flat floor.
static bool walk_squarely(Call *call, const Body *body, double dt, const Gait *gait,
                          Walked *walked) {
  Square square;
  Vec start = body->shape.position, motion = vec_scale(body->velocity, dt), held, under;
  if (!vec_equal(gait->up, VEC_UP) || dt == 0) return false;
  // No less than stride_margin, within which the stages would put it on the ground.
  Vec size = shape_bounds_size(&body->shape);
  Vec below = {0, (1 + TIE) * FOOT_MARGIN * lesser(size.x, size.y)};
  Vec reach = {motion.x, motion.y < 0 ? motion.y : greater(motion.y, below.y)};
  if (!square_gather(&square, call, body, reach, body) || square.cross_count) return false;
  Vec weight = {0, motion.y < 0 ? 0 : 2 * square.margin};
  if (!square_press(&square, start, (Vec){motion.x, motion.y < 0 ? motion.y : weight.y}, &held))
    return false;
  bool stands = held.y < 0;
  if (!stands && (!vec_is_zero(held) ||
                  (motion.y >= 0 && !square_passes(&square, start, vec_add(start, below)))))
    return false;
  Vec end = {held.x != 0 ? start.x : start.x + motion.x, stands ? start.y : start.y + motion.y};
  if (!square_passes(&square, start, end)) return false;
  if (held.x != 0 && (!square_press(&square, start, (Vec){motion.x, 0}, &held) ||
                      !are_walls_high(&square, start, gait->step)))
    return false;
  if (held.x != 0) {
    square_report(&square, call, start, 0, VEC_ZERO);
    walked->roles[ROLE_WALL] = call->hits->count;
  }
  // Within so short a stride, a gap in the floor is too narrow to matter.
  bool is_short = fabs(motion.x) <= (square.core.max.x - square.core.min.x) / 2 + square.radius;
  if (!square_press(&square, end, weight, &under) || (under.y < 0) != stands ||
      (stands && !is_short)) {
    call->hits->count = walked->roles[ROLE_WALL] = 0;
    return false;
  }
  walked->end = end;
  if (!stands) return true;
  walked->velocity = (Vec){held.x != 0 ? 0 : body->velocity.x, 0};
  walked->roles[ROLE_GROUND] =
      square_report(&square, call, end, 1, (Vec){(end.x > start.x) - (end.x < start.x), 0});
  return true;
}

Status walk_check(Call *call, MoveMemory *memory, const Body *body, double dt, const Gait *gait,
                  Walked *walked) {
  ASSERT(dt >= 0 && gait->step >= 0 && gait->corner >= 0);
  *walked = (Walked){body->shape.position, body->velocity, {0}};
  if (!vec_within_limit(vec_step(walked->end, body->velocity, dt)))
    call->status = STATUS_TOO_FAR;
  else if (!walk_squarely(call, body, dt, gait, walked))
    walk_by_stages(call, memory, body, dt, gait, walked);
  walked->velocity = vec_tidy(walked->velocity);
  return call_finish(call);
}
