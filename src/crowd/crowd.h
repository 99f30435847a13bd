// The bodies of a crowd, its agents, while they give way or are pushed apart. They are copied into
// flat arrays, in the order of rows.h.
#ifndef CAROM_CROWD_CROWD_H
#define CAROM_CROWD_CROWD_H

#include "crowd/memory.h"
#include "move/stages/memory.h"
#include "world/body.h"

// What some agents come to.
typedef struct {
  Spread spread;
  double lightest, heaviest;
  uint32_t count;
  bool has_forms;     // not all are plain circles
  bool has_odd_forms; // nor are all circles or upright rectangles
  bool has_map;       // which was listed, and is no agent
} Headcount;

typedef struct {
  // The caller sets these.
  Call *call;
  MoveMemory *moves;
  CrowdMemory *memory;
  LayerSet layers;
  const Filter *given;  // what all agents meet; NULL if each goes by its layer's rule
  uint64_t next_serial; // the world's, when the bodies were listed

  Headcount all;
  uint32_t count; // these two as in `all`
  bool has_forms;
  int threads;
  double *clearances;
  Proxy *proxies;
  AgentFlags *flags;
  Vec *places; // and one more past the last, for the lanes that a batch leaves empty

  // The rest is for `separate`.
  Agent *agents;
  Vec *pins; // the way in which each is held, or zero; NULL if none matters
  bool has_searched;
  int pair_bits;      // of each half of a key in the call's `found`
  uint32_t unbatched; // the keys there that are from the search; those of strays follow
} Crowd;

// The call's `found` lists handles in add order. Sorts those in the crowd's layers that are not
// sensors, disabled or attached. False if there are none, or there was no memory.
CAROM_SHARED bool crowd_load(Crowd *crowd);
// Then each task fills in its part of the proxies, flags and places, and of any `agents`.
CAROM_SHARED void crowd_make_agents(const Crowd *crowd, uint32_t task);

// A thread takes this many agents at a time.
#define TASK_AGENTS 512

static inline uint32_t tasks_for(uint32_t count) { return (count + TASK_AGENTS - 1) / TASK_AGENTS; }

static inline uint32_t task_end(uint32_t task, uint32_t count) {
  return count / TASK_AGENTS > task ? (task + 1) * TASK_AGENTS : count;
}

// Where an agent was in the list.
static inline uint32_t agent_listed(const Crowd *crowd, uint32_t nth) {
  return (uint32_t)crowd->memory->rows.order.items[nth];
}

static inline const Listed *agent_as_listed(const Crowd *crowd, uint32_t nth) {
  return &crowd->memory->listed.items[agent_listed(crowd, nth)];
}

// What the agents of a layer block on; NULL for nothing. The crowd's own layers may be among it.
static inline const Filter *crowd_solids(const Crowd *crowd, int layer) {
  if (crowd->given) return crowd->given;
  const Rule *rule = world_rule(crowd->call->world, layer);
  return rule ? &rule->solids : NULL;
}

// From an agent's place to the sides of its bounds.
static inline Vec proxy_reach(const Proxy *proxy) {
  return (Vec){proxy->half.x + proxy->radius, proxy->half.y + proxy->radius};
}

// Half of its shorter side.
static inline double proxy_inradius(const Proxy *proxy) {
  return lesser(proxy->half.x, proxy->half.y) + proxy->radius;
}

ALWAYS_INLINE ProxyKind costlier_kind(const Crowd *crowd, IdPair pair) {
  uint8_t a = crowd->flags[pair.a].kind, b = crowd->flags[pair.b].kind;
  return (ProxyKind)(a > b ? a : b);
}

ALWAYS_INLINE bool kernels_take(ProxyKind kind) {
  switch (kind) {
  case PROXY_CIRCLE:
  case PROXY_BOX:
    return true;
  case PROXY_CONVEX:
  case PROXY_OTHER:
  case PROXY_ONE_WAY:
    return false;
  }
  UNREACHABLE();
}

static inline Bounds agent_bounds(const Crowd *crowd, uint32_t nth) {
  Vec place = crowd->places[nth], reach = proxy_reach(&crowd->proxies[nth]);
  return (Bounds){vec_sub(place, reach), vec_add(place, reach)};
}

// The position that puts an agent at a place. An axis that has not changed keeps its bits.
static inline Vec agent_position_for(const Agent *agent, Vec place) {
  Vec before = vec_add(agent->reached, agent->offset);
  return (Vec){place.x == before.x ? agent->reached.x : place.x - agent->offset.x,
               place.y == before.y ? agent->reached.y : place.y - agent->offset.y};
}

static inline void agent_put(const Agent *agent, Vec position) {
  if (!vec_equal(agent->body->shape.position, position)) body_set_position(agent->body, position);
}

// Bodies lie all over the heap, so a loop over the agents asks for each one this far ahead.
#define AGENTS_AHEAD 16
#define FORMS_AHEAD 8

// As much as it takes to set its position.
static inline void prefetch_placing(const Body *body) {
  __builtin_prefetch(body);
  __builtin_prefetch(&body->shape.form);
}

static inline void prefetch_whole_body(const Body *body) {
  prefetch_placing(body);
  __builtin_prefetch(&body->weight);
}

// With the points of a small shape, which follow it.
static inline void prefetch_form(const Body *body) {
  const char *form = (const char *)body->shape.form;
  for (size_t at = 0; form && at < sizeof(Form) + 8 * sizeof(Vec); at += 64)
    __builtin_prefetch(form + at);
}

#endif
