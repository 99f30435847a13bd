// The differences between Lua 5.1 (LuaJIT too) and the later versions.
#ifndef CAROM_BINDING_LUA_COMPAT_H
#define CAROM_BINDING_LUA_COMPAT_H

#include "binding/lua/requirements.h"

#include <lauxlib.h>
#include <lua.h>

#include <stdbool.h>

// Each userdata keeps one table alive, its anchor.
#if LUA_VERSION_NUM == 501
#define push_anchor lua_getfenv
#define pop_into_anchor lua_setfenv
#define raw_length lua_objlen
#else
#define push_anchor lua_getuservalue
#define pop_into_anchor lua_setuservalue
#define raw_length lua_rawlen
#endif

// These push t[key] without metamethods, and return its type.
#if LUA_VERSION_NUM >= 503
#define raw_get lua_rawget
#define raw_get_at lua_rawgeti
#else
static inline int raw_get(lua_State *L, int table) {
  lua_rawget(L, table);
  return lua_type(L, -1);
}
static inline int raw_get_at(lua_State *L, int table, int key) {
  lua_rawgeti(L, table, key);
  return lua_type(L, -1);
}
#endif

// Lua 5.1 and LuaJIT 2.0 cannot tell, nor can Lua 5.4 inside a finalizer.
enum { COLLECTOR_CANNOT_TELL = -1, COLLECTOR_STOPPED, COLLECTOR_RUNS };
static inline int collector_state(lua_State *L) {
#ifdef LUA_GCISRUNNING
  return lua_gc(L, LUA_GCISRUNNING, 0);
#else
  (void)L;
  return COLLECTOR_CANNOT_TELL;
#endif
}

// Lua 5.5 reads a size_t of bytes from the variable arguments, and the others an int of kilobytes.
static inline void step_collector(lua_State *L, size_t bytes) {
#if LUA_VERSION_NUM >= 505
  lua_gc(L, LUA_GCSTEP, bytes);
#else
  lua_gc(L, LUA_GCSTEP, (int)(bytes / 1024));
#endif
}

// Makes the collector work as if Lua itself had allocated this much.
static inline void charge_collector(lua_State *L, size_t bytes) {
  int state = collector_state(L);
  if (LUA_VERSION_NUM == 501 && state == COLLECTOR_CANNOT_TELL) {
    // A step would restart a collector that the program has stopped. Real garbage does not.
    lua_newuserdata(L, bytes);
    lua_pop(L, 1);
  }
  if (state == COLLECTOR_RUNS) step_collector(L, bytes);
}

#endif
