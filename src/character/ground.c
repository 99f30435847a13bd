#include "character/ground.h"

#include "geometry/convex/convex_cast.h"
#include "move/stages/solve.h"

Gait gait_of(Vec up, double max_slope) {
  ASSERT(is_slope(max_slope));
  up = vec_unit_or(up, VEC_UP);
  return (Gait){.up = up, .side = vec_left(up), .slope = rotation_of(max_slope)};
}

static Vec contact_point(const Mover *mover, const Contact *contact, Vec normal) {
  Stretch shared = obstacle_stretch(contact->obstacle, mover->position, normal);
  return vec_midpoint(shared.from, shared.to);
}

double ground_height(const Mover *mover, const Gait *gait, const Contact *contact, Vec normal) {
  const Convex *limb = &contact->obstacle->limb->convex;
  double lowest = vec_dot(convex_support(limb, vec_negate(gait->up)), gait->up) - limb->radius;
  return vec_dot(vec_sub(contact_point(mover, contact, normal), mover->position), gait->up) -
         lowest;
}

// Whether a ray from a point meets gentle ground before anything else.
static bool finds_ground(const Mover *mover, const Gait *gait, Vec from, Vec delta,
                         double tolerance) {
  Convex dot = convex_of_point(&from);
  Motion ray = motion_of(delta);
  double gentle = NEVER, other = NEVER;
  FOR_OBSTACLES(obstacle, mover) {
    Convex convex = part_convex(&obstacle->part);
    Entry entry;
    if (convex_cast(&dot, VEC_ZERO, &ray, &convex, CAST_RAY, tolerance, &entry) != CAST_HIT)
      continue;
    double *first = gait_is_gentle(gait, entry.normal) ? &gentle : &other;
    *first = lesser(*first, entry.t);
  }
  return gentle < NEVER && (gentle - other) * ray.length <= 4 * tolerance;
}

// The edge of a step is a corner that the ground behind it falls away from, with ground at most a
// step below it.
static bool is_edge_of_step(const Mover *mover, const Gait *gait, Contacts contacts,
                            const Contact *contact, Vec normal) {
  double tolerance = ROUNDING * obstacle_scale(contact->obstacle, mover->position);
  Vec away = vec_scale(gait->side, vec_dot(normal, gait->side) > 0 ? 1 : -1);
  Vec steepest = vec_step(vec_scale(gait->up, gait->slope.x), away, gait->slope.y);
  Vec corner = contact_point(mover, contact, normal);
  for (const Contact *other = contacts.first; other < contacts.end; other++) {
    Convex convex = part_convex(&other->obstacle->part);
    if (contact_plane(other, normal) &&
        vec_dot(vec_sub(convex_support(&convex, steepest), corner), steepest) + convex.radius >
            4 * tolerance)
      return false;
  }
  // Straight down finds the foot of an upright riser, and down a slope that of a leaning one.
  Vec from = vec_step(corner, away, 16 * tolerance),
      down = vec_scale(gait->up, -gait->step - 4 * tolerance);
  double run = gait->step * lesser(gait->slope.x / greater(gait->slope.y, SAME_ANGLE), 1);
  return finds_ground(mover, gait, from, down, tolerance) ||
         finds_ground(mover, gait, from, vec_step(down, away, run), tolerance);
}

bool ground_bears(const Mover *mover, const Gait *gait, Contacts contacts, const Contact *contact,
                  const Plane *plane) {
  if (!plane->may_stop || contact->response == RESPONSE_BOUNCE) return false;
  if (gait_is_gentle(gait, plane->normal)) return true;
  return gait->step > 0 && vec_dot(plane->normal, gait->up) > SAME_ANGLE &&
         is_edge_of_step(mover, gait, contacts, contact, plane->normal);
}

// The level span of all that the mover shares with one body.
typedef struct {
  double low, high, length;
} LevelSpan;

static LevelSpan shared_span(const Mover *mover, const Gait *gait, const Contact *first,
                             const Contact *end) {
  LevelSpan span = {INFINITY, -INFINITY, 0};
  for (const Contact *contact = first;
       contact < end && contact->obstacle->body == first->obstacle->body; contact++) {
    if (!contact->surface) continue;
    Stretch shared = obstacle_stretch(contact->obstacle, mover->position, contact->surface->normal);
    double from = vec_dot(shared.from, gait->side), to = vec_dot(shared.to, gait->side);
    span = (LevelSpan){lesser(span.low, lesser(from, to)), greater(span.high, greater(from, to)),
                       span.length + vec_length(vec_sub(shared.to, shared.from))};
  }
  return span;
}

static const Contact *longest_of(const Mover *mover, const Gait *gait, Contacts contacts,
                                 double shift) {
  const Contact *best = NULL;
  const Body *last = NULL;
  LevelSpan longest = {0, 0, 0};
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || contact->obstacle->body == last) continue;
    last = contact->obstacle->body;
    LevelSpan span = shared_span(mover, gait, contact, contacts.end);
    double tolerance = ROUNDING * obstacle_scale(contact->obstacle, mover->position);
    double overlap = lesser(span.high, longest.high) - greater(span.low, longest.low);
    double lead =
        span.length - longest.length - (overlap > 0 && overlap <= shift + tolerance ? overlap : 0);
    if (best && lead <= tolerance) continue;
    best = contact;
    longest = span;
  }
  return best;
}

// Leaves a surface only to the contacts that bear the mover. Returns whether any does.
static bool keep_bearing(const Mover *mover, const Gait *gait, Contacts contacts) {
  bool has_any = false;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (contact->surface && !ground_bears(mover, gait, contacts, contact, contact->surface))
      contact->surface = NULL;
    has_any |= contact->surface != NULL;
  }
  return has_any;
}

// The same for steep walls between which the mover can slide no lower.
static bool keep_wedging(const Gait *gait, Contacts contacts) {
  Motion down = {vec_negate(gait->up), vec_negate(gait->up), 1};
  if (solve_meet(contacts, down.unit) != RESPONSE_BIT(RESPONSE_SLIDE) ||
      solve_slide(contacts, &down, SAME_ANGLE).length > 0)
    return false;
  solve_meet(contacts, down.unit);
  solve_surfaces(contacts, down.unit, VEC_ZERO);
  // The sides of a shaft that just fits may close in by rounding.
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->surface && vec_dot(contact->surface->normal, gait->up) > SAME_ANGLE) return true;
  return false;
}

const Contact *ground_find(const Mover *mover, const Gait *gait, Contacts contacts, double shift) {
  Vec down = vec_negate(gait->up);
  if (!solve_meet(contacts, down)) return NULL;
  solve_surfaces(contacts, down, VEC_ZERO);
  if (!keep_bearing(mover, gait, contacts) && !keep_wedging(gait, contacts)) return NULL;
  const Contact *first = NULL;
  bool has_several = false;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface) continue;
    // Standing is pressing, so that ground which has been landed on is not reported again.
    contact->state = CONTACT_PRESSED;
    has_several |= first && first->obstacle->body != contact->obstacle->body;
    if (!first) first = contact;
  }
  return has_several ? longest_of(mover, gait, contacts, shift) : first;
}
