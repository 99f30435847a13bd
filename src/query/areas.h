// Which bodies are at a place.
#ifndef CAROM_QUERY_AREAS_H
#define CAROM_QUERY_AREAS_H

#include "query/call.h"

// These fill `found`, in add order.
CAROM_SHARED Status find_all(Call *call);
// Never finds `self`, which may be NULL.
CAROM_SHARED Status find_overlapping(Call *call, const Shape *shape, const Body *self);
// Ends a search that has put in `found` the ranks of the bodies that overlap an area.
CAROM_SHARED Status finish_overlapping(Call *call, const Body *self);

#endif
