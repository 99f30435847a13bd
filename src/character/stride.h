// How a character on the ground keeps to it: along faces, round edges, and up and down steps.
// Nothing is reported here. `way` is the level unit direction that it walks in.
#ifndef CAROM_CHARACTER_STRIDE_H
#define CAROM_CHARACTER_STRIDE_H

#include "character/ground.h"

// A character that is this share of its smaller side above the ground, or into a ledge, is on it.
#define FOOT_MARGIN 0.125

// A distance that takes the mover past the end of a face, so that it no longer touches that.
static inline double stride_epsilon(const Mover *mover) {
  return 4 * TOUCHING * greater(mover->stop_scale, mover_magnitude(mover, mover->position));
}

// FOOT_MARGIN as a length.
CAROM_SHARED double stride_margin(const Mover *mover, const Gait *gait);
// Puts the mover on ground that is within the margin, and returns that; or else NULL. One that
// touches it already is shifted only if it `walks`, so that standing still changes no bit.
CAROM_SHARED const Contact *stride_onto_ground(Mover *mover, const Gait *gait, double margin,
                                               bool walks);
// Sinks into the ledges under it by more than the margin. Returns whether no solid was in the way.
CAROM_SHARED bool stride_through_ledges(Mover *mover, const Gait *gait, double margin);

// The contacts here, for a character whose weight presses down.
CAROM_SHARED Contacts stride_contacts(Mover *mover, const Gait *gait);

// Goes along the ground by one face or one piece of a curve, or by `distance` if that is less.
// Returns the distance used, or -1 if the way is blocked; `heading` is then the way that it tried.
// `overrun` is how far it has gone past the end of that ground, so as to touch it no longer.
CAROM_SHARED double stride_along(Mover *mover, const Gait *gait, Contacts contacts, Vec way,
                                 double distance, Vec *heading, double *overrun);

// Each of these returns whether it ends on the ground, and otherwise leaves the mover where it was.

// Goes up a step whose riser has this normal.
CAROM_SHARED bool stride_up(Mover *mover, const Gait *gait, Vec way, Vec riser);
// Goes down to ground that is at most a step below where the mover has just left it. `scale` is
// that of what it has left, whose rounding may have kept it higher.
CAROM_SHARED bool stride_down(Mover *mover, const Gait *gait, double scale);

// Puts a mover that has just run off the end of a slope level with that end. The little that it
// runs past would make a lip of the next floor or ceiling at that height.
CAROM_SHARED void stride_level_off(Mover *mover, const Gait *gait, Vec overrun);

// Goes straight until it rests on something, and returns whether it does.
CAROM_SHARED bool stride_press(Mover *mover, const Gait *gait, Vec delta);

// Goes straight as far as it can, and returns the share of `delta` made.
CAROM_SHARED double stride_straight(Mover *mover, const Gait *gait, Vec delta);

#endif
