#include "binding/shapes/tile_values.h"

#include "binding/lua/membership.h"

void reserve_tile_value(lua_State *L, int shape, Palette **palette, int index, TileValue *value) {
  if (value->type == TILE_VALUE_TEXT)
    value->number = lua_isnumber(L, index) ? lua_tonumber(L, index) : NAN;
#if LUA_VERSION_NUM >= 503
  value->is_integer = lua_isinteger(L, index);
#endif
  for (;;) {
    PaletteRoom room = palette_room_for(*palette, value);
    if (!room.entries) raise_status(L, STATUS_NO_MEMORY);
    if (palette_room_holds((*palette)->room, room)) return;
    void *memory = lua_newuserdata(L, palette_size(room));
    // A finalizer may have made the palette larger still.
    if (palette_room_holds(room, (*palette)->room)) {
      pop_into_own(L, shape, OWN_PALETTE);
      *palette = palette_grow(memory, room, *palette);
    } else {
      lua_pop(L, 1);
    }
  }
}

const char *push_tile_fault(lua_State *L, int index) {
  if (lua_type(L, index) == LUA_TNUMBER) return push_number_fault(L, index);
  return lua_pushfstring(L, "number, string or boolean expected, got %s%s", type_name(L, index),
                         lua_isnoneornil(L, index) ? "; an empty tile is 0 or false" : "");
}

void push_tile_value(lua_State *L, int shape, const Palette *palette, uint32_t stored) {
  TileValue value = palette_value(palette, stored);
  switch (value.type) {
  case TILE_VALUE_NUMBER:
    if (value.is_integer)
      push_whole(L, value.number);
    else
      lua_pushnumber(L, value.number);
    break;
  case TILE_VALUE_BOOLEAN:
    lua_pushboolean(L, value.number != 0);
    break;
  case TILE_VALUE_TEXT:
    // On the stack, the palette outlasts a finalizer that replaces it before the text is copied.
    push_own(L, shape, OWN_PALETTE);
    lua_pushlstring(L, value.text, value.length);
    break;
  }
}
