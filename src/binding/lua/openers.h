// Each part of the binding adds its functions to the tables that module.c makes.
#ifndef CAROM_BINDING_LUA_OPENERS_H
#define CAROM_BINDING_LUA_OPENERS_H

#include "binding/lua/objects.h"

// Places on the stack.
typedef struct {
  int state, core, module;
  int shape_methods, shape_metatable;
  int world_methods, world_metatable;
} Tables;

CAROM_SHARED void open_shapes(lua_State *L, const Tables *tables);
CAROM_SHARED void open_fields(lua_State *L, const Tables *tables);
CAROM_SHARED void open_requests(lua_State *L, const Tables *tables);
CAROM_SHARED void open_tilemaps(lua_State *L, const Tables *tables);
CAROM_SHARED void open_compounds(lua_State *L, const Tables *tables);
CAROM_SHARED void open_surveys(lua_State *L, const Tables *tables);
CAROM_SHARED void open_worlds(lua_State *L, const Tables *tables);
CAROM_SHARED void open_rules(lua_State *L, const Tables *tables);
CAROM_SHARED void open_attachments(lua_State *L, const Tables *tables);
CAROM_SHARED void open_loops(lua_State *L, const Tables *tables);
CAROM_SHARED void open_watchers(lua_State *L, const Tables *tables);
CAROM_SHARED void open_snapshots(lua_State *L, const Tables *tables);
CAROM_SHARED void open_serialize(lua_State *L, const Tables *tables);
CAROM_SHARED void open_deserialize(lua_State *L, const Tables *tables);
CAROM_SHARED void open_thread_setting(lua_State *L, const Tables *tables);
CAROM_SHARED void open_advance(lua_State *L, const Tables *tables);
CAROM_SHARED void open_inflate(lua_State *L, const Tables *tables);
CAROM_SHARED void open_overlay_kit(lua_State *L, const Tables *tables);
#ifdef CAROM_VALIDATE
CAROM_SHARED void open_validation(lua_State *L, const Tables *tables);
#endif

// Adds functions to one of the tables, with the `extra` values on top as more upvalues.
static inline void open_into(lua_State *L, const Tables *tables, int table, char mark,
                             const luaL_Reg *functions, int extra) {
  lua_pushvalue(L, table);
  add_functions(L, tables->state, mark, functions, extra);
  lua_pop(L, extra + 1);
}

// Pushes a metatable that Lua code cannot get at, and keeps it in the module's state.
CAROM_SHARED void new_metatable(lua_State *L, int state, int slot, const char *name);

#endif
