// All that a mover touches where it has stopped.
#ifndef CAROM_MOVE_STAGES_STOP_H
#define CAROM_MOVE_STAGES_STOP_H

#include "move/stages/mover.h"

// The contacts at the mover's position, in add order, less the ledges that let it through. They
// last until the next gathering. `length` is that of the motion to come. A thin mover may first be
// shifted by rounding.
CAROM_SHARED Contacts stop_contacts(Mover *mover, Vec wish, double length);

// Puts the mover exactly on the upright surfaces that block a unit direction, if it is clear there.
// Returns whether that moved it.
CAROM_SHARED bool stop_snap_flush(Mover *mover, Contacts contacts, Vec direction);

#endif
