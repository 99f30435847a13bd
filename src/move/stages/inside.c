#include "move/stages/inside.h"

#include "geometry/collide/contact.h"
#include "move/stages/escape.h"
#include "move/stages/gather.h"
#include "move/stages/settle.h"
#include "move/stages/solve.h"
#include "move/stages/stop.h"

#include <stdlib.h>

static int compare_pushers(const void *a, const void *b) {
  uint64_t first = ((const Neighbour *)a)->body->serial,
           second = ((const Neighbour *)b)->body->serial;
  return (first > second) - (first < second);
}

static void add_pusher(Mover *mover, Neighbour pusher) {
  MoveMemory *memory = mover->memory;
  if (call_visit(mover->call, pusher.body)) CALL_PUSH(mover->call, memory->pushers, pusher);
}

static bool is_deep_in(const Obstacle *obstacle, Vec at) {
  return obstacle_least_gap(obstacle, at) < 0 &&
         obstacle_proximity(obstacle, at).gap < -ROUNDING * obstacle_scale(obstacle, at);
}

// Whether a shift of rounding is all that it takes. If so, the mover is shifted.
static bool settles_outside(Mover *mover) {
  FOR_OBSTACLES(obstacle, mover) {
    if (!obstacle_is_one_way(obstacle) && is_deep_in(obstacle, mover->position)) return false;
  }
  Vec place = mover->position;
  if (!settle(mover, &place, place) || enclosing_neighbour(mover, place)) return false;
  mover->position = place;
  return true;
}

static bool penetrates(Mover *mover, Vec at, const Body *body, Penetration *penetration) {
  const Shape *ghost = mover_ghost(mover, at);
  ShapeView view;
  return ghost && shapes_contact(ghost, shape_solid_part(&body->shape, &view), penetration);
}

static double depth_in(Mover *mover, Vec at, const Body *body) {
  Penetration overlap;
  return penetrates(mover, at, body, &overlap) ? overlap.depth : 0;
}

// Such a mover can lie across a seam or a joint, and be in neither side by more than rounding.
static bool is_narrow(Mover *mover, const Obstacle *obstacle) {
  return obstacle_needs_gap(obstacle, mover->position);
}

static bool is_really_in(Mover *mover, const Obstacle *obstacle) {
  if (is_deep_in(obstacle, mover->position)) return true;
  // A narrow mover can cross an outline at a joint, where it only touches each edge.
  return obstacle->part.kind != PART_WHOLE &&
         depth_in(mover, mover->position, obstacle->body) >
             ROUNDING * obstacle_scale(obstacle, mover->position);
}

static void add_pushers_by(Mover *mover, bool (*pushes)(Mover *, const Obstacle *)) {
  const Body *last = NULL;
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle->body == last || obstacle_is_one_way(obstacle) ||
        !obstacle_bars(mover, obstacle, mover->position) || !pushes(mover, obstacle))
      continue;
    last = obstacle->body;
    add_pusher(mover, (Neighbour){obstacle->body, obstacle->response});
  }
}

// Lists the solids that the mover is in by more than rounding. Failing that, all that bar a narrow
// mover, which may be in them together.
static void list_pushers(Mover *mover) {
  MoveMemory *memory = mover->memory;
  gather_at(mover, mover->position);
  memory->pushers.count = 0;
  if (!call_forget_visits(mover->call)) return;
  add_pushers_by(mover, is_really_in);
  for (uint32_t i = 0; i < memory->neighbours.count; i++)
    if (neighbour_encloses(mover, &memory->neighbours.items[i], mover->position))
      add_pusher(mover, memory->neighbours.items[i]);
  if (!memory->pushers.count) add_pushers_by(mover, is_narrow);
  if (memory->pushers.count > 1)
    qsort(memory->pushers.items, memory->pushers.count, sizeof(Neighbour), compare_pushers);
}

// Whether a point of a surface has more solid right in front of it, as at a seam.
static bool is_covered(const Mover *mover, const Obstacle *owner, Vec point, Vec normal) {
  double tolerance = ROUNDING * obstacle_scale(owner, point);
  point = vec_step(point, normal, 16 * tolerance);
  Convex dot = convex_of_point(&point);
  FOR_OBSTACLES(obstacle, mover) {
    Convex convex = part_convex(&obstacle->part);
    if (!obstacle_is_one_way(obstacle) &&
        convex_proximity(&dot, VEC_ZERO, &convex).gap <= tolerance)
      return true;
  }
  return is_in_outline(mover, point);
}

// The shortest way off a body that does not lead into a seam.
typedef struct {
  double depth;
  Impact impact;
} WayOff;

static void offer_way_off(const Mover *mover, const Obstacle *obstacle, Vec normal, WayOff *best) {
  double depth = -obstacle_gap_across(obstacle, mover->position, normal);
  if (depth > best->depth || (depth == best->depth && !vec_precedes(normal, best->impact.normal)))
    return;
  Stretch shared = obstacle_stretch(obstacle, mover->position, normal);
  Vec point = vec_midpoint(shared.from, shared.to);
  if (is_covered(mover, obstacle, point, normal)) return;
  *best = (WayOff){depth, {0, normal, {point, obstacle->part.index}}};
}

// For a mover that is still in the body.
static Impact impact_within(Mover *mover, const Body *body) {
  Vec at = mover->position;
  WayOff best = {INFINITY, {0, VEC_UP, {at, NO_TILE}}};
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle->body != body || obstacle_is_one_way(obstacle) ||
        !obstacle_bars(mover, obstacle, at))
      continue;
    if (obstacle->part.kind == PART_EDGE) {
      offer_way_off(mover, obstacle, part_outward(&obstacle->part), &best);
      continue;
    }
    offer_way_off(mover, obstacle, obstacle_proximity(obstacle, at).normal, &best);
    Convex convex = part_convex(&obstacle->part);
    FaceIterator iter = faces_of(&obstacle->limb->convex, &convex);
    for (Face face; faces_next(&iter, &face);) offer_way_off(mover, obstacle, face.normal, &best);
  }
  Penetration overlap;
  if (best.depth == INFINITY && penetrates(mover, at, body, &overlap))
    return (Impact){0, overlap.normal, overlap.spot};
  return best.impact;
}

static void report_inside(Report *report, Neighbour pusher, Impact impact) {
  Hit *hit = report_hit(report, pusher, impact.normal, impact.spot);
  if (hit) hit->inside = true;
}

static void report_held(Report *report) {
  Mover *mover = report->mover;
  const MoveMemory *memory = mover->memory;
  mover->start = mover->position;
  gather_anew(mover, bounds_at(mover->position));
  for (const Neighbour *pusher = memory->pushers.items;
       pusher < memory->pushers.items + memory->pushers.count; pusher++)
    report_inside(report, *pusher, impact_within(mover, pusher->body));
}

// Each shape pushes by the surface that the mover now rests on. One that it has been pushed well
// clear of has pushed it the way that it went.
static Impact impact_of_push(Mover *mover, Contacts contacts, const Body *body, Vec origin) {
  Vec push = vec_unit_or(vec_sub(mover->position, origin), VEC_UP);
  const Contact *best = NULL;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->obstacle->body == body && contact->surface &&
        (!best || vec_dot(vec_sub(contact->surface->normal, best->surface->normal), push) > 0))
      best = contact;
  if (best) return (Impact){0, best->surface->normal, report_spot(mover, contacts, best)};
  Penetration overlap;
  if (!penetrates(mover, origin, body, &overlap))
    return (Impact){0, push, {mover_centre(mover, origin), NO_TILE}};
  return (Impact){0, push, overlap.spot};
}

static void report_pushed(Report *report, Vec origin) {
  Mover *mover = report->mover;
  const MoveMemory *memory = mover->memory;
  Vec back = vec_unit_or(vec_sub(origin, mover->position), VEC_ZERO);
  Contacts contacts = stop_contacts(mover, back, INFINITY);
  solve_meet(contacts, back);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (obstacle_is_one_way(contact->obstacle)) contact->state = CONTACT_IDLE;
  solve_surfaces(contacts, back, VEC_ZERO);
  for (const Neighbour *pusher = memory->pushers.items;
       pusher < memory->pushers.items + memory->pushers.count; pusher++)
    report_inside(report, *pusher, impact_of_push(mover, contacts, pusher->body, origin));
}

static bool is_in_touch_shape(const MoveMemory *memory) {
  for (uint32_t i = 0; i < memory->pushers.count; i++)
    if (memory->pushers.items[i].response == RESPONSE_TOUCH) return true;
  return false;
}

// Whether a way out has only made up for rounding. In a wedge, that takes a longer way.
static bool was_only_flush(Mover *mover, Vec origin) {
  const MoveMemory *memory = mover->memory;
  double way = vec_length(vec_sub(mover->position, origin)), scale = mover_magnitude(mover, origin);
  for (uint32_t i = 0; i < memory->pushers.count; i++)
    scale = greater(scale, bounds_magnitude(shape_bounds(&memory->pushers.items[i].body->shape)));
  if (way > 3 * ROUNDING * scale) return false;
  for (uint32_t i = 0; i < memory->pushers.count; i++)
    if (depth_in(mover, origin, memory->pushers.items[i].body) > ROUNDING * scale) return false;
  return true;
}

static NEVER_INLINE bool is_in_by_rounding_alone(Mover *mover) {
  if (settles_outside(mover)) return true;
  list_pushers(mover);
  return !mover->memory->pushers.count;
}

bool inside_fits(Mover *mover) {
  return (may_set_out(mover) && !enclosing_neighbour(mover, mover->position)) ||
         is_in_by_rounding_alone(mover);
}

static NEVER_INLINE Start get_out(Report *report) {
  Mover *mover = report->mover;
  Vec origin = mover->position;
  bool is_free = escape_on_own_side(mover);
  if (is_free && was_only_flush(mover, origin)) return START_PUSHED;
  if (!is_free || is_in_touch_shape(mover->memory)) {
    mover->position = origin;
    report_held(report);
    return START_HELD;
  }
  mover->start = report->last_from = mover->position;
  report_pushed(report, origin);
  return START_PUSHED;
}

Start inside_get_free(Report *report) {
  return inside_fits(report->mover) ? START_CLEAR : get_out(report);
}
