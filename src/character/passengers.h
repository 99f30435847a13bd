// One run of a moving solid along its way, which takes along the movers that it meets.
#ifndef CAROM_CHARACTER_PASSENGERS_H
#define CAROM_CHARACTER_PASSENGERS_H

#include "character/loads.h"

// The whole way of a solid. A distance along it counts what its farthest point travels.
typedef struct {
  Pose from, to;
  double turn; // the shorter way round
  double length;
  Bounds reach;
  bool carries;
} Route;

// What a run has come to.
typedef struct {
  bool is_blocked; // it has crushed a mover that it went toward
  double overrun;  // by how far the solid went too far, if all faces are flat and it does not turn
} Run;

CAROM_SHARED Route route_of(Body *solid, Vec position, double angle, bool carries);

CAROM_SHARED Pose route_pose(const Route *route, double distance);

// Fills the memory's `passengers`, and makes loads of them.
CAROM_SHARED void passengers_find(Loads *loads, const Route *route);
// Finds out who rides, once and before anything moves.
CAROM_SHARED void passengers_examine(Loads *loads, const Route *route);
// Takes the solid on along its route, from the distance where it is to another. Marks the loads
// that are crushed.
CAROM_SHARED Run passengers_run(Loads *loads, const Route *route, double from, double to);

#endif
