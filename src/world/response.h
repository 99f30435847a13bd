// What a mover does at one stop on its path, given all that it touches there.
#ifndef CAROM_WORLD_RESPONSE_H
#define CAROM_WORLD_RESPONSE_H

#include "world/mover.h"

#define BOUNCE_LIMIT 64

// Motions here are per whole request, so the part still to go is that times 1 - t.
typedef struct {
  Mover mover;
  double t;
  Vec wish;     // the request, as the bounces so far have turned it
  Vec velocity; // the wish, less what the surfaces that it slides on take
  Vec leg_start;
  int bounces;
  uint32_t first_since_bounce; // in the world's hits
  bool met_slant;
} Trip;

// Sets the velocity to one that nothing touching blocks, and reports what was met.
CAROM_SHARED void trip_respond(Trip *trip);

#endif
