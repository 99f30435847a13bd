#include "geometry/edges/member.h"

#include <string.h>

Shape *shape_view(const Shape *shape, SolidView *view) {
  view->shape = *shape;
  view->shape.form = memcpy(&view->header, shape->form,
                            shape_kind(shape) == KIND_TILEMAP ? sizeof(TileMap) : sizeof(Compound));
  return &view->shape;
}

static void begin_empty(MemberWalk *walk, const Shape *shape) {
  walk->shape = shape;
  walk->next = walk->count = 0;
  walk->has_itself_left = false;
  nodes_none(&walk->tiles);
}

void members_begin(MemberWalk *walk, const Shape *shape, const Region *region) {
  begin_empty(walk, shape);
  if (!shape_is_union(shape)) {
    walk->has_itself_left = true;
  } else if (shape->form->kind == KIND_COMPOUND) {
    walk->count = compound_of_form(shape->form)->count;
  } else {
    walk->has_itself_left = true;
    nodes_begin(&walk->tiles, shape->form, BLOCK_LOOSE, region);
  }
}

void members_of_tile(MemberWalk *walk, const Shape *map, int column, int row) {
  begin_empty(walk, map);
  walk->tile = (FormNode){0, column, row};
  walk->count = tilemap_part_count(tilemap_of_form(map->form), column, row);
}

static const UnionMember *member_itself(MemberWalk *walk) {
  walk->has_itself_left = false;
  walk->member = (UnionMember){walk->shape, NO_TILE, -1, VEC_ZERO};
  if (!shape_is_union(walk->shape)) return &walk->member;
  walk->room.fitted = *tilemap_of_form(walk->shape->form);
  walk->room.fitted.form.is_union = false;
  walk->made = *walk->shape;
  walk->made.form = &walk->room.fitted.form;
  walk->member.shape = &walk->made;
  return &walk->member;
}

static const UnionMember *next_compound_member(MemberWalk *walk, const Region *region) {
  const Compound *compound = compound_of_form(walk->shape->form);
  for (int i = walk->next; i < walk->count; i++) {
    if (i % MEMBERS_PER_GROUP == 0 &&
        !region_meets(region, compound->groups[i / MEMBERS_PER_GROUP])) {
      i += MEMBERS_PER_GROUP - 1;
      continue;
    }
    const CompoundMember *member = &compound->members[i];
    if (!region_meets(region, member->bounds) ||
        (compound->form.hides_one_way && !vec_is_zero(member->one_way)))
      continue;
    walk->next = i + 1;
    walk->member = (UnionMember){&member->shape, i, i, member->one_way};
    return &walk->member;
  }
  walk->count = 0;
  return NULL;
}

static const UnionMember *next_tile_member(MemberWalk *walk, const Region *region) {
  const TileMap *map = tilemap_of_form(walk->shape->form);
  for (;;) {
    while (walk->next < walk->count) {
      int nth = walk->next++, tile = walk->tile.row * map->columns + walk->tile.column;
      TilePart part = tilemap_part(map, walk->tile.column, walk->tile.row, nth);
      if (!region_meets(region, part.bounds) ||
          (map->form.hides_one_way && !vec_is_zero(part.one_way)))
        continue;
      walk->made = tilemap_place_part(map, &part, &walk->room.loose);
      walk->member =
          (UnionMember){&walk->made, tile, (int64_t)tile * COMPOUND_PART_LIMIT + nth, part.one_way};
      return &walk->member;
    }
    if (!nodes_next(&walk->tiles, region, &walk->tile)) return NULL;
    int column = walk->tile.column, row = walk->tile.row;
    bool is_loose = tile_is_loose(map, map->fills[row * map->columns + column]);
    walk->next = 0;
    walk->count = is_loose ? tilemap_part_count(map, column, row) : 0;
  }
}

const UnionMember *members_next(MemberWalk *walk, const Region *region) {
  if (walk->has_itself_left) return member_itself(walk);
  if (shape_kind(walk->shape) == KIND_TILEMAP) return next_tile_member(walk, region);
  return walk->count ? next_compound_member(walk, region) : NULL;
}
