#include "character/riders.h"

#include "character/stride.h"
#include "move/fast/square.h"
#include "move/stages/solve.h"

static bool is_of_support(const Loads *loads, const Body *support, const Body *body) {
  if (loads->solid && support == loads->solid->body) return solid_has_part(loads->solid, body);
  return body == support;
}

static bool is_still(const Loads *loads, const Body *body) {
  uint32_t place = loads_find(loads, body);
  return place == NO_LOAD || !load_at(loads, place)->is_moving;
}

// A stretch along the level direction.
typedef struct {
  double low, high;
} LevelRange;

static LevelRange level_range_of(const Loads *loads, const Mover *mover, const Contact *contact) {
  Stretch shared = obstacle_stretch(contact->obstacle, mover->position, contact->surface->normal);
  double from = vec_dot(shared.from, loads->gait->side), to = vec_dot(shared.to, loads->gait->side);
  return (LevelRange){lesser(from, to), greater(from, to)};
}

// Whether still ground lies under the mover wherever the support does.
static bool is_on_still_ground(const Loads *loads, const Mover *mover, Contacts contacts,
                               const Body *support, double tolerance) {
  LevelRange own = {INFINITY, -INFINITY};
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || !is_of_support(loads, support, contact->obstacle->body)) continue;
    LevelRange range = level_range_of(loads, mover, contact);
    own = (LevelRange){lesser(own.low, range.low), greater(own.high, range.high)};
  }
  double covered = 0;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    const Body *body = contact->obstacle->body;
    if (!contact->surface || is_of_support(loads, support, body) || !is_still(loads, body))
      continue;
    LevelRange range = level_range_of(loads, mover, contact);
    double shared = lesser(own.high, range.high) - greater(own.low, range.low);
    if (shared < -tolerance) continue;
    covered += shared;
    if (covered >= own.high - own.low - 4 * tolerance) return true;
  }
  return false;
}

// The middle of what the mover rests on the support with. For a round foot that is its centre.
static Vec middle_of_sole(const Loads *loads, Contacts contacts, const Body *support,
                          double tolerance) {
  Bounds sole = BOUNDS_EMPTY;
  for (const Contact *contact = contacts.first; contact < contacts.end; contact++) {
    if (!contact->surface || !is_of_support(loads, support, contact->obstacle->body)) continue;
    Convex core = contact->obstacle->limb->convex;
    core.radius = 0;
    Stretch front = convex_front(&core, vec_negate(contact->surface->normal), tolerance);
    sole = bounds_join(sole, bounds_between(front.from, front.to));
  }
  return bounds_centre(sole);
}

Contacts riders_contacts(Mover *mover, const Gait *gait) {
  Contacts contacts = stride_contacts(mover, gait);
  if (solve_is_blocked(contacts, vec_negate(gait->up))) return contacts;
  double depth = FAST_PATH_MARGIN * mover_magnitude(mover, mover->position);
  stride_straight(mover, gait, vec_scale(gait->up, -depth));
  return stride_contacts(mover, gait);
}

// A mover on two supports is carried by the first to rise, by the last to sink, and otherwise by
// its ground.
Stance riders_footing(const Loads *loads, const Mover *mover, Contacts contacts,
                      const Body *support, Vec shift) {
  const Stance none = {VEC_ZERO, mover->centre};
  const Contact *ground = ground_find(mover, loads->gait, contacts, vec_length(shift)), *own = NULL;
  bool has_other = false;
  for (const Contact *contact = contacts.first; ground && contact < contacts.end; contact++) {
    if (!contact->surface) continue;
    if (is_of_support(loads, support, contact->obstacle->body))
      own = contact;
    else
      has_other |= is_still(loads, contact->obstacle->body);
  }
  if (!own) return none;
  double rise = vec_dot(shift, own->surface->normal), tolerance = ROUNDING * mover->stop_scale;
  if (has_other && rise <= tolerance &&
      (rise < -tolerance || !is_of_support(loads, support, ground->obstacle->body) ||
       is_on_still_ground(loads, mover, contacts, support, tolerance)))
    return none;
  return (Stance){own->surface->normal, middle_of_sole(loads, contacts, support, tolerance)};
}

// The fast path: a square body among boxes, with the usual up. Returns whether it can tell.
static bool tell_rest_squarely(Loads *loads, const Body *body, const Body *support, bool *rests) {
  Square square;
  Vec held;
  if (!vec_equal(loads->gait->up, VEC_UP) ||
      !square_gather(&square, loads->call, body, VEC_ZERO, body) ||
      !square_press(&square, body->shape.position, (Vec){0, 2 * square.margin}, &held))
    return false;
  bool has_other = *rests = false;
  for (const Block *block = square.blocks; block < square.blocks + square.count; block++) {
    if (block->normal.y >= 0) continue;
    *rests |= block->body == support;
    has_other |= block->body != support && is_still(loads, block->body);
  }
  return !*rests || !has_other;
}

static NEVER_INLINE bool rests_on(Loads *loads, const Body *body, const Body *support) {
  bool rests;
  if (tell_rest_squarely(loads, body, support, &rests)) return rests;
  Mover mover;
  if (!mover_init(&mover, loads->call, loads->moves, body)) return false;
  Contacts contacts = riders_contacts(&mover, loads->gait);
  return !vec_is_zero(riders_footing(loads, &mover, contacts, support, VEC_ZERO).normal);
}

// How far one box reaches past the near side of another, in a direction.
static double reach_past(Bounds box, Bounds other, Vec direction) {
  return vec_dot(
      vec_sub(bounds_support(box, direction), bounds_support(other, vec_negate(direction))),
      direction);
}

// Passes over the neighbours in a row, and what lies below.
static bool may_be_on_top(const Gait *gait, const Body *body, const Body *support) {
  Bounds own = shape_bounds(&body->shape), under = shape_bounds(&support->shape);
  double rounding = body_rounding(support);
  return reach_past(own, under, gait->up) > rounding &&
         reach_past(own, under, gait->side) > rounding &&
         reach_past(under, own, gait->side) > rounding;
}

// Under a walk, a shape with no rule can ride if the walker may push it.
LayerSet riders_layers(const Loads *loads, const Body *support) {
  if (loads->solid) return loads->solid->movers->layers;
  const Filter *pusher = loads->final_filter;
  const World *world = loads->call->world;
  LayerSet layers = {{0}}, all = world->occupied;
  for (const Layer *layer; (layer = layers_take(world, &all));) {
    const Rule *rule = world_rule(world, layer->number);
    if (rule ? rule_leans_on(rule, support->layer->number)
             : layers_has(&pusher->layers, layer->number) &&
                   (pusher->kind == FILTER_VERDICTS ||
                    filter_response(pusher, layer->number) == RESPONSE_PUSH))
      layers_add(&layers, layer->number);
  }
  return layers;
}

static bool may_ride(Loads *loads, const Body *body, const Filter *pusher) {
  if (loads->solid) return loads_is_mover(loads, body);
  return world_rule(loads->call->world, body->layer->number) ||
         loads_ask(loads, pusher, body) == RESPONSE_PUSH;
}

void riders_list(Loads *loads, uint32_t place, Vec direction) {
  Load *load = load_at(loads, place);
  load->is_moving = true;
  if (load->has_riders_listed || !loads->gait) return;
  load->has_riders_listed = true;
  load->listed_turn = loads->turn;
  bool rides_solid = load->rides_solid;
  PushMemory *memory = loads->memory;
  const Body *support = load->body;
  const Filter *fallback = loads->solid ? filter_of_all() : loads->final_filter;
  Bounds bounds = shape_bounds(&support->shape);
  loads_find_nearby(loads, riders_layers(loads, support),
                    bounds_grow(bounds, SEARCH_MARGIN * bounds_magnitude(bounds)), direction);
  uint32_t first = memory->riders.count;
  for (uint32_t i = 0; i < memory->nearby.count; i++) {
    Body *body = memory->nearby.items[i].body;
    if (body == support || body == loads->mover || !may_be_on_top(loads->gait, body, support) ||
        !may_ride(loads, body, fallback))
      continue;
    // One that goes with the solid is not taken over by something that it merely passes.
    uint32_t known = loads_find(loads, body);
    if (known != NO_LOAD && load_at(loads, known)->rides_solid && !rides_solid) continue;
    loads_view(loads, body, solid_responses_of(loads->solid, body, fallback), VIEW_WITHOUT_SOLID);
    if (!rests_on(loads, body, support)) continue;
    uint32_t rider = loads_add(loads, body, fallback);
    if (rider == NO_LOAD || !CALL_PUSH(loads->call, memory->riders, rider)) break;
    load_at(loads, rider)->is_moving = true;
    load_at(loads, rider)->support_count++;
    if (!load_at(loads, rider)->support) load_at(loads, rider)->support = support;
  }
  load = load_at(loads, place);
  load->first_rider = first;
  load->rider_count = memory->riders.count - first;
}
