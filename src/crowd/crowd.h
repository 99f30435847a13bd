// The bodies of a crowd, its agents, while they are being pushed apart. They are copied into flat
// arrays, in an order that keeps neighbours together and follows from positions and add order.
#ifndef CAROM_CROWD_CROWD_H
#define CAROM_CROWD_CROWD_H

#include "crowd/memory.h"
#include "move/stages/memory.h"
#include "world/body.h"

typedef struct {
  Call *call;
  MoveMemory *moves;
  CrowdMemory *memory;
  uint32_t count;
  bool has_forms; // not all are plain circles
  bool has_searched;
  Agent *agents;
  Proxy *proxies;
  AgentFlags *flags;
  Vec *places;        // and one more past the last, for the lanes that a batch leaves empty
  int pair_bits;      // of each half of a key in the call's `found`
  uint32_t unbatched; // the keys there that are from the search; those of strays follow
} Crowd;

// False if the layers are empty or the call has failed.
CAROM_SHARED bool crowd_init(Crowd *crowd, Call *call, MoveMemory *moves, CrowdMemory *memory,
                             LayerSet layers);

// From an agent's place to the sides of its bounds.
static inline Vec proxy_reach(const Proxy *proxy) {
  return (Vec){proxy->half.x + proxy->radius, proxy->half.y + proxy->radius};
}

// Half of its shorter side.
static inline double proxy_inradius(const Proxy *proxy) {
  return lesser(proxy->half.x, proxy->half.y) + proxy->radius;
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

// With the points of a small shape, which follow it.
static inline void prefetch_form(const Body *body) {
  const char *form = (const char *)body->shape.form;
  for (size_t at = 0; form && at < sizeof(Form) + 8 * sizeof(Vec); at += 64)
    __builtin_prefetch(form + at);
}

#endif
