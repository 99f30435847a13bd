// What `separate` works in, kept so that a warm frame allocates nothing. All zero at first.
#ifndef CAROM_CROWD_MEMORY_H
#define CAROM_CROWD_MEMORY_H

#include "crowd/kernels.h"
#include "world/world.h"

typedef enum {
  FIGURE_CIRCLE,
  FIGURE_BOX,    // an upright rectangle or capsule
  FIGURE_CONVEX, // any other convex shape that has an area
  FIGURE_OTHER,  // only the shape itself can tell how it overlaps
  FIGURE_ONE_WAY // neither pushes nor is pushed
} FigureKind;

// What pairing needs to know of a member. Its bounds reach `half` plus `radius` from its place.
typedef struct {
  Vec half;
  double radius, weight;
} Figure;

typedef struct {
  uint32_t colours; // a bit for each that its pairs have, while they are being dealt into batches
  uint16_t lot;     // drawn by its place in add order, so it is the same from frame to frame
  uint8_t kind;     // a FigureKind
  bool is_by_wall;
} Badge;

typedef struct {
  Body *body;
  Vec start, reached; // its position before the call, and as last checked against the solids
  Vec offset;         // from its position to its place, the middle of its bounds
  // It meets no solid while it is nearer than this to `start` on both axes. Negative if it may be
  // in one already, and 0 once it has slid.
  double leeway;
} Member;

// Two members as they were last measured; see crowd_planes.h.
typedef struct {
  IdPair pair;
  Vec apart, normal; // both from `b` toward `a`
  double gap, share; // of a push that `a` takes
  double scale, drift;
} PlanePair;

// A surface that has stopped a member, and holds it back during the rounds that follow.
typedef struct {
  Vec point, normal;
  uint32_t member;
} Brace;

typedef ARRAY(Brace) Braces; // in the order of their members

typedef struct {
  // By member.
  ARRAY(Member) members;
  ARRAY(Figure) figures;
  ARRAY(Badge) badges;
  ARRAY(Vec) places; // where the crowd has pushed each so far

  ARRAY(PairBatch) batches;
  ARRAY(BatchBoxes) boxes; // by batch, unless all members are circles
  ARRAY(PlanePair) planes;
  Braces braces, old_braces;
} CrowdMemory;

static inline void crowd_memory_free(CrowdMemory *memory, Allocator *allocator) {
  ARRAY_FREE(allocator, memory->members);
  ARRAY_FREE(allocator, memory->figures);
  ARRAY_FREE(allocator, memory->badges);
  ARRAY_FREE(allocator, memory->places);
  ARRAY_FREE(allocator, memory->batches);
  ARRAY_FREE(allocator, memory->boxes);
  ARRAY_FREE(allocator, memory->planes);
  ARRAY_FREE(allocator, memory->braces);
  ARRAY_FREE(allocator, memory->old_braces);
}

#endif
