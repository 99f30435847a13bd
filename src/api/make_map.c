#include "api/make_map.h"

#include "api/make_outline.h"
#include "geometry/edges/children.h"

#include <string.h>

struct ShapedKind {
  ShapedKind *previous;
  const Body *given;
  Compound compound; // its members follow it
};

ShapeFault map_check_count(int columns, int64_t tiles) {
  if (tiles > TILE_LIMIT) return shape_fault(SHAPE_TOO_MANY_TILES);
  if (tiles < 1) return shape_fault(SHAPE_EMPTY);
  return (ShapeFault){.cause = tiles % columns ? SHAPE_UNEVEN_ROWS : SHAPE_SOUND,
                      .tiles = (int)tiles,
                      .columns = columns};
}

static Region region_of_all(const Shape *shape) {
  return (Region){shape_bounds(shape), VEC_ZERO, INFINITY};
}

// Also gives the bytes that the members' forms take.
static int count_kind_members(const Shape *shape, size_t *size) {
  Region all = region_of_all(shape);
  int count = 0;
  *size = 0;
  FOR_CHILDREN(child, shape, &all) {
    count++;
    *size += compound_part_size(child->shape);
  }
  return count;
}

size_t shaped_kind_size(const Shape *shape) {
  size_t forms_size;
  int count = count_kind_members(shape, &forms_size);
  return offsetof(ShapedKind, compound) + compound_base_size(count) + forms_size;
}

static const Compound *copy_as_compound(void *memory, const Shape *shape, Vec one_way) {
  size_t forms_size;
  Compound *compound = compound_init(memory, count_kind_members(shape, &forms_size));
  Region all = region_of_all(shape);
  FOR_CHILDREN(child, shape, &all) {
    compound_add(compound, child->shape, vec_is_zero(child->one_way) ? one_way : child->one_way);
  }
  Shape whole = shape_circle(VEC_ZERO, 0);
  whole.form = &compound->form;
  compound_place(&whole);
  return compound;
}

ShapeFault shaped_kinds_add(ShapedKinds *kinds, void *memory, const Body *given, TileFill *fill) {
  ASSERT(shape_kind(&given->shape) != KIND_TILEMAP);
  if (kinds->count == TILE_KIND_LIMIT) return shape_fault(SHAPE_TOO_MANY_KINDS);
  ShapedKind *kind = memory;
  kind->given = given;
  const Compound *compound = copy_as_compound(&kind->compound, &given->shape, given->one_way);
  for (int i = 0; i < compound->count; i++) {
    const Form *form = compound->children[i].shape.form;
    if (form && (form->count > TILE_PART_POINT_LIMIT || form->link_count > TILE_PART_POINT_LIMIT))
      return shape_fault(SHAPE_TILE_PART_TOO_LARGE);
  }
  kind->previous = kinds->last;
  kinds->last = kind;
  *fill = tile_fill_of_kind(kinds->count++);
  return shape_fault(SHAPE_SOUND);
}

// A slope has no compound in the map.
static KindRoom room_for_kinds(const MapPlan *plan) {
  KindRoom room = {plan->kinds.count, 0};
  for (const ShapedKind *kind = plan->kinds.last; kind; kind = kind->previous)
    if (!tile_kind_for(&kind->compound, plan->tile_size).count)
      room.compounds_size += kind->compound.size;
  return room;
}

size_t map_size_for(MapPlan *plan) {
  plan->kind_room = room_for_kinds(plan);
  return size_with_given_kinds(tilemap_size(plan->count, plan->kind_room), plan->kinds.count);
}

// Whether a polygon that is made of a slope's points has just those, in that order.
static bool slope_makes_itself(const TileKind *slope) {
  union {
    Ring ring;
    Vec room[12 * SLOPE_VERTEX_LIMIT];
  } memory;
  Holes none = {0};
  ASSERT(ring_size(slope->count, &none) <= sizeof memory);
  Ring *ring = ring_begin(&memory, slope->count, &none);
  const Outline *outline = &ring->outline;
  memcpy(outline->points, slope->points, (size_t)slope->count * sizeof(Vec));
  bool is_same = ring_finish(ring, OUTLINE_POLYGON, SLOPE_VERTEX_LIMIT).cause == SHAPE_SOUND &&
                 outline->count == slope->count && !outline->link_count;
  for (int i = 0; is_same && i < slope->count; i++)
    is_same = vec_equal(outline->points[i], slope->points[i]);
  return is_same;
}

Shape map_begin(void *memory, const MapPlan *plan, Palette *palette) {
  Shape shape =
      shape_tilemap(memory, plan->position, plan->tile_size, plan->count, plan->kind_room);
  TileMap *map = memory;
  *palette_link(map) = palette;
  TileKind *kind = map->kinds + map->kind_count;
  size_t end = map->compounds_size;
  for (const ShapedKind *shaped = plan->kinds.last; shaped; shaped = shaped->previous) {
    *--kind = tile_kind_for(&shaped->compound, plan->tile_size);
    given_kinds(map)[kind - map->kinds] =
        kind->count && slope_makes_itself(kind) ? NULL : shaped->given;
    if (kind->count) continue;
    kind->compound_at = end -= shaped->compound.size;
    memcpy((void *)tile_compound(map, kind), &shaped->compound, shaped->compound.size);
  }
  return shape;
}
