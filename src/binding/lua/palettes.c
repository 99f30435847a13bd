#include "binding/lua/palettes.h"

#include "binding/lua/membership.h"

// The anchor of a block from PALETTE_KEPT_LEVEL on. The block above is in a weak table.
enum { BLOCK_BELOW = 1, BLOCK_ABOVE, BLOCK_SLOTS = BLOCK_ABOVE };

Palette *give_palette(lua_State *L, int shape) {
  Palette *palette = palette_init(lua_newuserdata(L, palette_size(0)));
  pop_into_own(L, shape, OWN_PALETTE);
  return palette;
}

static void pop_into_palette(lua_State *L, int shape, Palette **palette, int level) {
  *palette = palette_copy(lua_touserdata(L, -1), level, *palette);
  pop_into_own(L, shape, OWN_PALETTE);
}

// Pushes a block of this level, given the one below.
static void push_block_above(lua_State *L, int below, int level) {
  int weak = lua_gettop(L) + 1;
  bool is_linked = level > PALETTE_KEPT_LEVEL;
  if (is_linked) {
    push_anchored(L, below, BLOCK_ABOVE);
    if (raw_get_at(L, weak, 1) != LUA_TNIL) return;
  }
  if (!palette_size(level)) raise_status(L, STATUS_NO_MEMORY);
  lua_newuserdata(L, palette_size(level));
  if (level < PALETTE_KEPT_LEVEL) return;
  lua_createtable(L, BLOCK_SLOTS, 0);
  new_weak_table(L, "v");
  lua_rawseti(L, -2, BLOCK_ABOVE);
  if (is_linked) {
    lua_pushvalue(L, below);
    lua_rawseti(L, -2, BLOCK_BELOW);
  }
  pop_into_anchor(L, -2);
  if (is_linked) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, weak, 1);
  }
}

void grow_palette(lua_State *L, int shape, Palette **palette) {
  luaL_checkstack(L, LUA_MINSTACK, "carom");
  const Palette *before = *palette;
  int level = before->level + 1, below = lua_gettop(L) + 1;
  push_own(L, shape, OWN_PALETTE);
  push_block_above(L, below, level);
  // A finalizer may have moved the palette meanwhile.
  if (*palette == before) pop_into_palette(L, shape, palette, level);
  lua_settop(L, below - 1);
}

void shrink_palette(lua_State *L, int shape, Palette **palette) {
  while (palette_is_sparse(*palette)) {
    push_own(L, shape, OWN_PALETTE);
    push_anchored(L, -1, BLOCK_BELOW);
    pop_into_palette(L, shape, palette, (*palette)->level - 1);
    lua_pop(L, 1);
  }
}

void pop_former_palette(lua_State *L, int shape, Palette **palette) {
  int level = ((const Palette *)lua_touserdata(L, -1))->level;
  if (level > (*palette)->level)
    pop_into_palette(L, shape, palette, level);
  else
    lua_pop(L, 1);
}
