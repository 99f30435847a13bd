// Who rides on what. A mover on several supports is carried by only one of them, and by none that
// merely slides along in the ground that it stands on.
#ifndef CAROM_CHARACTER_RIDERS_H
#define CAROM_CHARACTER_RIDERS_H

#include "character/loads.h"

// What a mover would stand on. Settling may have left it just out of touch with that, so it is
// first let down by a few roundings.
CAROM_SHARED Contacts riders_contacts(Mover *mover, const Gait *gait);

// How a mover with these contacts rides on a support that is about to move by `shift` under it.
// The support is a load's body, or the solid with all its parts.
CAROM_SHARED Stance riders_footing(const Loads *loads, const Mover *mover, Contacts contacts,
                                   const Body *support, Vec shift);

// The layers whose bodies may ride on a support.
CAROM_SHARED LayerSet riders_layers(const Loads *loads, const Body *support);

// Makes loads of what rests on a load, before that first moves in a direction.
CAROM_SHARED void riders_list(Loads *loads, uint32_t place, Vec direction);

#endif
