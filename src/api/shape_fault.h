// Why a shape cannot be made. The caller words the error.
#ifndef CAROM_API_SHAPE_FAULT_H
#define CAROM_API_SHAPE_FAULT_H

#include "geometry/shape/form.h"

typedef enum {
  SHAPE_SOUND,
  SHAPE_TOO_MANY_VERTICES, // `limit`
  SHAPE_NO_LENGTH,
  SHAPE_NO_AREA,
  SHAPE_CROSSES_ITSELF, // `point`, `vertices`
  SHAPE_TOO_MANY_WITH_HOLES,
  SHAPE_HOLE_CROSSES, // `point`, `hole`
  SHAPE_ALL_HOLES,
  SHAPE_EMPTY,
  SHAPE_TOO_MANY_PARTS,
  SHAPE_CANNOT_BE_PART, // `part`
  SHAPE_TOO_MANY_TILES,
  SHAPE_UNEVEN_ROWS, // `tiles`, `columns`
  SHAPE_TOO_MANY_KINDS,
  SHAPE_MAP_AS_TILE,
  SHAPE_TILE_PART_TOO_LARGE
} ShapeFaultCause;

// Each cause sets the fields that it names. Vertices and holes count from 0, in the order given.
typedef struct {
  ShapeFaultCause cause;
  int limit, vertices[2], hole, tiles, columns;
  ShapeKind part;
  Vec point;
} ShapeFault;

static inline ShapeFault shape_fault(ShapeFaultCause cause) { return (ShapeFault){.cause = cause}; }

static inline bool shape_fault_is_in_holes(ShapeFault fault) {
  return fault.cause == SHAPE_TOO_MANY_WITH_HOLES || fault.cause == SHAPE_HOLE_CROSSES ||
         fault.cause == SHAPE_ALL_HOLES;
}

#endif
