// A character in the air. No surface turns one part of its velocity, level or upright, into the
// other: a ceiling ends the rise, and a wall the level speed. Any other slope shifts it aside, so
// that it keeps its pace.
#ifndef CAROM_CHARACTER_FLIGHT_H
#define CAROM_CHARACTER_FLIGHT_H

#include "character/ground.h"
#include "move/stages/trip.h"

// A character during one walk.
typedef struct {
  Trip trip;
  Mover mover;
  const Gait *gait;
  double dt;
  Surface roles[ROLE_COUNT]; // with no body where there is none
  int corners;               // that it has been shifted past
  bool is_on_slope;          // its last leg in the air ran up ground that rises faster than it does
} Walker;

static inline void walker_set_velocity(Walker *walker, Vec velocity) {
  walker->trip.body_velocity = velocity;
  trip_set_wish(&walker->trip, vec_scale(velocity, walker->dt));
}

// Notes the walls and ceilings among the surfaces that have just stopped it.
CAROM_SHARED void walker_note_stoppers(Walker *walker, Contacts contacts);

// Reports what blocks a direction, and returns their responses.
CAROM_SHARED ResponseSet walker_report_blocking(Walker *walker, Contacts contacts, Vec direction);

// One stop and at most one leg in the air. Returns whether the character goes on.
CAROM_SHARED bool flight_go_on(Walker *walker, Contacts contacts);

#endif
