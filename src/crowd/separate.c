// A search finds the pairs of neighbours, a few passes of several rounds each push them apart, and
// then each agent slides from where it was toward where the crowd has put it.
#include "crowd/separate.h"

#include "crowd/pairs.h"
#include "crowd/search.h"
#include "crowd/walls.h"

// A push travels about one agent a round. With fewer rounds, or with pairs pushed farther than
// they overlap, a large crowd under pressure churns where it would have come to rest.
#define ROUNDS_PER_PASS 8
#define PASSES_PER_SEARCH 4

// Returns how many rounds found an overlap.
static int run_rounds(const Crowd *crowd) {
  CrowdKernel *kernel = crowd_kernel_matching(crowd->call->world->workspace.kernel);
  int rounds = 0;
  for (; rounds < ROUNDS_PER_PASS && crowd_push_pairs(crowd, kernel); rounds++)
    crowd_apply_wall_contacts(crowd);
  return rounds;
}

// Makes passes over the pairs of one search, while they serve. Returns how many found an overlap.
static int run_search_passes(const Crowd *crowd, int most, bool has_walls) {
  for (int pass = 1;; pass++) {
    int rounds = run_rounds(crowd);
    if (rounds == 0) return pass - 1;
    if (pass == most || rounds < ROUNDS_PER_PASS) return pass;
    if (!crowd_follow_strays(crowd)) return pass;
    // An early slide finds the wall contacts for the other passes.
    if (pass == 1 && has_walls) crowd_slide(crowd);
  }
}

static void run_passes(Crowd *crowd, int passes) {
  bool has_walls = !layers_are_none(call_layers(crowd->call));
  if (has_walls) crowd_survey_walls(crowd);
  for (int made = 1; made > 0 && passes > 0; passes -= made) {
    if (crowd->call->status == STATUS_OK) crowd_search(crowd);
    crowd_batch_pairs(crowd);
    if (crowd->call->status != STATUS_OK) return;
    made = run_search_passes(crowd, passes < PASSES_PER_SEARCH ? passes : PASSES_PER_SEARCH,
                             has_walls);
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

Status separate_crowd(Call *call, MoveMemory *moves, CrowdMemory *memory, LayerSet layers,
                      int passes, uint32_t *overlapping) {
  ASSERT(passes <= SEPARATE_PASS_LIMIT);
  Crowd crowd;
  *overlapping = 0;
  if (!crowd_init(&crowd, call, moves, memory, layers)) return call->status;
  const Filter *given = call->filter;
  Filter solids = *given;
  solids.layers = layers_without(solids.layers, layers);
  call->filter = &solids;
  if (passes > 0) run_passes(&crowd, passes);
  call->filter = given;

  if (call_finish(call) == STATUS_OK) {
    put_agents(&crowd);
    *overlapping = crowd_count_overlaps(&crowd);
  }
  for (uint32_t i = 0; call->status != STATUS_OK && i < crowd.count; i++)
    agent_put(&crowd.agents[i], crowd.agents[i].start);
  return call->status;
}
