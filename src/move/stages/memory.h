// What moves work in, kept so that a warm frame allocates nothing. All zero at first.
#ifndef CAROM_MOVE_STAGES_MEMORY_H
#define CAROM_MOVE_STAGES_MEMORY_H

#include "move/stages/borders.h"
#include "move/stages/contacts.h"
#include "query/call.h"

#define LIMBS_PER_GROUP 16

// A body near a mover.
typedef struct {
  const Body *body;
  Response response;
} Neighbour;

// A surface that a move has reported.
typedef struct {
  const Body *body;
  Vec normal;
  double t;
  uint32_t hit; // its place in the hits
} Surface;

typedef struct {
  ARRAY(Vec) points;
  ARRAY(Limb) limbs;
  ARRAY(Bounds) limb_groups;            // of each run of LIMBS_PER_GROUP, with their radii
  Keys ghost_form;                      // aligned bytes for the form of mover_ghost
  ARRAY(Neighbour) neighbours, pushers; // pushers: the solids that a move starts in
  ARRAY(Obstacle) obstacles;
  ARRAY(Contact) contacts;
  ARRAY(Surface) reported;
  Hits crossings;
  ARRAY(Border) borders;
  uint64_t
      work; // how many shapes, limbs and obstacles the stages have looked at; for the benchmark
} MoveMemory;

static inline void move_memory_free(MoveMemory *memory, Allocator *allocator) {
  ARRAY_FREE(allocator, memory->points);
  ARRAY_FREE(allocator, memory->limbs);
  ARRAY_FREE(allocator, memory->limb_groups);
  ARRAY_FREE(allocator, memory->ghost_form);
  ARRAY_FREE(allocator, memory->neighbours);
  ARRAY_FREE(allocator, memory->pushers);
  ARRAY_FREE(allocator, memory->obstacles);
  ARRAY_FREE(allocator, memory->contacts);
  ARRAY_FREE(allocator, memory->reported);
  ARRAY_FREE(allocator, memory->crossings);
  ARRAY_FREE(allocator, memory->borders);
}

#endif
