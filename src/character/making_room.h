// Having loads make room for a mover, down a row and up a stack.
#ifndef CAROM_CHARACTER_MAKING_ROOM_H
#define CAROM_CHARACTER_MAKING_ROOM_H

#include "character/loads.h"
#include "character/walk.h"

typedef enum { WAY_TO_GOAL, WAY_BY_VELOCITY, WAY_ON_FOOT } WayKind;

// One move, which may be tried many times.
typedef struct {
  WayKind kind;
  const Body *body;
  uint32_t load; // NO_LOAD for the call's own mover
  Vec goal, motion;
  double dt;
  const Gait *gait;
  Walked result;
  bool has_bounced;
} Way;

// Takes up the way of the call's own mover, after its first attempt. The memory's `push_hits` gets
// its first hit on each load that has moved.
CAROM_SHARED void push_from_mover(Loads *loads, Way *way);

// Slides a load toward a goal, with all that it pushes and carries. This begins a new turn.
CAROM_SHARED void push_load(Loads *loads, uint32_t place, Vec goal);
// The same, but it pushes nothing.
CAROM_SHARED void slide_load(Loads *loads, uint32_t place, Vec goal);

// Takes along the riders of the loads that a heap has shifted.
CAROM_SHARED void carry_left_riders(Loads *loads);

#endif
