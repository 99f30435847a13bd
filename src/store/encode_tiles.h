// The values of a map's tiles, for encode.h.
#ifndef CAROM_STORE_ENCODE_TILES_H
#define CAROM_STORE_ENCODE_TILES_H

#include "store/encoder.h"
#include "world/palette.h"

CAROM_SHARED void encode_tile_value(Encoder *encoder, TileValue value);
// False without memory. It keeps none, and a hash takes none.
CAROM_SHARED bool encode_tiles(Encoder *encoder, const TileMap *map, Allocator *allocator);

#endif
