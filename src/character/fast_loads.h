// The fast paths for the two commonest cases of bodies on bodies, both with the usual up. Each
// returns whether this is such a case, and otherwise has moved nothing.
#ifndef CAROM_CHARACTER_FAST_LOADS_H
#define CAROM_CHARACTER_FAST_LOADS_H

#include "character/loads.h"

// A box that does not turn meets no mover, or only a square rider that is near nothing else.
// Neither filter of the solid is a function.
CAROM_SHARED bool carry_squarely(Call *call, const Solid *solid, Vec position, bool carries);

// A walker pushes a row of boxes along a flat floor, by `shift` in x. They touch one another and
// nothing else.
CAROM_SHARED bool push_row_squarely(Loads *loads, const Body *pusher, uint32_t first, double shift);

#endif
