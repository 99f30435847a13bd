// The memory of a map's palette: a userdata for each level. A block keeps the one below it alive,
// so that shrinking cannot fail. It knows the one above only weakly, so that the collector frees
// room that is not needed, and a frame that needs it again makes no garbage.
//
// `shape` is the map's place on the stack, and `palette` follows the palette as it moves.
#ifndef CAROM_BINDING_LUA_PALETTES_H
#define CAROM_BINDING_LUA_PALETTES_H

#include "binding/lua/arguments.h"
#include "world/palette.h"

// These three can run a finalizer. The shape has an anchor of its own.
CAROM_SHARED Palette *give_palette(lua_State *L, int shape);
CAROM_SHARED void grow_palette(lua_State *L, int shape, Palette **palette);
static inline void reserve_palette(lua_State *L, int shape, Palette **palette, PaletteLoad more) {
  while (!palette_has_room(*palette, more)) grow_palette(L, shape, palette);
}

// These two cannot fail.
CAROM_SHARED void shrink_palette(lua_State *L, int shape, Palette **palette);
// Pops a block that this map once had, and moves the palette there if it has more room.
CAROM_SHARED void pop_former_palette(lua_State *L, int shape, Palette **palette);

#endif
