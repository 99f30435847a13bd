// The pairs of boxes that may meet, within one index or across two. They come a batch at a time,
// so that a pile of false candidates takes no memory.
#ifndef CAROM_INDEX_JOIN_H
#define CAROM_INDEX_JOIN_H

#include "index/index.h"

typedef ARRAY(IdPair) IdPairs;

typedef struct {
  Index *source, *target;
  Batch probes; // matched against the target
  bool is_within, is_by_query;
  bool is_swapped; // `a` of each pair is from the second index
  int level;
  bool is_inside_level;
  uint32_t cursor;
} Join;

// Both give whether there was memory. The indexes may be one and the same.
CAROM_SHARED bool join_begin(Join *join, Workspace *workspace, Index *first, Index *second);
// A level that is matched with itself gives each pair once, and no box with itself.
static inline bool join_may_repeat(const Join *join) {
  return !join->is_within || join->is_by_query || join->target->has_pieces ||
         join->target->main.level_count > 1;
}
// Leaves `pairs` empty only at the end. Within one index, a pair may be of a box with itself.
CAROM_SHARED bool join_next(Join *join, Workspace *workspace, Ids *scratch, IdPairs *pairs);

// The steps of join_next, for threads to share. A join goes in stages, each of which matches a list
// of boxes against one level.

static inline bool join_can_be_shared(const Join *join) {
  return !join->is_by_query && !join->target->has_pieces &&
         join->level < join->target->main.level_count;
}

static inline const Level *join_level(const Join *join) {
  return &join->target->main.levels[join->level];
}

static inline uint32_t join_stage_length(const Join *join) {
  if (!join->is_inside_level) return join->probes.count;
  return join_level(join)->is_heap_of_points ? 0 : join_level(join)->count;
}

// Advances `*cursor` toward `end`, and returns how many matches it wrote; see match_room.
CAROM_SHARED uint32_t join_match(const Join *join, const Kernel *kernel, uint32_t *cursor,
                                 uint32_t end, Match *matches);
// Uses up the matches, and returns how many pairs it wrote: at most LANES for each.
CAROM_SHARED uint32_t join_unpack(const Join *join, Match *matches, uint32_t count, IdPair *pairs);
CAROM_SHARED void join_next_stage(Join *join);

#endif
