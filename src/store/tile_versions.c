#include "store/tile_versions.h"

static int run_length(const TileMap *map, uint32_t run) {
  int left = map->columns * map->rows - (int)run * TILES_PER_RUN;
  return left < TILES_PER_RUN ? left : TILES_PER_RUN;
}

// The different values of the palette that a run has.
typedef struct {
  uint32_t stored[TILES_PER_RUN];
  int count;
} RunValues;

static int place_in_run_values(RunValues *values, uint32_t stored) {
  int place = 0;
  while (place < values->count && values->stored[place] != stored) place++;
  if (place == values->count) values->stored[values->count++] = stored;
  return place;
}

size_t tile_run_size(const TileMap *map, uint32_t run) {
  const Palette *palette = *palette_link(map);
  size_t size = sizeof(TileRun);
  if (!palette_has_values(palette)) return size;
  const uint32_t *tiles = map->values + (size_t)run * TILES_PER_RUN;
  RunValues values = {0};
  for (int i = 0, length = run_length(map, run); i < length; i++)
    if (tiles[i] & TILE_IN_PALETTE) place_in_run_values(&values, tiles[i]);
  for (int i = 0; i < values.count; i++)
    size += sizeof(TileValue) + palette_value(palette, values.stored[i]).length;
  return size;
}

static void copy_run_values(const Palette *palette, TileRun *copy, size_t length) {
  RunValues values = {0};
  for (size_t i = 0; i < length; i++)
    if (copy->values[i] & TILE_IN_PALETTE)
      copy->values[i] = TILE_IN_PALETTE | (uint32_t)place_in_run_values(&values, copy->values[i]);
  char *text = (char *)(copy->copies + values.count);
  for (int i = 0; i < values.count; i++) {
    TileValue *value = &copy->copies[i];
    *value = palette_value(palette, values.stored[i]);
    if (value->type == TILE_VALUE_TEXT) value->text = memcpy(text, value->text, value->length);
    text += value->length;
  }
}

void tile_run_copy(const TileMap *map, uint32_t run, TileRun *copy) {
  ASSERT(copy && run_length(map, run) > 0);
  size_t first = (size_t)run * TILES_PER_RUN, length = (size_t)run_length(map, run);
  memcpy(copy->values, map->values + first, length * sizeof *map->values);
  memcpy(copy->fills, map->fills + first, length * sizeof *map->fills);
  if (palette_has_values(*palette_link(map))) copy_run_values(*palette_link(map), copy, length);
}

// NULL for an id.
static const TileValue *saved_copy(const TileRun *saved, int nth) {
  uint32_t stored = saved->values[nth];
  return stored & TILE_IN_PALETTE ? &saved->copies[stored & TILE_ID_MASK] : NULL;
}

static void replace_tile(Body *map, int index, Tile tile) {
  int columns = tilemap_of_form(map->shape.form)->columns;
  int column = index % columns, row = index / columns;
  body_fill_tiles(map, (TileRange){column, row, column, row}, tile.value, tile.fill);
}

void tile_run_vacate(Body *map, uint32_t run, const TileRun *saved) {
  const TileMap *tiles = tilemap_of_form(map->shape.form);
  for (int i = 0, index = (int)run * TILES_PER_RUN; i < run_length(tiles, run); i++, index++) {
    if (!(tiles->values[index] & TILE_IN_PALETTE)) continue;
    const TileValue *copy = saved_copy(saved, i);
    Tile tile = EMPTY_TILE;
    if (copy) palette_find(*palette_link(tiles), copy, &tile);
    if (tile.value != tiles->values[index]) replace_tile(map, index, EMPTY_TILE);
  }
}

void tile_run_restore(Body *map, uint32_t run, const TileRun *saved) {
  const TileMap *tiles = tilemap_of_form(map->shape.form);
  for (int i = 0, index = (int)run * TILES_PER_RUN; i < run_length(tiles, run); i++, index++) {
    const TileValue *copy = saved_copy(saved, i);
    Tile tile =
        copy ? palette_add(*palette_link(tiles), copy) : (Tile){saved->values[i], saved->fills[i]};
    if (tile.value != tiles->values[index]) replace_tile(map, index, tile);
  }
}

static uint32_t dirty_blocks_of_map(const TileMap *map) {
  return dirty_blocks_for(tile_run_at(map, 0, map->rows) + 1);
}

size_t tile_versions_size(const TileMap *map) {
  return sizeof(TileVersions) + dirty_blocks_of_map(map) * sizeof(DirtyBlock);
}

void tile_versions_init(TileVersions *versions, const TileMap *map) {
  uint32_t blocks = dirty_blocks_of_map(map);
  versions->root = NULL;
  versions->dirty = (DirtySet){versions->blocks, blocks, blocks};
  memset(versions->blocks, 0, blocks * sizeof(DirtyBlock));
}

void tile_versions_mark(TileVersions *versions, const TileMap *map, TileRange range) {
  EACH_TILE_RUN(run, map, range) { dirty_add(&versions->dirty, run); }
}

static NodeSize tile_leaf_size(const TileMap *map, uint32_t run) {
  return (NodeSize){.bytes = tile_run_size(map, run)};
}

void tile_versions_want(TileVersions *versions, Pool *pool, const TileMap *map) {
  trie_want(pool, tile_trie(versions));
  EACH_DIRTY(run, &versions->dirty, 1) { pool_want(pool, tile_leaf_size(map, run), 1); }
}

static Node *make_tile_leaf(Pool *pool, const void *map, uint32_t run, const Node *former) {
  (void)former;
  Node *leaf = pool_take(pool, tile_leaf_size(map, run));
  tile_run_copy(map, run, node_bytes(leaf));
  return leaf;
}

void tile_versions_save(TileVersions *versions, Pool *pool, const TileMap *map) {
  trie_update(pool, tile_trie(versions), make_tile_leaf, map);
}
