// A tile map's palette: the kind that each tile value has, and the values that do not fit in the 32
// bits that a tile stores. Those are strings, booleans, and numbers that are not Tiled's ids.
//
// A palette is one block of the caller's memory with no pointers in it, so a copy of its bytes is a
// palette too. It belongs to one map: only that map and its saved tiles refer to its entries.
#ifndef CAROM_WORLD_PALETTE_H
#define CAROM_WORLD_PALETTE_H

#include "geometry/shape/tilemap.h"

// Tiled keeps three flips in the top bits of an id, and under them a bit for hexagonal maps.
#define TILE_FLIP_SHIFT 29
#define TILE_ID_MASK 0x0FFFFFFFU
// An id without that bit is stored as it is. Any other value is stored as that bit and the index of
// its entry.
#define TILE_IN_PALETTE 0x10000000U

typedef enum { TILE_VALUE_NUMBER, TILE_VALUE_BOOLEAN, TILE_VALUE_TEXT } TileValueType;

typedef struct {
  TileValueType type;
  bool is_integer; // of a number: how to hand it back. 2 and 2.0 are one value
  double number;   // of a boolean, 0 or 1; of text, the number that it spells, or NAN
  const char *text;
  size_t length;
} TileValue;

// A value as a map stores it.
typedef struct {
  uint32_t value;
  TileFill fill;
} Tile;

#define EMPTY_TILE ((Tile){0, TILE_EMPTY})

typedef struct {
  double number;
  size_t text_at, length;
  uint32_t hash;
  TileFill fill;
  uint8_t type;
  bool is_integer : 1;
  bool names_kind : 1; // it is a key of the map's kinds, and no tile refers to it
} PaletteEntry;

typedef struct {
  uint32_t entries; // a power of two
  size_t text;
} PaletteRoom;

#define PALETTE_FIRST_ROOM ((PaletteRoom){8, 64})

// After the entries come a hash table of their indexes, and then their text.
typedef struct {
  PaletteRoom room;
  uint32_t count;
  size_t text_used;
  bool has_default;
  TileFill default_fill; // of values that have no kind
  PaletteEntry entries[];
} Palette;

CAROM_SHARED size_t palette_size(PaletteRoom room);
CAROM_SHARED Palette *palette_init(void *memory, PaletteRoom room);

// The room that the palette needs to take one more value; no entries if it can take no more.
CAROM_SHARED PaletteRoom palette_room_for(const Palette *palette, const TileValue *value);
static inline bool palette_room_holds(PaletteRoom room, PaletteRoom needed) {
  return room.entries >= needed.entries && room.text >= needed.text;
}
// Copies a palette into more room. Its entries keep their indexes.
CAROM_SHARED Palette *palette_grow(void *memory, PaletteRoom room, const Palette *palette);

// All kinds are set before the first value is looked up or added. A key needs room.
CAROM_SHARED void palette_set_kind(Palette *palette, const TileValue *key, TileFill fill);
CAROM_SHARED void palette_set_default(Palette *palette, TileFill fill);

// False if the value has to be added first. `tile` comes in as EMPTY_TILE or an earlier result,
// which saves a lookup in a run of one id. This does not read the `number` of text.
CAROM_SHARED bool palette_find(const Palette *palette, const TileValue *value, Tile *tile);
// Needs room. A value that is there already is not added again.
CAROM_SHARED Tile palette_add(Palette *palette, const TileValue *value);

// The text of these lies in the palette.
CAROM_SHARED TileValue palette_entry_value(const Palette *palette, uint32_t index);
CAROM_SHARED TileValue palette_value(const Palette *palette, uint32_t stored);

// A map's memory ends with a pointer to its palette, which geometry knows nothing of.
static inline size_t size_with_palette_link(size_t map_size) {
  return (map_size + 2 * sizeof(Palette *) - 1) / sizeof(Palette *) * sizeof(Palette *);
}
static inline Palette **palette_link(const TileMap *map) {
  return (Palette **)((char *)map + size_with_palette_link(map->size)) - 1;
}

#endif
