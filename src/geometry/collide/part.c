#include "geometry/collide/part.h"

#include "geometry/collide/overlap.h"

#define NO_TILES ((TileRange){0, 0, -1, -1})

void parts_begin(PartWalk *walk, const Shape *shape, const Region *region) {
  walk->shape = shape;
  walk->region = *region;
  walk->rows = walk->row = NO_TILES;
  walk->member = NULL;
  members_begin(&walk->members, shape, region);
}

static void open_member(PartWalk *walk, const UnionMember *member) {
  const Shape *solid = shape_solid_part(member->shape, &walk->view);
  if (solid != member->shape)
    walk->rows = tilemap_range(&walk->view.header.map, region_bounds(&walk->region));
  walk->member = member;
  sides_begin(&walk->sides, solid, &walk->region, 0);
}

static bool next_one_way_tile(PartWalk *walk, Part *part) {
  const TileMap *map = &walk->view.header.map;
  for (;;) {
    for (TileRange *row = &walk->row; row->left <= row->right; row->left++) {
      int tile = row->top * map->columns + row->left;
      if (map->fills[tile] != TILE_ONE_WAY) continue;
      *part = (Part){.kind = PART_TILE, .is_upright = true, .index = tile, .one_way = VEC_UP};
      part->bounds = tilemap_bounds(map, (TileRange){row->left, row->top, row->left, row->top});
      bounds_corners(part->bounds, part->points);
      row->left++;
      return true;
    }
    int next = walk->row.bottom < 0 ? walk->rows.top : walk->row.top + 1;
    if (next > walk->rows.bottom) return false;
    Bounds band = tilemap_bounds(map, (TileRange){0, next, 0, next});
    walk->row = tilemap_range(map, region_within_band(&walk->region, band));
    walk->row.top = walk->row.bottom = next;
  }
}

static void part_of_side(Part *part, const PartWalk *walk, const Edge *edge) {
  part_of_edge(part, shape_is_solid(walk->member->shape) ? PART_EDGE : PART_LINK, edge);
  part->index = member_part(walk->member, edge->part);
  part->one_way = walk->one_way;
}

static void part_of_member(Part *part, const PartWalk *walk, const UnionMember *member) {
  part_of_whole(part, member->shape);
  part->index = member->index;
  part->one_way = walk->one_way;
  if (shape_kind(walk->shape) != KIND_TILEMAP) return;
  Convex convex = shape_convex(member->shape);
  part->kind = PART_COPY;
  part->copied = shape_kind(member->shape);
  part->count = convex.count;
  for (int i = 0; i < convex.count; i++) part->points[i] = convex.points[i];
}

bool parts_next(PartWalk *walk, Part *part) {
  for (;;) {
    if (walk->member) {
      const Edge *edge = sides_next(&walk->sides, &walk->region);
      if (edge) part_of_side(part, walk, edge);
      if (edge || (walk->rows.bottom >= 0 && next_one_way_tile(walk, part))) return true;
      walk->member = NULL;
      walk->rows = NO_TILES;
    }
    const UnionMember *member = members_next(&walk->members, &walk->region);
    if (!member) return false;
    walk->one_way = shape_direction(walk->shape, member->one_way);
    if (shape_is_whole(member->shape)) {
      part_of_member(part, walk, member);
      return true;
    }
    open_member(walk, member);
  }
}

static NEVER_INLINE bool copy_overlaps(const Part *part, const Shape *shape) {
  Part copy = *part;
  Shape member = shape_circle(part->points[0], part->radius);
  Form form = form_header(part->copied, part->count);
  form.placed = copy.points;
  form.bounds = part->bounds;
  form.is_box = part->is_upright;
  if (part->copied != KIND_CIRCLE) member.form = &form;
  return shapes_overlap(shape, &member);
}

bool part_overlaps(const Part *part, const Shape *shape) {
  if (part->kind == PART_WHOLE) return shapes_overlap(shape, part->whole);
  if (part->kind == PART_COPY) return copy_overlaps(part, shape);
  // Only the top of a one-way tile is ever kept clear of.
  return shape_overlaps_edge(shape, &(Edge){{part->points[0], part->points[1]}, 0});
}

static bool plain_shape_encloses(const Shape *shape, Vec point) {
  SolidView view;
  return !shape_is_whole(shape) && sides_enclose(shape_solid_part(shape, &view), point);
}

static NEVER_INLINE bool members_enclose(const Shape *shape, Vec point) {
  Region at = {bounds_at(point), VEC_ZERO, 0};
  FOR_MEMBERS(member, shape, &at) {
    if (vec_is_zero(member->one_way) && plain_shape_encloses(member->shape, point)) return true;
  }
  return false;
}

bool parts_enclose(const Shape *shape, Vec point) {
  return shape_is_union(shape) ? members_enclose(shape, point) : plain_shape_encloses(shape, point);
}
