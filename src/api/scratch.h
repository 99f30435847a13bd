// A world together with the scratch memory that its calls reuse.
#ifndef CAROM_API_SCRATCH_H
#define CAROM_API_SCRATCH_H

#include "character/push_memory.h"
#include "crowd/memory.h"
#include "move/stages/memory.h"
#include "query/sight/survey.h"

// Every World that reaches a public call is the first member of one of these.
typedef struct {
  World world;
  Buffers buffers;
  SightMemory sight;
  MoveMemory moves;
  PushMemory pushes;
  CrowdMemory crowds;
} WorldWithScratch;

static inline WorldWithScratch *scratch_of(World *world) { return (WorldWithScratch *)world; }
static inline SightMemory *sight_memory_of(World *world) { return &scratch_of(world)->sight; }
static inline MoveMemory *move_memory_of(World *world) { return &scratch_of(world)->moves; }
static inline PushMemory *push_memory_of(World *world) { return &scratch_of(world)->pushes; }

static inline Call *begin_call(Call *call, World *world, const Filter *filter) {
  return call_begin(call, world, &scratch_of(world)->buffers, filter);
}

static inline Exceptions *exceptions_of(World *world, int nth_filter) {
  return &scratch_of(world)->buffers.exceptions[nth_filter];
}

// Empties the world and frees all that it and its calls took. It can then be used again.
static inline void free_world_memory(World *world) {
  WorldWithScratch *scratch = scratch_of(world);
  buffers_free(&scratch->buffers, &world->workspace);
  sight_memory_free(&scratch->sight, &world->workspace.allocator);
  move_memory_free(&scratch->moves, &world->workspace.allocator);
  push_memory_free(&scratch->pushes, &world->workspace.allocator);
  crowd_memory_free(&scratch->crowds, &world->workspace.allocator);
  world_free(world);
}

#endif
