#include "geometry/shape/tile.h"

#include "geometry/tolerance.h"

int tilemap_part_count(const TileMap *map, int column, int row) {
  TileFill fill = map->fills[row * map->columns + column];
  if (!tile_is_shaped(fill)) return fill != TILE_EMPTY;
  const Compound *compound = tile_compound(map, tile_kind_of(map, fill));
  return compound ? compound->count : 1;
}

TilePart tilemap_part(const TileMap *map, int column, int row, int nth) {
  TilePart part = {.fill = map->fills[row * map->columns + column],
                   .cell = tilemap_bounds(map, (TileRange){column, row, column, row})};
  part.bounds = part.cell;
  if (part.fill == TILE_ONE_WAY) part.one_way = VEC_UP;
  if (!tile_is_shaped(part.fill)) return part;

  const TileKind *kind = tile_kind_of(map, part.fill);
  const Compound *compound = tile_compound(map, kind);
  Bounds own = kind->bounds;
  if (compound) {
    const CompoundChild *child = &compound->children[nth];
    part.shape = &child->shape;
    part.one_way = vec_flip(child->one_way, part.fill % TILE_SHAPED);
    own = child->bounds;
  }
  part.bounds = bounds_between(tile_point(map, part.cell, part.fill, own.min),
                               tile_point(map, part.cell, part.fill, own.max));
  part.bounds = bounds_grow(part.bounds, NOISE * bounds_magnitude(part.bounds));
  return part;
}

Shape tilemap_place_part(const TileMap *map, const TilePart *part, TileForm *scratch) {
  Vec centre = tile_point(map, part->cell, !tile_is_shaped(part->fill) ? 0 : part->fill,
                          part->shape ? part->shape->position : VEC_ZERO);
  Shape shape = shape_circle(centre, part->shape ? part->shape->radius : 0);
  if (part->shape && !part->shape->form) return shape;

  Form *form = shape.form = &scratch->form;
  if (!tile_is_shaped(part->fill)) {
    *form = form_header(KIND_RECTANGLE, 4);
    form->size = map->tile_size;
    bounds_corners(part->cell, scratch->points);
  } else {
    TileKind *kind = tile_kind_of(map, part->fill);
    if (part->shape) {
      *form = *part->shape->form;
    } else {
      *form = form_header(KIND_POLYGON, kind->count);
      form->local = kind->points;
      form->convex = kind->count == 3;
    }
    ASSERT(form->count <= TILE_PART_POINT_LIMIT);
    form->convex &= form->count <= TILE_WHOLE_POINTS;
    shape.flips = part->fill % TILE_SHAPED;
    for (int i = 0; i < form->count; i++)
      scratch->points[form_placed_index(form, shape.flips, i)] =
          tile_point(map, part->cell, part->fill, form->local[i]);
  }
  form->placed = scratch->points;
  form->tree = scratch->tree;
  form_fit(form);
  return shape;
}

static bool fits_as_slope(const Compound *compound, Vec tile_size) {
  const Form *form = compound->children[0].shape.form;
  if (compound->count > 1 || !form || compound->form.has_one_way || form->link_count ||
      form->count > SLOPE_VERTEX_LIMIT)
    return false;
  bool is_filled =
      form->kind == KIND_POLYGON || (form->kind == KIND_RECTANGLE && !vec_is_upright(form->size));
  Bounds cell = bounds_grow((Bounds){VEC_ZERO, tile_size}, ROUNDING * vec_magnitude(tile_size));
  return is_filled && bounds_meet(cell, bounds_at(form->bounds.min)) &&
         bounds_meet(cell, bounds_at(form->bounds.max));
}

static void find_ramp(TileKind *kind) {
  int cuts = 0;
  for (int i = 0; i < kind->count; i++) {
    Vec from = kind->points[i], along = vec_sub(kind->points[(i + 1) % kind->count], from);
    Vec out = vec_right(along);
    if (vec_is_upright(along)) {
      if (vec_dot(vec_sub(bounds_support(kind->bounds, out), from), out) != 0) return;
    } else {
      if (lesser(fabs(along.x), fabs(along.y)) < STEEP * vec_magnitude(along)) return;
      cuts++;
      kind->cut = i;
      kind->heel = bounds_support(kind->bounds, vec_negate(out));
    }
  }
  kind->is_ramp = cuts == 1;
}

TileKind tile_kind_for(const Compound *compound, Vec tile_size) {
  TileKind kind = {.bounds = compound->form.bounds};
  if (!fits_as_slope(compound, tile_size)) return kind;
  const Form *form = compound->children[0].shape.form;
  kind.count = form->count;
  for (int i = 0; i < form->count; i++)
    kind.points[i] = bounds_nearest((Bounds){VEC_ZERO, tile_size}, form->placed[i]);
  kind.bounds = bounds_of_points(kind.points, kind.count);
  find_ramp(&kind);
  return kind;
}

bool tile_as_ramp(const TileMap *map, Bounds cell, int tile, Edge *cut, Vec *heel) {
  TileFill fill = map->fills[tile];
  if (!tile_is_shaped(fill) || map->form.is_union || !tile_kind_of(map, fill)->is_ramp)
    return false;
  const TileKind *kind = tile_kind_of(map, fill);
  int is_mirrored = flips_mirror(fill % TILE_SHAPED);
  int next = kind->cut + 1 < kind->count ? kind->cut + 1 : 0;
  cut->ends[is_mirrored] = tile_point(map, cell, fill, kind->points[kind->cut]);
  cut->ends[!is_mirrored] = tile_point(map, cell, fill, kind->points[next]);
  cut->part = tile;
  *heel = tile_point(map, cell, fill, kind->heel);
  return true;
}
