// `getPositions` and `setPositions`: the places of some layers' bodies, in add order. The bindings
// own the lists, which have an entry for each body that world_count counts.
#ifndef CAROM_API_POSITIONS_H
#define CAROM_API_POSITIONS_H

#include "api/request.h"

// Begins the call. Unless its status tells of a failure, the list is good until the next call
// or change of membership.
CAROM_SHARED Body *const *bodies_in_add_order(Call *call, World *world, const Filter *filter);

// The places are within the limit, and the list is that of bodies_in_add_order. A failure changes
// nothing.
CAROM_SHARED Status place_bodies(Call *call, Body *const *bodies, const Vec *places);

#endif
