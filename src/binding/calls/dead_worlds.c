#include "binding/calls/dead_worlds.h"

#define SHARE_OF_HEAP 0.25

static double dead_bytes(lua_State *L) {
  lua_rawgeti(L, MODULE_STATE, STATE_DEAD_BYTES);
  double bytes = lua_tonumber(L, -1);
  lua_pop(L, 1);
  return bytes;
}

static void set_dead_bytes(lua_State *L, double bytes) {
  lua_pushnumber(L, bytes);
  lua_rawseti(L, MODULE_STATE, STATE_DEAD_BYTES);
}

void note_dead_world(lua_State *L, const World *world) {
  set_dead_bytes(L, dead_bytes(L) + (double)world->count * sizeof(ShapeObject));
}

void collect_dead_worlds(lua_State *L) {
  if (LUA_VERSION_NUM == 501 || collector_state(L) != COLLECTOR_RUNS) return;
  if (dead_bytes(L) < SHARE_OF_HEAP * 1024 * lua_gc(L, LUA_GCCOUNT, 0)) return;
  set_dead_bytes(L, 0);
  lua_gc(L, LUA_GCCOLLECT, 0);
  // Without a step, Lua 5.4's generational mode would rest until the heap was as large as before.
  step_collector(L, 0);
}
