// What the queries of this folder work in, and how they bound their work.
#ifndef CAROM_QUERY_SIGHT_SURVEY_H
#define CAROM_QUERY_SIGHT_SURVEY_H

#include "query/call.h"

// The most shapes and edges that one query looks at.
#define SURVEY_LIMIT 250000
// Where the parts of a union lie many deep, each test of this many against one side counts too.
#define TESTS_PER_SURFACE 8

// An edge that faces the eye, cut to the reach of the view. Its ends come by rising bearing.
typedef struct {
  Vec ends[2];
  double bearings[2];
  Vec nearness; // its dot product with a unit direction is 1 over the distance that way
} Blocker;

// The bearings over which one blocker is the nearest.
typedef struct {
  double from, to;
  uint32_t blocker;
} Span;
typedef ARRAY(Span) Spans;

// The directions that lead into a shape from a point on its outline.
typedef struct {
  double from, to;   // bearings; `to` is the greater
  bool is_curved[2]; // at each of those, which then itself leads away from the shape
} Wedge;

typedef ARRAY(Edge) Edges;

// Kept so that a warm frame allocates nothing. All zero at first.
typedef struct {
  Edges sides, uncut;
  ARRAY(Wedge) wedges;
  ARRAY(Blocker) blockers;
  Spans spans, spare_spans;
} SightMemory;

static inline void sight_memory_free(SightMemory *memory, Allocator *allocator) {
  ARRAY_FREE(allocator, memory->sides);
  ARRAY_FREE(allocator, memory->uncut);
  ARRAY_FREE(allocator, memory->wedges);
  ARRAY_FREE(allocator, memory->blockers);
  ARRAY_FREE(allocator, memory->spans);
  ARRAY_FREE(allocator, memory->spare_spans);
}

typedef struct {
  Call *call;
  SightMemory *memory;
  int64_t allowance; // how many more shapes and edges it may look at
} Survey;

static inline bool survey_goes_on(const Survey *survey) {
  return survey->allowance >= 0 && survey->call->status == STATUS_OK;
}

// Gives STATUS_REFUSED if the allowance has run out.
static inline Status survey_finish(const Survey *survey) {
  if (survey->allowance < 0 && survey->call->status == STATUS_OK)
    survey->call->status = STATUS_REFUSED;
  return call_finish(survey->call);
}

#endif
