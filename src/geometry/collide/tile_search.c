#include "geometry/collide/tile_search.h"

#include "geometry/collide/cast.h"
#include "geometry/collide/overlap.h"

#define NOT_MET 2.0

// A point or a line in the seam between two tiles overlaps neither, but it is in both.
static bool overlaps_tile(const Shape *map, const Child *child, const Shape *shape,
                          const Region *region) {
  FOR_CHILDREN(own, shape, region) {
    if (shapes_overlap(own->shape, child->shape) || seam_holds(map, child, own->shape)) return true;
  }
  return false;
}

static double moment_of_tile(const Shape *map, int column, int row, const Shape *shape,
                             const Motion *motion, const Region *path) {
  double first = NOT_MET;
  ChildIterator iter;
  children_of_tile(&iter, map, column, row);
  for (const Child *child; (child = children_next(&iter, path));) {
    if (overlaps_tile(map, child, shape, path)) return 0;
    Impact impact;
    if (motion->length > 0 && shapes_sweep(shape, motion, child->shape, &impact))
      first = lesser(first, impact.t);
  }
  return first;
}

static bool tile_hit_precedes(TileHit a, TileHit b) {
  return a.t < b.t || (a.t == b.t && a.tile < b.tile);
}

static void sift_tile_hit(TileHit *hits, size_t at, size_t count) {
  TileHit sinking = hits[at];
  for (size_t child; (child = 2 * at + 1) < count; at = child) {
    child += child + 1 < count && tile_hit_precedes(hits[child], hits[child + 1]);
    if (!tile_hit_precedes(sinking, hits[child])) break;
    hits[at] = hits[child];
  }
  hits[at] = sinking;
}

// A heap sort, since qsort may take memory behind the host's back.
static void sort_tile_hits(TileHit *hits, size_t count) {
  for (size_t at = count / 2; at-- > 0;) sift_tile_hit(hits, at, count);
  while (count-- > 1) {
    TileHit last = hits[0];
    hits[0] = hits[count];
    hits[count] = last;
    sift_tile_hit(hits, 0, count);
  }
}

size_t tiles_search(const Shape *map, const Shape *shape, Vec delta, TileHit *hits, size_t room) {
  ASSERT(shape_kind(shape) != KIND_TILEMAP);
  const TileMap *tiles = tilemap_of_form(map->form);
  Motion motion = motion_of(delta);
  Region path = {shape_bounds(shape), delta,
                 2 * rounding_of(shape_bounds(shape), shape_bounds(map))};
  TileRange rows = tilemap_reaching(tiles, region_bounds(&path));
  size_t count = 0;
  for (int row = rows.top; row <= rows.bottom; row++) {
    Bounds band = tilemap_with_overhang(tiles, tilemap_bounds(tiles, (TileRange){0, row, 0, row}));
    TileRange columns = tilemap_reaching(tiles, region_within_band(&path, band));
    for (int column = columns.left; column <= columns.right; column++) {
      int tile = row * tiles->columns + column;
      if (tiles->fills[tile] == TILE_EMPTY) continue;
      double t = moment_of_tile(map, column, row, shape, &motion, &path);
      if (t != NOT_MET && count++ < room) hits[count - 1] = (TileHit){t, tile};
    }
  }
  if (count <= room && motion.length > 0) sort_tile_hits(hits, count);
  return count;
}
