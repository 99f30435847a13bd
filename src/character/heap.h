// Having loads give way all at once. Where walls and other loads lead them aside, no order of
// single moves finds the room that there is, or shows that there is none.
#ifndef CAROM_CHARACTER_HEAP_H
#define CAROM_CHARACTER_HEAP_H

#include "character/loads.h"

// Round shapes are squeezed aside in steps. A caller gives up after this many.
#define HEAP_ROUNDS 32

CAROM_SHARED void heap_begin(Loads *loads);

// Asks a load to go a distance in a unit direction or, if that is negative, no farther back. The
// line that it must get past may be the tangent of a curve.
CAROM_SHARED void heap_demand(Loads *loads, uint32_t place, Vec direction, double distance,
                              bool is_curved);

// Shifts the loads by the least that meets the demands, or the same share of each. If it can meet
// no share it returns false, and notes the jam of each load that is in the way.
CAROM_SHARED bool heap_give_way(Loads *loads);

// Whether the heaps of this call have taken so long that it should make do with what it has.
CAROM_SHARED bool heap_is_overworked(const Loads *loads);

#endif
