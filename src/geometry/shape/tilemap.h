// A grid of tiles as one shape. Solid tiles, and polygons within their tile, are fitted: they meet
// only along grid lines, and only their edges that face open space exist. Any other tile is loose,
// and makes the map a union (children.h).
#ifndef CAROM_GEOMETRY_SHAPE_TILEMAP_H
#define CAROM_GEOMETRY_SHAPE_TILEMAP_H

#include "geometry/shape/compound.h"

#define TILE_LIMIT (1 << 26)
#define TILE_LEVELS 27
#define TILE_KIND_LIMIT 4096
#define TILE_PART_POINT_LIMIT 256
#define SLOPE_VERTEX_LIMIT 64
// A slope's own edges, and the pieces that four neighbouring slopes can cut them into.
#define TILE_EDGE_LIMIT (3 * SLOPE_VERTEX_LIMIT)
#define NO_TILE (-1)

// What fills a tile. From TILE_SHAPED on, it is a kind's number times TILE_SHAPED, plus its flips.
typedef uint16_t TileFill;
enum { TILE_EMPTY, TILE_SOLID, TILE_ONE_WAY, TILE_SHAPED = 8 };

static inline bool tile_is_shaped(TileFill fill) { return fill >= TILE_SHAPED; }

// The shape of a tile, from the tile's top-left: a slope, or else a compound.
typedef struct {
  int count;          // of the slope's points, a clean polygon within the tile; 0 for a compound
  size_t compound_at; // in bytes from the map's first compound
  Bounds bounds;
  // A ramp is a slope that is a box with one corner cut off. The cut starts at the point `cut`.
  bool is_ramp;
  int cut;
  Vec heel;                         // the box's opposite corner
  uint32_t loose_uses[TILE_SHAPED]; // by flips
  Vec points[SLOPE_VERTEX_LIMIT];
} TileKind;

// What a block of the quadtree holds.
typedef enum { BLOCK_EDGES = 1, BLOCK_LOOSE = 2 } BlockMark;

typedef struct {
  Vec ends[2];
  int part; // a map's tile, a compound's part, or an outline's first point of the edge
} Edge;

typedef struct {
  int columns, rows;
} TileCount;

typedef struct {
  int left, top, right, bottom; // inclusive
} TileRange;

typedef struct {
  Form form;
  Vec corners[4];
  Vec tile_size;
  Bounds grid;
  Bounds overhang; // how far loose tiles reach past each side of their cells; `min` is not above 0
  int columns, rows, kind_count;
  size_t size, compounds_size;
  TileKind *kinds;  // their compounds follow them
  uint32_t *values; // the caller's name for what each tile holds
  TileFill *fills;
  // A quadtree of BlockMarks; a block of level n is 2^n tiles across.
  int top_level;
  uint8_t *marks[TILE_LEVELS];
} TileMap;

static inline const TileMap *tilemap_of_form(const Form *form) { return (const TileMap *)form; }
static inline TileFill tile_fill_of_kind(int kind) { return (TileFill)((kind + 1) * TILE_SHAPED); }
static inline TileKind *tile_kind_of(const TileMap *map, TileFill fill) {
  ASSERT(tile_is_shaped(fill) && fill / TILE_SHAPED <= map->kind_count);
  return &map->kinds[fill / TILE_SHAPED - 1];
}
// NULL for a slope.
static inline const Compound *tile_compound(const TileMap *map, const TileKind *kind) {
  if (kind->count) return NULL;
  return (const Compound *)((const char *)(map->kinds + map->kind_count) + kind->compound_at);
}
// The diagonal flip swaps a slope's width and height, so it fits only a square tile.
static inline bool tile_is_loose(const TileMap *map, TileFill fill) {
  return tile_is_shaped(fill) && (!tile_kind_of(map, fill)->count ||
                                  (fill & FLIP_DIAGONAL && map->tile_size.x != map->tile_size.y));
}
static inline Bounds tilemap_with_overhang(const TileMap *map, Bounds cells) {
  return (Bounds){vec_add(cells.min, map->overhang.min), vec_add(cells.max, map->overhang.max)};
}
static inline TileCount tilemap_blocks(const TileMap *map, int level) {
  return (TileCount){((map->columns - 1) >> level) + 1, ((map->rows - 1) >> level) + 1};
}

// How many kinds a map has, and the bytes that their compounds take.
typedef struct {
  int count;
  size_t compounds_size;
} KindRoom;

CAROM_SHARED size_t tilemap_size(TileCount count, KindRoom room);
// The caller then fills in `kinds`, their compounds, `values` and `fills`, and calls
// tilemap_finish.
CAROM_SHARED Shape shape_tilemap(void *memory, Vec position, Vec tile_size, TileCount count,
                                 KindRoom room);
CAROM_SHARED void tilemap_finish(TileMap *map);
CAROM_SHARED void tilemap_link(TileMap *map);
CAROM_SHARED void tilemap_place(TileMap *map, Vec position);
// This may change the bounds.
CAROM_SHARED void tilemap_set(TileMap *map, TileRange range, uint32_t value, TileFill fill);

// The column and row of a point, from 0, also outside the map.
CAROM_SHARED Vec tilemap_locate(const TileMap *map, Vec point);
// The tiles that may meet a box; right is below left if there are none.
CAROM_SHARED TileRange tilemap_range(const TileMap *map, Bounds box);
// The same for tiles with their overhang.
CAROM_SHARED TileRange tilemap_reaching(const TileMap *map, Bounds box);
CAROM_SHARED Bounds tilemap_bounds(const TileMap *map, TileRange range);

// Where a point of a kind goes in a cell. Tiled flips along the diagonal first,
// and keeps the bottom-left corner of the picture in place.
CAROM_SHARED Vec tile_point(const TileMap *map, Bounds cell, TileFill fill, Vec point);

// These two see only the fitted tiles.
// Writes at most TILE_EDGE_LIMIT edges, and returns how many.
CAROM_SHARED int tilemap_edges(const TileMap *map, int column, int row, Edge *edges);
// Whether a point is in a tile or on its outline.
CAROM_SHARED bool tilemap_covers(const TileMap *map, Vec point);

// Whether the edge crosses the ray from `point` toward +x. An odd count of these is inside.
static inline bool edge_passes_right(Vec from, Vec to, Vec point) {
  return (from.y > point.y) != (to.y > point.y) &&
         (vec_turn(from, to, point) > 0) == (to.y > from.y);
}

#endif
