#include "character/stride.h"

#include "move/stages/advance.h"
#include "move/stages/gather.h"
#include "move/stages/ledge.h"
#include "move/stages/settle.h"
#include "move/stages/solve.h"
#include "move/stages/stop.h"

// The tangent of half the angle by which a character goes round a curve at a time.
#define CURVE_PIECE 0.125
// A way down may glance off this many steep faces.
#define DESCENT_LEGS 8

static Contacts contacts_for(Mover *mover, const Gait *gait, double length) {
  // The foot of a step is looked for in what has been gathered.
  Vec reach = {gait->step, gait->step};
  if (!is_gathered(mover, vec_sub(mover->position, reach)) ||
      !is_gathered(mover, vec_add(mover->position, reach)))
    gather_anew(mover, bounds_grow(bounds_at(mover->position), 2 * gait->step));
  return stop_contacts(mover, vec_scale(gait->up, -mover_size(mover)), length);
}

Contacts stride_contacts(Mover *mover, const Gait *gait) {
  return contacts_for(mover, gait, INFINITY);
}

static double take_leg(Mover *mover, Vec delta) {
  return vec_is_zero(delta) ? 1 : advance_leg(mover, delta, vec_add(mover->position, delta));
}

double stride_straight(Mover *mover, const Gait *gait, Vec delta) {
  Motion motion = motion_of(delta);
  double made = 0;
  // A leg may end short of anything that blocks.
  for (int leg = 0; leg < DESCENT_LEGS && made < 1; leg++) {
    if (solve_is_blocked(contacts_for(mover, gait, motion.length), motion.unit)) break;
    double share = take_leg(mover, vec_scale(delta, 1 - made));
    made = share == 1 ? 1 : made + share * (1 - made);
  }
  return made;
}

bool stride_press(Mover *mover, const Gait *gait, Vec delta) {
  if (stride_straight(mover, gait, delta) == 1) return false;
  stop_snap_flush(mover, stride_contacts(mover, gait), vec_unit_or(delta, VEC_UP));
  return true;
}

static Contacts contacts_on_landing(Mover *mover, const Gait *gait) {
  Contacts contacts = stride_contacts(mover, gait);
  return stop_snap_flush(mover, contacts, vec_negate(gait->up)) ? stride_contacts(mover, gait)
                                                                : contacts;
}

// Lets the mover fall by at most `depth`, down steep faces too. Returns what it comes to stand on.
static const Contact *fall_to_ground(Mover *mover, const Gait *gait, double depth) {
  Motion down = {vec_negate(gait->up), vec_negate(gait->up), 1};
  for (int leg = 0; leg < DESCENT_LEGS; leg++) {
    Contacts contacts = contacts_on_landing(mover, gait);
    const Contact *ground = ground_find(mover, gait, contacts, 0);
    if (ground || depth <= 0) return ground;
    if (solve_meet(contacts, down.unit) & ~RESPONSE_BIT(RESPONSE_SLIDE)) break;
    Vec along = solve_slide(contacts, &down, SAME_ANGLE).unit;
    if (vec_is_zero(along) || solve_is_blocked(contacts, along)) break;
    depth *= 1 - take_leg(mover, vec_scale(along, depth / vec_dot(along, down.unit)));
  }
  return NULL;
}

static double extent_along(const Mover *mover, Vec direction) {
  double low = INFINITY, high = -INFINITY;
  for (const Limb *limb = mover->limbs; limb < mover->limbs + mover->limb_count; limb++)
    for (int i = 0; i < limb->convex.count; i++) {
      double along = vec_dot(limb->convex.points[i], direction);
      low = lesser(low, along - limb->convex.radius);
      high = greater(high, along + limb->convex.radius);
    }
  return greater(high - low, 0);
}

double stride_margin(const Mover *mover, const Gait *gait) {
  Vec size = bounds_size(mover->bounds);
  if (!vec_is_upright(gait->up))
    size = (Vec){extent_along(mover, gait->side), extent_along(mover, gait->up)};
  return FOOT_MARGIN * lesser(size.x, size.y);
}

static bool leaves_a_ledge(Mover *mover, Vec shift) {
  gather_at(mover, mover->position);
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle_is_one_way(obstacle) && ledge_is_overlapped(obstacle, mover->position) &&
        !ledge_is_overlapped(obstacle, vec_add(mover->position, shift)))
      return true;
  }
  return false;
}

// Goes straight down by at most `depth`. Returns what it comes to stand on.
static const Contact *sink_to_ground(Mover *mover, const Gait *gait, double depth) {
  if (stride_straight(mover, gait, vec_scale(gait->up, -depth)) == 1) return NULL;
  return ground_find(mover, gait, contacts_on_landing(mover, gait), 0);
}

// One that touches the ground may still be too far above it to be flush with a roof that just fits.
static Contacts contacts_seated(Mover *mover, const Gait *gait, Contacts contacts) {
  double gap = INFINITY, kept = GRAZING * mover->stop_scale;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (contact_blocks(contact, vec_negate(gait->up))) gap = lesser(gap, contact->gap);
  Vec seat = vec_step(mover->position, gait->up, kept - gap);
  if (gap <= 2 * kept || !is_gathered(mover, seat) || !is_clear_at(mover, seat)) return contacts;
  mover->position = seat;
  return stride_contacts(mover, gait);
}

const Contact *stride_onto_ground(Mover *mover, const Gait *gait, double margin, bool walks) {
  Vec from = mover->position, start = mover->start;
  double epsilon = stride_epsilon(mover), reach = margin + epsilon;
  const Contact *ground;
  if (leaves_a_ledge(mover, vec_scale(gait->up, reach))) {
    double rise = reach * stride_straight(mover, gait, vec_scale(gait->up, reach));
    mover->start = mover->position;
    if ((ground = sink_to_ground(mover, gait, rise)) &&
        vec_dot(vec_sub(mover->position, from), gait->up) > epsilon)
      return ground;
    mover->position = from;
    mover->start = start;
  }
  Contacts contacts = stride_contacts(mover, gait);
  if (solve_is_blocked(contacts, vec_negate(gait->up)))
    return ground_find(mover, gait, walks ? contacts_seated(mover, gait, contacts) : contacts, 0);
  if (!(ground = sink_to_ground(mover, gait, reach))) mover->position = from;
  return ground;
}

bool stride_through_ledges(Mover *mover, const Gait *gait, double margin) {
  double depth = (1 + PROBE) * margin + 16 * stride_epsilon(mover);
  mover->ignores_ledges = true;
  double made = stride_straight(mover, gait, vec_scale(gait->up, -depth));
  mover->ignores_ledges = false;
  mover->start = mover->position;
  return made == 1;
}

// The direction along a surface that leads the level way.
static Vec along_surface(Vec normal, Vec way) {
  Vec along = vec_left(normal);
  return vec_dot(along, way) < 0 ? vec_negate(along) : along;
}

// How far the mover can go along a plane of a contact before it leaves that face.
static double face_run(const Mover *mover, const Contact *contact, Vec normal, Vec along) {
  const Obstacle *obstacle = contact->obstacle;
  double tolerance = ROUNDING * obstacle_scale(obstacle, mover->position);
  Convex convex = part_convex(&obstacle->part);
  Stretch face = convex_front(&convex, normal, tolerance);
  Stretch foot = convex_front(&obstacle->limb->convex, vec_negate(normal), tolerance);
  return greater(vec_dot(vec_sub(face.from, mover->position), along),
                 vec_dot(vec_sub(face.to, mover->position), along)) -
         lesser(vec_dot(foot.from, along), vec_dot(foot.to, along));
}

// Whether nothing above would be in the mover once it has climbed a contact's edge.
static bool has_room_over(Mover *mover, const Gait *gait, const Contact *contact, Vec normal) {
  Vec top = vec_step(mover->position, gait->up, ground_height(mover, gait, contact, normal));
  top = vec_step(top, gait->side, -contact->obstacle->radius * vec_dot(normal, gait->side));
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle_is_one_way(obstacle) || obstacle_least_gap(obstacle, top) >= 0) continue;
    Proximity near = obstacle_proximity(obstacle, top);
    if (near.gap < -stride_epsilon(mover) && vec_dot(near.normal, gait->up) < 0) return false;
  }
  return true;
}

typedef struct {
  const Contact *contact; // NULL if every way is blocked
  Vec normal, along;
  double run;
} Footing;

// Of the free directions along the ground, this takes the lowest, which keeps to the ground.
static Footing find_footing(Mover *mover, const Gait *gait, Contacts contacts, Vec way,
                            Vec *blocked) {
  Footing best = {NULL, VEC_ZERO, VEC_ZERO, 0};
  double highest = -INFINITY;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    for (const Plane *plane = contact->planes; plane < contact->planes + contact->count; plane++) {
      Vec normal = plane->normal, along = along_surface(normal, way);
      bool is_same = best.contact && same_normal(normal, best.normal);
      if ((best.contact && !is_same && vec_dot(vec_sub(along, best.along), gait->up) > 0) ||
          !ground_bears(mover, gait, contacts, contact, plane))
        continue;
      bool is_gentle = gait_is_gentle(gait, normal);
      bool climbs_edge = !is_gentle && vec_dot(along, gait->up) > 0;
      if (solve_is_blocked(contacts, along) ||
          (climbs_edge && !has_room_over(mover, gait, contact, normal))) {
        // What bars the highest way is the cause: the lower ones are barred by that ground itself.
        if (is_gentle && (contact->state != CONTACT_IDLE || contact_blocks(contact, way)) &&
            vec_dot(along, gait->up) > highest) {
          highest = vec_dot(along, gait->up);
          *blocked = along;
        }
        continue;
      }
      double run = face_run(mover, contact, normal, along);
      if (!is_same || run > best.run) best = (Footing){contact, normal, along, run};
    }
  return best;
}

// Goes round a curve by two tangents, which meet just outside it.
static double round_curve(Mover *mover, const Gait *gait, const Footing *footing, Vec way,
                          double distance) {
  const Obstacle *obstacle = footing->contact->obstacle;
  Vec start = mover->position, normal = footing->normal, along = footing->along;
  // For a short way past its end, a face still stands for the curve, but is not its tangent.
  if (footing->run < -2 * stride_epsilon(mover)) {
    normal = obstacle_proximity(obstacle, start).normal;
    along = along_surface(normal, way);
  }
  double radius = obstacle->radius, half_turn = CURVE_PIECE;
  bool is_along = gait->goes_along_slope && gait_is_gentle(gait, normal);
  // Past its very side, the curve would lead back.
  double last_aside = lesser(vec_dot(normal, way) + distance / radius, 1);
  if (is_along) {
    half_turn = lesser(half_turn, distance / (2 * radius));
  } else {
    Vec last =
        vec_step(vec_scale(way, last_aside), gait->up, sqrt((1 - last_aside) * (1 + last_aside)));
    half_turn = lesser(half_turn, fabs(vec_cross(normal, last)) / (1 + vec_dot(normal, last)));
  }
  double leg = radius * half_turn, square = half_turn * half_turn;
  Vec onward = vec_step(vec_scale(along, (1 - square) / (1 + square)), normal,
                        -2 * half_turn / (1 + square));
  double made = take_leg(mover, vec_scale(along, leg));
  if (made == 1) made += stride_straight(mover, gait, vec_scale(onward, leg));
  if (made == 2 && half_turn < CURVE_PIECE && (is_along || last_aside < 1)) return distance;
  // Stopped between the two, it is just above the curve.
  if (made < 2) fall_to_ground(mover, gait, leg);
  return is_along ? made * leg : greater(vec_dot(vec_sub(mover->position, start), way), 0);
}

// At the mouth of a gap that just fits the mover, what bars it may be no more than rounding. Goes a
// little way in if so, by the unit direction `way`, and returns how far; otherwise -1.
static double squeeze(Mover *mover, Contacts contacts, Vec way, double distance) {
  double width = mover_is_whole(mover) ? mover->width : mover_size(mover);
  distance = lesser(distance, PROBE * width);
  if (distance <= 16 * stride_epsilon(mover)) return -1;
  Vec place = vec_step(mover->position, way, distance);
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (obstacle_needs_gap(contact->obstacle, place) ||
        obstacle_proximity(contact->obstacle, place).gap < -stride_epsilon(mover))
      return -1;
  if (settle(mover, &place, place)) {
    mover->position = place;
    return distance;
  }
  return -1;
}

// The gap may lie level, or along the ground that is barred.
static double enter_gap(Mover *mover, const Gait *gait, Contacts contacts, Vec way, Vec barred,
                        double distance) {
  double used = squeeze(mover, contacts, way, distance);
  if (used >= 0 || same_normal(way, barred)) return used;
  double rate = gait->goes_along_slope ? 1 : vec_dot(barred, way);
  used = squeeze(mover, contacts, barred, distance);
  return used < 0 ? used : used * rate;
}

double stride_along(Mover *mover, const Gait *gait, Contacts contacts, Vec way, double distance,
                    Vec *heading, double *overrun) {
  double epsilon = *overrun = stride_epsilon(mover);
  *heading = way;
  Footing footing = find_footing(mover, gait, contacts, way, heading);
  if (!footing.contact) return enter_gap(mover, gait, contacts, way, *heading, distance);
  *heading = footing.along;
  if (footing.run <= epsilon && footing.contact->obstacle->radius > epsilon / STEEP)
    return round_curve(mover, gait, &footing, way, distance);
  bool is_along = gait->goes_along_slope && gait_is_gentle(gait, footing.normal);
  double rate = is_along ? 1 : vec_dot(footing.along, way), run = greater(footing.run, 0) + epsilon;
  bool reaches_end = run * rate < distance;
  if (!reaches_end) run = distance / rate;
  double share = take_leg(mover, vec_scale(footing.along, run));
  *overrun = clamp(share * run - footing.run, 0, epsilon);
  return reaches_end ? share * run * rate : share * distance;
}

bool stride_up(Mover *mover, const Gait *gait, Vec way, Vec riser) {
  Vec start = mover->position;
  double epsilon = stride_epsilon(mover), lean = greater(vec_dot(riser, gait->up), 0);
  double rise = (gait->step + epsilon) *
                stride_straight(mover, gait, vec_scale(gait->up, gait->step + epsilon));
  double run = rise * lean / greater(fabs(vec_dot(riser, way)), SAME_ANGLE) + 2 * epsilon;
  if (stride_straight(mover, gait, vec_scale(way, run)) * run >= epsilon) {
    const Contact *ground = fall_to_ground(mover, gait, rise);
    Vec made = vec_sub(mover->position, start);
    if (ground && vec_dot(made, way) >= epsilon &&
        vec_dot(made, gait->up) > GRAZING * mover->stop_scale &&
        vec_dot(made, gait->up) + ground_height(mover, gait, ground, ground->surface->normal) <=
            gait->step + 2 * epsilon &&
        has_room_over(mover, gait, ground, ground->surface->normal))
      return true;
  }
  mover->position = start;
  return false;
}

bool stride_down(Mover *mover, const Gait *gait, double scale) {
  Vec start = mover->position;
  double epsilon = stride_epsilon(mover), depth = gait->step;
  // A rounded foot is already some way below the edge that it leaves.
  Contacts contacts = stride_contacts(mover, gait);
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++)
    if (vec_dot(contact->planes[0].normal, gait->up) > SAME_ANGLE)
      depth = lesser(depth,
                     gait->step - ground_height(mover, gait, contact, contact->planes[0].normal));
  // The last leg has run on a little past the end of a face.
  double overrun = greater(16 * epsilon / gait->slope.x, TOUCHING * scale);
  if (fall_to_ground(mover, gait, greater(depth, 0) + overrun)) return true;
  mover->position = start;
  return false;
}

void stride_level_off(Mover *mover, const Gait *gait, Vec overrun) {
  double climb = vec_dot(overrun, gait->up);
  if (fabs(climb) > SAME_ANGLE * vec_magnitude(overrun))
    stride_straight(mover, gait, vec_scale(gait->up, -climb));
}
