#include "query/sight/tile_runs.h"

// Some tiles and the ring of tiles round them, with a word for each row and a bit for each column.
// Place 0 is the ring's, either way.
typedef struct {
  const TileMap *map;
  TileRange range;
  uint64_t blocks[PATCH_TILES + 2], slopes[PATCH_TILES + 2];
} Patch;

static int patch_rows(const Patch *patch) { return patch->range.bottom - patch->range.top + 1; }

static void read_patch_row(Patch *patch, int place) {
  const TileMap *map = patch->map;
  int row = patch->range.top + place - 1, ring = patch->range.left - 1;
  int first = ring < 0 ? 0 : ring, last = patch->range.right + 1;
  if (last == map->columns) last--;
  uint64_t blocks = 0, slopes = 0;
  if (row >= 0 && row < map->rows) {
    const TileFill *fills = map->fills + (size_t)row * (size_t)map->columns;
    unsigned block_kinds = map->form.hides_one_way ? 1 : 2;
    _Static_assert(TILE_ONE_WAY == TILE_SOLID + 1, "one comparison finds both");
    for (int column = last; column >= first; column--)
      blocks = 2 * blocks + ((unsigned)(fills[column] - TILE_SOLID) < block_kinds);
    for (int column = last; map->kind_count && column >= first; column--)
      slopes = 2 * slopes + (tile_is_shaped(fills[column]) && !tile_is_loose(map, fills[column]));
  }
  patch->blocks[place] = blocks << (first - ring);
  patch->slopes[place] = slopes << (first - ring);
}

// Adds one side, in the order of bounds_corners, of the tiles at these places.
static void add_tile_run(Survey *survey, const Patch *patch, TileRange places, int side,
                         Edges *edges) {
  int left = patch->range.left - 1, top = patch->range.top - 1;
  Vec corners[4];
  bounds_corners(tilemap_bounds(patch->map, (TileRange){left + places.left, top + places.top,
                                                        left + places.right, top + places.bottom}),
                 corners);
  Edge edge = {{corners[side], corners[(side + 1) % 4]}, NO_TILE};
  if (!vec_equal(edge.ends[0], edge.ends[1])) CALL_PUSH(survey->call, *edges, edge);
}

// `open` has the blocks of one row that are open on that side.
static void add_level_runs(Survey *survey, const Patch *patch, int row, uint64_t open, int side,
                           Edges *edges) {
  while (open) {
    int first = __builtin_ctzll(open), end = first + __builtin_ctzll(~(open >> first));
    add_tile_run(survey, patch, (TileRange){first, row, end - 1, row}, side, edges);
    open = open >> end << end;
  }
}

// `open` has such a word for each row, and is zero in the ring.
static void add_upright_runs(Survey *survey, const Patch *patch, const uint64_t *open, int side,
                             Edges *edges) {
  for (int row = 1; row <= patch_rows(patch); row++)
    for (uint64_t starts = open[row] & ~open[row - 1]; starts; starts &= starts - 1) {
      int column = __builtin_ctzll(starts), last = row;
      while (open[last + 1] >> column & 1) last++;
      add_tile_run(survey, patch, (TileRange){column, row, column, last}, side, edges);
    }
}

static void add_single_tiles(Survey *survey, const Patch *patch, int row, uint64_t tiles,
                             Edges *edges) {
  for (; tiles; tiles &= tiles - 1) {
    if (!CALL_RESERVE(survey->call, *edges, edges->count + TILE_EDGE_LIMIT)) return;
    edges->count +=
        (uint32_t)tilemap_edges(patch->map, patch->range.left + __builtin_ctzll(tiles) - 1,
                                patch->range.top + row - 1, edges->items + edges->count);
  }
}

static void list_patch(Survey *survey, const TileMap *map, TileRange range, Edges *edges) {
  Patch patch;
  patch.map = map;
  patch.range = range;
  int rows = patch_rows(&patch);
  ASSERT(rows > 0 && rows <= PATCH_TILES);
  for (int place = 0; place < rows + 2; place++) read_patch_row(&patch, place);

  uint32_t count_before = edges->count;
  uint64_t within = ((uint64_t)4 << (range.right - range.left)) - 2;
  uint64_t open_right[PATCH_TILES + 2] = {0}, open_left[PATCH_TILES + 2] = {0};
  for (int row = 1; row <= rows; row++) {
    uint64_t blocks = patch.blocks[row], slopes = patch.slopes[row];
    // A slope may cover any part of the side of a block.
    uint64_t by_slope = slopes << 1 | slopes >> 1 | patch.slopes[row - 1] | patch.slopes[row + 1];
    uint64_t plain = blocks & ~by_slope & within;
    add_single_tiles(survey, &patch, row, (slopes | (blocks & by_slope)) & within, edges);
    add_level_runs(survey, &patch, row, plain & ~patch.blocks[row - 1], 0, edges);
    add_level_runs(survey, &patch, row, plain & ~patch.blocks[row + 1], 2, edges);
    open_right[row] = plain & ~(blocks >> 1);
    open_left[row] = plain & ~(blocks << 1);
  }
  add_upright_runs(survey, &patch, open_right, 1, edges);
  add_upright_runs(survey, &patch, open_left, 3, edges);
  survey->allowance -= edges->count - count_before;
}

static int int_lesser(int a, int b) { return a < b ? a : b; }
static int int_greater(int a, int b) { return a > b ? a : b; }

// `range` lies within one block of the quadtree at this level.
static void list_block(Survey *survey, const TileMap *map, int level, TileRange range,
                       Edges *edges) {
  if (range.left > range.right || range.top > range.bottom || !survey_goes_on(survey)) return;
  int column = range.left >> level, row = range.top >> level;
  if (!(map->marks[level][row * tilemap_blocks(map, level).columns + column] & BLOCK_EDGES)) return;
  if (level <= PATCH_LEVEL) {
    list_patch(survey, map, range, edges);
    return;
  }
  int half = 1 << (level - 1);
  for (int quarter = 0; quarter < 4; quarter++) {
    int left = (2 * column + quarter % 2) * half, top = (2 * row + quarter / 2) * half;
    list_block(survey, map, level - 1,
               (TileRange){int_greater(left, range.left), int_greater(top, range.top),
                           int_lesser(left + half - 1, range.right),
                           int_lesser(top + half - 1, range.bottom)},
               edges);
  }
}

void list_tile_runs(Survey *survey, const TileMap *map, Bounds box, Edges *edges) {
  TileRange range = tilemap_range(map, box);
  if (range.right < range.left) return;
  int differing = (range.left ^ range.right) | (range.top ^ range.bottom), level = 1;
  while (differing >> level) level++;
  list_block(survey, map, level, range, edges);
}
