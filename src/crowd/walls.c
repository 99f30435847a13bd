#include "crowd/walls.h"

#include "move/move.h"
#include "move/stages/gather.h"

// One search serves a run of up to this many agents, while it spans at most so many of their
// inradii.
#define RUN_AGENTS 32
#define RUN_INRADII 24
// An agent that has moved less than this share of its inradius off a wall is still against it.
#define NEAR_WALL 0.125
#define WALL_CONTACT_LIMIT 2

static Bounds agent_bounds(const Crowd *crowd, uint32_t nth) {
  Vec place = crowd->places[nth], reach = proxy_reach(&crowd->proxies[nth]);
  return (Bounds){vec_sub(place, reach), vec_add(place, reach)};
}

static Bounds surveyed_bounds(const Crowd *crowd, uint32_t nth) {
  return bounds_grow(agent_bounds(crowd, nth), crowd->agents[nth].clearance);
}

// Returns the end of the run that starts at `first`, and sets the area to search for it.
static uint32_t end_of_run(const Crowd *crowd, uint32_t first, Bounds *area) {
  double widest = RUN_INRADII * proxy_inradius(&crowd->proxies[first]);
  *area = surveyed_bounds(crowd, first);
  uint32_t end = first + 1;
  for (; end < crowd->count && end - first < RUN_AGENTS; end++) {
    Bounds joined = bounds_join(*area, surveyed_bounds(crowd, end));
    if (vec_magnitude(bounds_size(joined)) > widest) break;
    *area = joined;
  }
  return end;
}

// The bounds of a slanted or round obstacle may hold half the crowd, so this measures from the
// plane that parts the two.
static double clearance_from_plane(const Obstacle *obstacle, Vec place, const Proxy *proxy) {
  Vec normal = obstacle_proximity(obstacle, place).normal, slant = {fabs(normal.x), fabs(normal.y)};
  double reach = vec_dot(slant, proxy->half) + proxy->radius;
  return (obstacle_gap_across(obstacle, place, normal) - reach) / (slant.x + slant.y);
}

// Negative if the agent may be in a solid. Errs on the short side, which only costs a slide that
// meets nothing.
static double clearance_among(const Mover *probe, const Crowd *crowd, uint32_t nth) {
  Bounds bounds = agent_bounds(crowd, nth);
  double clearance = crowd->agents[nth].clearance, magnitude = bounds_magnitude(bounds);
  FOR_OBSTACLES(obstacle, probe) {
    Vec gaps = bounds_gaps(bounds, obstacle->barred);
    double gap = greater(gaps.x, gaps.y) - obstacle->radius;
    if (gap < clearance && (!obstacle->is_upright || obstacle->radius > 0))
      gap = greater(gap, clearance_from_plane(obstacle, crowd->places[nth], &crowd->proxies[nth]));
    clearance = lesser(clearance, gap);
    magnitude = greater(magnitude, obstacle->magnitude);
  }
  if (is_in_outline(probe, crowd->places[nth])) return -INFINITY;
  return clearance - SEARCH_MARGIN * magnitude - VEC_TINY_SQUARE;
}

static bool has_wall_contact(const WallContacts *contacts, uint32_t first, Vec normal) {
  for (uint32_t i = first; i < contacts->count; i++)
    if (same_normal(contacts->items[i].normal, normal)) return true;
  return false;
}

// Keeps the last surfaces that it met as wall contacts. Returns whether there were any.
static bool slide_agent(const Crowd *crowd, uint32_t nth, Vec goal) {
  Call *call = crowd->call;
  Agent *agent = &crowd->agents[nth];
  agent_put(agent, agent->reached);
  call->hits->count = 0;
  const Filter *own = crowd_solids(crowd, crowd->flags[nth].layer), *of_all = call->filter;
  Filter solids;
  if (!crowd->given) {
    filter_set_layers(&solids, own ? layers_common(own->layers, of_all->layers) : (LayerSet){{0}});
    call->filter = &solids;
  }
  agent->reached = move_trace(call, crowd->moves, agent->body, goal);
  call->filter = of_all;
  agent->clearance = 0;
  Vec place = crowd->places[nth] = vec_add(agent->reached, agent->offset);
  WallContacts *contacts = &crowd->memory->wall_contacts;
  uint32_t first = contacts->count;
  for (uint32_t i = call->hits->count; i-- > 0 && contacts->count - first < WALL_CONTACT_LIMIT;) {
    WallContact contact = {place, call->hits->items[i].normal, nth};
    if (call->hits->items[i].response != RESPONSE_CROSS &&
        !has_wall_contact(contacts, first, contact.normal))
      CALL_PUSH(call, *contacts, contact);
  }
  return contacts->count > first;
}

void crowd_survey_walls(const Crowd *crowd) {
  const Body point = {.shape = shape_circle(VEC_ZERO, 0)};
  Mover probe;
  if (!mover_init(&probe, crowd->call, crowd->moves, &point)) return;
  for (uint32_t nth = 0; nth < crowd->count;) {
    Bounds area;
    uint32_t end = end_of_run(crowd, nth, &area);
    gather_anew(&probe, area);
    for (; nth < end; nth++) crowd->agents[nth].clearance = clearance_among(&probe, crowd, nth);
  }
}

void crowd_free_buried(const Crowd *crowd) {
  for (uint32_t nth = 0; nth < crowd->count; nth++)
    if (crowd->agents[nth].clearance < -NEAR_WALL * proxy_inradius(&crowd->proxies[nth]))
      slide_agent(crowd, nth, crowd->agents[nth].start);
}

// An agent that a wall contact held back hits nothing in its slide. So the contact is kept, unless
// the agent has moved away from it.
static void keep_wall_contact(const Crowd *crowd, WallContact contact) {
  if (vec_dot(vec_sub(crowd->places[contact.agent], contact.point), contact.normal) >
      NEAR_WALL * proxy_inradius(&crowd->proxies[contact.agent]))
    return;
  contact.point = crowd->places[contact.agent];
  CALL_PUSH(crowd->call, crowd->memory->wall_contacts, contact);
}

void crowd_slide(const Crowd *crowd) {
  CrowdMemory *memory = crowd->memory;
  WallContacts old = memory->wall_contacts;
  memory->wall_contacts = memory->old_wall_contacts;
  memory->old_wall_contacts = old;
  memory->wall_contacts.count = 0;
  for (uint32_t nth = 0, next_old = 0; nth < crowd->count; nth++) {
    Agent *agent = &crowd->agents[nth];
    Vec goal = agent_position_for(agent, crowd->places[nth]);
    bool has_hit = false;
    if (!vec_within_limit(goal))
      crowd->call->status = STATUS_TOO_FAR;
    else if (vec_magnitude(vec_sub(goal, agent->start)) < agent->clearance)
      agent->reached = goal;
    else if (agent->clearance < 0 || !vec_equal(goal, agent->reached))
      has_hit = slide_agent(crowd, nth, goal);
    ASSERT(next_old == old.count || old.items[next_old].agent >= nth);
    for (; next_old < old.count && old.items[next_old].agent == nth; next_old++)
      if (!has_hit) keep_wall_contact(crowd, old.items[next_old]);
  }
}

void crowd_apply_wall_contacts(const Crowd *crowd) {
  const WallContacts *contacts = &crowd->memory->wall_contacts;
  for (uint32_t i = 0; i < contacts->count; i++) {
    const WallContact *contact = &contacts->items[i];
    Vec *place = &crowd->places[contact->agent];
    double gap = vec_dot(vec_sub(*place, contact->point), contact->normal);
    *place = vec_step(*place, contact->normal, -lesser(gap, 0));
  }
}
