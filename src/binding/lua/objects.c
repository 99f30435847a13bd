#include "binding/lua/objects.h"

uintptr_t tag_value(Tag tag) {
  static const char tags[TAG_COUNT] = {0};
  return ~(uintptr_t)tags + tag;
}

void *new_object(lua_State *L, size_t size, int metatable) {
#if LUA_VERSION_NUM == 501
  if (raw_get_at(L, MODULE_STATE, STATE_FOLLOW_COMPILER) == LUA_TFUNCTION)
    lua_call(L, 0, 0);
  else
    lua_pop(L, 1);
#endif
  uintptr_t *object = lua_newuserdata(L, size);
  *object = 0;
  lua_rawgeti(L, MODULE_STATE, metatable);
  lua_setmetatable(L, -2);
  return object;
}

static void make_weak(lua_State *L, const char *mode) {
  lua_createtable(L, 0, 1);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
}

void new_weak_table(lua_State *L, const char *mode) {
  lua_newtable(L);
  make_weak(L, mode);
}

void new_blank_table(lua_State *L, int slots) {
  lua_createtable(L, slots, 0);
  for (int slot = 1; slot <= slots; slot++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, slot);
  }
}

void push_followers(lua_State *L, int world) {
  push_anchored(L, world, STORE_FOLLOWERS);
  if (lua_getmetatable(L, -1))
    lua_pop(L, 1);
  else
    make_weak(L, "kv");
}

void publish_anchor(lua_State *L) {
  if (raw_get_at(L, MODULE_STATE, STATE_ANCHORS) != LUA_TTABLE) {
    lua_pop(L, 3);
    return;
  }
  lua_insert(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

void disturb_overlay(lua_State *L) {
  lua_rawgeti(L, MODULE_STATE, STATE_CHANNEL);
  double *ticket = lua_touserdata(L, -1); // a Channel starts with it
  if (ticket) ++*ticket;
  lua_pop(L, 1);
}

void add_functions(lua_State *L, int state, char mark, const luaL_Reg *functions, int extra) {
  int table = lua_gettop(L);
  luaL_checkstack(L, extra + FIRST_EXTRA_UPVALUE, "carom");
  for (; functions->name; functions++) {
    lua_pushfstring(L, "%c%s", mark, functions->name);
    lua_pushvalue(L, state);
    for (int i = extra; i > 0; i--) lua_pushvalue(L, table - i);
    lua_pushcclosure(L, functions->func, extra + FIRST_EXTRA_UPVALUE - 1);
    lua_setfield(L, table, functions->name);
  }
}
