// The bodies nearest to a point.
#ifndef CAROM_QUERY_NEAREST_H
#define CAROM_QUERY_NEAREST_H

#include "query/call.h"

// Fills `found` with up to `count`, nearest first and then in add order. The buffers' `nearest`
// has their distances.
CAROM_SHARED Status find_nearest(Call *call, Vec point, uint32_t count, double limit);

#endif
