#include "crowd/walls.h"

#include "move/move.h"
#include "move/stages/gather.h"

// Solids are looked for this far round a member, as a share of its girth.
#define MOST_LEEWAY 1.0
// One search serves a run of up to this many members, while it spans at most so many of their
// girths.
#define RUN_MEMBERS 32
#define RUN_GIRTHS 24
// A member that has moved less than this share of its girth off a wall is still against it.
#define NEAR_WALL 0.125
#define BRACE_LIMIT 2
// A brace is in the way of a push that is within 45 degrees of straight at it.
#define HEAD_ON_COSINE 0.7

static Bounds member_bounds(const Crowd *crowd, uint32_t nth) {
  Vec place = crowd->places[nth], reach = figure_reach(&crowd->figures[nth]);
  return (Bounds){vec_sub(place, reach), vec_add(place, reach)};
}

static double most_leeway(const Crowd *crowd, uint32_t nth) {
  return MOST_LEEWAY * figure_girth(&crowd->figures[nth]);
}

// Returns the end of the run that starts at `first`, and sets the area to search for it.
static uint32_t end_of_run(const Crowd *crowd, uint32_t first, Bounds *area) {
  double widest = RUN_GIRTHS * figure_girth(&crowd->figures[first]);
  *area = bounds_grow(member_bounds(crowd, first), most_leeway(crowd, first));
  uint32_t end = first + 1;
  for (; end < crowd->count && end - first < RUN_MEMBERS; end++) {
    Bounds joined =
        bounds_join(*area, bounds_grow(member_bounds(crowd, end), most_leeway(crowd, end)));
    if (vec_magnitude(bounds_size(joined)) > widest) break;
    *area = joined;
  }
  return end;
}

// The bounds of a slanted or round obstacle may hold half the crowd, so this measures from the
// plane that parts the two.
static double leeway_from_plane(const Obstacle *obstacle, Vec place, const Figure *figure) {
  Vec normal = obstacle_proximity(obstacle, place).normal, slant = {fabs(normal.x), fabs(normal.y)};
  double reach = vec_dot(slant, figure->half) + figure->radius;
  return (obstacle_gap_across(obstacle, place, normal) - reach) / (slant.x + slant.y);
}

// Negative if the member may be in a solid. Errs on the short side, which only costs a slide that
// meets nothing.
static double leeway_among(const Mover *surveyor, const Crowd *crowd, uint32_t nth) {
  Bounds bounds = member_bounds(crowd, nth);
  double leeway = most_leeway(crowd, nth), magnitude = bounds_magnitude(bounds);
  FOR_OBSTACLES(obstacle, surveyor) {
    Vec gaps = bounds_gaps(bounds, obstacle->barred);
    double gap = greater(gaps.x, gaps.y) - obstacle->radius;
    if (gap < leeway && (!obstacle->is_upright || obstacle->radius > 0))
      gap = greater(gap, leeway_from_plane(obstacle, crowd->places[nth], &crowd->figures[nth]));
    leeway = lesser(leeway, gap);
    magnitude = greater(magnitude, obstacle->magnitude);
  }
  if (is_in_outline(surveyor, crowd->places[nth])) return -INFINITY;
  return leeway - SEARCH_MARGIN * magnitude - VEC_TINY_SQUARE;
}

static bool has_brace(const Braces *braces, uint32_t first, Vec normal) {
  for (uint32_t i = first; i < braces->count; i++)
    if (same_normal(braces->items[i].normal, normal)) return true;
  return false;
}

// Braces it on the last surfaces that it met. Returns whether there were any.
static bool slide_member(const Crowd *crowd, uint32_t nth, Vec goal) {
  Call *call = crowd->call;
  Member *member = &crowd->members[nth];
  member_put(member, member->reached);
  call->hits->count = 0;
  member->reached = move_trace(call, crowd->moves, member->body, goal);
  member->leeway = 0;
  Vec place = crowd->places[nth] = vec_add(member->reached, member->offset);
  Braces *braces = &crowd->memory->braces;
  for (uint32_t i = call->hits->count, first = braces->count;
       i-- > 0 && braces->count - first < BRACE_LIMIT;) {
    Brace brace = {place, call->hits->items[i].normal, nth};
    if (!has_brace(braces, first, brace.normal)) CALL_PUSH(call, *braces, brace);
  }
  return call->hits->count;
}

void crowd_survey_walls(const Crowd *crowd) {
  const Body point = {.shape = shape_circle(VEC_ZERO, 0)};
  Mover surveyor;
  if (!mover_init(&surveyor, crowd->call, crowd->moves, &point)) return;
  for (uint32_t nth = 0; nth < crowd->count;) {
    Bounds area;
    uint32_t end = end_of_run(crowd, nth, &area);
    gather_anew(&surveyor, area);
    for (; nth < end; nth++) {
      crowd->members[nth].leeway = leeway_among(&surveyor, crowd, nth);
      crowd->badges[nth].is_by_wall = crowd->members[nth].leeway < most_leeway(crowd, nth) / 2;
    }
  }
  for (uint32_t nth = 0; nth < crowd->count; nth++)
    if (crowd->members[nth].leeway < -NEAR_WALL * figure_girth(&crowd->figures[nth]))
      slide_member(crowd, nth, crowd->members[nth].start);
}

// A brace that has held a member gave it nothing to hit, and is kept unless the member has left it.
static void keep_brace(const Crowd *crowd, Brace brace) {
  if (vec_dot(vec_sub(crowd->places[brace.member], brace.point), brace.normal) >
      NEAR_WALL * figure_girth(&crowd->figures[brace.member]))
    return;
  brace.point = crowd->places[brace.member];
  CALL_PUSH(crowd->call, crowd->memory->braces, brace);
}

void crowd_slide(const Crowd *crowd) {
  CrowdMemory *memory = crowd->memory;
  Braces old = memory->braces;
  memory->braces = memory->old_braces;
  memory->old_braces = old;
  memory->braces.count = 0;
  for (uint32_t nth = 0, next_old = 0; nth < crowd->count; nth++) {
    Member *member = &crowd->members[nth];
    Vec goal = member_position_for(member, crowd->places[nth]);
    bool has_hit = false;
    if (!vec_within_limit(goal))
      crowd->call->status = STATUS_TOO_FAR;
    else if (vec_magnitude(vec_sub(goal, member->start)) < member->leeway)
      member->reached = goal;
    else if (member->leeway < 0 || !vec_equal(goal, member->reached))
      has_hit = slide_member(crowd, nth, goal);
    for (; next_old < old.count && old.items[next_old].member == nth; next_old++)
      if (!has_hit) keep_brace(crowd, old.items[next_old]);
  }
}

void crowd_hold_braces(const Crowd *crowd) {
  const Braces *braces = &crowd->memory->braces;
  for (uint32_t i = 0; i < braces->count; i++) {
    const Brace *brace = &braces->items[i];
    Vec *place = &crowd->places[brace->member];
    double gap = vec_dot(vec_sub(*place, brace->point), brace->normal);
    *place = vec_step(*place, brace->normal, -lesser(gap, 0));
  }
}

bool crowd_is_braced(const Crowd *crowd, uint32_t member, Vec direction) {
  const Braces *braces = &crowd->memory->braces;
  uint32_t first = 0;
  for (uint32_t end = braces->count; first < end;) {
    uint32_t middle = (first + end) / 2;
    if (braces->items[middle].member < member)
      first = middle + 1;
    else
      end = middle;
  }
  for (; first < braces->count && braces->items[first].member == member; first++)
    if (vec_dot(direction, braces->items[first].normal) < -HEAD_ON_COSINE) return true;
  return false;
}
