#include "crowd/walls.h"

#include "move/move.h"
#include "move/stages/gather.h"

// One search serves a run of up to this many agents, while it spans at most so many of their
// inradii.
#define RUN_AGENTS 32
#define RUN_INRADII 24
// An agent that has moved less than this share of its inradius off a wall is still against it.
#define NEAR_WALL 0.125

static Bounds surveyed_bounds(const Crowd *crowd, uint32_t nth) {
  return bounds_grow(agent_bounds(crowd, nth), crowd->clearances[nth]);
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
// meets nothing. `is_near` tells whether any obstacle took from it.
static double clearance_among(const Mover *probe, const Crowd *crowd, uint32_t nth, bool *is_near) {
  Bounds bounds = agent_bounds(crowd, nth);
  double clearance = crowd->clearances[nth], magnitude = bounds_magnitude(bounds);
  FOR_OBSTACLES(obstacle, probe) {
    Vec gaps = bounds_gaps(bounds, obstacle->barred);
    double gap = greater(gaps.x, gaps.y) - obstacle->radius;
    if (gap < clearance && (!obstacle->is_upright || obstacle->radius > 0))
      gap = greater(gap, clearance_from_plane(obstacle, crowd->places[nth], &crowd->proxies[nth]));
    clearance = lesser(clearance, gap);
    magnitude = greater(magnitude, obstacle->magnitude);
  }
  *is_near = clearance < crowd->clearances[nth];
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
  crowd->clearances[nth] = 0;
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

static double clearance_from_sensors(const Mover *probe, Bounds bounds, double clearance) {
  for (uint32_t i = 0; i < probe->memory->neighbours.count; i++) {
    const Body *body = probe->memory->neighbours.items[i].body;
    if (!body->is_sensor) continue;
    Bounds sensor = shape_bounds(&body->shape);
    Vec gaps = bounds_gaps(bounds, sensor);
    clearance =
        lesser(clearance, greater(gaps.x, gaps.y) - SEARCH_MARGIN * bounds_magnitude(sensor));
  }
  return clearance;
}

// An agent, as it sees the obstacles of a probe.
typedef struct {
  const Body *body;
  const Filter *solids;
  Limb limb; // its proxy, as if its place were the origin
  Vec place, corners[4];
  bool is_turned; // or has many sides, so that its proxy is only its bounds
} WallSeeker;

// A function cannot be asked yet, so anything may block. That never holds up an agent's own step.
static bool may_block(const WallSeeker *seeker, const Obstacle *obstacle) {
  int layer = obstacle->body->layer->number;
  if (obstacle_is_one_way(obstacle) || bodies_ignore(seeker->body, obstacle->body)) return false;
  return seeker->solids->kind == FILTER_VERDICTS ||
         (layers_has(&seeker->solids->layers, layer) &&
          filter_response(seeker->solids, layer) != RESPONSE_CROSS);
}

static Proximity wall_proximity(const WallSeeker *seeker, const Obstacle *obstacle) {
  if (seeker->is_turned) {
    Convex own = shape_convex(&seeker->body->shape), wall = part_convex(&obstacle->part);
    return convex_proximity(&own, VEC_ZERO, &wall);
  }
  Obstacle seen = *obstacle;
  seen.limb = &seeker->limb;
  seen.barred = (Bounds){vec_sub(seen.barred.min, seen.limb->core.max),
                         vec_sub(seen.barred.max, seen.limb->core.min)};
  seen.radius += seen.limb->convex.radius;
  return obstacle_proximity(&seen, seeker->place);
}

// The nearest surface within `reach` that blocks the agent, but for those wholly behind `before`.
// Such are the seams of a straight wall. Returns its obstacle, or NULL.
static const Obstacle *nearest_wall(const Mover *probe, const WallSeeker *seeker, double reach,
                                    const Obstacle *before, Proximity *nearest) {
  Vec normal = nearest->normal;
  double front = before ? obstacle_gap_across(before, seeker->place, normal) : 0;
  Bounds bounds =
      bounds_grow(bounds_shift(seeker->limb.core, seeker->place), seeker->limb.convex.radius);
  const Obstacle *best = NULL;
  FOR_OBSTACLES(obstacle, probe) {
    Vec gaps = bounds_gaps(bounds, obstacle->barred);
    if (greater(gaps.x, gaps.y) - obstacle->radius >= reach || obstacle == before ||
        !may_block(seeker, obstacle))
      continue;
    if (before && obstacle_gap_across(obstacle, seeker->place, normal) >=
                      front - FAST_PATH_MARGIN * obstacle_scale(obstacle, seeker->place))
      continue;
    Proximity near = wall_proximity(seeker, obstacle);
    bool is_nearer = !best ? near.gap < reach
                           : near.gap < nearest->gap ||
                                 (near.gap == nearest->gap && obstacle_precedes(obstacle, best));
    if (!is_nearer) continue;
    best = obstacle;
    *nearest = near;
  }
  return best;
}

static void add_wall_contacts(const Mover *probe, const Crowd *crowd, uint32_t nth, double reach) {
  const Proxy *proxy = &crowd->proxies[nth];
  WallSeeker seeker;
  seeker.body = agent_as_listed(crowd, nth)->body;
  seeker.solids = crowd_solids(crowd, crowd->flags[nth].layer);
  if (!seeker.solids) return;
  seeker.place = crowd->places[nth];
  seeker.is_turned = crowd->flags[nth].kind == PROXY_CONVEX;
  seeker.limb.core = (Bounds){vec_negate(proxy->half), proxy->half};
  bounds_corners(seeker.limb.core, seeker.corners);
  seeker.limb.convex =
      (Convex){seeker.corners, vec_is_zero(proxy->half) ? 1 : 4, proxy->radius, {0, 0}};
  const Obstacle *wall = NULL;
  Proximity near = {0};
  for (int count = 0; count < WALL_CONTACT_LIMIT; count++) {
    wall = nearest_wall(probe, &seeker, reach, wall, &near);
    bool is_inside =
        near.gap < -NEAR_WALL * proxy_inradius(proxy) && shape_is_whole(&seeker.body->shape);
    if (!wall || is_inside) return;
    WallContact contact = {vec_step(seeker.place, near.normal, -near.gap), near.normal, nth};
    CALL_PUSH(crowd->call, crowd->memory->wall_contacts, contact);
  }
}

const WallContact *crowd_wall_contacts_from(const Crowd *crowd, uint32_t agent) {
  const WallContact *contact = crowd->memory->wall_contacts.items;
  SKIP_SORTED(contact, crowd->memory->wall_contacts.count, probe, probe->agent < agent)
  return contact;
}

static void survey_agent(const Mover *probe, const Crowd *crowd, uint32_t nth, WallSurvey survey) {
  double reach = crowd->clearances[nth];
  bool is_near;
  crowd->clearances[nth] = clearance_among(probe, crowd, nth, &is_near);
  if (survey != SURVEY_CLEARANCE && is_near && crowd->clearances[nth] > -INFINITY)
    add_wall_contacts(probe, crowd, nth, reach);
  if (survey == SURVEY_CROSSINGS)
    crowd->clearances[nth] =
        clearance_from_sensors(probe, agent_bounds(crowd, nth), crowd->clearances[nth]);
}

void crowd_survey_walls(const Crowd *crowd, WallSurvey survey) {
  const Body point = {.shape = shape_circle(VEC_ZERO, 0)};
  Mover probe;
  if (!mover_init(&probe, crowd->call, crowd->moves, &point)) return;
  for (uint32_t nth = 0; nth < crowd->count;) {
    Bounds area;
    uint32_t end = end_of_run(crowd, nth, &area);
    gather_anew(&probe, area);
    if (!probe.memory->neighbours.count) nth = end;
    for (; nth < end; nth++) survey_agent(&probe, crowd, nth, survey);
  }
}

void crowd_free_buried(const Crowd *crowd) {
  for (uint32_t nth = 0; nth < crowd->count; nth++)
    if (crowd->clearances[nth] < -NEAR_WALL * proxy_inradius(&crowd->proxies[nth]))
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
    else if (vec_magnitude(vec_sub(goal, agent->start)) < crowd->clearances[nth])
      agent->reached = goal;
    else if (crowd->clearances[nth] < 0 || !vec_equal(goal, agent->reached))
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
