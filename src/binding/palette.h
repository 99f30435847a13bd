// How a map stores the values that Lua gives for its tiles.
#ifndef CAROM_BINDING_PALETTE_H
#define CAROM_BINDING_PALETTE_H

#include "binding/lua/membership.h"

// Tiled keeps three flips in the top bits of an id, and under them a bit for hexagonal maps.
#define FLIP_SHIFT 29
#define ID_MASK 0x0FFFFFFFU
// A tile's value is stored as it is if it is an id without that bit. Any other value is stored as
// that bit and a place in the map's palette.
#define IN_PALETTE 0x10000000U

enum { PALETTE_FILLS = 1, PALETTE_VALUES, PALETTE_PLACES, PALETTE_SLOTS = PALETTE_PLACES };

// Places on the stack.
typedef struct {
  int fills;  // by tile value, from `kinds`
  int values; // by place
  int places; // by value
} Palette;

static inline Palette push_palette(lua_State *L, int shape) {
  push_own(L, shape, OWN_PALETTE);
  int palette = lua_gettop(L);
  for (int slot = 1; slot <= PALETTE_SLOTS; slot++) lua_rawgeti(L, palette, slot);
  return (Palette){palette + PALETTE_FILLS, palette + PALETTE_VALUES, palette + PALETTE_PLACES};
}

#endif
