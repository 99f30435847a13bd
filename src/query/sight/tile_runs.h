// The edges of a map's fitted tiles, with those of blocks that lie in a row as one.
#ifndef CAROM_QUERY_SIGHT_TILE_RUNS_H
#define CAROM_QUERY_SIGHT_TILE_RUNS_H

#include "query/sight/survey.h"

// Runs are found, and so cut, in square patches of this many tiles.
#define PATCH_LEVEL 5
#define PATCH_TILES (1 << PATCH_LEVEL)

// Adds the edges of the tiles that may meet a box.
CAROM_SHARED void list_tile_runs(Survey *survey, const TileMap *map, Bounds box, Edges *edges);

#endif
