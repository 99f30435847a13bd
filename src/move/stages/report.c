#include "move/stages/report.h"

#include "move/stages/gather.h"

#define NO_HIT UINT32_MAX

Report report_begin(Mover *mover) {
  mover->memory->reported.count = mover->memory->crossings.count = 0;
  return (Report){mover, 0, mover->call->hits->count, mover->position};
}

// A shape that several legs have crossed is reported for the first.
void report_end(Report *report) {
  Call *call = report->mover->call;
  const Hits *crossings = &report->mover->memory->crossings;
  if (!crossings->count || !call_forget_visits(call)) return;
  for (const Hit *hit = crossings->items; hit < crossings->items + crossings->count; hit++)
    if (call_visit(call, call->world->bodies.items[hit->other])) CALL_PUSH(call, *call->hits, *hit);
}

Hit *report_hit(Report *report, Neighbour other, Vec normal, Spot spot) {
  Mover *mover = report->mover;
  Hits *hits = mover->call->hits;
  Surface surface = {other.body, normal, report->t, hits->count};
  if (!CALL_PUSH(mover->call, mover->memory->reported, surface) ||
      !CALL_RESERVE(mover->call, *hits, hits->count + 1))
    return NULL;
  Hit *hit = &hits->items[hits->count++];
  *hit = hit_on(other.body, &(Impact){report->t, normal, spot});
  hit->response = (int32_t)other.response;
  hit->position = mover->position;
  return hit;
}

static bool same_surface(const Contact *a, const Contact *b) {
  return a->obstacle->body == b->obstacle->body && b->surface &&
         same_normal(a->surface->normal, b->surface->normal);
}

// Whether the surface is that of the edge itself, and not of one of its ends.
static bool is_along_edge(const Contact *contact) {
  const Part *part = &contact->obstacle->part;
  return part->kind != PART_EDGE || same_normal(part_outward(part), contact->surface->normal);
}

static bool is_face(const Contact *contact) {
  return !contact->is_corner && is_along_edge(contact);
}

// A corner adds nothing to a face.
static bool adds_to(const Contact *contact, const Contact *other) {
  return same_surface(contact, other) && (is_face(other) || !is_face(contact));
}

Spot report_spot(const Mover *mover, Contacts contacts, const Contact *contact) {
  ASSERT(contact->surface);
  Vec at = mover->position, normal = contact->surface->normal, along = vec_left(normal);
  Stretch all = obstacle_stretch(contact->obstacle, at, normal);
  bool is_alone = true;
  for (const Contact *other = contacts.first; other < contacts.end; other++) {
    if (other == contact || !adds_to(contact, other)) continue;
    Stretch next = obstacle_stretch(other->obstacle, at, normal);
    if (vec_dot(vec_sub(next.from, all.from), along) < 0) all.from = next.from;
    if (vec_dot(vec_sub(next.to, all.to), along) > 0) all.to = next.to;
    is_alone = false;
  }
  Vec middle = vec_midpoint(all.from, all.to);
  Spot spot = {middle, contact->obstacle->part.index};
  // The middle may be over a gap in the face; the nearest real point then stands for it.
  double least = INFINITY;
  for (const Contact *other = contacts.first; !is_alone && other < contacts.end; other++) {
    if (!adds_to(contact, other)) continue;
    const Obstacle *obstacle = other->obstacle;
    Stretch own = obstacle_stretch(obstacle, at, normal);
    Vec point = stretch_across(own, (Stretch){middle, middle}, normal).from;
    double distance = vec_magnitude(vec_sub(point, middle));
    // At a vertex, the tile to name is the one whose edge has this normal.
    if (!is_along_edge(other)) distance += ROUNDING * obstacle_scale(obstacle, at);
    if (distance >= least) continue;
    least = distance;
    spot = (Spot){point, obstacle->part.index};
  }
  return spot;
}

// Whether the mover is still on the line of an earlier hit, and not on one that is parallel to it.
static bool is_on_line_of(const Mover *mover, const Contact *contact, const Surface *earlier) {
  if (mover->call->status != STATUS_OK) return true;
  Vec since = vec_sub(mover->position, mover->call->hits->items[earlier->hit].position);
  return fabs(vec_dot(since, earlier->normal)) <=
         FAST_PATH_MARGIN * obstacle_scale(contact->obstacle, mover->position) +
             SAME_ANGLE * vec_magnitude(since);
}

// A surface is reported once, however many stops the mover makes while it slides along it.
// Gives the place of the earlier hit.
static uint32_t surface_hit(const Report *report, const Contact *contact, Vec incoming) {
  const MoveMemory *memory = report->mover->memory;
  Vec normal = contact->surface->normal;
  bool came_along = vec_dot(incoming, normal) > -SAME_ANGLE;
  for (uint32_t i = memory->reported.count; i-- > 0;) {
    const Surface *surface = &memory->reported.items[i];
    bool is_same = came_along || surface->t == report->t;
    if (!is_same && contact->state != CONTACT_PRESSED) break;
    if (surface->body == contact->obstacle->body && same_normal(surface->normal, normal) &&
        (is_same || is_on_line_of(report->mover, contact, surface)))
      return surface->hit;
  }
  return NO_HIT;
}

// A surface takes its place among the hits from a face of it, if the mover is against one.
static bool leaves_to_face(Contacts contacts, const Contact *contact) {
  for (const Contact *other = contact + 1; other < contacts.end; other++)
    if (same_surface(contact, other) && is_face(other)) return !is_face(contact);
  return false;
}

void report_surfaces(Report *report, Contacts contacts, Vec incoming) {
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact->surface && !leaves_to_face(contacts, contact) &&
        surface_hit(report, contact, incoming) == NO_HIT)
      report_hit(report, (Neighbour){contact->obstacle->body, contact->response},
                 contact->surface->normal, report_spot(report->mover, contacts, contact));
}

void report_standing(Report *report, Contacts contacts) {
  Mover *mover = report->mover;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || leaves_to_face(contacts, contact)) continue;
    Neighbour other = {contact->obstacle->body, contact->response};
    Vec normal = contact->surface->normal;
    Spot spot = report_spot(mover, contacts, contact);
    uint32_t index = surface_hit(report, contact, VEC_ZERO);
    if (index == NO_HIT) {
      report_hit(report, other, normal, spot);
    } else if (mover->call->status == STATUS_OK) {
      Hit *hit = &mover->call->hits->items[index], earlier = *hit;
      *hit = hit_on(other.body, &(Impact){earlier.t, earlier.normal, spot});
      hit->position = earlier.position;
      hit->direction = earlier.direction;
      hit->response = earlier.response;
      hit->inside = earlier.inside;
    }
  }
}

void report_direction(Report *report, Vec direction) {
  Hits *hits = report->mover->call->hits;
  for (uint32_t i = report->first_at_moment; i < hits->count; i++)
    hits->items[i].direction = direction;
}

void report_afresh(Report *report) {
  MoveMemory *memory = report->mover->memory;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < memory->reported.count; i++)
    if (memory->reported.items[i].t == report->t)
      memory->reported.items[kept++] = memory->reported.items[i];
  memory->reported.count = kept;
}

bool crossing_hit(const Body *mover, const Track *track, const Body *other, Hit *hit) {
  Impact impact, unused;
  if (!shapes_sweep(track->shape, &track->motion, &other->shape, &impact)) return false;
  Motion still = {VEC_ZERO, VEC_ZERO, 0};
  *hit = hit_on(other, &impact);
  hit->t = track->from_t + impact.t * (track->to_t - track->from_t);
  hit->response = RESPONSE_CROSS;
  hit->inside = hit->t == 0 && shapes_sweep(&mover->shape, &still, &other->shape, &unused);
  hit->position = vec_step(track->shape->position, track->motion.delta, impact.t);
  hit->direction = track->direction;
  return true;
}

// Crossed shapes have no say in the path, so they are tested against each leg once it is known.
static void note_crossings(Report *report, Vec from, Vec direction, double t) {
  Mover *mover = report->mover;
  Track track = {mover_ghost(mover, from), motion_of(vec_sub(mover->position, from)), direction,
                 report->t, t};
  for (PathGather path = path_gather(from, track.motion.delta); gather_along(mover, &path, 1);)
    for (uint32_t i = 0; i < mover->memory->neighbours.count; i++) {
      const Neighbour *neighbour = &mover->memory->neighbours.items[i];
      Hit hit;
      if (neighbour->response == RESPONSE_CROSS &&
          crossing_hit(mover->body, &track, neighbour->body, &hit))
        CALL_PUSH(mover->call, mover->memory->crossings, hit);
    }
}

// A thin mover that stops flush with a line would be leaving it on either side, so it is also swept
// from a little way back along the last leg.
static void note_crossings_at_turn(Report *report, Vec from, Vec direction, double t) {
  double lead = 4 * ROUNDING * mover_magnitude(report->mover, from);
  if (report->mover->width > lead || vec_equal(report->last_from, from)) return;
  Motion back = motion_of(vec_sub(report->last_from, from));
  note_crossings(report, vec_step(from, back.unit, lesser(back.length, lead)), direction, t);
}

void report_leg(Report *report, Vec from, Vec direction, double t) {
  if (report->mover->may_cross) {
    note_crossings_at_turn(report, from, direction, t);
    note_crossings(report, from, direction, t);
  }
  if (t != report->t) report->first_at_moment = report->mover->call->hits->count;
  report->t = t;
  report->last_from = from;
}
