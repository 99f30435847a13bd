// Tile values between Lua and a map's palette. `shape` and `palette` are as in lua/palettes.h.
#ifndef CAROM_BINDING_SHAPES_TILE_VALUES_H
#define CAROM_BINDING_SHAPES_TILE_VALUES_H

#include "binding/lua/palettes.h"

// False for a type that no tile can have. It leaves the `number` of text to reserve_tile_value.
static inline bool to_tile_value(lua_State *L, int index, TileValue *value) {
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) {
    *value = (TileValue){.type = TILE_VALUE_NUMBER, .number = lua_tonumber(L, index)};
  } else if (type == LUA_TSTRING) {
    *value = (TileValue){.type = TILE_VALUE_TEXT};
    value->text = lua_tolstring(L, index, &value->length);
  } else {
    *value = (TileValue){.type = TILE_VALUE_BOOLEAN, .number = lua_toboolean(L, index)};
    return type == LUA_TBOOLEAN;
  }
  return true;
}

// Reads the rest of the value at `index`, and makes room for it. This can run a finalizer.
CAROM_SHARED void reserve_tile_value(lua_State *L, int shape, Palette **palette, int index,
                                     TileValue *value);

// For a map that is being made. False if the value at `index` cannot be a tile. `tile` is as for
// palette_find.
static inline bool read_tile(lua_State *L, int shape, Palette **palette, int index, Tile *tile) {
  TileValue value;
  if (!to_tile_value(L, index, &value)) return false;
  if (palette_find(*palette, &value, tile)) return true;
  if (!within_limit(value.number)) return false;
  reserve_tile_value(L, shape, palette, index, &value);
  *tile = palette_add(*palette, &value);
  return true;
}

// Pushes the reason why the value cannot be a tile.
CAROM_SHARED const char *push_tile_fault(lua_State *L, int index);
// May push something else first.
CAROM_SHARED void push_tile_value(lua_State *L, int shape, const TileMap *map, int tile);

// An integer wherever Lua has them and they are wide enough.
static inline void push_whole(lua_State *L, double number) {
  if (sizeof(lua_Integer) < sizeof(int64_t))
    lua_pushnumber(L, number);
  else
    lua_pushinteger(L, (lua_Integer)number);
}

#endif
