// How much of the turn round a point a shape fills.
#ifndef CAROM_QUERY_SIGHT_WEDGES_H
#define CAROM_QUERY_SIGHT_WEDGES_H

#include "query/sight/survey.h"

typedef enum { POINT_OUTSIDE, POINT_ON_OUTLINE, POINT_INSIDE } PointPlace;

// A point that is within this of an outline is on it, as it is for a ray that starts there.
static inline double rounding_at(const Shape *shape, Vec point) {
  return rounding_of(bounds_at(point), shape_bounds(shape));
}

// Adds to the memory's `wedges`, for a point on the outline. A line has none.
CAROM_SHARED PointPlace list_wedges(Survey *survey, const Shape *shape, Vec point);

// Whether the wedges from this one on leave no direction open.
CAROM_SHARED bool wedges_surround(const SightMemory *memory, uint32_t first);

#endif
