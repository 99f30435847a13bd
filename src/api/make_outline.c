#include "api/make_outline.h"

#include "base/assertion.h"
#include "geometry/shape/boundary.h"

#include <string.h>

static size_t ring_point_room(int count, const Holes *holes) {
  return (size_t)count + (size_t)(holes ? holes->point_count : 0);
}

static size_t ring_scratch_size(int count, const Holes *holes) {
  return holes ? boundary_scratch_size(count + holes->point_count) : 0;
}

size_t ring_size(int count, const Holes *holes) {
  return sizeof(Ring) + ring_point_room(count, holes) * (sizeof(Vec) + sizeof(int)) +
         ring_scratch_size(count, holes);
}

Ring *ring_begin(void *memory, int count, const Holes *holes) {
  Ring *ring = memory;
  Vec *points = (Vec *)(ring + 1);
  char *scratch = (char *)(points + ring_point_room(count, holes));
  *ring = (Ring){.outline = {.points = points, .count = count},
                 .holes = holes,
                 .given = (int *)(scratch + ring_scratch_size(count, holes)),
                 .scratch = scratch};
  return ring;
}

bool holes_add(Holes *holes, Ring *hole) {
  *(holes->last ? &holes->last->next_hole : &holes->first) = hole;
  holes->last = hole;
  holes->point_count += hole->outline.count;
  return holes->point_count <= POLYGON_VERTEX_LIMIT;
}

static void append_holes(Outline *outline, const Holes *holes) {
  for (const Ring *hole = holes->first; hole; hole = hole->next_hole) {
    memcpy(outline->points + outline->count, hole->outline.points,
           (size_t)hole->outline.count * sizeof(Vec));
    outline->hole_starts[outline->hole_count++] = outline->count;
    outline->count += hole->outline.count;
  }
}

static ShapeFault fault_of_crossing(const Ring *ring, const SelfCrossing *crossing) {
  int hole = ring->outline.hole_count - 1;
  while (hole >= 0 && ring->outline.hole_starts[hole] > crossing->edges[1]) hole--;
  if (hole >= 0)
    return (ShapeFault){.cause = SHAPE_HOLE_CROSSES, .point = crossing->point, .hole = hole};
  return (ShapeFault){
      .cause = SHAPE_CROSSES_ITSELF,
      .point = crossing->point,
      .vertices = {ring->given[crossing->edges[0]], ring->given[crossing->edges[1]]}};
}

static ShapeFault fault_of_ring(const Ring *ring, OutlineFault fault,
                                const SelfCrossing *crossing) {
  switch (fault) {
  case OUTLINE_SOUND:
    return shape_fault(SHAPE_SOUND);
  case OUTLINE_NO_LENGTH:
    return shape_fault(SHAPE_NO_LENGTH);
  case OUTLINE_NO_AREA:
    return shape_fault(ring->outline.hole_count ? SHAPE_ALL_HOLES : SHAPE_NO_AREA);
  case OUTLINE_CROSSES_ITSELF:
    return fault_of_crossing(ring, crossing);
  }
  UNREACHABLE();
}

ShapeFault ring_finish(Ring *ring, OutlineKind kind, int limit) {
  ASSERT(!ring->holes || kind == OUTLINE_POLYGON);
  Outline *outline = &ring->outline;
  if (outline->count > limit + 1 ||
      (outline->count > limit && !vec_equal(outline->points[0], outline->points[limit])))
    return (ShapeFault){.cause = SHAPE_TOO_MANY_VERTICES, .limit = limit};
  SelfCrossing crossing = {0};
  OutlineFault fault = outline_clean(outline, kind, ring->given);
  // `given` has room for the holes' points too, which do not use it.
  outline->hole_starts = ring->given + outline->count;
  if (fault == OUTLINE_SOUND && ring->holes) {
    if (outline->count + ring->holes->point_count > POLYGON_VERTEX_LIMIT)
      return shape_fault(SHAPE_TOO_MANY_WITH_HOLES);
    append_holes(outline, ring->holes);
    fault = boundary_find(outline, ring->scratch, &crossing);
  }
  return fault_of_ring(ring, fault, &crossing);
}
