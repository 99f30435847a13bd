// What a crowd is worked in, kept so that a warm frame allocates nothing. All zero at first.
#ifndef CAROM_CROWD_MEMORY_H
#define CAROM_CROWD_MEMORY_H

#include "crowd/kernels.h"
#include "crowd/rows.h"
#include "crowd/steps.h"
#include "world/world.h"

// From the cheapest to push apart to the costliest. A pair is worked by its costlier kind.
typedef enum {
  PROXY_CIRCLE,
  PROXY_BOX,    // an upright rectangle or capsule
  PROXY_CONVEX, // any other convex shape that has an area
  PROXY_OTHER,  // only the shape itself can tell how it overlaps
  PROXY_ONE_WAY // neither pushes nor is pushed
} ProxyKind;

// An agent's shape, simplified. Its bounds reach `half` plus `radius` from its place.
typedef struct {
  Vec half;
  double radius, weight;
} Proxy;

typedef struct {
  uint32_t colours;     // a bit for each colour that its pairs have taken; see pairs.c
  uint16_t colour_seed; // a hash of its place in add order, so the same from frame to frame
  uint8_t kind;         // a ProxyKind
  uint8_t layer;
} AgentFlags;

// What only `separate` keeps of an agent, as it moves the body more than once.
typedef struct {
  Body *body;
  Vec start, reached; // its position before the call, and as last checked against the solids
  Vec offset;         // from its position to its place, the middle of its bounds
} Agent;

// Two agents as they were last measured; see planes.h.
typedef struct {
  IdPair pair;
  Vec apart, normal; // both from `b` toward `a`
  double gap, share; // of a push that `a` takes
  double scale, drift;
} PlanePair;

// A surface that holds an agent back during the rounds, as a line that its place may not pass.
typedef struct {
  Vec point, normal;
  uint32_t agent;
} WallContact;

typedef ARRAY(WallContact) WallContacts; // in the order of their agents

typedef struct {
  ARRAY(Listed) listed;
  Rows rows;

  // By agent.
  ARRAY(Proxy) proxies;
  ARRAY(AgentFlags) flags;
  ARRAY(Vec) places; // where the crowd has pushed each so far
  // It meets no solid while it is nearer than this to its start on both axes. Negative if it may be
  // in one already, and 0 once it has slid. Before the survey, it is how far to look.
  ARRAY(double) clearances;
  WallContacts wall_contacts;

  // For giving way.
  ARRAY(Vec) motions; // first its step, and then what comes of that
  Ids outcomes; // by place in the list: the agent, above a bit for whether it is clear of the walls
  ARRAY(Yielder) yielders;
  ARRAY(StepBlock) step_blocks;
  ARRAY(Progress) shifts;
  ARRAY(Vec) hull_points;
  Ids hull_starts; // in `hull_points`, by agent and one past the last

  // For `separate`.
  ARRAY(Agent) agents;
  ARRAY(PairBatch) batches;
  ARRAY(BatchBoxes) boxes; // by batch, unless all agents are circles
  ARRAY(PlanePair) planes;
  ARRAY(Vec) pins;
  WallContacts old_wall_contacts;
} CrowdMemory;

static inline void crowd_memory_free(CrowdMemory *memory, Allocator *allocator) {
  ARRAY_FREE(allocator, memory->listed);
  ARRAY_FREE(allocator, memory->clearances);
  rows_free(&memory->rows, allocator);
  ARRAY_FREE(allocator, memory->agents);
  ARRAY_FREE(allocator, memory->proxies);
  ARRAY_FREE(allocator, memory->flags);
  ARRAY_FREE(allocator, memory->places);
  ARRAY_FREE(allocator, memory->motions);
  ARRAY_FREE(allocator, memory->outcomes);
  ARRAY_FREE(allocator, memory->yielders);
  ARRAY_FREE(allocator, memory->step_blocks);
  ARRAY_FREE(allocator, memory->shifts);
  ARRAY_FREE(allocator, memory->hull_points);
  ARRAY_FREE(allocator, memory->hull_starts);
  ARRAY_FREE(allocator, memory->batches);
  ARRAY_FREE(allocator, memory->boxes);
  ARRAY_FREE(allocator, memory->planes);
  ARRAY_FREE(allocator, memory->pins);
  ARRAY_FREE(allocator, memory->wall_contacts);
  ARRAY_FREE(allocator, memory->old_wall_contacts);
}

#endif
