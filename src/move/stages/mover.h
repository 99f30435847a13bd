// A shape on the move. The body itself stays where it is until the caller puts it at the end.
#ifndef CAROM_MOVE_STAGES_MOVER_H
#define CAROM_MOVE_STAGES_MOVER_H

#include "move/stages/memory.h"

typedef struct {
  Call *call;
  MoveMemory *memory;
  const Body *body;
  Vec position;
  Vec start; // ledges that it overlaps here do not stop it

  const Limb *limbs;
  uint32_t limb_count;
  Limb whole;         // the one limb of a convex shape
  Bounds bounds;      // these three are relative to its position
  Vec centre, origin; // a circle's limb points to the origin
  double width;       // 0 unless it is convex

  bool ignores_ledges; // while a character drops through them

  Bounds gathered;   // the positions for which the memory holds every obstacle
  bool may_cross;    // a shape with that response has been near
  double stop_scale; // the last stop's ContactSite scale, limited by the mover's own magnitude
  Shape ghost;       // see mover_ghost
  bool has_ghost;
} Mover;

// False if the body is a map or there was no memory; the call's status says which.
CAROM_SHARED bool mover_init(Mover *mover, Call *call, MoveMemory *memory, const Body *body);

// Begins another trip of the same shape.
static inline void mover_restart(Mover *mover, Vec at) {
  mover->position = mover->start = at;
  mover->gathered = BOUNDS_EMPTY;
  mover->stop_scale = 0;
}

// A copy of the real shape, put at `at`, for the exact tests; NULL if there was no memory.
CAROM_SHARED const Shape *mover_ghost(Mover *mover, Vec at);

// Whether a point is inside the mover at `at`, by more than rounding.
CAROM_SHARED bool mover_holds(Mover *mover, Vec at, Vec point);

static inline bool mover_is_whole(const Mover *mover) { return mover->limbs == &mover->whole; }

// The longer side of its bounds.
static inline double mover_size(const Mover *mover) {
  return vec_magnitude(bounds_size(mover->bounds));
}

static inline double mover_magnitude(const Mover *mover, Vec at) {
  return greater(vec_magnitude(at), bounds_magnitude(mover->bounds));
}

static inline Vec mover_centre(const Mover *mover, Vec at) { return vec_add(at, mover->centre); }

static inline Obstacle *mover_scan_obstacles(const Mover *mover) {
  mover->memory->work += 1 + mover->memory->obstacles.count;
  return mover->memory->obstacles.items;
}

// Loops over what was last gathered.
// NOLINTBEGIN(bugprone-macro-parentheses): this declares a variable.
#define FOR_OBSTACLES(obstacle, mover)                                                             \
  for (Obstacle *obstacle = mover_scan_obstacles(mover),                                           \
                *obstacle##_end = obstacle ? obstacle + (mover)->memory->obstacles.count : NULL;   \
       obstacle != obstacle##_end; obstacle++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
