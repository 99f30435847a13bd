// A tile map's palette: the kind that each tile value has, and the values that do not fit in the 32
// bits that a tile stores. Those are strings, booleans, and numbers that are not Tiled's ids.
//
// A palette belongs to one map, and counts the tiles that have each value. A value leaves with the
// last of them, so saved tiles keep their own copies (store/tile_versions.h). It lies in a block of
// the caller's memory, and moves to a block of the next level as it fills or empties.
#ifndef CAROM_WORLD_PALETTE_H
#define CAROM_WORLD_PALETTE_H

#include "geometry/shape/tilemap.h"

#include <string.h>

// Tiled keeps three flips in the top bits of an id, and under them a bit for hexagonal maps.
#define TILE_FLIP_SHIFT 29
#define TILE_ID_MASK 0x0FFFFFFFU
// An id without that bit is stored as it is. Any other value is stored as that bit and the serial
// of its entry.
#define TILE_IN_PALETTE 0x10000000U

typedef enum { TILE_VALUE_NUMBER, TILE_VALUE_BOOLEAN, TILE_VALUE_TEXT } TileValueType;

typedef struct {
  TileValueType type;
  double number; // of a boolean, 0 or 1; of text, the finite number that it spells, or NAN
  const char *text;
  size_t length;
} TileValue;

// By bytes, whatever the locale.
static inline int compare_texts(const char *a, size_t a_length, const char *b, size_t b_length) {
  int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
  return order ? order : (a_length > b_length) - (a_length < b_length);
}

// A value as a map stores it.
typedef struct {
  uint32_t value;
  TileFill fill;
} Tile;

#define EMPTY_TILE ((Tile){0, TILE_EMPTY})

typedef struct {
  TileValue value;
  uint32_t hash, serial;
  uint32_t uses;                          // by tiles; a key of the kinds has none
  uint32_t next_by_value, next_by_serial; // in its buckets, or among the free: an index plus one
  TileFill fill;
  bool is_free;
} PaletteEntry;

// What values take of a palette's room.
typedef struct {
  uint64_t entries, text;
} PaletteLoad;

// After the entries come their buckets by value and by serial, and then their text.
typedef struct {
  int level; // the room doubles with each
  PaletteLoad load;
  uint32_t kind_count; // the first entries are the keys of the map's kinds
  uint32_t entry_end, first_free, next_serial;
  size_t text_end;
  TileFill default_fill; // of values that have no kind
  PaletteEntry entries[];
} Palette;

// A palette that has reached this level never goes below it.
#define PALETTE_KEPT_LEVEL 5

// 0 if no palette can have that level.
CAROM_SHARED size_t palette_size(int level);
// Takes a block of level 0.
CAROM_SHARED Palette *palette_init(void *memory);
// Copies a palette to a block with room for its load. Tiles keep their meaning.
CAROM_SHARED Palette *palette_copy(void *memory, int level, const Palette *palette);

CAROM_SHARED PaletteLoad palette_load_of(const TileValue *value);
CAROM_SHARED bool palette_has_room(const Palette *palette, PaletteLoad more);
// Whether it should move down a level.
CAROM_SHARED bool palette_is_sparse(const Palette *palette);
static inline bool palette_has_values(const Palette *palette) {
  return palette->load.entries > palette->kind_count;
}

// All kinds are set, and then finished, before the first value is looked up. A key needs room.
CAROM_SHARED void palette_set_kind(Palette *palette, const TileValue *key, TileFill fill);
// Drops the keys that make no difference and sorts the rest, so that equal kinds are listed alike.
CAROM_SHARED void palette_finish_kinds(Palette *palette);

// False if the value has to be added first. `tile` comes in as EMPTY_TILE or an earlier result,
// which saves a lookup in a run of one id. This does not read the `number` of text.
CAROM_SHARED bool palette_find(const Palette *palette, const TileValue *value, Tile *tile);
// Needs room, unless the value is there already. The caller then gives it to a tile.
CAROM_SHARED Tile palette_add(Palette *palette, const TileValue *value);
// Its text lies in the palette, until that changes.
CAROM_SHARED TileValue palette_value(const Palette *palette, uint32_t stored);

// Counts one more tile that has a value of the palette.
CAROM_SHARED void palette_count_use(Palette *palette, uint32_t stored);
// Call this before a range of the map's tiles, which is not empty, gets a value.
CAROM_SHARED void palette_count_fill(const TileMap *map, TileRange range, uint32_t stored);

// A map's memory is followed by a pointer to its palette, which geometry knows nothing of.
static inline size_t size_with_palette_link(size_t map_size) {
  return (map_size + 2 * sizeof(Palette *) - 1) / sizeof(Palette *) * sizeof(Palette *);
}
static inline Palette **palette_link(const TileMap *map) {
  return (Palette **)((char *)map + size_with_palette_link(map->size)) - 1;
}

#endif
