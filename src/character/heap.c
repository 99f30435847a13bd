// Each contact is taken as the plane that parts the two shapes, so any shifts that keep to the
// planes leave all clear. The planes are found as they are needed: each member is cast along its
// present shift, and what it meets first gives a constraint, and perhaps a new member.
#include "character/heap.h"

#include "character/jams.h"
#include "character/riders.h"
#include "move/stages/gather.h"
#include "move/stages/ledge.h"

// Flat faces that would shoot a load out at more than this many times the push hold it instead.
#define LEVERAGE_LIMIT 6
// Each member lets a last step slide this share of a load's size more, since a few round shapes
// must end touching, and in a heap nobody can tell.
#define LAST_STEP 0x1p-7
// Beside a wall of very short edges, a member may need a plane for each.
#define PLANES_PER_MEMBER 64
// In the solver's steps times its active constraints. Only a heap of about a hundred gets there.
#define WORK_LIMIT (1 << 19)

static Constraints *system_of(const Loads *loads) { return &loads->memory->constraints; }

static uint32_t find_member(const Loads *loads, uint32_t place) {
  const Ids *members = &loads->memory->members;
  uint32_t member = place == NO_LOAD ? NO_MEMBER : load_at(loads, place)->member;
  return member < members->count && members->items[member] == place ? member : NO_MEMBER;
}

static uint32_t add_member(Loads *loads, uint32_t place) {
  Ids *members = &loads->memory->members;
  uint32_t member = find_member(loads, place);
  if (member != NO_MEMBER || place == NO_LOAD ||
      !CALL_RESERVE(loads->call, *members, members->count + 1) ||
      !CALL_PUSH(loads->call, system_of(loads)->shifts, VEC_ZERO))
    return member;
  // Its riders do not get out of its way by themselves.
  load_at(loads, place)->held_turn = loads->turn;
  members->items[members->count] = place;
  return load_at(loads, place)->member = members->count++;
}

static Load *member_load(const Loads *loads, uint32_t member) {
  return load_at(loads, loads->memory->members.items[member]);
}

void heap_begin(Loads *loads) {
  loads->memory->members.count = 0;
  constraints_clear(system_of(loads));
}

void heap_demand(Loads *loads, uint32_t place, Vec direction, double distance, bool is_curved) {
  Constraint demand = {.member = add_member(loads, place),
                       .other = NO_MEMBER,
                       .normal = direction,
                       .gap = greater(-distance, 0),
                       .demand = greater(distance, 0),
                       .tolerance = body_rounding(load_at(loads, place)->body) / 64,
                       .is_curved = is_curved};
  if (demand.member != NO_MEMBER) CALL_PUSH(loads->call, system_of(loads)->all, demand);
}

// How much of the shifts is to be made.
typedef struct {
  Bounds range; // of the shifts, and of none
  double scale;
  bool is_wedged;
} HeapStep;

// A ball that is squeezed out from between two others rises by about the root of its size times the
// squeeze. The tangents would send it much farther, so such a step is cut short. It is also halved
// until it is small, as the gap that a tangent leaves is closed only by the next step.
static HeapStep plan_step(const Loads *loads, double push, double size) {
  const Constraints *system = system_of(loads);
  HeapStep step = {.range = bounds_at(VEC_ZERO)};
  for (uint32_t i = 0; i < system->shifts.count; i++)
    step.range = bounds_join(step.range, bounds_at(system->shifts.items[i]));
  bool is_curved = false;
  for (uint32_t i = 0; i < system->active.count; i++)
    is_curved |= system->all.items[system->active.items[i].constraint].is_curved;
  double longest = bounds_magnitude(step.range);
  double limit = LEVERAGE_LIMIT * push;
  if (is_curved)
    limit = lesser(greater(2 * push, sqrt(size * push)),
                   greater(longest / 2, LAST_STEP * size * system->shifts.count));
  // Only what already touches can be in the same jam.
  if (system->is_jammed) limit = lesser(limit, PROBE * size);
  step.scale = longest > limit ? limit / longest : 1;
  step.is_wedged = longest > limit && !is_curved;
  return step;
}

// Where a member's shift meets an obstacle.
typedef struct {
  double share;
  bool is_corner;
  Body *other;
  Constraint plane;
} Meeting;

static bool is_known(const Constraints *system, const Constraint *plane) {
  for (const Constraint *known = system->all.items; known < system->all.items + system->all.count;
       known++)
    if (known->member == plane->member && known->other == plane->other &&
        vec_equal(known->normal, plane->normal) && known->gap <= plane->gap)
      return true;
  return false;
}

// Of the planes of a corner, the mover need keep only to the one that it leans into least.
static bool find_plane(const Mover *mover, const Obstacle *obstacle, Vec delta, Meeting *meeting) {
  Vec from = mover->position, at = vec_step(from, delta, meeting->share);
  ContactSite site = {at, 0, 0};
  Contact contact;
  contact_make(&contact, obstacle, &site, obstacle_proximity(obstacle, at));
  if (obstacle_is_one_way(obstacle) &&
      !(ledge_may_hold(mover, obstacle, at, 0) && ledge_mark_planes(&contact)))
    return false;
  const Plane *best = contact.planes;
  for (const Plane *plane = best + 1; plane < contact.planes + contact.count; plane++)
    if (vec_dot(delta, plane->normal) > vec_dot(delta, best->normal)) best = plane;
  double scale = obstacle_scale(obstacle, from);
  double gap = obstacle_gap_across(obstacle, from, best->normal);
  bool is_thin = obstacle_needs_gap(obstacle, from);
  // Meetings that only rounding tells apart must tie.
  meeting->share = gap <= ROUNDING * scale ? 0 : floor(meeting->share / TIE) * TIE;
  meeting->is_corner = contact.is_corner;
  meeting->plane.normal = best->normal;
  meeting->plane.gap = greater(is_thin ? gap - FLUSH * scale : gap, 0);
  meeting->plane.tolerance = GRAZING * scale;
  meeting->plane.is_curved = contact.is_curved;
  return vec_dot(delta, best->normal) + meeting->plane.gap < -meeting->plane.tolerance;
}

// A corner may be a seam, which is out of the way once the face beside it is kept to.
static bool comes_first(const Meeting *a, const Meeting *b) {
  if (a->share != b->share) return a->share < b->share;
  if (a->is_corner != b->is_corner) return b->is_corner;
  if (a->other != b->other) return a->other->serial < b->other->serial;
  if (vec_equal(a->plane.normal, b->plane.normal)) return a->plane.gap < b->plane.gap;
  return vec_precedes(a->plane.normal, b->plane.normal);
}

static NEVER_INLINE bool find_meeting(Loads *loads, uint32_t member, HeapStep step,
                                      Meeting *first) {
  const Constraints *system = system_of(loads);
  uint32_t place = loads->memory->members.items[member];
  Vec own = system->shifts.items[member];
  Mover mover;
  if (vec_is_zero(own)) return false;
  loads_view_load(loads, place, load_view(load_at(loads, place)));
  if (!mover_init(&mover, loads->call, loads->moves, load_at(loads, place)->body)) return false;
  gather_anew(&mover, (Bounds){vec_step(mover.position, vec_sub(own, step.range.max), step.scale),
                               vec_step(mover.position, vec_sub(own, step.range.min), step.scale)});
  first->other = NULL;
  FOR_OBSTACLES(obstacle, &mover) {
    uint32_t other = find_member(loads, loads_find(loads, obstacle->body));
    Vec delta = other == NO_MEMBER ? own : vec_sub(own, system->shifts.items[other]);
    delta = vec_scale(delta, step.scale);
    Meeting meeting = {.share = vec_is_zero(delta) ? NEVER
                                                   : obstacle_cast(obstacle, mover.position, delta),
                       .other = loads->call->world->bodies.items[obstacle->body->handle],
                       .plane = {.member = member, .other = other}};
    if (meeting.share <= 1 && find_plane(&mover, obstacle, delta, &meeting) &&
        (!first->other || comes_first(&meeting, first)) && !is_known(system, &meeting.plane))
      *first = meeting;
  }
  return first->other;
}

static bool solve(Loads *loads) {
  SolverResult result =
      constraints_solve(system_of(loads), &loads->call->world->workspace.allocator);
  return call_got(loads->call, result != SOLVER_LACKS_MEMORY) && result == SOLVED;
}

static bool add_plane_of(Loads *loads, Meeting meeting) {
  Constraints *system = system_of(loads);
  if (meeting.plane.other == NO_MEMBER && system->shifts.count < PUSH_DEPTH_LIMIT &&
      load_may_be_pushed(loads, meeting.other))
    meeting.plane.other =
        add_member(loads, loads_add(loads, meeting.other, loads->subject_responses));
  return system->all.count < PLANES_PER_MEMBER * (4 + system->shifts.count) &&
         CALL_PUSH(loads->call, system->all, meeting.plane) && solve(loads);
}

// Adds planes until no member meets anything. Returns false if that was too hard.
static bool find_step(Loads *loads, HeapStep *step) {
  Constraints *system = system_of(loads);
  double push = 0, size = INFINITY;
  for (const Constraint *demand = system->all.items; demand < system->all.items + system->all.count;
       demand++) {
    push = greater(push, demand->demand);
    Bounds bounds = shape_bounds(&member_load(loads, demand->member)->body->shape);
    // A line has no smaller side to go by.
    size =
        lesser(size, greater(bounds_smaller_side(bounds), vec_magnitude(bounds_size(bounds)) / 4));
  }
  if (!solve(loads)) return false;
  for (uint32_t known = 0; known != system->all.count;) {
    known = system->all.count;
    if (!system->is_jammed && !constraints_polish(system) &&
        (!solve(loads) || !constraints_polish(system)))
      return false;
    *step = plan_step(loads, push, size);
    for (uint32_t member = 0; member < system->shifts.count; member++)
      for (Meeting meeting; find_meeting(loads, member, *step, &meeting);) {
        if (!add_plane_of(loads, meeting)) return false;
        *step = plan_step(loads, push, size);
      }
  }
  return loads->call->status == STATUS_OK;
}

// In a wedge, the forces are many times those of any plain push.
static void mark_wedge(Constraints *system) {
  double most = 0;
  for (uint32_t i = 0; i < system->active.count; i++)
    most = greater(most, system->active.items[i].force);
  for (uint32_t i = 0; i < system->active.count; i++)
    system->all.items[system->active.items[i].constraint].is_jammed =
        system->active.items[i].force >= most / LEVERAGE_LIMIT;
}

// With no demand among the jammed, as where the search has failed, all the demands count as such.
static void note_jams(Loads *loads) {
  const Constraints *system = system_of(loads);
  bool has_demand = false;
  for (uint32_t i = 0; i < system->all.count; i++)
    has_demand |= system->all.items[i].is_jammed && system->all.items[i].demand > 0;
  // The demands come first in the list, and so have the last word on a load's direction.
  for (uint32_t i = system->all.count; i-- > 0;) {
    const Constraint *plane = &system->all.items[i];
    const uint32_t *members = loads->memory->members.items;
    if (!plane->is_jammed && (has_demand || plane->demand == 0)) continue;
    if (plane->other != NO_MEMBER)
      load_note_jam(loads, members[plane->other], vec_negate(plane->normal));
    load_note_jam(loads, members[plane->member],
                  plane->demand > 0 ? plane->normal : vec_negate(plane->normal));
  }
}

static void take_step(Loads *loads, double scale) {
  const Constraints *system = system_of(loads);
  const Ids *members = &loads->memory->members;
  for (uint32_t i = 0; i < members->count; i++) {
    // A ball carries nothing here, or every ball in a heap would drag on those above it.
    if (!vec_is_zero(system->shifts.items[i]) && member_load(loads, i)->body->shape.form) {
      riders_list(loads, members->items[i], system->shifts.items[i]);
      member_load(loads, i)->has_left_riders = true;
    }
  }
  for (uint32_t i = 0; i < members->count; i++) {
    Load *load = member_load(loads, i);
    if (vec_is_zero(system->shifts.items[i])) continue;
    load->was_pushed = load->is_moving = true;
    loads_place(loads, members->items[i],
                vec_step(load->body->shape.position, system->shifts.items[i], scale));
  }
  for (uint32_t i = 0; i < members->count; i++)
    if (!vec_is_zero(system->shifts.items[i]))
      loads_settle(loads, members->items[i], load_view(member_load(loads, i)));
}

bool heap_give_way(Loads *loads) {
  Constraints *system = system_of(loads);
  HeapStep step = {0};
  bool is_found = find_step(loads, &step) && !system->is_jammed;
  loads->heap_work += (uint64_t)system->steps * system->active.count;
  if (is_found && !step.is_wedged) {
    take_step(loads, step.scale);
    return true;
  }
  if (is_found) mark_wedge(system);
  note_jams(loads);
  return false;
}

bool heap_is_overworked(const Loads *loads) { return loads->heap_work > WORK_LIMIT; }
