// How a character on the ground keeps to it: along faces, round edges, and up and down steps.
// Nothing is reported here. `way` is the level unit direction that it walks in.
#ifndef CAROM_CHARACTER_STRIDE_H
#define CAROM_CHARACTER_STRIDE_H

#include "character/ground.h"

// The contacts here, for a character whose weight presses down.
CAROM_SHARED Contacts stride_contacts(Mover *mover, const Gait *gait);

// Goes along the ground by one face or one piece of a curve, or by `distance` if that is less.
// Returns the distance used, or -1 if the way is blocked; `heading` is then the way that it tried.
CAROM_SHARED double stride_along(Mover *mover, const Gait *gait, Contacts contacts, Vec way,
                                 double distance, Vec *heading);

// Each of these returns whether it ends on the ground, and otherwise leaves the mover where it was.

// Goes up a step whose riser has this normal.
CAROM_SHARED bool stride_up(Mover *mover, const Gait *gait, Vec way, Vec riser);
// Goes down to ground that is at most a step below where the mover has just left it. `scale` is
// that of what it has left, whose rounding may have kept it higher.
CAROM_SHARED bool stride_down(Mover *mover, const Gait *gait, double scale);

// Goes straight until it rests on something, and returns whether it does.
CAROM_SHARED bool stride_press(Mover *mover, const Gait *gait, Vec delta);

// Goes straight as far as it can, and returns the share of `delta` made.
CAROM_SHARED double stride_straight(Mover *mover, const Gait *gait, Vec delta);

#endif
