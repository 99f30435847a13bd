// A shape as an index sees it.
#ifndef CAROM_WORLD_EXTENT_H
#define CAROM_WORLD_EXTENT_H

#include "geometry/shape/shape.h"
#include "index/index.h"

// Wide enough to hold the box whatever the rounding of its centre.
static inline Extent extent_of_bounds(Bounds bounds) {
  Vec centre = bounds_centre(bounds), half = vec_scale(bounds_size(bounds), 0.5);
  double pad = NOISE * bounds_magnitude(bounds);
  return (Extent){centre.x, centre.y, half.x + pad, half.y + pad};
}

// A circle's extent is its centre and radius exactly, so tests can read it in place of the body.
static inline Extent shape_extent(const Shape *shape) {
  if (shape->form) return extent_of_bounds(shape_bounds(shape));
  return (Extent){shape->position.x, shape->position.y, shape->scaled_radius, shape->scaled_radius};
}

static inline Vec extent_centre(Extent extent) { return (Vec){extent.x, extent.y}; }

static inline bool shape_may_slant(const Shape *shape) {
  return shape->form && kind_is_plain(shape->form->kind);
}
CAROM_SHARED Slant shape_slant(const Shape *shape);

#endif
