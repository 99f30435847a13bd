#include "store/tile_versions.h"

#define TILE_LEAF_SIZE ((NodeSize){.bytes = sizeof(TileRun)})

static int run_length(const TileMap *map, uint32_t run) {
  int left = map->columns * map->rows - (int)run * TILES_PER_RUN;
  return left < TILES_PER_RUN ? left : TILES_PER_RUN;
}

void tile_run_copy(const TileMap *map, uint32_t run, TileRun *copy) {
  ASSERT(copy && run_length(map, run) > 0);
  size_t first = (size_t)run * TILES_PER_RUN, length = (size_t)run_length(map, run);
  memcpy(copy->values, map->values + first, length * sizeof *map->values);
  memcpy(copy->fills, map->fills + first, length * sizeof *map->fills);
}

void tile_run_restore(Body *map, uint32_t run, Node *root, const TileRun *original) {
  const TileRun *saved = node_bytes(trie_leaf(root, run));
  if (!saved) saved = original;
  ASSERT(saved);
  const TileMap *tiles = tilemap_of_form(map->shape.form);
  for (int i = 0, tile = (int)run * TILES_PER_RUN; i < run_length(tiles, run); i++, tile++) {
    if (tiles->values[tile] == saved->values[i]) continue;
    int column = tile % tiles->columns, row = tile / tiles->columns;
    body_fill_tiles(map, (TileRange){column, row, column, row}, saved->values[i], saved->fills[i]);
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

void tile_versions_want(TileVersions *versions, Pool *pool) {
  pool_want(pool, TILE_LEAF_SIZE, trie_want(pool, tile_trie(versions)));
}

static Node *make_tile_leaf(Pool *pool, const void *map, uint32_t run, const Node *former) {
  (void)former;
  Node *leaf = pool_take(pool, TILE_LEAF_SIZE);
  tile_run_copy(map, run, node_bytes(leaf));
  return leaf;
}

void tile_versions_save(TileVersions *versions, Pool *pool, const TileMap *map) {
  trie_update(pool, tile_trie(versions), make_tile_leaf, map);
}
