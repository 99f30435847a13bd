// The versions of a map's tiles. They are the map's own, since it can change outside any world.
// Nothing is copied until it changes: a version lacks the runs of tiles that are as they were when
// the map was first saved. The host keeps those originals aside before they are overwritten.
#ifndef CAROM_STORE_TILE_VERSIONS_H
#define CAROM_STORE_TILE_VERSIONS_H

#include "store/trie.h"
#include "world/body.h"
#include "world/palette.h"

#define TILES_PER_RUN 32

// Tiles in a row, which may go on into the next. A run has its own copy of each value that is not
// an id, since the palette keeps only those of the present tiles. Such a tile stores
// TILE_IN_PALETTE and the number of its copy.
typedef struct {
  uint32_t values[TILES_PER_RUN];
  TileFill fills[TILES_PER_RUN];
  TileValue copies[]; // and then their text
} TileRun;

typedef struct {
  Node *root;
  DirtySet dirty; // runs
  DirtyBlock blocks[];
} TileVersions;

static inline Trie tile_trie(TileVersions *versions) {
  return (Trie){&versions->root, &versions->dirty, 1};
}

static inline uint32_t tile_run_at(const TileMap *map, int column, int row) {
  return (uint32_t)(row * map->columns + column) / TILES_PER_RUN;
}

// Visits the runs that hold the tiles of a range, some more than once.
#define EACH_TILE_RUN(run, map, range)                                                             \
  for (int row = (range).top; row <= (range).bottom; row++)                                        \
    for (uint32_t run = tile_run_at(map, (range).left, row);                                       \
         (run) <= tile_run_at(map, (range).right, row); (run)++)

CAROM_SHARED size_t tile_run_size(const TileMap *map, uint32_t run);
CAROM_SHARED void tile_run_copy(const TileMap *map, uint32_t run, TileRun *copy);

// To go back to a version, first vacate each run that differs, and then restore each. The palette
// then needs no more room than it had in that version.
typedef void TileRunStep(Body *map, uint32_t run, const TileRun *saved);
CAROM_SHARED void tile_run_vacate(Body *map, uint32_t run, const TileRun *saved);
CAROM_SHARED void tile_run_restore(Body *map, uint32_t run, const TileRun *saved);

// The host gives the memory, of this size.
CAROM_SHARED size_t tile_versions_size(const TileMap *map);
CAROM_SHARED void tile_versions_init(TileVersions *versions, const TileMap *map);
// Call this before the tiles change.
CAROM_SHARED void tile_versions_mark(TileVersions *versions, const TileMap *map, TileRange range);
CAROM_SHARED void tile_versions_want(TileVersions *versions, Pool *pool, const TileMap *map);
CAROM_SHARED void tile_versions_save(TileVersions *versions, Pool *pool, const TileMap *map);

#endif
