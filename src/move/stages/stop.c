#include "move/stages/stop.h"

#include "move/stages/gather.h"
#include "move/stages/ledge.h"
#include "move/stages/settle.h"

// Where a large floor lies flush with a small one, the rounding of the large one is what counts.
static double shared_scale(const Mover *mover) {
  Vec at = mover->position;
  double scale = 0;
  FOR_OBSTACLES(obstacle, mover) {
    double own = obstacle_scale(obstacle, at);
    if (own > scale && obstacle_least_gap(obstacle, at) <= TOUCHING * own) scale = own;
  }
  return scale;
}

// The back of an edge is reached only round a sharp corner, past the next edge. If that one is not
// quite touched, the cast finds it.
static bool is_back_of_edge(const Contact *contact) {
  const Part *part = &contact->obstacle->part;
  return part->kind == PART_EDGE && !contact->is_corner && contact->gap > 0 &&
         same_normal(contact->planes[0].normal, vec_negate(part_outward(part)));
}

// Takes `site` with its length set, and fills in the rest.
static Contacts touched_contacts(Mover *mover, ContactSite *site) {
  MoveMemory *memory = mover->memory;
  gather_at(mover, mover->position);
  if (!CALL_RESERVE(mover->call, memory->contacts, memory->obstacles.count + 1))
    return (Contacts){NULL, NULL};
  *site = (ContactSite){mover->position, shared_scale(mover), site->length};
  // What is touched by this scale is within the margin of any gathering.
  mover->stop_scale = lesser(site->scale, SHARED_SCALE_LIMIT * mover_magnitude(mover, site->at));
  Contacts contacts = {memory->contacts.items, memory->contacts.items};
  FOR_OBSTACLES(obstacle, mover) {
    Proximity near;
    if (!(obstacle->is_touched = obstacle_is_touched(obstacle, site, &near))) continue;
    if (obstacle_is_one_way(obstacle) && !ledge_may_hold(mover, obstacle, site->at, near.gap))
      continue;
    Contact *slot = contacts.end++;
    for (; slot > contacts.first && obstacle_precedes(obstacle, slot[-1].obstacle); slot--)
      *slot = slot[-1];
    contact_make(slot, obstacle, site, near);
    ASSERT(slot->count > 0);
  }
  return contacts;
}

// The normal of a short face is too rough to be carried along a long one.
static Vec own_normal_like(const Obstacle *obstacle, Vec normal) {
  Convex convex = part_convex(&obstacle->part), dot = convex_of_point(&normal);
  FaceIterator iter = faces_of(&dot, &convex);
  for (Face face; faces_next(&iter, &face);)
    if (same_normal(face.normal, normal)) return face.normal;
  return normal;
}

static bool may_stop_at(const Obstacle *obstacle, Vec normal) {
  return !obstacle_is_one_way(obstacle) || ledge_faces(obstacle, normal);
}

// A thin mover's gap grows with the shape that it is kept from. So at the seam between a small
// floor and a large one, it must rise to the wider gap. Elsewhere this gives its position.
static Vec place_at_wider_gap(const Mover *mover, Contacts contacts) {
  Vec at = mover->position, place = at;
  double most = 0;
  for (const Contact *large = contacts.first; large < contacts.end; large++) {
    if (!obstacle_needs_gap(large->obstacle, at)) continue;
    double scale = obstacle_scale(large->obstacle, at);
    for (const Contact *small = contacts.first; small < contacts.end; small++)
      for (int i = 0; i < small->count && obstacle_scale(small->obstacle, at) < scale; i++) {
        Vec normal = small->planes[i].normal;
        if (contact_plane(large, normal) || !may_stop_at(small->obstacle, normal) ||
            !may_stop_at(large->obstacle, normal))
          continue;
        normal = own_normal_like(large->obstacle, normal);
        double gap = obstacle_gap_across(large->obstacle, at, normal), rise = FLUSH * scale - gap;
        // A plane needs GRAZING, but by its own normal, which rounds differently from this one.
        if (gap <= -GRAZING * scale || gap >= THIN_PATH_GAP * scale || rise <= most) continue;
        most = rise;
        place = vec_step(at, normal, rise);
      }
  }
  return place;
}

Contacts stop_contacts(Mover *mover, Vec wish, double length) {
  ContactSite site = {.length = length};
  Contacts contacts = touched_contacts(mover, &site);
  Vec wider = place_at_wider_gap(mover, contacts);
  if (!vec_equal(wider, mover->position)) {
    if (is_clear_at(mover, wider) && !changes_side(mover, mover->position, wider))
      mover->position = wider;
    contacts = touched_contacts(mover, &site);
  }
  if (contacts.end - contacts.first == 1 && is_back_of_edge(contacts.first)) contacts.end--;
  if (contacts.end - contacts.first > 1) contacts_compare(contacts, &site);
  ledges_let_through(mover, &contacts, wish);
  return contacts;
}

// A face's `max_lean` is ignored here, since it depends on how far the mover has yet to go.
static bool is_pressed(const Contact *contact, Vec direction) {
  return contact->is_corner ? contact_blocks(contact, direction)
                            : vec_dot(direction, contact->planes[0].normal) < 0;
}

bool stop_snap_flush(Mover *mover, Contacts contacts, Vec direction) {
  Vec at = mover->position, flush = at, farthest = {-INFINITY, -INFINITY};
  // A corner beside a face may be a seam, with sides that are no surfaces.
  bool has_face = false;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    has_face |= !contact->is_corner && contact_blocks(contact, direction);
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if ((contact->is_corner && (has_face || !contact->obstacle->is_upright)) ||
        !is_pressed(contact, direction) || obstacle_keeps_gap(contact->obstacle, at))
      continue;
    for (int i = 0; i < contact->count; i++) {
      Vec normal = contact->planes[i].normal;
      if (!vec_is_upright(normal)) continue;
      Vec place = obstacle_flush(contact->obstacle, flush, normal);
      // Short of a gap's very middle, that would take it out of touch with the curve.
      if (contact->is_curved && obstacle_proximity(contact->obstacle, place).gap >
                                    FLUSH * obstacle_scale(contact->obstacle, place))
        continue;
      // Of two floors that differ by rounding, it rests on the higher.
      double out = vec_dot(place, normal), *best = normal.x == 0 ? &farthest.y : &farthest.x;
      if (out <= *best) continue;
      *best = out;
      flush = place;
    }
  }
  if (vec_equal(flush, at) || !is_gathered(mover, flush) || !is_clear_at(mover, flush))
    return false;
  mover->position = flush;
  return true;
}
