#include "geometry/collide/part.h"

#include "geometry/collide/overlap.h"

#define NO_TILES ((TileRange){0, 0, -1, -1})

void parts_begin(PartIterator *iter, const Shape *shape, const Region *region) {
  iter->shape = shape;
  iter->region = *region;
  iter->rows = iter->row = NO_TILES;
  iter->child = NULL;
  children_begin(&iter->children, shape, region);
}

static void open_child(PartIterator *iter, const Child *child) {
  const Shape *solid = shape_solid_part(child->shape, &iter->view);
  if (solid != child->shape)
    iter->rows = tilemap_range(&iter->view.header.map, region_bounds(&iter->region));
  iter->child = child;
  perimeter_begin(&iter->sides, solid, &iter->region, 0);
}

static bool next_one_way_tile(PartIterator *iter, Part *part) {
  const TileMap *map = &iter->view.header.map;
  for (;;) {
    for (TileRange *row = &iter->row; row->left <= row->right; row->left++) {
      int tile = row->top * map->columns + row->left;
      if (map->fills[tile] != TILE_ONE_WAY) continue;
      *part = (Part){.kind = PART_TILE, .is_upright = true, .index = tile, .one_way = VEC_UP};
      part->bounds = tilemap_bounds(map, (TileRange){row->left, row->top, row->left, row->top});
      bounds_corners(part->bounds, part->points);
      row->left++;
      return true;
    }
    int next = iter->row.bottom < 0 ? iter->rows.top : iter->row.top + 1;
    if (next > iter->rows.bottom) return false;
    Bounds band = tilemap_bounds(map, (TileRange){0, next, 0, next});
    iter->row = tilemap_range(map, region_within_band(&iter->region, band));
    iter->row.top = iter->row.bottom = next;
  }
}

static void part_of_side(Part *part, const PartIterator *iter, const Edge *edge) {
  part_of_edge(part, shape_is_solid(iter->child->shape) ? PART_EDGE : PART_LINK, edge);
  part->index = child_part(iter->child, edge->part);
  part->one_way = iter->one_way;
}

static void part_of_child(Part *part, const PartIterator *iter, const Child *child) {
  part_of_whole(part, child->shape);
  part->index = child->index;
  part->one_way = iter->one_way;
  if (shape_kind(iter->shape) != KIND_TILEMAP) return;
  Convex convex = shape_convex(child->shape);
  ASSERT(convex.count <= TILE_WHOLE_POINTS);
  part->kind = PART_COPY;
  part->copied = shape_kind(child->shape);
  part->count = convex.count;
  for (int i = 0; i < convex.count; i++) part->points[i] = convex.points[i];
}

bool parts_next(PartIterator *iter, Part *part) {
  for (;;) {
    if (iter->child) {
      const Edge *edge = perimeter_next(&iter->sides, &iter->region);
      if (edge) part_of_side(part, iter, edge);
      if (edge || (iter->rows.bottom >= 0 && next_one_way_tile(iter, part))) return true;
      iter->child = NULL;
      iter->rows = NO_TILES;
    }
    const Child *child = children_next(&iter->children, &iter->region);
    if (!child) return false;
    iter->one_way = shape_direction(iter->shape, child->one_way);
    if (shape_is_whole(child->shape)) {
      part_of_child(part, iter, child);
      return true;
    }
    open_child(iter, child);
  }
}

static NEVER_INLINE bool copy_overlaps(const Part *part, const Shape *shape) {
  Part copy = *part;
  Shape child = shape_circle(part->points[0], part->radius);
  Form form = form_header(part->copied, part->count);
  form.placed = copy.points;
  form.bounds = part->bounds;
  form.is_box = part->is_upright;
  if (part->copied != KIND_CIRCLE) child.form = &form;
  return shapes_overlap(shape, &child);
}

bool part_overlaps(const Part *part, const Shape *shape) {
  switch (part->kind) {
  case PART_WHOLE:
    return shapes_overlap(shape, part->whole);
  case PART_COPY:
    return copy_overlaps(part, shape);
  case PART_LINK:
  case PART_EDGE:
  case PART_TILE:
    // A one-way tile counts only by its top, which is its first edge.
    return shape_overlaps_edge(shape, &(Edge){{part->points[0], part->points[1]}, 0});
  }
  UNREACHABLE();
}

static bool plain_shape_encloses(const Shape *shape, Vec point) {
  ShapeView view;
  return !shape_is_whole(shape) && perimeter_encloses(shape_solid_part(shape, &view), point);
}

static NEVER_INLINE bool children_enclose(const Shape *shape, Vec point) {
  Region at = {bounds_at(point), VEC_ZERO, 0};
  FOR_CHILDREN(child, shape, &at) {
    if (vec_is_zero(child->one_way) && plain_shape_encloses(child->shape, point)) return true;
  }
  return false;
}

bool parts_enclose(const Shape *shape, Vec point) {
  return shape_is_union(shape) ? children_enclose(shape, point)
                               : plain_shape_encloses(shape, point);
}
