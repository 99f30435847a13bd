// A trip is a run of straight legs. At each stop, all that the mover touches decides where it goes
// next; a cast against the rest only tells how far it gets.
#ifndef CAROM_MOVE_STAGES_TRIP_H
#define CAROM_MOVE_STAGES_TRIP_H

#include "move/stages/report.h"
#include "move/stages/solve.h"

// `report.t` runs from 0 to 1 over the trip. `wish` and `velocity` are per whole trip, so what is
// still to go is that times 1 - t.
typedef struct {
  Mover *mover;
  Report report;
  Vec goal;
  Motion wish;       // the request, as the bounces so far have turned it
  Motion velocity;   // the wish, less what the surfaces that it slides on take
  Vec body_velocity; // the body's own velocity, put through the same responses
  Vec body_wish;     // and through the bounces alone
  int bounces;
  int next_check;      // the leg at which its progress is next checked
  double checked_t;    // where it was at the last
  bool needs_new_stop; // the contacts are outdated, so the next leg has no length
} Trip;

// Takes the mover toward `goal`, and adds to the call's hits. Returns what the responses leave of
// `body_velocity`.
CAROM_SHARED Vec trip_run(Mover *mover, Vec goal, Vec body_velocity);

// The steps of trip_run, for a caller that steers by itself, as a character does.

CAROM_SHARED void trip_begin(Trip *trip, Mover *mover, Vec goal, Vec body_velocity);
CAROM_SHARED void trip_set_wish(Trip *trip, Vec wish);
// The contacts here, with the mover snapped flush with those that its wish presses on.
CAROM_SHARED Contacts trip_stop(Trip *trip);
// Marks what the velocity meets. Returns the responses of those that can be met.
CAROM_SHARED ResponseSet trip_meet(const Trip *trip, Contacts contacts);
// Turns the velocity into one that no contact blocks, and reports what was met. The contacts keep
// the surfaces of the last response.
CAROM_SHARED void trip_respond(Trip *trip, Contacts contacts);
// A slide no faster than this is only the rounding of a motion straight at a wall.
CAROM_SHARED double trip_least_speed(const Trip *trip);
// Follows the velocity to the next stop, which is at most `longest` away.
CAROM_SHARED void trip_go_one_leg(Trip *trip, double longest);
// Reports the shapes that were crossed, and checks that the end is within the limit.
CAROM_SHARED void trip_end(Trip *trip);

// False once it has made too many legs, or only gone to and fro since the last check.
CAROM_SHARED bool trip_check_progress(Trip *trip, int legs);

static inline bool trip_goes_on(Trip *trip, int legs) {
  return trip->report.t < 1 && trip->mover->call->status == STATUS_OK &&
         (legs < trip->next_check || trip_check_progress(trip, legs));
}

#endif
