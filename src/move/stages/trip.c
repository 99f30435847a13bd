#include "move/stages/trip.h"

#include "move/stages/advance.h"
#include "move/stages/gather.h"
#include "move/stages/inside.h"
#include "move/stages/ledge.h"
#include "move/stages/stop.h"

#define BOUNCE_LIMIT 64
// A bowl takes a leg for each of its edges, so this is above the most that an outline can have.
#define LEG_LIMIT (2 * OUTLINE_VERTEX_LIMIT)
// Legs that gain only rounding would make a slow frame long before that. In a gap that just fits,
// each bounce may take two such legs.
#define LEGS_PER_CHECK (3 * BOUNCE_LIMIT)

#define NO_MOTION ((Motion){{0, 0}, {0, 0}, 0})

static Motion motion_or_none(Vec delta) {
  return vec_is_zero(delta) ? NO_MOTION : motion_of(delta);
}

void trip_set_wish(Trip *trip, Vec wish) { trip->wish = trip->velocity = motion_or_none(wish); }

void trip_begin(Trip *trip, Mover *mover, Vec goal, Vec body_velocity) {
  trip->mover = mover;
  trip->report = report_begin(mover);
  trip->goal = goal;
  trip->body_wish = trip->body_velocity = body_velocity;
  trip->bounces = 0;
  trip->next_check = LEGS_PER_CHECK;
  trip->checked_t = 0;
  trip->needs_new_stop = false;
  trip_set_wish(trip, vec_sub(goal, mover->position));
}

bool trip_check_progress(Trip *trip, int legs) {
  double gained = (trip->report.t - trip->checked_t) * trip->wish.length;
  if (legs >= LEG_LIMIT || gained <= LEGS_PER_CHECK * 4 * ROUNDING * trip->mover->stop_scale)
    return false;
  trip->next_check = legs + LEGS_PER_CHECK;
  trip->checked_t = trip->report.t;
  return true;
}

double trip_least_speed(const Trip *trip) {
  return FLUSH * (greater(trip->mover->stop_scale, vec_magnitude(trip->mover->position)) +
                  trip->wish.length);
}

static Contacts find_contacts(Trip *trip) {
  return stop_contacts(trip->mover, trip->wish.delta, trip->wish.length * (1 - trip->report.t));
}

// Snapping on one axis can bring a curve face on along the other, so it is tried twice.
Contacts trip_stop(Trip *trip) {
  trip->needs_new_stop = false;
  Contacts contacts = find_contacts(trip);
  for (int axis = 0; axis < 2 && stop_snap_flush(trip->mover, contacts, trip->wish.unit); axis++)
    contacts = find_contacts(trip);
  return contacts;
}

ResponseSet trip_meet(const Trip *trip, Contacts contacts) {
  Vec direction = trip->velocity.unit;
  ResponseSet responses = solve_meet(contacts, direction);
  if (!(responses & ~RESPONSE_BIT(RESPONSE_SLIDE))) return responses;
  // A "touch" or "bounce" counts only on a real surface, and not at a seam.
  solve_surfaces(contacts, direction, VEC_ZERO);
  responses = 0;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->surface) responses |= RESPONSE_BIT(contact->response);
  return responses;
}

// The surface to bounce off that stands most squarely against a velocity, if any stands against it.
static const Plane *best_bounce_surface(Contacts contacts, Vec velocity) {
  const Plane *best = NULL;
  double most = 0;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || contact->response != RESPONSE_BOUNCE) continue;
    Vec normal = contact->surface->normal;
    double into = -vec_dot(velocity, normal);
    bool is_tie = best && fabs(into - most) <= TIE * most;
    if (is_tie ? !direction_precedes(normal, best->normal, TIE) : into <= most) continue;
    most = into;
    best = contact->surface;
  }
  return best;
}

// The two sides of a corner count as one bounce.
static void bounce(Trip *trip, Contacts contacts) {
  Vec velocity = trip->velocity.delta;
  const Plane *surface;
  for (int side = 0; side < 2 && (surface = best_bounce_surface(contacts, velocity)); side++) {
    velocity = vec_reflect(velocity, surface->normal, 1);
    trip->body_velocity = vec_reflect(trip->body_velocity, surface->normal, 1);
  }
  trip_set_wish(trip, velocity);
  trip->body_wish = trip->body_velocity;
  trip->bounces++;
  trip->needs_new_stop = ledges_depend_on_wish(trip->mover);
  report_afresh(&trip->report);
}

// A "bounce" shape that the mover has slid onto is not met while the slide goes on. Where that is
// halted, the whole wish meets it, as it would in the next move.
static void try_wish_at_halt(Trip *trip, Contacts contacts) {
  Trip anew = *trip;
  anew.velocity = trip->wish;
  anew.body_velocity = trip->body_wish;
  ResponseSet met = trip_meet(&anew, contacts);
  if ((met & ~RESPONSE_BIT(RESPONSE_SLIDE)) == RESPONSE_BIT(RESPONSE_BOUNCE)) *trip = anew;
}

void trip_respond(Trip *trip, Contacts contacts) {
  for (ResponseSet met; (met = trip_meet(trip, contacts));) {
    Vec incoming = trip->velocity.unit;
    bool bounces = met & RESPONSE_BIT(RESPONSE_BOUNCE);
    if (met & RESPONSE_BIT(RESPONSE_TOUCH) || (bounces && trip->bounces == BOUNCE_LIMIT)) {
      trip->velocity = NO_MOTION;
      trip->body_velocity = VEC_ZERO;
    } else if (bounces) {
      bounce(trip, contacts);
    } else {
      Motion slide = solve_slide(contacts, &trip->wish, trip_least_speed(trip));
      bool is_free = vec_equal(slide.delta, trip->wish.delta);
      if (!is_free && ledges_open_beside(contacts, slide.unit)) continue;
      trip->velocity = slide;
      solve_surfaces(contacts, incoming, is_free ? VEC_ZERO : trip->velocity.unit);
      if (!vec_is_zero(trip->body_velocity))
        trip->body_velocity = solve_velocity(contacts, trip->body_velocity);
    }
    report_surfaces(&trip->report, contacts, incoming);
    if (met == RESPONSE_BIT(RESPONSE_SLIDE) && trip->velocity.length == 0 &&
        !vec_equal(incoming, trip->wish.unit))
      try_wish_at_halt(trip, contacts);
  }
  report_direction(&trip->report, trip->velocity.unit);
}

void trip_go_one_leg(Trip *trip, double longest) {
  if (trip->needs_new_stop) return;
  Mover *mover = trip->mover;
  double t = trip->report.t;
  double time = lesser(1 - t, longest / trip->velocity.length);
  Vec from = mover->position, delta = vec_scale(trip->velocity.delta, time);
  // An axis that nothing has held back or shifted ends exactly at the goal.
  Vec end = vec_add(from, delta), goal = trip->goal;
  double noise = 2 * NOISE * greater(vec_magnitude(goal), vec_magnitude(mover->start));
  if (delta.x != 0 && fabs(end.x - goal.x) <= noise) end.x = goal.x;
  if (delta.y != 0 && fabs(end.y - goal.y) <= noise) end.y = goal.y;
  double share = advance_leg(mover, delta, end);
  ASSERT(share >= 0 && share <= 1);
  report_leg(&trip->report, from, trip->velocity.unit,
             share == 1 && time == 1 - t ? 1 : t + share * time);
}

void trip_end(Trip *trip) {
  Mover *mover = trip->mover;
  // A mover that has not set out may still be in shapes that it crosses.
  if (trip->report.t == 0) report_leg(&trip->report, mover->position, VEC_ZERO, 0);
  report_end(&trip->report);
  if (!vec_within_limit(mover->position)) mover->call->status = STATUS_TOO_FAR;
}

// Whether trip_respond would meet a "bounce" shape where the mover is, at once or after a slide.
static bool would_bounce(Trip trip) {
  Vec at = trip.mover->position;
  Contacts contacts = trip_stop(&trip);
  ResponseSet met = trip_meet(&trip, contacts);
  if (met == RESPONSE_BIT(RESPONSE_SLIDE)) {
    trip.velocity = solve_slide(contacts, &trip.wish, trip_least_speed(&trip));
    met = trip_meet(&trip, contacts);
  }
  trip.mover->position = at;
  return met & RESPONSE_BIT(RESPONSE_BOUNCE);
}

// After a push out of a solid, the mover heads for its goal from the new place. If that would only
// bounce it off the solid again, it keeps its first motion, and the goal shifts with the push.
static void aim_after_push(Trip *trip, Vec origin) {
  Vec pushed = trip->mover->position;
  trip_set_wish(trip, vec_sub(trip->goal, pushed));
  if (!would_bounce(*trip)) return;
  trip->goal = vec_add(pushed, vec_sub(trip->goal, origin));
  trip_set_wish(trip, vec_sub(trip->goal, pushed));
}

Vec trip_run(Mover *mover, Vec goal, Vec body_velocity) {
  Trip trip;
  Vec origin = mover->position;
  trip_begin(&trip, mover, goal, body_velocity);
  gather_for_slide(mover, &trip.wish);
  Start start = inside_get_free(&trip.report);
  if (start == START_PUSHED) {
    aim_after_push(&trip, origin);
    gather_for_slide(mover, &trip.wish);
  }
  for (int legs = 0; start != START_HELD && trip_goes_on(&trip, legs); legs++) {
    Contacts contacts = trip_stop(&trip);
    trip_respond(&trip, contacts);
    if (trip.velocity.length == 0) break;
    trip_go_one_leg(&trip, INFINITY);
  }
  trip_end(&trip);
  return start == START_HELD ? VEC_ZERO : trip.body_velocity;
}
