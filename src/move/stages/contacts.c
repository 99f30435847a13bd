#include "move/stages/contacts.h"

static double scale_at(const Obstacle *obstacle, const ContactSite *site) {
  double own = obstacle_scale(obstacle, site->at);
  return clamp(site->scale, own, SHARED_SCALE_LIMIT * own);
}

bool obstacle_is_touched(const Obstacle *obstacle, const ContactSite *site, Proximity *near) {
  double reach = TOUCHING * scale_at(obstacle, site);
  if (obstacle_least_gap(obstacle, site->at) > reach) return false;
  *near = obstacle_proximity(obstacle, site->at);
  return near->gap <= reach;
}

// The least gap at which a plane still parts the two.
static double parting_gap(const Contact *contact, const ContactSite *site) {
  const Obstacle *obstacle = contact->obstacle;
  if (obstacle_needs_gap(obstacle, site->at)) return GRAZING * obstacle_scale(obstacle, site->at);
  return lesser(contact->gap, 0) - FLUSH * scale_at(obstacle, site);
}

// How much of a gap a motion may use up.
static double spare_gap(const Obstacle *obstacle, Vec at, double gap) {
  double scale = obstacle_scale(obstacle, at);
  if (obstacle_needs_gap(obstacle, at)) return greater(gap - THIN_PATH_GAP * scale, 0);
  // One that overlaps in a pinch may still graze, since it is settled after each leg.
  return gap < -FLUSH * scale ? 0 : greater(gap, 0) + GRAZING * scale;
}

static Plane *add_plane(Contact *contact, const ContactSite *site, Vec normal, double gap) {
  ASSERT(contact->count < PLANE_LIMIT);
  const Obstacle *obstacle = contact->obstacle;
  Vec size = bounds_size(obstacle->barred);
  double run = lesser(site->length, size.x + size.y + 4 * obstacle->radius);
  double spare = spare_gap(obstacle, site->at, gap);
  contact->is_corner |= contact->count && !same_normal(contact->planes[0].normal, normal);
  Plane *plane = &contact->planes[contact->count++];
  *plane = (Plane){.normal = normal,
                   .max_lean = spare < STEEP * run ? greater(spare / run, NOISE) : STEEP,
                   .may_stop = true};
  return plane;
}

// Adds the planes of an upright pair. The ends of a line give none to a round mover, which meets
// them as curves.
static void add_box_sides(Contact *contact, const ContactSite *site) {
  const Obstacle *obstacle = contact->obstacle;
  Bounds barred = bounds_grow(obstacle->barred, obstacle->radius);
  Vec at = site->at, size = bounds_size(obstacle->barred);
  Vec before = vec_sub(barred.min, at), after = vec_sub(at, barred.max);
  double parting = parting_gap(contact, site);
  if (size.x > 0 || obstacle->radius == 0) {
    if (before.y >= parting) add_plane(contact, site, VEC_UP, before.y);
    if (after.y >= parting) add_plane(contact, site, (Vec){0, 1}, after.y);
  }
  if (size.y > 0 || obstacle->radius == 0) {
    if (before.x >= parting) add_plane(contact, site, (Vec){-1, 0}, before.x);
    if (after.x >= parting) add_plane(contact, site, (Vec){1, 0}, after.x);
  }
}

static bool is_within(Vec a, Vec b, double square) {
  return vec_dot(vec_sub(a, b), vec_sub(a, b)) <= square;
}

// Short of a sharp corner, the mover is only just behind the line of the far face. That face counts
// only once the mover is at the corner, where it also touches whatever the corner is flush with.
// The end of a shape that is thinner than rounding is no face.
static void add_faces(Contact *contact, const ContactSite *site, Proximity near) {
  const Obstacle *obstacle = contact->obstacle;
  double parting = parting_gap(contact, site), flush = FLUSH * scale_at(obstacle, site);
  double to_core = near.gap + obstacle->radius;
  double reach = (1 + NOISE) * TOUCHING * scale_at(obstacle, site) + obstacle->radius;
  double corner_square = obstacle->radius > flush
                             ? INFINITY
                             : lesser(to_core * to_core + flush * flush, reach * reach);
  Convex convex = part_convex(&obstacle->part);
  FaceIterator iter = faces_of(&obstacle->limb->convex, &convex);
  for (Face face; contact->count < PLANE_LIMIT && faces_next(&iter, &face);) {
    double gap = face_side(&face, site->at) - obstacle->radius;
    if (gap >= parting && !is_within(face.from, face.to, flush * flush) &&
        (vec_equal(face.normal, near.normal) || is_within(face.from, site->at, corner_square) ||
         is_within(face.to, site->at, corner_square)))
      add_plane(contact, site, face.normal, gap);
  }
}

void contact_make(Contact *contact, const Obstacle *obstacle, const ContactSite *site,
                  Proximity near) {
  contact->obstacle = obstacle;
  contact->response = obstacle->response;
  contact->count = 0;
  contact->is_corner = false;
  contact->gap = near.gap;
  contact->state = CONTACT_IDLE;
  contact->surface = NULL;
  if (obstacle->is_upright)
    add_box_sides(contact, site);
  else
    add_faces(contact, site, near);
  contact->is_curved = !contact->count;
  if (!contact->is_curved) return;

  // A curve falls away from its tangent, which leaves a motion more room to lean.
  Plane *tangent = add_plane(contact, site, near.normal, near.gap);
  if (obstacle->radius == 0) return;
  double max_lean = sqrt(2 * spare_gap(obstacle, site->at, near.gap) / obstacle->radius);
  tangent->max_lean = clamp(max_lean, tangent->max_lean, STEEP);
}

// A curve that is within rounding of a face is that face, whichever part it belongs to.
static void straighten(Contact *curve, const Contact *other, const ContactSite *site) {
  Vec normal = other->planes[0].normal;
  if (other->is_curved || other->is_corner) return;
  double gap = obstacle_gap_across(curve->obstacle, site->at, normal);
  if (gap < parting_gap(curve, site) ||
      !obstacle_has_face(other->obstacle, normal, scale_at(other->obstacle, site)))
    return;
  curve->count = 0;
  add_plane(curve, site, normal, gap);
}

// In a gap that just fits, the tangent of a curve leads into the far side until the very middle. A
// mover that touches both sides is within rounding of that, and takes the tangent there.
static void straighten_gap(Contact *a, Contact *b, const ContactSite *site) {
  const Obstacle *first = a->obstacle, *second = b->obstacle;
  Vec one = a->planes[0].normal, other = b->planes[0].normal;
  if (!a->is_curved || b->is_corner || vec_dot(one, other) >= 0 ||
      obstacle_needs_gap(first, site->at) || obstacle_needs_gap(second, site->at))
    return;
  if (b->is_curved)
    other = vec_unit_or(vec_step(vec_scale(other, second->radius), one, -first->radius), other);
  one = vec_negate(other);
  double room =
      obstacle_gap_across(first, site->at, one) + obstacle_gap_across(second, site->at, other);
  if (room < -FLUSH * scale_at(first, site)) return;
  a->planes[0].normal = one;
  b->planes[0].normal = other;
}

// Adds a plane with this normal, if it is new and would part the two after a shift by `play`.
static Plane *offer_plane_within(Contact *contact, const ContactSite *site, Vec normal,
                                 double play) {
  if (contact->count == PLANE_LIMIT || contact_plane(contact, normal)) return NULL;
  double gap = obstacle_gap_across(contact->obstacle, site->at, normal);
  return gap + play >= parting_gap(contact, site) ? add_plane(contact, site, normal, gap) : NULL;
}

static Plane *offer_plane(Contact *contact, const ContactSite *site, Vec normal) {
  return offer_plane_within(contact, site, normal, 0);
}

static void share_faces(Contact *contact, const Contact *other, const ContactSite *site) {
  for (int i = 0; i < other->count; i++) {
    Plane *plane = offer_plane(contact, site, other->planes[i].normal);
    if (plane) plane->is_borrowed = true;
  }
}

// In a gap of exactly its size, a sharp corner of the mover may catch on the far side by rounding,
// with no room to slide off. The plane that faces the near side lets it by.
static void offer_far_side(Contact *contact, const Contact *other, const ContactSite *site) {
  if (contact->is_curved || other->is_curved || obstacle_is_one_way(contact->obstacle) ||
      obstacle_needs_gap(contact->obstacle, site->at))
    return;
  for (int i = 0; i < other->count; i++) {
    if (other->planes[i].is_borrowed) continue;
    Plane *plane = offer_plane_within(contact, site, vec_negate(other->planes[i].normal),
                                      greater(other->gap, 0));
    if (plane) plane->is_borrowed = true;
  }
}

static bool is_square(const Contact *contact) {
  return contact->obstacle->is_upright && !contact->is_curved;
}

// Whether a point of one contact's part does not stand out of the surface of another.
static bool is_flush_with_another(Contacts contacts, const Contact *contact, Vec point,
                                  double flush) {
  for (const Contact *other = contacts.first; other < contacts.end; other++) {
    if (other == contact) continue;
    Convex ground = part_convex(&other->obstacle->part);
    Vec up = other->planes[0].normal;
    if (vec_dot(vec_sub(point, convex_support(&ground, up)), up) <= ground.radius + flush)
      return true;
  }
  return false;
}

// The mover's side can touch the tip of a ramp only at the side's end, since the tip is flush with
// the floor. Where the two are nearly parallel, rounding brings that about well short of the end.
static void offer_ramp(Contacts contacts, Contact *contact, const ContactSite *site) {
  double scale = scale_at(contact->obstacle, site);
  Vec side = contact->planes[0].normal, origin = VEC_ZERO;
  if (obstacle_has_face(contact->obstacle, side, scale)) return;
  Convex ramp = part_convex(&contact->obstacle->part), dot = convex_of_point(&origin);
  Vec tip = convex_support(&ramp, side);
  if (!is_flush_with_another(contacts, contact, tip, FLUSH * scale)) return;
  FaceIterator iter = faces_of(&dot, &ramp);
  for (Face face; faces_next(&iter, &face);)
    if (vec_equal(face.from, tip) || vec_equal(face.to, tip))
      offer_plane(contact, site, face.normal);
}

// A plane through the end of a solid's edge is no surface if the next edge sticks out past it. Nor
// is a borrowed one if the mover is not at that end, and so does not touch the next edge.
static bool is_hidden(Contacts contacts, const Contact *contact, const Plane *plane) {
  Vec normal = plane->normal;
  const Part *part = &contact->obstacle->part;
  Vec outward = part_outward(part);
  if (same_normal(outward, normal)) return false;
  if (same_normal(vec_negate(outward), normal)) return true;
  Convex edge = part_convex(part);
  Vec tip = convex_support(&edge, normal);
  bool is_at_tip = false;
  for (const Contact *other = contacts.first; other < contacts.end; other++) {
    const Part *next = &other->obstacle->part;
    if (other == contact || other->obstacle->body != contact->obstacle->body ||
        next->kind != PART_EDGE || other->obstacle->limb != contact->obstacle->limb ||
        !(vec_equal(next->points[0], tip) || vec_equal(next->points[1], tip)))
      continue;
    if (!contact_plane(other, normal)) return true;
    is_at_tip = true;
  }
  return plane->is_borrowed && !is_at_tip;
}

// Just short of an inner corner, the mover touches only the hidden end of the next edge. What it
// can meet of that edge is its face.
static void mark_hidden(Contacts contacts, Contact *edge, const ContactSite *site) {
  bool shows_any = edge->is_curved;
  for (Plane *plane = edge->planes + edge->is_curved; plane < edge->planes + edge->count; plane++)
    shows_any |= plane->may_stop = !is_hidden(contacts, edge, plane);
  Plane *face = shows_any ? NULL : offer_plane(edge, site, part_outward(&edge->obstacle->part));
  if (face) face->is_own = true;
}

void contacts_compare(Contacts contacts, const ContactSite *site) {
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    for (Contact *other = contacts.first; other < contacts.end; other++)
      straighten_gap(contact, other, site);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->is_curved)
      for (const Contact *other = contacts.first; other < contacts.end; other++)
        straighten(contact, other, site);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    for (const Contact *other = contacts.first; other < contacts.end; other++)
      if (other != contact && !(is_square(contact) && is_square(other)))
        share_faces(contact, other, site);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (!contact->is_corner && !contact->is_curved && !contact->obstacle->is_upright)
      offer_ramp(contacts, contact, site);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++)
    for (const Contact *other = contacts.first; other < contacts.end; other++)
      if (other != contact && !is_square(contact)) offer_far_side(contact, other, site);
  for (Contact *contact = contacts.first; contact < contacts.end; contact++) {
    for (int i = 0; i < contact->count && contact->is_corner; i++)
      contact->planes[i].is_own = obstacle_has_face(contact->obstacle, contact->planes[i].normal,
                                                    scale_at(contact->obstacle, site));
    if (contact->obstacle->part.kind == PART_EDGE) mark_hidden(contacts, contact, site);
  }
}
