// The one exported function, and the private table that it returns to lua/carom/init.lua.
#include "api/fields.h"
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/options.h"
#include "binding/pin.h"
#include "binding/version.h"

#ifdef _WIN32
#define CAROM_EXPORT __declspec(dllexport)
#else
#define CAROM_EXPORT __attribute__((visibility("default")))
#endif

CAROM_EXPORT int luaopen_carom_core(lua_State *L);

static int type_of(lua_State *L) {
  if (!to_body(L, 1) && !to_world(L, 1)) return push_miss(L);
  lua_pushstring(L, type_name(L, 1));
  return 1;
}

static int use_kernel(lua_State *L) {
  const char *name = luaL_checkstring(L, 1);
  int nth = 0;
  while (kernel_available(nth) && strcmp(kernel_available(nth)->name, name) != 0) nth++;
  if (!kernel_available(nth)) bad_argument(L, 1, "name", "this machine has no kernel '%s'", name);
  lua_pushinteger(L, nth);
  lua_rawseti(L, MODULE_STATE, STATE_KERNEL);
  return 0;
}

// For tests and the benchmark, since a clock is noisy: (world) --> the work of all its moves so far
static int movement_work(lua_State *L) {
  lua_pushnumber(L, (lua_Number)move_memory_of(check_world(L))->work);
  return 1;
}

static int read_filter_only(lua_State *L) {
  FilterArgument filter;
  if (init_filter_argument(L, &filter, check_world(L), argument_at(2, "filter"), USE_FILTER))
    read_filter(L, &filter);
  return 0;
}

// For the functions written in Lua: (name, filter, world) --> the error that the filter would raise
static int check_filter(lua_State *L) {
  lua_settop(L, 3);
  lua_pushfstring(L, "%c%s", MARK_FUNCTION, luaL_checkstring(L, 1));
  lua_pushvalue(L, MODULE_STATE);
  lua_pushcclosure(L, read_filter_only, 2);
  lua_pushvalue(L, to_world(L, 3) ? 3 : lua_upvalueindex(FIRST_EXTRA_UPVALUE));
  lua_pushvalue(L, 2);
  return lua_pcall(L, 2, 0, 0) ? 1 : push_miss(L);
}

static const luaL_Reg internals[] = {
    {"typeOf", type_of},           {"useKernel", use_kernel},     {"movementWork", movement_work},
    {"checkFilter", check_filter}, {"readOptions", copy_options}, {NULL, NULL}};

void new_metatable(lua_State *L, int state, int slot, const char *name) {
  lua_createtable(L, 0, 8);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__name");
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, -1);
  lua_rawseti(L, state, slot);
}

static int push_table(lua_State *L) {
  lua_newtable(L);
  return lua_gettop(L);
}

static void fill_state(lua_State *L, const Tables *tables) {
  for (int slot = 1; slot <= STATE_SLOTS; slot++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, tables->state, slot);
  }
  lua_pushvalue(L, tables->module);
  lua_rawseti(L, tables->state, STATE_MODULE);
  lua_newtable(L);
  lua_rawseti(L, tables->state, STATE_SPARE_RECORDS);
  *(VerdictBatch *)lua_newuserdata(L, sizeof(VerdictBatch)) = (VerdictBatch){0};
  lua_rawseti(L, tables->state, STATE_VERDICT_BATCH);

  new_weak_table(L, "v");
  lua_createtable(L, LABEL_SLOTS, 0);
  lua_pushliteral(L, "default");
  lua_rawseti(L, -2, LABEL_NAME);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "default");
  lua_rawseti(L, tables->state, STATE_DEFAULT_LABEL);
  lua_rawseti(L, tables->state, STATE_LABELS);
}

static void publish(lua_State *L, int value, int table, const char *name) {
  lua_pushvalue(L, value);
  lua_setfield(L, table, name);
}

static void fill_core(lua_State *L, const Tables *tables) {
  publish(L, tables->module, tables->core, "carom");
  publish(L, tables->shape_methods, tables->module, "Shape");
  publish(L, tables->world_methods, tables->module, "World");
  lua_pushliteral(L, CAROM_VERSION);
  publish(L, -1, tables->module, "_VERSION");
  lua_setfield(L, tables->core, "version");

  lua_newtable(L);
  for (int nth = 0; kernel_available(nth); nth++) {
    lua_pushstring(L, kernel_available(nth)->name);
    lua_rawseti(L, -2, nth + 1);
  }
  lua_setfield(L, tables->core, "kernels");

  lua_newtable(L);
  for (Field field = 0; field < FIELD_COUNT; field++) {
    lua_pushstring(L, field_info(field)->name);
    lua_rawseti(L, -2, (int)field + 1);
  }
  lua_setfield(L, tables->core, "fields");

  // An empty world, in which checkFilter looks names up.
  lua_getfield(L, tables->module, "newWorld");
  lua_call(L, 0, 1);
  open_into(L, tables, tables->core, MARK_FUNCTION, internals, 1);
}

static void push_new_core(lua_State *L) {
  luaL_checkstack(L, 2 * LUA_MINSTACK, "carom");
  Tables tables;
  tables.core = push_table(L);
  tables.state = push_table(L);
  tables.module = push_table(L);
  tables.shape_methods = push_table(L);
  tables.world_methods = push_table(L);
  fill_state(L, &tables);
  new_metatable(L, tables.state, STATE_SHAPE_METATABLE, "carom.Shape");
  tables.shape_metatable = lua_gettop(L);
  new_metatable(L, tables.state, STATE_WORLD_METATABLE, "carom.World");
  tables.world_metatable = lua_gettop(L);

  open_shapes(L, &tables);
  open_fields(L, &tables);
  open_requests(L, &tables);
  open_tilemaps(L, &tables);
  open_compounds(L, &tables);
  open_surveys(L, &tables);
  open_worlds(L, &tables);
  open_rules(L, &tables);
  open_attachments(L, &tables);
  open_loops(L, &tables);
  open_watchers(L, &tables);
  open_snapshots(L, &tables);
  open_serialize(L, &tables);
  open_deserialize(L, &tables);
  open_thread_setting(L, &tables);
  open_advance(L, &tables);
  open_inflate(L, &tables);
  open_overlay_kit(L, &tables);
#ifdef CAROM_VALIDATE
  open_validation(L, &tables);
#endif
  fill_core(L, &tables);
  lua_settop(L, tables.core);
}

// A second load, as in hot reloading, gets the same table, so that old and new shapes mix.
int luaopen_carom_core(lua_State *L) {
#if LUA_VERSION_NUM > 501
  luaL_checkversion(L); // refuses a Lua with other types of number, as under LUA_32BITS
#endif
  pin_library();
  const char *key = lua_pushfstring(L, "carom.core %p", (const void *)internals);
  lua_getfield(L, LUA_REGISTRYINDEX, key);
  if (lua_istable(L, -1)) return 1;
  push_new_core(L);
  publish(L, -1, LUA_REGISTRYINDEX, key);
  return 1;
}
