// Checks the parts of a compound, and makes it in the caller's memory.
#ifndef CAROM_API_MAKE_COMPOUND_H
#define CAROM_API_MAKE_COMPOUND_H

#include "api/shape_fault.h"
#include "geometry/shape/compound.h"
#include "world/given.h"

CAROM_SHARED ShapeFault compound_check_count(int count);
CAROM_SHARED ShapeFault compound_check_part(ShapeKind kind);

// These take parts that have passed both checks. The compound keeps pointing to them.
CAROM_SHARED size_t compound_size_for(const GivenPart *parts, int count);
CAROM_SHARED Shape compound_make(void *memory, Vec position, const GivenPart *parts, int count);

#endif
