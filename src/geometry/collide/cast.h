// Rays and sweeps against any shape.
#ifndef CAROM_GEOMETRY_COLLIDE_CAST_H
#define CAROM_GEOMETRY_COLLIDE_CAST_H

#include "geometry/collide/impact.h"
#include "geometry/convex/convex_cast.h"

CAROM_SHARED bool shape_raycast(const Shape *shape, Vec start, const Motion *ray, Impact *impact);

// `b` stands still. The shapes are not both tile maps.
CAROM_SHARED bool shapes_sweep(const Shape *a, const Motion *motion, const Shape *b,
                               Impact *impact);

// Whether they overlap at the start, by the rule of a sweep. `impact` is then their contact.
CAROM_SHARED bool shapes_start_inside(const Shape *a, const Shape *b, Impact *impact);

CAROM_SHARED bool shapes_sweep_both(const Shape *a, Vec a_motion, const Shape *b, Vec b_motion,
                                    Impact *impact);

#endif
