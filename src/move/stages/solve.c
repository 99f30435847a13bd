#include "move/stages/solve.h"

ResponseSet solve_meet(Contacts contacts, Vec direction) {
  ResponseSet responses = 0;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    contact->state = contact_blocks(contact, direction) ? CONTACT_MET : CONTACT_IDLE;
    if (contact->state != CONTACT_IDLE) responses |= RESPONSE_BIT(contact->response);
  }
  return responses;
}

bool solve_is_blocked(Contacts contacts, Vec direction) {
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact_blocks(contact, direction)) return true;
  return false;
}

static bool slides_freely(Contacts contacts, Vec direction) {
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->response == RESPONSE_SLIDE && contact_blocks(contact, direction)) return false;
  return true;
}

// Between two ways that are as fast, neither rounding nor the order of the contacts must decide.
static bool is_better_slide(double speed, Vec along, const Motion *best) {
  double tolerance = same_normal(along, best->unit) ? 0 : SAME_ANGLE;
  if (fabs(speed - best->length) > tolerance * speed || vec_is_zero(best->unit))
    return speed > best->length;
  double more_level = fabs(along.x) - fabs(best->unit.x);
  if (fabs(more_level) > tolerance) return more_level > 0;
  return direction_precedes(along, best->unit, tolerance);
}

// Returns whether any contact that is slid on blocks the direction.
static bool press(Contacts contacts, Vec direction) {
  bool is_blocked = false;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (contact->response != RESPONSE_SLIDE || !contact_blocks(contact, direction)) continue;
    is_blocked = true;
    if (contact->state == CONTACT_IDLE) contact->state = CONTACT_PRESSED;
  }
  return is_blocked;
}

// Whether all its planes but one face are hidden.
static bool shows_one_face(const Contact *contact) {
  int faces = 0;
  for (int i = 0; i < contact->count; i++) faces += contact->planes[i].may_stop;
  return !contact->is_corner || faces == 1;
}

// The fastest free slide along a plane of the contacts that are not idle. `barred` gets the fastest
// along a face that is not free.
static Motion best_slide(Contacts contacts, const Motion *wish, double least_speed,
                         Motion *barred) {
  Motion best = *barred = (Motion){VEC_ZERO, VEC_ZERO, least_speed};
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    for (int i = 0; i < contact->count && contact->state != CONTACT_IDLE; i++) {
      Vec along = vec_left(contact->planes[i].normal);
      if (vec_dot(wish->delta, along) < 0) along = vec_negate(along);
      double speed = vec_dot(wish->delta, along);
      if (!contact->planes[i].may_stop || !is_better_slide(speed, along, &best)) continue;
      Motion slide = {vec_scale(along, speed), along, speed};
      if (slides_freely(contacts, along))
        best = slide;
      else if (shows_one_face(contact) && is_better_slide(speed, along, barred))
        *barred = slide;
    }
  return best;
}

Motion solve_slide(Contacts contacts, const Motion *wish, double least_speed) {
  if (!press(contacts, wish->unit)) return *wish;
  Motion barred, best = best_slide(contacts, wish, least_speed, &barred);
  // The contacts that bar the best slide are pressed on too, and a corner among them may offer
  // another slide.
  if (vec_is_zero(best.unit) && !vec_is_zero(barred.unit) && press(contacts, barred.unit))
    best = best_slide(contacts, wish, least_speed, &barred);
  return vec_is_zero(best.unit) ? (Motion){VEC_ZERO, VEC_ZERO, 0} : best;
}

static bool leaves_all_surfaces(Contacts contacts, Vec velocity) {
  double slack = SAME_ANGLE * vec_magnitude(velocity);
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->surface && vec_dot(velocity, contact->surface->normal) < -slack) return false;
  return true;
}

Vec solve_velocity(Contacts contacts, Vec velocity) {
  bool is_free = true;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || vec_dot(velocity, contact->surface->normal) >= 0) continue;
    Vec along = vec_left(contact->surface->normal);
    Vec kept = vec_scale(along, vec_dot(velocity, along));
    if (leaves_all_surfaces(contacts, kept)) return kept;
    is_free = false;
  }
  return is_free ? velocity : VEC_ZERO;
}

// Whether a direction along one plane of a corner leads along that face, and not off its end.
static bool follows_face(const Contact *contact, const Plane *face, Vec along) {
  for (const Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++)
    if (!same_normal(plane->normal, face->normal) && vec_dot(along, plane->normal) > 0)
      return false;
  return true;
}

bool solve_is_exposed(Contacts contacts, const Contact *contact, const Plane *face) {
  Vec along = vec_left(face->normal);
  if (!follows_face(contact, face, along)) along = vec_negate(along);
  return follows_face(contact, face, along) && !solve_is_blocked(contacts, along);
}

// A corner has several planes, of which one is reported. These are the reasons to take one, from
// the weakest up.
typedef enum {
  CLAIM_HIDDEN,  // it passes through the solid that the corner belongs to
  CLAIM_BURIED,  // other contacts keep the mover from sliding along it, as at a seam
  CLAIM_SHARED,  // the same, but it is a real face that goes on in another contact: a wedge's floor
  CLAIM_CHOSEN,  // the same, but another body has been given that face
  CLAIM_EXPOSED, // see solve_is_exposed
  CLAIM_JOINED,  // another part of the same body has been given that surface
  CLAIM_CERTAIN  // it is the only plane, or the mover now slides along it
} Claim;

static Claim claim_of(Contacts contacts, const Contact *contact, const Plane *plane, Vec sliding) {
  if (!plane->may_stop) return CLAIM_HIDDEN;
  if (!contact->is_corner ||
      (!vec_is_zero(sliding) && fabs(vec_dot(sliding, plane->normal)) < SAME_ANGLE))
    return CLAIM_CERTAIN;
  bool is_passed_over = false, is_chosen = false;
  Claim buried = CLAIM_BURIED;
  for (const Contact *other = contacts.first; other < contacts.end; other++) {
    const Plane *like = other == contact ? NULL : contact_plane(other, plane->normal);
    if (!like) continue;
    bool chose_it = other->surface && same_normal(other->surface->normal, plane->normal);
    if (chose_it && other->obstacle->body == contact->obstacle->body) return CLAIM_JOINED;
    is_chosen |= chose_it;
    is_passed_over |= other->surface != NULL;
    bool is_its_face = like->may_stop && (like->is_own || !other->is_corner);
    if (chose_it && (is_its_face || plane->is_own)) buried = CLAIM_CHOSEN;
    if (is_its_face && plane->is_own && buried == CLAIM_BURIED) buried = CLAIM_SHARED;
  }
  if (is_passed_over && !is_chosen) return CLAIM_BURIED;
  return solve_is_exposed(contacts, contact, plane) ? CLAIM_EXPOSED : buried;
}

// Of two exposed planes, the one that stands more squarely against the mover. Of others, a face of
// the part itself. Failing that, the more level.
static bool is_preferred(Claim claim, const Plane *plane, const Plane *other, Vec incoming) {
  double lead = vec_dot(incoming, other->normal) - vec_dot(incoming, plane->normal);
  if (claim != CLAIM_EXPOSED) lead = plane->is_own - other->is_own;
  return lead != 0 ? lead > 0 : fabs(plane->normal.y) > fabs(other->normal.y);
}

// Gives a surface to the one contact that has the best claim to any, if that is at least `least`.
static const Contact *choose_surface(Contacts contacts, Vec incoming, Vec sliding, Claim least,
                                     ContactState least_state) {
  Contact *chooser = NULL;
  const Plane *best = NULL;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (contact->state < least_state || contact->surface) continue;
    for (const Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++) {
      Claim claim = claim_of(contacts, contact, plane, sliding);
      if (claim < least || (best && claim == least && !is_preferred(claim, plane, best, incoming)))
        continue;
      chooser = contact;
      best = plane;
      least = claim;
    }
  }
  if (chooser) chooser->surface = best;
  return chooser;
}

void solve_surfaces(Contacts contacts, Vec incoming, Vec sliding) {
  bool has_any = false, has_corners = false;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    bool is_plain =
        contact->state != CONTACT_IDLE && !contact->is_corner && contact->planes[0].may_stop;
    contact->surface = is_plain ? contact->planes : NULL;
    has_any |= is_plain && contact->state == CONTACT_MET;
    has_corners |= contact->state != CONTACT_IDLE && !is_plain;
  }
  // A slide that a "touch" or "bounce" shape ends at once shows nothing.
  if (has_corners && solve_is_blocked(contacts, sliding)) sliding = VEC_ZERO;
  for (const Contact *chooser;
       has_corners &&
       (chooser = choose_surface(contacts, incoming, sliding, CLAIM_SHARED, CONTACT_PRESSED));)
    has_any |= chooser->state == CONTACT_MET;
  if (!has_any) choose_surface(contacts, incoming, sliding, CLAIM_HIDDEN, CONTACT_MET);
}
