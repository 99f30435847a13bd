#include "binding/shapes/tile_values.h"

#include "binding/lua/membership.h"

void reserve_tile_value(lua_State *L, int shape, Palette **palette, int index, TileValue *value) {
  if (value->type == TILE_VALUE_TEXT) {
    // Only some Luas take "inf" for a number.
    bool spells_number = lua_isnumber(L, index) && isfinite(lua_tonumber(L, index));
    value->number = spells_number ? lua_tonumber(L, index) : NAN;
  }
  reserve_palette(L, shape, palette, palette_load_of(value));
}

const char *push_tile_fault(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER) return push_number_fault(L, index);
  return lua_pushfstring(L, "number, string or boolean expected, got %s%s", type_name(L, index),
                         lua_isnoneornil(L, index) ? "; an empty tile is 0 or false" : "");
}

static bool is_text_on_top(lua_State *L, TileValue value) {
  size_t length;
  const char *text = lua_tolstring(L, -1, &length);
  return value.type == TILE_VALUE_TEXT && value.length == length &&
         !memcmp(value.text, text, length);
}

static TileValue value_of_tile(const TileMap *map, int tile) {
  return palette_value(*palette_link(map), map->values[tile]);
}

void push_tile_value(lua_State *L, int shape, const TileMap *map, int tile) {
  for (;; lua_pop(L, 2)) {
    TileValue value = value_of_tile(map, tile);
    switch (value.type) {
    case TILE_VALUE_NUMBER:
      if (value.number == floor(value.number))
        push_whole(L, value.number);
      else
        lua_pushnumber(L, value.number);
      return;
    case TILE_VALUE_BOOLEAN:
      lua_pushboolean(L, value.number != 0);
      return;
    case TILE_VALUE_TEXT:
      // A finalizer may change the palette before the text is copied. On the stack, its memory
      // outlasts that.
      push_own(L, shape, OWN_PALETTE);
      lua_pushlstring(L, value.text, value.length);
      if (is_text_on_top(L, value_of_tile(map, tile))) return;
      break;
    }
  }
}
