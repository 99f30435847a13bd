#include "move/fast/blocks.h"

#include "geometry/shape/tile.h"
#include "world/extent.h"

#define TILES_IN_REACH_LIMIT 25
// In the mover's own sizes.
#define LONGEST_MOTION 64
#define CACHE_LINE 64

ALWAYS_INLINE bool add_block(Square *square, const Body *body, int tile, Bounds bounds) {
  if (square->count == BLOCK_LIMIT) return false;
  Block *block = square->blocks + square->count++;
  for (; block > square->blocks && block[-1].body->serial > body->serial; block--)
    *block = block[-1];
  block->body = body;
  block->tile = tile;
  block->bounds = bounds;
  block->normal = VEC_ZERO;
  return true;
}

static bool add_ramp(Square *square, const Body *body, int tile, Bounds cell, Bounds reach) {
  if (square->radius > 0 || square->ramp_count == RAMP_LIMIT) return false;
  Ramp *ramp = square->ramps + square->ramp_count++;
  Vec heel;
  if (!tile_as_ramp(tilemap_of_form(body->shape.form), cell, tile, &ramp->edge, &heel))
    return false;
  Vec along = edge_along(&ramp->edge);
  if (lesser(fabs(along.x), fabs(along.y)) <= square->margin) return false;
  ramp->body = body;
  ramp->face.from = ramp->edge.ends[0];
  aim_face(&ramp->face, along);
  ramp->corner = bounds_support(square->core, vec_negate(ramp->face.normal));
  for (int end = 0; end < 2; end++) {
    Bounds behind = bounds_between(ramp->edge.ends[end], heel);
    if (bounds_meet(behind, reach) && !add_block(square, body, tile, behind)) return false;
  }
  return true;
}

static bool add_tiles(Square *square, const Body *body, Bounds reach) {
  const TileMap *map = tilemap_of_form(body->shape.form);
  TileRange range = map->form.is_union ? tilemap_reaching(map, reach) : tilemap_range(map, reach);
  if ((range.right - range.left + 1) * (range.bottom - range.top + 1) > TILES_IN_REACH_LIMIT ||
      lesser(map->tile_size.x, map->tile_size.y) <= square->margin)
    return false;
  for (int row = range.top; row <= range.bottom; row++)
    for (int column = range.left; column <= range.right; column++) {
      int tile = row * map->columns + column;
      if (map->fills[tile] == TILE_EMPTY) continue;
      Bounds cell = tilemap_bounds(map, (TileRange){column, row, column, row});
      if (!(map->fills[tile] == TILE_SOLID ? add_block(square, body, tile, cell)
                                           : add_ramp(square, body, tile, cell, reach)))
        return false;
    }
  return true;
}

static bool has_body(const Square *square, const Body *body) {
  for (int i = 0; i < square->count; i++)
    if (square->blocks[i].body == body) return true;
  for (int i = 0; i < square->ramp_count; i++)
    if (square->ramps[i].body == body) return true;
  return false;
}

static bool add_cross(Square *square, const Body *body) {
  for (int i = 0; i < square->cross_count; i++)
    if (square->crosses[i] == body) return true;
  if (square->cross_count == CROSS_LIMIT) return false;
  square->crosses[square->cross_count++] = body;
  return true;
}

ALWAYS_INLINE bool add_blocks(Square *square, Call *call, const Body *mover, const Body *body,
                              Bounds reach) {
  Bounds bounds = shape_bounds(&body->shape);
  double margin = FAST_PATH_MARGIN * bounds_magnitude(bounds);
  if (!bounds_meet(bounds_grow(bounds, margin), reach) || has_body(square, body)) return true;
  Response response = call_mover_response(call, mover, body);
  if (response == RESPONSE_CROSS) return add_cross(square, body);
  if (response != RESPONSE_SLIDE || !vec_is_zero(body->one_way)) return response == RESPONSE_NONE;
  square->margin = greater(square->margin, margin);
  if (shape_is_box(&body->shape)) return add_block(square, body, NO_TILE, bounds);
  return shape_kind(&body->shape) == KIND_TILEMAP &&
         add_tiles(square, body, bounds_grow(reach, margin));
}

ALWAYS_INLINE bool find_core(Square *square, const Shape *shape) {
  square->radius = shape->scaled_radius;
  square->core = bounds_at(VEC_ZERO);
  if (!shape->form) return true;
  if (shape_is_plain_box(shape)) {
    square->core = bounds_between(shape->form->local[0], shape->form->local[2]);
    return true;
  }
  if (!shape_is_box(shape) && shape_kind(shape) != KIND_CAPSULE) return false;
  Vec points[4];
  shape_points_at(shape, VEC_ZERO, points);
  square->core = bounds_between(points[0], points[shape->form->count / 2]);
  return shape_is_box(shape) || vec_is_upright(bounds_size(square->core));
}

void square_add_box(Square *square, const Body *box) {
  ASSERT(shape_is_box(&box->shape) && square->count < BLOCK_LIMIT);
  square->margin =
      greater(square->margin, FAST_PATH_MARGIN * bounds_magnitude(box->shape.form->bounds));
  add_block(square, box, NO_TILE, box->shape.form->bounds);
}

// A box's form follows its body in memory, so it can be asked for without waiting for the body.
ALWAYS_INLINE void prefetch_box(const Body *body, size_t form_bytes) {
#pragma GCC unroll 8
  for (size_t at = offsetof(Body, shape); at < sizeof(Body) + form_bytes + CACHE_LINE - 1;
       at += CACHE_LINE)
    __builtin_prefetch((const void *)((uintptr_t)body + at));
}

// A layer of one body, such as a map, needs no search.
ALWAYS_INLINE const Ids *candidates_in(Call *call, Layer *layer, Bounds reach) {
  static const uint32_t first = 0;
  static const Ids only = {.items = (uint32_t *)&first, .count = 1};
  return layer->bodies.count == 1 ? &only : call_candidates(call, layer, extent_of_bounds(reach));
}

bool square_gather_with_ramps(Square *square, Call *call, const Body *body, Vec motion,
                              const Body *left_out) {
  prefetch_box(body, sizeof(SmallForm));
  if (!find_core(square, &body->shape)) return false;
  Bounds own = bounds_shift(bounds_grow(square->core, square->radius), body->shape.position);
  Vec size = bounds_size(own);
  // Refused before the search, whose area grows with the square of the motion.
  if (lesser(size.x, size.y) <= vec_magnitude(motion) / LONGEST_MOTION) return false;
  Bounds reach = bounds_sweep(own, motion);
  square->margin =
      FAST_PATH_MARGIN * (bounds_magnitude(reach) + vec_magnitude(body->shape.position));
  reach = bounds_grow(reach, square->margin * (SEARCH_MARGIN / FAST_PATH_MARGIN));
  square->count = square->ramp_count = square->cross_count = 0;
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    const Ids *candidates = candidates_in(call, layer, reach);
    // Most of a move is the wait for these, so they are fetched side by side.
    for (uint32_t i = 0; i < candidates->count; i++)
      prefetch_box(layer->bodies.items[candidates->items[i]], offsetof(Form, placed));
    for (uint32_t i = 0; i < candidates->count; i++) {
      const Body *other = layer->bodies.items[candidates->items[i]];
      if (other != body && other != left_out && !add_blocks(square, call, body, other, reach))
        return false;
    }
  }
  return lesser(size.x, size.y) > square->margin;
}
