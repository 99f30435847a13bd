// The loops over pairs, `collisions` and `sweptCollisions`. Each has a copy of its pairs, so its
// body may do anything to the world. The bindings own that memory, and step through it.
#ifndef CAROM_API_LOOPS_H
#define CAROM_API_LOOPS_H

#include "api/request.h"
#include "query/pairs.h"

typedef struct {
  World *world;
  LayerSet first, second;
  bool is_swept;
  double dt;
} LoopRequest;

// The FFI reads these fields too. The last two are the world's, as the pairs were found.
#define CURSOR_FIELDS                                                                              \
  int32_t next, count, capacity;                                                                   \
  int32_t removals;                                                                                \
  uint64_t next_serial;
typedef struct {
  CURSOR_FIELDS
} Cursor;

// Leaves the number of pairs in `found.count`.
static inline Status loop_find_pairs(Call *call, const LoopRequest *request) {
  begin_call(call, request->world, NULL);
  return request->is_swept ? find_swept_pairs(call, request->dt, request->first, request->second)
                           : find_pairs(call, request->first, request->second);
}

// `pairs` has room for `capacity` Pairs or SweptPairs, which is enough.
static inline void loop_start(Cursor *cursor, void *pairs, const Call *call, bool is_swept) {
  *cursor = (Cursor){.count = (int32_t)call->found->count,
                     .capacity = cursor->capacity,
                     .removals = (int32_t)call->world->removals,
                     .next_serial = call->world->next_serial};
  if (is_swept)
    copy_swept_pairs(call, pairs);
  else
    copy_found_pairs(call, pairs);
}

// A loop passes over a pair of which a shape has left.
ALWAYS_INLINE bool loop_still_has(const Cursor *cursor, const World *world, Pair pair) {
  return (uint32_t)cursor->removals == world->removals ||
         world_still_has_pair(world, pair, cursor->next_serial);
}

#endif
