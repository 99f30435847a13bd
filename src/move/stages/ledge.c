#include "move/stages/ledge.h"

#include "move/stages/solve.h"

// The cosine of 45 degrees: the end of a ledge is no steeper than that to a round mover.
#define END_SLOPE 0.7071067811865475

static bool is_in_ledge(const Obstacle *ledge, Vec at, double gap) {
  return gap < -(obstacle_needs_gap(ledge, at) ? NOISE : ROUNDING) * obstacle_scale(ledge, at);
}

bool ledge_is_overlapped(const Obstacle *ledge, Vec at) {
  return obstacle_least_gap(ledge, at) < 0 &&
         is_in_ledge(ledge, at, obstacle_proximity(ledge, at).gap);
}

// The sides and the underside of a solid shape are no ledges, or they would hold a mover inside it.
static bool is_ledge(const Obstacle *obstacle) {
  return obstacle->part.kind != PART_EDGE || ledge_faces(obstacle, part_outward(&obstacle->part));
}

bool ledge_could_hold(const Obstacle *ledge, Vec at, double gap) {
  ASSERT(obstacle_is_one_way(ledge));
  return !is_in_ledge(ledge, at, gap) && is_ledge(ledge);
}

static bool is_in_any_ledge(const Mover *mover, Vec at) {
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle_is_one_way(obstacle) && ledge_is_overlapped(obstacle, at)) return true;
  }
  return false;
}

// A mover of many limbs meets a ledge from outside only. On its way through one it is held by
// nothing but its lowest points, or it would hang by its head, or by an arm on the next tile.
static bool may_rest_by_limb(const Mover *mover, const Obstacle *ledge, Vec at) {
  Vec down = vec_negate(obstacle_proximity(ledge, at).normal);
  const Convex *own = &ledge->limb->convex;
  if (vec_dot(down, own->outward) < -SAME_ANGLE) return false;
  // A side holds nothing, whichever limb is at it.
  if (!ledge_faces(ledge, vec_negate(down))) return true;
  double rounding = ROUNDING * obstacle_scale(ledge, at);
  double lowest = vec_dot(convex_support(own, down), down) + own->radius + rounding;
  if (lowest >= vec_dot(bounds_support(mover->bounds, down), down)) return true;
  // A line may pass through the mover at the joints of its limbs, but not a little higher too.
  if (!is_in_any_ledge(mover, vec_step(at, down, -16 * rounding))) return true;
  for (const Limb *limb = mover->limbs; limb < mover->limbs + mover->limb_count; limb++)
    if (vec_dot(convex_support(&limb->convex, down), down) + limb->convex.radius > lowest)
      return false;
  return true;
}

bool ledge_may_hold(const Mover *mover, const Obstacle *ledge, Vec at, double gap) {
  return !mover->ignores_ledges && ledge_could_hold(ledge, at, gap) &&
         (vec_equal(at, mover->start) || !ledge_is_overlapped(ledge, mover->start)) &&
         (mover_is_whole(mover) || may_rest_by_limb(mover, ledge, at));
}

bool ledge_mark_planes(Contact *contact) {
  bool stops = false;
  for (Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++)
    stops |= plane->may_stop &= ledge_faces(contact->obstacle, plane->normal);
  return stops;
}

// A circle, or a capsule of no length.
static bool is_round_ledge(const Obstacle *ledge) {
  return vec_is_zero(bounds_size(ledge->part.bounds));
}

// Whether a point is in a ledge or on its top, and not merely against its underside or a side.
static bool goes_on_at(const Obstacle *ledge, Vec point, double tolerance) {
  Convex dot = convex_of_point(&point), convex = part_convex(&ledge->part);
  double gap = convex_proximity(&dot, VEC_ZERO, &convex).gap;
  if (fabs(gap) > tolerance || convex.count <= 2) return gap <= tolerance;
  for (int i = 0; i < convex.count; i++) {
    Edge edge = {{convex.points[i], convex.points[(i + 1) % convex.count]}, 0};
    if (ledge_faces(ledge, edge_normal(&edge)) && edge_distance(&edge, point) <= tolerance)
      return true;
  }
  return false;
}

bool ledge_is_seam(const Mover *mover, const Obstacle *ledge, Vec at, Vec normal) {
  Convex own = part_convex(&ledge->part);
  double tolerance = ROUNDING * obstacle_scale(ledge, at);
  Stretch tip = convex_front(&own, normal, tolerance);
  if (is_round_ledge(ledge) || !vec_equal(tip.from, tip.to)) return false;
  FOR_OBSTACLES(other, mover) {
    if (obstacle_is_one_way(other) && obstacle_proximity(other, at).gap < -tolerance &&
        goes_on_at(other, tip.from, tolerance))
      return true;
  }
  return false;
}

static bool is_seam(const Mover *mover, const Contact *contact) {
  for (const Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++)
    if (plane->may_stop && !ledge_is_seam(mover, contact->obstacle, mover->position, plane->normal))
      return false;
  return true;
}

// Whether a corner counts as a side of the ledge that lets the mover through: the mover can come at
// such a side and at no face that stops it, or it is stopped by nothing but the end of its own
// face.
static bool shows_open_side(const Mover *mover, Contacts contacts, const Contact *contact) {
  double scale = obstacle_scale(contact->obstacle, mover->position);
  bool is_open = false, has_side = false, has_top = false;
  for (int i = 0; i < contact->count && contact->is_corner; i++) {
    const Plane *plane = &contact->planes[i];
    bool is_own = obstacle_has_face(contact->obstacle, plane->normal, scale);
    *(plane->may_stop ? &has_top : &has_side) |= is_own;
    if (!solve_is_exposed(contacts, contact, plane)) continue;
    if (plane->may_stop && is_own) return false;
    is_open |= !plane->may_stop;
  }
  return is_open || (has_side && !has_top);
}

enum { GOES_LEFT = 1, GOES_RIGHT = 2 };

// The ways in which the ledge goes on from the corner that a curved contact touches.
static unsigned ways_on(const Contact *contact) {
  Convex convex = part_convex(&contact->obstacle->part);
  if (is_round_ledge(contact->obstacle)) return GOES_LEFT | GOES_RIGHT;
  Vec corner = convex_support(&convex, contact->planes[0].normal);
  unsigned ways = 0;
  for (int i = 0; i < convex.count; i++) {
    Edge edge = {{convex.points[i], convex.points[(i + 1) % convex.count]}, 0};
    if (!ledge_faces(contact->obstacle, edge_normal(&edge))) continue;
    if (vec_equal(edge.ends[0], corner)) ways |= GOES_RIGHT;
    if (vec_equal(edge.ends[1], corner)) ways |= GOES_LEFT;
  }
  return ways;
}

// A round mover can land on the end of a ledge, but is not thrown up by one that it walks past.
static bool passes_end(Contacts contacts, const Contact *contact, Vec wish) {
  const Obstacle *ledge = contact->obstacle;
  if (!contact->is_curved || ledge->limb->convex.radius == 0) return false;
  Vec way = ledge->part.one_way, normal = contact->planes[0].normal;
  bool heads_against = vec_dot(wish, way) < -ROUNDING * (ledge->magnitude + vec_magnitude(wish));
  if (heads_against && vec_dot(normal, way) >= END_SLOPE) return false;
  unsigned ways = 0;
  for (const Contact *other = contacts.first; other < contacts.end; other++)
    if (other->is_curved && obstacle_is_one_way(other->obstacle) &&
        same_normal(other->planes[0].normal, normal))
      ways |= ways_on(other);
  return ways != (GOES_LEFT | GOES_RIGHT);
}

bool ledges_depend_on_wish(const Mover *mover) {
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle->is_touched && obstacle_is_one_way(obstacle) && obstacle->limb->convex.radius > 0)
      return true;
  }
  return false;
}

void ledges_let_through(const Mover *mover, Contacts *contacts, Vec wish) {
  for (Contact *contact = contacts->first; contact < contacts->end; contact++)
    if (obstacle_is_one_way(contact->obstacle) &&
        (!ledge_mark_planes(contact) || is_seam(mover, contact) ||
         shows_open_side(mover, *contacts, contact) || passes_end(*contacts, contact, wish)))
      contact->response = RESPONSE_NONE;
  Contact *kept = contacts->first;
  for (const Contact *contact = contacts->first; contact < contacts->end; contact++)
    if (contact->response != RESPONSE_NONE) *kept++ = *contact;
  contacts->end = kept;
}

static bool leads_through_top(const Contact *contact, Vec direction) {
  for (const Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++)
    if (plane->may_stop && vec_dot(direction, plane->normal) >= -plane->max_lean) return false;
  return true;
}

bool ledges_open_beside(Contacts contacts, Vec slide) {
  bool has_any = false;
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (contact->state != CONTACT_MET || !obstacle_is_one_way(contact->obstacle) ||
        !leads_through_top(contact, slide))
      continue;
    for (int i = 0; i < contact->count; i++) contact->planes[i].max_lean = INFINITY;
    has_any = true;
  }
  return has_any;
}
