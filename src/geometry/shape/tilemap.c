#include "geometry/shape/tilemap.h"

#include "geometry/tolerance.h"

#include <string.h>

static size_t block_total(TileCount count, int level) {
  return (size_t)(((count.columns - 1) >> level) + 1) * (size_t)(((count.rows - 1) >> level) + 1);
}

static int top_level_of(TileCount count) {
  int level = 1;
  while (block_total(count, level) > 1) level++;
  return level;
}

size_t tilemap_size(TileCount count, KindRoom room) {
  size_t size = sizeof(TileMap) + (size_t)room.count * sizeof(TileKind) + room.compounds_size +
                block_total(count, 0) * (sizeof(uint32_t) + sizeof(TileFill));
  for (int level = top_level_of(count); level > 0; level--) size += block_total(count, level);
  return size;
}

static void link_tiles(TileMap *map) {
  TileCount count = {map->columns, map->rows};
  map->form.placed = map->corners;
  map->kinds = (TileKind *)(map + 1);
  map->values = (uint32_t *)((char *)(map->kinds + map->kind_count) + map->compounds_size);
  map->fills = (TileFill *)(map->values + block_total(count, 0));
  map->marks[1] = (uint8_t *)(map->fills + block_total(count, 0));
  for (int level = 1; level < map->top_level; level++)
    map->marks[level + 1] = map->marks[level] + block_total(count, level);
}

void tilemap_link(TileMap *map) {
  link_tiles(map);
  for (const TileKind *kind = map->kinds; kind < map->kinds + map->kind_count; kind++)
    if (!kind->count) compound_link((Compound *)tile_compound(map, kind));
}

Shape shape_tilemap(void *memory, Vec position, Vec tile_size, TileCount count, KindRoom room) {
  TileMap *map = memory;
  *map = (TileMap){.form = {.kind = KIND_TILEMAP, .count = 4, .rotation = {1, 0}},
                   .tile_size = tile_size,
                   .columns = count.columns,
                   .rows = count.rows,
                   .kind_count = room.count,
                   .compounds_size = room.compounds_size,
                   .size = tilemap_size(count, room),
                   .top_level = top_level_of(count)};
  link_tiles(map);
  tilemap_place(map, position);
  Shape shape = shape_circle(position, 0);
  shape.form = &map->form;
  return shape;
}

// Every grid line comes from this one formula, so neighbouring tiles meet exactly.
static double grid_line(double origin, double size, double number) {
  return origin + size * number;
}

Bounds tilemap_bounds(const TileMap *map, TileRange range) {
  Vec origin = map->grid.min, size = map->tile_size;
  return (Bounds){{grid_line(origin.x, size.x, range.left), grid_line(origin.y, size.y, range.top)},
                  {grid_line(origin.x, size.x, range.right + 1),
                   grid_line(origin.y, size.y, range.bottom + 1)}};
}

void tilemap_place(TileMap *map, Vec position) {
  map->grid.min = position;
  map->grid = tilemap_bounds(map, (TileRange){0, 0, map->columns - 1, map->rows - 1});
  map->form.bounds = tilemap_with_overhang(map, map->grid);
  bounds_corners(map->grid, map->corners);
}

static double locate_between_lines(double origin, double size, double coordinate) {
  double number = floor(clamp((coordinate - origin) / size, -0x1p52, 0x1p52));
  if (coordinate < grid_line(origin, size, number)) return number - 1;
  return coordinate >= grid_line(origin, size, number + 1) ? number + 1 : number;
}

Vec tilemap_locate(const TileMap *map, Vec point) {
  Vec origin = map->grid.min;
  return (Vec){locate_between_lines(origin.x, map->tile_size.x, point.x),
               locate_between_lines(origin.y, map->tile_size.y, point.y)};
}

static int nearest_tile(double offset, double size, int count) {
  return (int)clamp(offset / size, 0, count - 1);
}

TileRange tilemap_range(const TileMap *map, Bounds box) {
  if (!bounds_meet(box, map->grid)) return (TileRange){0, 0, -1, -1};
  box = bounds_shift(bounds_grow(box, NOISE * bounds_magnitude(map->grid)),
                     vec_negate(map->grid.min));
  return (TileRange){nearest_tile(box.min.x, map->tile_size.x, map->columns),
                     nearest_tile(box.min.y, map->tile_size.y, map->rows),
                     nearest_tile(box.max.x, map->tile_size.x, map->columns),
                     nearest_tile(box.max.y, map->tile_size.y, map->rows)};
}

TileRange tilemap_reaching(const TileMap *map, Bounds box) {
  box = (Bounds){vec_sub(box.min, map->overhang.max), vec_sub(box.max, map->overhang.min)};
  return tilemap_range(map, bounds_grow(box, NOISE * bounds_magnitude(map->form.bounds)));
}

static TileFill stored_fill(const TileMap *map, int column, int row) {
  bool is_inside = (unsigned)column < (unsigned)map->columns && (unsigned)row < (unsigned)map->rows;
  return is_inside ? map->fills[row * map->columns + column] : TILE_EMPTY;
}

static TileFill tilemap_fill(const TileMap *map, int column, int row) {
  TileFill fill = stored_fill(map, column, row);
  if (fill == TILE_EMPTY || fill == TILE_SOLID) return fill;
  if (fill != TILE_ONE_WAY) return tile_is_loose(map, fill) ? TILE_EMPTY : fill;
  return map->form.hides_one_way ? TILE_EMPTY : TILE_SOLID;
}

// The step to the neighbour beyond each side, in the order of bounds_corners.
static const int side_columns[4] = {0, 1, 0, -1}, side_rows[4] = {-1, 0, 1, 0};

static unsigned block_marks(const TileMap *map, int level, int column, int row) {
  TileCount blocks = tilemap_blocks(map, level);
  if (column >= blocks.columns || row >= blocks.rows) return 0;
  if (level > 0) return map->marks[level][row * blocks.columns + column];

  TileFill fill = map->fills[row * map->columns + column];
  if (fill == TILE_EMPTY) return 0;
  if (fill != TILE_SOLID) return tile_is_loose(map, fill) ? BLOCK_LOOSE : BLOCK_EDGES;
  for (int side = 0; side < 4; side++)
    if (stored_fill(map, column + side_columns[side], row + side_rows[side]) != TILE_SOLID)
      return BLOCK_EDGES;
  return 0;
}

// Updates the quadtree over a range, up to the first level at which no mark changes.
static void survey_blocks(TileMap *map, TileRange range) {
  bool has_changed = true;
  for (int level = 1; level <= map->top_level && has_changed; level++) {
    has_changed = false;
    int columns = tilemap_blocks(map, level).columns;
    for (int row = range.top >> level; row <= range.bottom >> level; row++)
      for (int column = range.left >> level; column <= range.right >> level; column++) {
        unsigned marks = 0, most = map->form.is_union ? BLOCK_EDGES | BLOCK_LOOSE : BLOCK_EDGES;
        for (int child = 0; child < 4 && marks != most; child++)
          marks |= block_marks(map, level - 1, 2 * column + (child & 1), 2 * row + (child >> 1));
        uint8_t *stored = &map->marks[level][row * columns + column];
        has_changed |= *stored != marks;
        *stored = (uint8_t)marks;
      }
  }
}

static double place_in_tile(double offset, double size, double low, double high) {
  if (offset >= size) return high + (offset - size);
  return lesser(low + offset, high);
}

Vec tile_point(const TileMap *map, Bounds cell, TileFill fill, Vec point) {
  Vec size = map->tile_size, picture = size;
  if (fill & FLIP_DIAGONAL) {
    point = (Vec){point.y, point.x};
    picture = (Vec){size.y, size.x};
  }
  if (fill & FLIP_HORIZONTAL) point.x = picture.x - point.x;
  if (fill & FLIP_VERTICAL) point.y = picture.y - point.y;
  if (picture.y != size.y) point.y = size.y - (picture.y - point.y);
  return (Vec){place_in_tile(point.x, size.x, cell.min.x, cell.max.x),
               place_in_tile(point.y, size.y, cell.min.y, cell.max.y)};
}

// Measured from the present tiles alone, so that a map's bounds do not depend on its history.
static void measure_overhang(TileMap *map) {
  Bounds cell = {VEC_ZERO, map->tile_size}, reach = cell;
  map->form.is_union = false;
  for (int number = TILE_SHAPED; number < tile_fill_of_kind(map->kind_count); number++) {
    TileFill fill = (TileFill)number;
    const TileKind *kind = tile_kind_of(map, fill);
    if (!kind->loose_uses[fill % TILE_SHAPED]) continue;
    map->form.is_union = true;
    reach = bounds_join(reach, bounds_between(tile_point(map, cell, fill, kind->bounds.min),
                                              tile_point(map, cell, fill, kind->bounds.max)));
  }
  map->overhang = (Bounds){reach.min, vec_sub(reach.max, cell.max)};
  tilemap_place(map, map->grid.min);
}

// Counts a tile in or out. Returns whether it was the first or the last loose tile of its fill.
static bool count_tile(TileMap *map, TileFill fill, bool comes) {
  map->form.has_one_way |= fill == TILE_ONE_WAY;
  if (!tile_is_loose(map, fill)) return false;
  TileKind *kind = tile_kind_of(map, fill);
  map->form.has_one_way |= !kind->count && tile_compound(map, kind)->form.has_one_way;
  uint32_t *uses = &kind->loose_uses[fill % TILE_SHAPED];
  ASSERT(comes || *uses > 0);
  return comes ? (*uses)++ == 0 : --*uses == 0;
}

void tilemap_finish(TileMap *map) {
  tilemap_link(map);
  for (int tile = 0; tile < map->columns * map->rows; tile++)
    count_tile(map, map->fills[tile], true);
  measure_overhang(map);
  memset(map->marks[1], 0, (size_t)(map->marks[map->top_level] - map->marks[1]) + 1);
  survey_blocks(map, (TileRange){0, 0, map->columns - 1, map->rows - 1});
}

void tilemap_set(TileMap *map, TileRange range, uint32_t value, TileFill fill) {
  ASSERT(range.left >= 0 && range.right < map->columns);
  ASSERT(range.top >= 0 && range.bottom < map->rows);
  bool changes_overhang = false;
  for (int row = range.top; row <= range.bottom; row++)
    for (int tile = row * map->columns + range.left; tile <= row * map->columns + range.right;
         tile++) {
      changes_overhang |= count_tile(map, fill, true);
      changes_overhang |= count_tile(map, map->fills[tile], false);
      map->values[tile] = value;
      map->fills[tile] = fill;
    }
  if (changes_overhang) measure_overhang(map);
  survey_blocks(map, (TileRange){range.left - (range.left > 0), range.top - (range.top > 0),
                                 range.right + (range.right + 1 < map->columns),
                                 range.bottom + (range.bottom + 1 < map->rows)});
}

// Writes a tile's polygon in world coordinates, and returns its number of points.
static int tile_polygon(const TileMap *map, int column, int row, TileFill fill, Vec *points) {
  if (fill == TILE_EMPTY) return 0;
  Bounds tile = tilemap_bounds(map, (TileRange){column, row, column, row});
  if (fill == TILE_SOLID) {
    bounds_corners(tile, points);
    return 4;
  }
  const TileKind *slope = tile_kind_of(map, fill);
  bool mirrored = flips_mirror(fill % TILE_SHAPED);
  for (int i = 0; i < slope->count; i++)
    points[i] = tile_point(map, tile, fill, slope->points[mirrored ? slope->count - 1 - i : i]);
  return slope->count;
}

// The side of the tile that an edge lies along, or -1.
static int side_under(Bounds tile, Vec from, Vec to) {
  if (from.y == to.y) return from.y == tile.min.y ? 0 : from.y == tile.max.y ? 2 : -1;
  if (from.x == to.x) return from.x == tile.max.x ? 1 : from.x == tile.min.x ? 3 : -1;
  return -1;
}

// Writes the pieces of an edge on a tile's side that the neighbouring polygon leaves bare.
static int bare_pieces(Edge edge, const Vec *neighbour, int count, double tolerance, Edge *pieces) {
  Vec along = vec_unit_or(vec_sub(edge.ends[1], edge.ends[0]), VEC_UP), at = edge.ends[0];
  int written = 0;
  for (int round = 0; round <= count; round++) {
    Vec cover_start = edge.ends[1], cover_end = edge.ends[1];
    for (int i = 0; i < count; i++) {
      Vec start = neighbour[(i + 1) % count], end = neighbour[i];
      if (vec_cross(along, vec_sub(start, at)) == 0 && vec_cross(along, vec_sub(end, at)) == 0 &&
          vec_dot(vec_sub(end, at), along) > 0 && vec_dot(vec_sub(start, cover_start), along) < 0) {
        cover_start = start;
        cover_end = end;
      }
    }
    if (vec_dot(vec_sub(cover_start, at), along) > tolerance)
      pieces[written++] = (Edge){{at, cover_start}, edge.part};
    if (vec_dot(vec_sub(cover_end, edge.ends[1]), along) >= 0) break;
    at = cover_end;
  }
  return written;
}

static int polygon_edges(const TileMap *map, int column, int row, TileFill fill, Edge *edges) {
  Vec points[SLOPE_VERTEX_LIMIT], neighbour[SLOPE_VERTEX_LIMIT];
  int count = tile_polygon(map, column, row, fill, points), written = 0;
  Bounds tile = tilemap_bounds(map, (TileRange){column, row, column, row});

  for (int i = 0; i < count; i++) {
    Edge edge = {{points[i], points[i + 1 < count ? i + 1 : 0]}, row * map->columns + column};
    int side = fill == TILE_SOLID ? i : side_under(tile, edge.ends[0], edge.ends[1]);
    int next_column = side < 0 ? -1 : column + side_columns[side];
    int next_row = side < 0 ? -1 : row + side_rows[side];
    TileFill beyond = tilemap_fill(map, next_column, next_row);
    if (beyond == TILE_SOLID || vec_equal(edge.ends[0], edge.ends[1])) continue;

    // Where rounding has folded tiny tiles flat, there can be more pieces than any real tile has.
    if (written == TILE_EDGE_LIMIT) break;
    if (beyond == TILE_EMPTY) {
      edges[written++] = edge;
      continue;
    }
    Edge pieces[SLOPE_VERTEX_LIMIT + 1];
    int piece_count =
        bare_pieces(edge, neighbour, tile_polygon(map, next_column, next_row, beyond, neighbour),
                    NOISE * bounds_magnitude(tile), pieces);
    for (int k = 0; k < piece_count && written < TILE_EDGE_LIMIT; k++) edges[written++] = pieces[k];
  }
  return written;
}

int tilemap_edges(const TileMap *map, int column, int row, Edge *edges) {
  TileFill fill = tilemap_fill(map, column, row);
  if (fill == TILE_EMPTY) return 0;
  if (map->kind_count) return polygon_edges(map, column, row, fill, edges);

  Vec corners[4];
  bounds_corners(tilemap_bounds(map, (TileRange){column, row, column, row}), corners);
  int written = 0;
#pragma GCC unroll 4
  for (int side = 0; side < 4; side++) {
    edges[written] = (Edge){{corners[side], corners[(side + 1) % 4]}, row * map->columns + column};
    written +=
        tilemap_fill(map, column + side_columns[side], row + side_rows[side]) == TILE_EMPTY &&
        !vec_equal(corners[side], corners[(side + 1) % 4]);
  }
  return written;
}

bool tilemap_covers(const TileMap *map, Vec point) {
  Vec at = tilemap_locate(map, point), points[SLOPE_VERTEX_LIMIT];
  if (at.x < 0 || at.y < 0 || at.x >= map->columns || at.y >= map->rows) return false;
  TileFill fill = tilemap_fill(map, (int)at.x, (int)at.y);
  if (!tile_is_shaped(fill)) return fill == TILE_SOLID;

  int count = tile_polygon(map, (int)at.x, (int)at.y, fill, points);
  bool inside = false;
  for (int i = 0; i < count; i++) {
    Vec from = points[i], to = points[(i + 1) % count];
    if (segment_holds(from, to, point)) return true;
    inside ^= edge_passes_right(from, to, point);
  }
  return inside;
}
