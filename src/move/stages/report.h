// The last stage: the hits of a move. They are output only; no stage reads them.
#ifndef CAROM_MOVE_STAGES_REPORT_H
#define CAROM_MOVE_STAGES_REPORT_H

#include "move/stages/mover.h"

typedef struct {
  Mover *mover;
  double t;                 // the present moment of the trip, from 0 to 1
  uint32_t first_at_moment; // the first of the call's hits that is at `t`
  Vec last_from;            // where the last leg began
} Report;

CAROM_SHARED Report report_begin(Mover *mover);
CAROM_SHARED void report_end(Report *report);

// Adds a hit at the present moment and position. NULL if there was no memory.
CAROM_SHARED Hit *report_hit(Report *report, Neighbour other, Vec normal, Spot spot);

// The middle of all that the mover shares with the surface of one contact and those like it.
CAROM_SHARED Spot report_spot(const Mover *mover, Contacts contacts, const Contact *contact);

// Reports each surface of the contacts, unless this is the same meeting as in an earlier hit.
CAROM_SHARED void report_surfaces(Report *report, Contacts contacts, Vec incoming);

// The same for surfaces that the mover has ended on. The hit of one that it has met before gets the
// spot where it now is.
CAROM_SHARED void report_standing(Report *report, Contacts contacts);

// Tells all hits of the present moment where the mover heads.
CAROM_SHARED void report_direction(Report *report, Vec direction);

// Lets surfaces be reported again, as after a bounce.
CAROM_SHARED void report_afresh(Report *report);

// A leg that is known, with the mover's shape at its start.
typedef struct {
  const Shape *shape;
  Motion motion;
  Vec direction;
  double from_t, to_t;
} Track;

// Whether the leg meets a "cross" shape.
CAROM_SHARED bool crossing_hit(const Body *mover, const Track *track, const Body *other, Hit *hit);

// Notes what a leg that ended at the mover's position has crossed, and goes on to the moment `t`.
CAROM_SHARED void report_leg(Report *report, Vec from, Vec direction, double t);

#endif
