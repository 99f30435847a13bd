#include "character/flight.h"

#include "character/stride.h"

// A corner is looked for along this many tiles.
#define CORNER_TRIES 16
// One call clears this many, since a slanted side would meet the same one again and again.
#define CORNER_LIMIT 2
// A dash is level while it rises or falls by no more than this slope.
#define DASH_SLOPE 0.25
// The sine of 45 degrees. A flatter wall slows a fall, which would otherwise shift it without
// bound.
#define LEAST_WALL_SINE 0.7071067811865475

void walker_note_stoppers(Walker *walker, Contacts contacts) {
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || contact->response == RESPONSE_BOUNCE) continue;
    Role role = gait_role(walker->gait, contact->surface->normal);
    // Other ground is looked for at the end, but a touch is the end.
    if (role != ROLE_GROUND || contact->response == RESPONSE_TOUCH)
      walker->roles[role] = (Surface){contact->obstacle->body, contact->surface->normal, 0, 0};
  }
}

ResponseSet walker_report_blocking(Walker *walker, Contacts contacts, Vec direction) {
  ResponseSet met = solve_meet(contacts, direction);
  solve_surfaces(contacts, direction, VEC_ZERO);
  report_surfaces(&walker->trip.report, contacts, direction);
  return met;
}

// How far the mover must be shifted one way to be beside all that the contacts press on.
static double shift_to_pass(const Mover *mover, Contacts contacts, Vec way) {
  double shift = 0;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (contact->state == CONTACT_IDLE) continue;
    const Obstacle *obstacle = contact->obstacle;
    double gap = obstacle_needs_gap(obstacle, mover->position) ? FLUSH * mover->stop_scale : 0;
    shift = greater(shift, gap - obstacle_gap_across(obstacle, mover->position, way));
  }
  return shift;
}

// Shifts the mover one way until nothing is ahead of it. Returns how far, if that is within the
// gait's reach, and otherwise infinity.
static double shift_past_corner(Mover *mover, const Gait *gait, Vec ahead, Vec way) {
  double shifted = 0, reach = gait->corner + ROUNDING * mover->stop_scale;
  for (int tries = 0; tries < CORNER_TRIES; tries++) {
    Contacts contacts = stride_contacts(mover, gait);
    if (!solve_meet(contacts, ahead)) return shifted;
    double shift = shift_to_pass(mover, contacts, way);
    shifted += shift;
    if (shift == 0 || shifted > reach || stride_straight(mover, gait, vec_scale(way, shift)) < 1)
      break;
  }
  return INFINITY;
}

// Takes the shorter of the two ways round a corner that lies ahead, and of two as short the one
// that it is going. `depth` is how far ahead it is then beside the corner.
static bool clear_corner(Walker *walker, Vec ahead, double depth) {
  Trip *trip = &walker->trip;
  Mover *mover = &walker->mover;
  Vec start = mover->position, across = vec_left(ahead), ends[2];
  double shifts[2], going = vec_dot(trip->wish.unit, across);
  for (int i = 0; i < 2; i++) {
    shifts[i] = shift_past_corner(mover, walker->gait, ahead, vec_scale(across, i ? 1 : -1));
    ends[i] = mover->position;
    mover->position = start;
  }
  bool is_tie = fabs(shifts[0] - shifts[1]) <= stride_epsilon(mover);
  int best = is_tie ? going > 0 : shifts[1] < shifts[0];
  if (shifts[best] == 0 || shifts[best] == INFINITY || (is_tie && fabs(going) <= SAME_ANGLE))
    return false;
  mover->position = ends[best];
  walker->corners++;
  report_leg(&trip->report, start, trip->wish.unit, trip->report.t);
  // Its velocity may lead straight back, so it first goes ahead until it is beside the corner.
  bool leads_back = (best ? going : -going) < 0;
  if (leads_back) trip->velocity = motion_of(vec_scale(ahead, vec_dot(trip->wish.delta, ahead)));
  report_direction(&trip->report, trip->velocity.unit);
  if (!leads_back) return true;
  stride_contacts(mover, walker->gait);
  trip_go_one_leg(trip, depth + stride_epsilon(mover));
  trip->velocity = trip->wish;
  return true;
}

// The surface, if any, that `corner` may take the character round, and the way that it then goes.
static const Contact *find_corner(const Walker *walker, Contacts contacts, Vec *ahead) {
  const Gait *gait = walker->gait;
  Vec velocity = walker->trip.body_velocity, level = gait_level_part(gait, velocity);
  bool dashes = fabs(vec_dot(velocity, gait->up)) <= DASH_SLOPE * vec_length(level);
  if (!dashes && !gait_is_rising(gait, velocity)) return NULL;
  *ahead = dashes ? vec_unit_or(level, gait->side) : gait->up;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface) continue;
    Vec normal = contact->surface->normal;
    if (vec_dot(normal, *ahead) < -SAME_ANGLE && (!dashes || gait_role(gait, normal) == ROLE_WALL))
      return contact;
  }
  return NULL;
}

// The velocity that the surfaces leave. If it cannot get by them at all, it also loses the part
// that they would have shifted it for.
static Vec velocity_left(const Gait *gait, Contacts contacts, Vec velocity, bool gets_by) {
  Vec level = gait_level_part(gait, velocity), upright = gait_upright_part(gait, velocity);
  bool ends_level = false, ends_upright = false, opposes_level = false;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface) continue;
    Vec normal = contact->surface->normal;
    bool is_wall = gait_role(gait, normal) == ROLE_WALL;
    bool opposes = vec_dot(level, normal) < -SAME_ANGLE * vec_magnitude(level);
    ends_level |= is_wall && opposes;
    ends_upright |= !is_wall && vec_dot(upright, normal) < 0;
    opposes_level |= opposes;
  }
  if (ends_level) return upright;
  if (ends_upright) return level;
  if (gets_by) return velocity;
  if (vec_is_zero(level) || vec_is_zero(upright)) return VEC_ZERO;
  return opposes_level ? upright : level;
}

// Sets the motion along a slope that keeps the character's pace. Returns how far it may go that way
// before it has been shifted past what is there.
static double keep_pace(Walker *walker, Contacts contacts, Motion slide) {
  const Gait *gait = walker->gait;
  Vec wish = walker->trip.wish.delta, normal = vec_left(slide.unit);
  if (vec_dot(normal, wish) > 0) normal = vec_negate(normal);
  Role role = gait_role(gait, normal);
  Vec kept = role == ROLE_WALL ? gait->up : gait->side, aside = vec_left(kept);
  if (vec_dot(aside, normal) < 0) aside = vec_negate(aside);
  double share = greater(fabs(vec_dot(slide.unit, kept)), role == ROLE_WALL ? LEAST_WALL_SINE : 0);
  double speed = greater(fabs(vec_dot(wish, kept)) / greater(share, SAME_ANGLE), slide.length);
  walker->trip.velocity = (Motion){vec_scale(slide.unit, speed), slide.unit, speed};
  walker->is_on_slope = role == ROLE_GROUND;
  double drift = vec_dot(slide.unit, aside), epsilon = stride_epsilon(&walker->mover);
  if (drift <= SAME_ANGLE) return INFINITY;
  return greater(shift_to_pass(&walker->mover, contacts, aside), epsilon) / drift;
}

// A bounce is as for any mover. A touch ends the motion, but only the speed into it.
static bool bounce_or_touch(Walker *walker, Contacts contacts) {
  Trip *trip = &walker->trip;
  Vec incoming = trip->body_velocity;
  int bounces = trip->bounces;
  trip_respond(trip, contacts);
  walker_note_stoppers(walker, contacts);
  if (trip->velocity.length > 0) {
    trip_go_one_leg(trip, INFINITY);
    return true;
  }
  if (trip->bounces == bounces)
    trip->body_velocity = velocity_left(walker->gait, contacts, incoming, true);
  return false;
}

// Finds the surfaces that the wish meets, and returns the slide along them.
static Motion find_slide(const Trip *trip, Contacts contacts) {
  Motion slide = solve_slide(contacts, &trip->wish, trip_least_speed(trip));
  solve_surfaces(contacts, trip->wish.unit, slide.unit);
  return slide;
}

// Ground that the character cannot go along is no cause of a halt: what bars the way along it is.
static void report_bars_to_ground(Walker *walker, Contacts contacts) {
  Vec along = VEC_ZERO;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface) continue;
    if (!gait_is_gentle(walker->gait, contact->surface->normal)) return;
    along = vec_left(contact->surface->normal);
  }
  if (vec_dot(along, walker->trip.wish.unit) < 0) along = vec_negate(along);
  walker_report_blocking(walker, contacts, along);
  walker_note_stoppers(walker, contacts);
}

bool flight_go_on(Walker *walker, Contacts contacts) {
  Trip *trip = &walker->trip;
  const Gait *gait = walker->gait;
  Vec came = trip->velocity.unit, ahead;
  double longest = INFINITY;
  bool rose = gait_is_rising(gait, trip->body_velocity),
       may_clear = gait->corner > 0 && walker->corners < CORNER_LIMIT;
  walker->is_on_slope = false;
  walker_set_velocity(walker, trip->body_velocity);
  // Each round but the last takes a part from the velocity.
  for (ResponseSet met; trip->wish.length > 0 && (met = trip_meet(trip, contacts));) {
    if (met != RESPONSE_BIT(RESPONSE_SLIDE)) return bounce_or_touch(walker, contacts);
    Motion slide = find_slide(trip, contacts);
    report_surfaces(&trip->report, contacts, came);
    const Contact *corner = may_clear ? find_corner(walker, contacts, &ahead) : NULL;
    if (corner) {
      double depth = -corner->obstacle->radius * vec_dot(corner->surface->normal, ahead);
      if (clear_corner(walker, ahead, depth)) return true;
      may_clear = false;
      contacts = trip_stop(trip);
      continue;
    }
    walker_note_stoppers(walker, contacts);
    Vec left = velocity_left(gait, contacts, trip->body_velocity, slide.length > 0);
    if (vec_is_zero(left) && !vec_is_zero(gait_level_part(gait, trip->body_velocity)))
      report_bars_to_ground(walker, contacts);
    if (vec_equal(left, trip->body_velocity)) {
      longest = keep_pace(walker, contacts, slide);
      if (solve_is_blocked(contacts, slide.unit)) {
        trip_meet(trip, contacts);
        return bounce_or_touch(walker, contacts);
      }
      break;
    }
    walker_set_velocity(walker, left);
    if (rose != gait_is_rising(gait, left)) break;
  }
  report_direction(&trip->report, trip->velocity.unit);
  if (trip->velocity.length == 0) return false;
  // One whose rise has just ended may be standing.
  if (rose == gait_is_rising(gait, trip->body_velocity)) trip_go_one_leg(trip, longest);
  return true;
}
