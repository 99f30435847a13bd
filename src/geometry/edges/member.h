// A union is a compound, or a map with loose tiles. Its members are plain shapes: the parts of a
// compound; or a map's other tiles as one, and the parts of each loose tile. Any other shape is its
// own one member.
#ifndef CAROM_GEOMETRY_EDGES_MEMBER_H
#define CAROM_GEOMETRY_EDGES_MEMBER_H

#include "geometry/edges/leaves.h"
#include "geometry/shape/shape.h"
#include "geometry/shape/tile.h"

typedef struct {
  const Shape *shape;
  int index;     // of the compound's part or the map's tile; otherwise NO_TILE
  int64_t order; // a fixed order, which tells one member from another
  Vec one_way;   // its own side, before the union is turned; or zero
} UnionMember;

typedef struct {
  const Shape *shape;
  int next, count;
  bool has_itself_left;
  FormNode tile;
  NodeWalk tiles;
  UnionMember member;
  Shape made; // for a map, whose members are not stored in place
  union {
    TileMap fitted;
    TileForm loose;
  } room;
} MemberWalk;

// Yields the members whose bounds meet a region, which may shrink on the way.
CAROM_SHARED void members_begin(MemberWalk *walk, const Shape *shape, const Region *region);
// The member stays valid until the next call; NULL at the end.
CAROM_SHARED const UnionMember *members_next(MemberWalk *walk, const Region *region);
// Yields the parts of one tile of any kind.
CAROM_SHARED void members_of_tile(MemberWalk *walk, const Shape *map, int column, int row);

#define FOR_MEMBERS(member, shape, region)                                                         \
  MemberWalk member##_walk;                                                                        \
  members_begin(&member##_walk, shape, region);                                                    \
  for (const UnionMember *(member); ((member) = members_next(&member##_walk, region));)

// The tile or part to name for a place on a member; `part` is what the member itself gave.
static inline int member_part(const UnionMember *member, int part) {
  return member->index == NO_TILE ? part : member->index;
}

// A shape that differs from another only in its form's header.
typedef struct {
  Shape shape;
  union {
    TileMap map;
    Compound compound;
  } header;
} SolidView;

CAROM_SHARED Shape *shape_view(const Shape *shape, SolidView *view);

// The shape without any one-way parts or tiles, which movers treat apart from the rest.
static inline const Shape *shape_solid_part(const Shape *shape, SolidView *view) {
  if (!shape->form || !shape->form->has_one_way) return shape;
  shape_view(shape, view)->form->hides_one_way = true;
  return &view->shape;
}

// The shape with chords for its arcs among its edges.
static inline const Shape *shape_with_arcs(const Shape *shape, int steps, SolidView *view) {
  if (!shape_is_union(shape)) return shape;
  shape_view(shape, view)->form->arc_steps = (uint8_t)steps;
  return &view->shape;
}

#endif
