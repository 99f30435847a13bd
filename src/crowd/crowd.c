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
  Listed *listed = crowd->memory->listed.items;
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
    listed[i].body = body;
    if (!body) continue;
    Extent extent = body->layer->index.extents.items[body->id];
    listed[i] = (Listed){body, extent, body->velocity, body->weight};
    headcount = headcount_join(headcount, headcount_of(body, extent));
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

static ProxyKind describe_form(const Shape *shape, Proxy *proxy, Vec *offset) {
  Vec size = shape_bounds_size(shape);
  *offset = vec_sub(bounds_centre(shape->form->bounds), shape->position);
  if (shape_is_box(shape) && size.x > 0 && size.y > 0) {
    proxy->half = vec_scale(size, 0.5);
    return PROXY_BOX;
  }
  if (shape_kind(shape) == KIND_CAPSULE && proxy->radius > 0) {
    Vec ends[2];
    shape_points_at(shape, VEC_ZERO, ends);
    Bounds core = bounds_between(ends[0], ends[1]);
    *offset = bounds_centre(core);
    proxy->half = vec_scale(bounds_size(core), 0.5);
    if (vec_is_upright(proxy->half)) return PROXY_BOX;
  }
  proxy->half = vec_scale(size, 0.5);
  proxy->radius = 0;
  return shape_is_whole(shape) && shape_has_area(shape) ? PROXY_CONVEX : PROXY_OTHER;
}

static void prefetch_agents(const Crowd *crowd, uint32_t nth, uint32_t end, bool reads_bodies) {
  if (nth + 2 * AGENTS_AHEAD < end) {
    const Listed *listed = agent_as_listed(crowd, nth + 2 * AGENTS_AHEAD);
    __builtin_prefetch(&listed->body);
    __builtin_prefetch(&listed->weight);
  }
  if (reads_bodies && nth + AGENTS_AHEAD < end)
    prefetch_whole_body(agent_as_listed(crowd, nth + AGENTS_AHEAD)->body);
  if (crowd->has_forms && nth + FORMS_AHEAD < end)
    prefetch_form(agent_as_listed(crowd, nth + FORMS_AHEAD)->body);
}

void crowd_make_agents(const Crowd *crowd, uint32_t task) {
  LayerSet others = crowd->layers;
  int first_layer = layers_take(crowd->call->world, &others)->number;
  bool reads_bodies = crowd->has_forms || !layers_are_none(others);
  for (uint32_t nth = task * TASK_AGENTS, end = task_end(task, crowd->count); nth < end; nth++) {
    prefetch_agents(crowd, nth, end, reads_bodies);
    const Listed *listed = agent_as_listed(crowd, nth);
    Proxy *proxy = &crowd->proxies[nth];
    *proxy = (Proxy){VEC_ZERO, listed->extent.half_width, listed->weight};
    Vec position = extent_centre(listed->extent), offset = VEC_ZERO;
    ProxyKind kind = PROXY_CIRCLE;
    int layer = first_layer;
    if (reads_bodies) {
      const Shape *shape = &listed->body->shape;
      position = shape->position;
      proxy->radius = shape->scaled_radius;
      if (shape->form) kind = describe_form(shape, proxy, &offset);
      if (!vec_is_zero(listed->body->one_way)) kind = PROXY_ONE_WAY;
      layer = listed->body->layer->number;
    }
    crowd->flags[nth] =
        (AgentFlags){0, colour_seed_of(agent_listed(crowd, nth)), (uint8_t)kind, (uint8_t)layer};
    crowd->places[nth] = vec_add(position, offset);
    if (crowd->agents) crowd->agents[nth] = (Agent){listed->body, position, position, offset};
  }
}

bool crowd_load(Crowd *crowd) {
  Call *call = crowd->call;
  CrowdMemory *memory = crowd->memory;
  Workspace *workspace = &call->world->workspace;
  uint32_t listed = call->found->count;
  if (!CALL_RESERVE(call, memory->listed, listed)) return false;
  crowd->threads = threads_for(listed, AGENTS_PER_THREAD, *workspace->most_threads);
  take_headcount(crowd);
  uint32_t count = crowd->count;
  if (!count || !CALL_RESERVE(call, memory->clearances, count) ||
      !CALL_RESERVE(call, memory->proxies, count) || !CALL_RESERVE(call, memory->flags, count) ||
      !CALL_RESERVE(call, memory->places, count + 1) ||
      !call_got(call, rows_sort(&memory->rows, &workspace->allocator, memory->listed.items, listed,
                                crowd->all.spread)))
    return false;
  crowd->threads = threads_for(count, AGENTS_PER_THREAD, crowd->threads);
  crowd->clearances = memory->clearances.items;
  crowd->proxies = memory->proxies.items;
  crowd->flags = memory->flags.items;
  crowd->places = memory->places.items;
  crowd->places[count] = VEC_ZERO;
  memory->wall_contacts.count = 0;
  return true;
}
