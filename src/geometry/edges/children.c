#include "geometry/edges/children.h"

#include <string.h>

Shape *shape_view(const Shape *shape, ShapeView *view) {
  ASSERT(!kind_is_plain(shape_kind(shape)));
  view->shape = *shape;
  view->shape.form = memcpy(&view->header, shape->form,
                            shape_kind(shape) == KIND_TILEMAP ? sizeof(TileMap) : sizeof(Compound));
  return &view->shape;
}

static void begin_empty(ChildIterator *iter, const Shape *shape) {
  iter->shape = shape;
  iter->next = iter->count = 0;
  iter->has_itself_left = false;
  leaves_none(&iter->tiles);
}

void children_begin(ChildIterator *iter, const Shape *shape, const Region *region) {
  begin_empty(iter, shape);
  if (!shape_is_union(shape)) {
    iter->has_itself_left = true;
    return;
  }
  switch (shape->form->kind) {
  case KIND_COMPOUND:
    iter->count = compound_of_form(shape->form)->count;
    return;
  case KIND_TILEMAP:
    iter->has_itself_left = true;
    leaves_begin(&iter->tiles, shape->form, BLOCK_LOOSE, region);
    return;
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    break; // never a union
  }
  UNREACHABLE();
}

void children_of_tile(ChildIterator *iter, const Shape *map, int column, int row) {
  begin_empty(iter, map);
  iter->tile = (FormNode){0, column, row};
  iter->count = tilemap_part_count(tilemap_of_form(map->form), column, row);
}

static const Child *child_itself(ChildIterator *iter) {
  iter->has_itself_left = false;
  iter->child = (Child){iter->shape, NO_TILE, -1, VEC_ZERO};
  if (!shape_is_union(iter->shape)) return &iter->child;
  iter->scratch.fitted = *tilemap_of_form(iter->shape->form);
  iter->scratch.fitted.form.is_union = false;
  iter->made = *iter->shape;
  iter->made.form = &iter->scratch.fitted.form;
  iter->child.shape = &iter->made;
  return &iter->child;
}

static const Child *next_compound_child(ChildIterator *iter, const Region *region) {
  const Compound *compound = compound_of_form(iter->shape->form);
  for (int i = iter->next; i < iter->count; i++) {
    if (i % CHILDREN_PER_GROUP == 0 &&
        !region_meets(region, compound->groups[i / CHILDREN_PER_GROUP])) {
      i += CHILDREN_PER_GROUP - 1;
      continue;
    }
    const CompoundChild *child = &compound->children[i];
    if (!region_meets(region, child->bounds) ||
        (compound->form.hides_one_way && !vec_is_zero(child->one_way)))
      continue;
    iter->next = i + 1;
    iter->child = (Child){&child->shape, i, i, child->one_way};
    return &iter->child;
  }
  iter->count = 0;
  return NULL;
}

static const Child *next_tile_child(ChildIterator *iter, const Region *region) {
  const TileMap *map = tilemap_of_form(iter->shape->form);
  for (;;) {
    while (iter->next < iter->count) {
      int nth = iter->next++, tile = iter->tile.row * map->columns + iter->tile.column;
      TilePart part = tilemap_part(map, iter->tile.column, iter->tile.row, nth);
      if (!region_meets(region, part.bounds) ||
          (map->form.hides_one_way && !vec_is_zero(part.one_way)))
        continue;
      iter->made = tilemap_place_part(map, &part, &iter->scratch.loose);
      iter->child =
          (Child){&iter->made, tile, (int64_t)tile * COMPOUND_PART_LIMIT + nth, part.one_way};
      return &iter->child;
    }
    if (!leaves_next(&iter->tiles, region, &iter->tile)) return NULL;
    int column = iter->tile.column, row = iter->tile.row;
    bool is_loose = tile_is_loose(map, map->fills[row * map->columns + column]);
    iter->next = 0;
    iter->count = is_loose ? tilemap_part_count(map, column, row) : 0;
  }
}

const Child *children_next(ChildIterator *iter, const Region *region) {
  if (iter->has_itself_left) return child_itself(iter);
  if (shape_kind(iter->shape) == KIND_TILEMAP) return next_tile_child(iter, region);
  return iter->count ? next_compound_child(iter, region) : NULL;
}
