#include "crowd/crowd.h"

#include "base/threads.h"

// A thread is started for each so many agents.
#define AGENTS_PER_THREAD 4096
#define GOLDEN_MULTIPLIER 0x9E3779B1U

typedef struct {
  const Crowd *crowd;
  Headcount threads[THREAD_LIMIT];
} Listing;

#define HEADCOUNT_EMPTY ((Headcount){.spread = SPREAD_EMPTY, .lightest = INFINITY})

// The order of joining cannot change the result.
ALWAYS_INLINE Headcount headcount_join(Headcount a, Headcount b) {
  return (Headcount){.spread = spread_join(a.spread, b.spread),
                     .lightest = lesser(a.lightest, b.lightest),
                     .heaviest = greater(a.heaviest, b.heaviest),
                     .count = a.count + b.count,
                     .has_forms = a.has_forms | b.has_forms,
                     .has_odd_forms = a.has_odd_forms | b.has_odd_forms,
                     .has_map = a.has_map | b.has_map};
}

ALWAYS_INLINE Headcount headcount_of(const Body *body, Extent extent) {
  const Shape *shape = &body->shape;
  return (Headcount){.spread = spread_of(extent),
                     .lightest = body->weight,
                     .heaviest = body->weight,
                     .count = 1,
                     .has_forms = shape->form || !vec_is_zero(body->one_way),
                     .has_odd_forms = shape->form && !shape_is_box(shape)};
}

// NULL if the handle's body has gone, or takes no part.
static Body *listed_body(const Crowd *crowd, uint32_t handle) {
  Body *body = world_body(crowd->call->world, handle);
  bool takes_part = body && body_arrival(body) < crowd->next_serial &&
                    layers_has(&crowd->layers, body->layer->number) && !body_is_intangible(body) &&
                    !body_parent(body);
  return takes_part ? body : NULL;
}

static void read_listed(void *context, uint32_t task, int thread) {
  Listing *listing = context;
  const Crowd *crowd = listing->crowd;
  const Keys *handles = crowd->call->found;
  Body **listed = crowd->memory->listed.items;
  Extent *extents = crowd->memory->listed_extents.items;
  Headcount headcount = HEADCOUNT_EMPTY;
  for (uint32_t i = task * TASK_AGENTS, end = task_end(task, handles->count); i < end; i++) {
    const Body *ahead =
        i + AGENTS_AHEAD < end
            ? world_body(crowd->call->world, (uint32_t)handles->items[i + AGENTS_AHEAD])
            : NULL;
    if (ahead) prefetch_whole_body(ahead);
    Body *body = listed_body(crowd, (uint32_t)handles->items[i]);
    if (body && !shape_can_move(&body->shape)) {
      headcount.has_map = true;
      body = NULL;
    }
    listed[i] = body;
    extents[i] = body ? body->layer->index.extents.items[body->id] : (Extent){0, 0, -1, -1};
    if (body) headcount = headcount_join(headcount, headcount_of(body, extents[i]));
  }
  listing->threads[thread] = headcount_join(listing->threads[thread], headcount);
}

static void take_headcount(Crowd *crowd) {
  Listing listing;
  listing.crowd = crowd;
  Headcount all = HEADCOUNT_EMPTY;
  for (int thread = 0; thread < crowd->threads; thread++) listing.threads[thread] = all;
  parallel_for(crowd->threads, tasks_for(crowd->call->found->count), read_listed, &listing);
  for (int thread = 0; thread < crowd->threads; thread++)
    all = headcount_join(all, listing.threads[thread]);
  crowd->all = all;
  crowd->count = all.count;
  crowd->has_forms = all.has_forms;
}

static uint16_t colour_seed_of(uint32_t nth) {
  uint32_t mixed = nth * GOLDEN_MULTIPLIER;
  return (uint16_t)((mixed ^ mixed >> 15) * GOLDEN_MULTIPLIER >> 16);
}

static ProxyKind describe_form(Agent *agent, Proxy *proxy) {
  const Shape *shape = &agent->body->shape;
  Vec size = shape_bounds_size(shape);
  agent->offset = vec_sub(bounds_centre(shape->form->bounds), shape->position);
  if (shape_is_box(shape) && size.x > 0 && size.y > 0) {
    proxy->half = vec_scale(size, 0.5);
    return PROXY_BOX;
  }
  if (shape_kind(shape) == KIND_CAPSULE && proxy->radius > 0) {
    Vec ends[2];
    shape_points_at(shape, VEC_ZERO, ends);
    Bounds core = bounds_between(ends[0], ends[1]);
    agent->offset = bounds_centre(core);
    proxy->half = vec_scale(bounds_size(core), 0.5);
    if (vec_is_upright(proxy->half)) return PROXY_BOX;
  }
  proxy->half = vec_scale(size, 0.5);
  proxy->radius = 0;
  return shape_is_whole(shape) && shape_has_area(shape) ? PROXY_CONVEX : PROXY_OTHER;
}

ALWAYS_INLINE Body *body_in_order(const Crowd *crowd, uint32_t nth) {
  return crowd->memory->listed.items[agent_listed(crowd, nth)];
}

void crowd_make_agents(const Crowd *crowd, uint32_t task) {
  for (uint32_t nth = task * TASK_AGENTS, end = task_end(task, crowd->count); nth < end; nth++) {
    if (nth + AGENTS_AHEAD < end) prefetch_whole_body(body_in_order(crowd, nth + AGENTS_AHEAD));
    if (crowd->has_forms && nth + FORMS_AHEAD < end)
      prefetch_form(body_in_order(crowd, nth + FORMS_AHEAD));
    Body *body = body_in_order(crowd, nth);
    const Shape *shape = &body->shape;
    Agent *agent = &crowd->agents[nth];
    Proxy *proxy = &crowd->proxies[nth];
    *agent = (Agent){body, shape->position, shape->position, VEC_ZERO, INFINITY};
    *proxy = (Proxy){VEC_ZERO, shape->scaled_radius, body->weight};
    ProxyKind kind = shape->form ? describe_form(agent, proxy) : PROXY_CIRCLE;
    if (!vec_is_zero(body->one_way)) kind = PROXY_ONE_WAY;
    crowd->flags[nth] = (AgentFlags){0, colour_seed_of(agent_listed(crowd, nth)), (uint8_t)kind,
                                     (uint8_t)body->layer->number};
    crowd->places[nth] = vec_add(shape->position, agent->offset);
  }
}

bool crowd_load(Crowd *crowd) {
  Call *call = crowd->call;
  CrowdMemory *memory = crowd->memory;
  Workspace *workspace = &call->world->workspace;
  uint32_t listed = call->found->count;
  if (!CALL_RESERVE(call, memory->listed, listed) ||
      !CALL_RESERVE(call, memory->listed_extents, listed))
    return false;
  crowd->threads = threads_for(listed, AGENTS_PER_THREAD, *workspace->most_threads);
  take_headcount(crowd);
  uint32_t count = crowd->count;
  if (!count || !CALL_RESERVE(call, memory->agents, count) ||
      !CALL_RESERVE(call, memory->proxies, count) || !CALL_RESERVE(call, memory->flags, count) ||
      !CALL_RESERVE(call, memory->places, count + 1) ||
      !call_got(call, rows_sort(&memory->rows, &workspace->allocator, memory->listed_extents.items,
                                listed, crowd->all.spread)))
    return false;
  crowd->threads = threads_for(count, AGENTS_PER_THREAD, crowd->threads);
  crowd->agents = memory->agents.items;
  crowd->proxies = memory->proxies.items;
  crowd->flags = memory->flags.items;
  crowd->places = memory->places.items;
  crowd->places[count] = VEC_ZERO;
  memory->wall_contacts.count = 0;
  return true;
}
