// A search finds the pairs of neighbours, a few passes of several rounds each push them apart, and
// then each agent slides from where it was toward where the crowd has put it.
#include "crowd/separate.h"

#include "base/threads.h"
#include "crowd/pairs.h"
#include "crowd/search.h"
#include "crowd/walls.h"
#include "query/areas.h"

// A push travels about one agent a round. With fewer rounds, or with pairs pushed farther than
// they overlap, a large crowd under pressure churns where it would have come to rest.
#define ROUNDS_PER_PASS 8
#define PASSES_PER_SEARCH 4
// With no number of passes given.
#define LEAST_PASSES 4
#define MOST_PASSES 32

// Returns how many rounds found an overlap.
static int run_rounds(const Crowd *crowd) {
  CrowdKernel *kernel = crowd_kernel_matching(crowd->call->world->workspace.kernel);
  int rounds = 0;
  for (; rounds < ROUNDS_PER_PASS && crowd_push_pairs(crowd, kernel); rounds++)
    crowd_apply_wall_contacts(crowd);
  return rounds;
}

typedef struct {
  int made, least, most;
} Passes;

static bool wants_pass(const Crowd *crowd, const Passes *passes) {
  return passes->made < passes->least || (passes->made < passes->most && crowd_is_squeezed(crowd));
}

// Makes passes over the pairs of one search, while they serve. Returns whether to search again.
static bool run_search_passes(Crowd *crowd, Passes *passes, bool has_walls) {
  if (passes->made) crowd_pin_pairs(crowd);
  for (int pass = 1;; pass++) {
    int rounds = run_rounds(crowd);
    if (rounds == 0) return pass > 1;
    passes->made++;
    if (!wants_pass(crowd, passes)) return false;
    if (pass == PASSES_PER_SEARCH || rounds < ROUNDS_PER_PASS || !crowd_follow_strays(crowd))
      return true;
    if (pass > 1 || !has_walls) continue;
    // An early slide finds the wall contacts for the other passes.
    crowd_slide(crowd);
    crowd_pin_pairs(crowd);
  }
}

static void run_passes(Crowd *crowd, Passes passes) {
  bool has_walls = !layers_are_none(call_layers(crowd->call));
  for (uint32_t i = 0; i < crowd->count; i++)
    crowd->clearances[i] = has_walls ? proxy_inradius(&crowd->proxies[i]) : INFINITY;
  if (has_walls) {
    crowd_survey_walls(crowd, SURVEY_CLEARANCE);
    crowd_free_buried(crowd);
  }
  for (bool goes_on = true; goes_on;) {
    if (crowd->call->status == STATUS_OK) crowd_search(crowd);
    crowd_batch_pairs(crowd);
    if (crowd->call->status != STATUS_OK) return;
    goes_on = run_search_passes(crowd, &passes, has_walls);
    crowd_slide(crowd);
  }
}

static void put_agents(const Crowd *crowd) {
  for (uint32_t i = 0; i < crowd->count; i++) {
    if (i + AGENTS_AHEAD < crowd->count) prefetch_placing(crowd->agents[i + AGENTS_AHEAD].body);
    if (crowd->has_forms && i + FORMS_AHEAD < crowd->count)
      prefetch_form(crowd->agents[i + FORMS_AHEAD].body);
    const Agent *agent = &crowd->agents[i];
    agent_put(agent, agent->reached);
    crowd->places[i] = vec_add(agent->reached, agent->offset);
  }
}

static void make_agents(void *crowd, uint32_t task, int thread) {
  (void)thread;
  crowd_make_agents(crowd, task);
}

static bool load_layers(Crowd *crowd) {
  Call *call = crowd->call;
  const Filter *solids = call->filter;
  Filter layers;
  filter_set_layers(&layers, crowd->layers);
  call->filter = &layers;
  bool has_agents = find_all(call) == STATUS_OK && crowd_load(crowd);
  call->filter = solids;
  if (crowd->all.has_map) call->status = STATUS_NOT_MOVABLE;
  if (!has_agents || crowd->all.has_map || !CALL_RESERVE(call, crowd->memory->agents, crowd->count))
    return false;
  crowd->agents = crowd->memory->agents.items;
  parallel_for(crowd->threads, tasks_for(crowd->count), make_agents, crowd);
  return true;
}

// What any agent blocks on.
static void join_solids(const Crowd *crowd, Filter *solids) {
  if (crowd->given) {
    *solids = *crowd->given;
  } else {
    filter_set_layers(solids, (LayerSet){{0}});
    LayerSet layers = crowd->layers;
    for (const Layer *layer; (layer = layers_take(crowd->call->world, &layers));) {
      const Filter *own = crowd_solids(crowd, layer->number);
      if (own) solids->layers = layers_union(solids->layers, own->layers);
    }
  }
  solids->layers = layers_without(solids->layers, crowd->layers);
}

Status separate_crowd(Call *call, MoveMemory *moves, CrowdMemory *memory, LayerSet layers,
                      int passes, uint32_t *overlapping) {
  ASSERT(passes <= SEPARATE_PASS_LIMIT);
  Crowd crowd = {.call = call,
                 .moves = moves,
                 .memory = memory,
                 .layers = layers,
                 .given = call->filter,
                 .next_serial = call->world->next_serial};
  *overlapping = 0;
  if (!load_layers(&crowd)) return call->status;
  Filter solids;
  join_solids(&crowd, &solids);
  call->filter = &solids;
  if (passes == SEPARATE_UNTIL_CALM)
    run_passes(&crowd, (Passes){0, LEAST_PASSES, MOST_PASSES});
  else if (passes > 0)
    run_passes(&crowd, (Passes){0, passes, passes});
  call->filter = crowd.given;

  if (call_finish(call) == STATUS_OK) {
    put_agents(&crowd);
    *overlapping = crowd_count_overlaps(&crowd);
  }
  for (uint32_t i = 0; call->status != STATUS_OK && i < crowd.count; i++)
    agent_put(&crowd.agents[i], crowd.agents[i].start);
  return call->status;
}
