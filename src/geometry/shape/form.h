// What a shape stores: where it is, and what it is.
#ifndef CAROM_GEOMETRY_SHAPE_FORM_H
#define CAROM_GEOMETRY_SHAPE_FORM_H

#include "base/assertion.h"
#include "geometry/rotation.h"
#include "geometry/shape/outline.h"

#include <stdint.h>

typedef enum {
  KIND_CIRCLE,
  KIND_CAPSULE,
  KIND_SEGMENT,
  KIND_RECTANGLE,
  KIND_POLYGON,
  KIND_CHAIN,
  KIND_COMPOUND,
  KIND_TILEMAP
} ShapeKind;
#define KIND_COUNT (KIND_TILEMAP + 1) // one past the last; nothing else relies on the order

// Is it rounded by a radius of its own?
static inline bool kind_has_radius(ShapeKind kind) {
  switch (kind) {
  case KIND_CIRCLE:
  case KIND_CAPSULE:
    return true;
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return false;
  }
  UNREACHABLE();
}

// Is it given by its two ends?
static inline bool kind_has_ends(ShapeKind kind) {
  switch (kind) {
  case KIND_CAPSULE:
  case KIND_SEGMENT:
    return true;
  case KIND_CIRCLE:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return false;
  }
  UNREACHABLE();
}

// Is it given by a list of points?
static inline bool kind_has_outline(ShapeKind kind) {
  switch (kind) {
  case KIND_POLYGON:
  case KIND_CHAIN:
    return true;
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return false;
  }
  UNREACHABLE();
}

// Is it one shape, and not made of parts or tiles?
static inline bool kind_is_plain(ShapeKind kind) {
  switch (kind) {
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    return true;
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return false;
  }
  UNREACHABLE();
}

// Do its points enclose an area, unless it is of no size?
static inline bool kind_is_filled(ShapeKind kind) {
  switch (kind) {
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return true;
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_CHAIN:
    return false;
  }
  UNREACHABLE();
}

// A convex polygon with more points than this is met edge by edge, as a concave one is, so that
// the cost follows what is near.
#define WHOLE_POINT_LIMIT 32
#define EDGES_PER_LEAF 4

// What a shape other than a circle has beyond its position. The arrays follow it in one block of
// the caller's memory, which must not move.
typedef struct {
  ShapeKind kind;
  int count;
  int leaves; // of `tree`, a power of two; 0 without a tree
  int first_given;
  OutlineKind outline; // as it was asked for; a loop of two points is not closed
  int link_count, hole_count;
  bool reversed, convex, closed;
  bool is_box;        // the shape fills its bounds exactly
  bool is_union;      // it is met child by child: a compound, or a map with loose tiles
  bool has_one_way;   // a part or a tile has a one-way side, or a tile had one earlier
  bool hides_one_way; // in a view: those are left out
  uint8_t arc_steps;  // in a view: its edges include this many chords for each half circle
  Bounds bounds;      // of the points, without the radius
  Vec *placed;        // the points in the world
  Vec *local;         // the points before mirroring, scaling, turning and moving
  Bounds *tree;       // a binary heap from index 1, each leaf a run of edges
  Link *links;        // as in an Outline; the starts of the holes follow them
  Vec rotation;
  Vec size; // of a rectangle
} Form;

// In the order of Tiled's bits. Only a tile flips along its diagonal.
enum { FLIP_DIAGONAL = 1, FLIP_VERTICAL = 2, FLIP_HORIZONTAL = 4 };

typedef struct {
  Vec position;
  double scaled_radius;
  Form *form; // NULL for a circle
  double radius, scale, angle;
  uint8_t flips;
} Shape;

static inline Shape shape_circle(Vec centre, double radius) {
  return (Shape){centre, radius, NULL, radius, 1, 0, 0};
}

static inline ShapeKind shape_kind(const Shape *shape) {
  return shape->form ? shape->form->kind : KIND_CIRCLE;
}

static inline Vec vec_flip(Vec v, unsigned flips) {
  if (flips & FLIP_DIAGONAL) v = (Vec){v.y, v.x};
  return (Vec){flips & FLIP_HORIZONTAL ? -v.x : v.x, flips & FLIP_VERTICAL ? -v.y : v.y};
}

// A direction of the shape's own, as the shape lies now.
static inline Vec shape_direction(const Shape *shape, Vec direction) {
  if (vec_is_zero(direction)) return direction;
  direction = vec_flip(direction, shape->flips);
  return shape->angle == 0 ? direction : rotate(direction, rotation_of(shape->angle));
}

// A mirror turns an outline inside out, so its placed points, or its links, then run backward.
static inline bool flips_mirror(unsigned flips) { return __builtin_parity(flips); }

// The index in `placed` of a point of `local`, and the other way round.
static inline int form_placed_index(const Form *form, unsigned flips, int index) {
  bool runs_backward = flips_mirror(flips) && !form->link_count && kind_is_filled(form->kind);
  return runs_backward && index ? form->count - index : index;
}

// The index in `local` of the point that was given nth, counting from 0.
static inline int form_given_index(const Form *form, int nth) {
  return (form->first_given + (form->reversed ? form->count - nth : nth)) % form->count;
}

// Ring 0 is the outline, and the others are its holes. One past the last starts at `count`.
static inline int form_ring_start(const Form *form, int ring) {
  if (ring > form->hole_count) return form->count;
  return ring ? ((const int *)(form->links + form->link_count))[ring - 1] : 0;
}

// A capsule or a segment also keeps its ends as they were given, in local[2] and local[3].
static inline int form_local_count(const Form *form) {
  return kind_has_ends(form->kind) ? 4 : form->count;
}

// These are for forms that are made of points, not for compounds or maps.

// All of a form but its arrays.
CAROM_SHARED Form form_header(ShapeKind kind, int count);
CAROM_SHARED Form form_header_of_outline(const Outline *outline, OutlineKind kind);
CAROM_SHARED size_t form_block_size(const Form *header);
// Points a form at the arrays that follow it.
CAROM_SHARED Form *form_link(Form *form);
// Brings the bounds and the tree up to date with the placed points.
CAROM_SHARED void form_fit(Form *form);
// Writes the points of a form as they would be with the shape at `position`.
CAROM_SHARED void shape_points_at(const Shape *shape, Vec position, Vec *points);

#endif
