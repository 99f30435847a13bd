#include "binding/lua/filters.h"

#include "binding/lua/membership.h"
#include "binding/lua/results.h"

static void read_table(lua_State *L, Chooser *chooser) {
  Filter *filter = &chooser->filter;
  filter_reset(filter, chooser->mover ? FILTER_RESPONSES : FILTER_LAYERS, false);
  int key = lua_gettop(L) + 1, value = key + 1;
  bool is_empty = true;
  for (lua_pushnil(L); lua_next(L, chooser->value); lua_pop(L, 1), is_empty = false) {
    int key_type = lua_type(L, key);
    if (key_type == LUA_TNUMBER && lua_type(L, value) == LUA_TSTRING) {
      filter_allow(filter, layer_number(L, 1, value), RESPONSE_SLIDE);
    } else if (key_type == LUA_TSTRING && chooser->mover) {
      Response response = check_response(L, chooser, value, "the table holds");
      if (response != RESPONSE_NONE) filter_allow(filter, layer_number(L, 1, key), response);
    } else if (key_type == LUA_TNUMBER) {
      bad_argument(
          L, chooser->argument, chooser->name,
          "layer names expected in the table, got %s; is this an 'out' in the wrong place?",
          type_name(L, value));
    } else {
      bad_argument(L, chooser->argument, chooser->name,
                   "an array of layer names expected, got a table with a %s key",
                   type_name(L, key));
    }
  }
  if (is_empty)
    bad_argument(L, chooser->argument, chooser->name,
                 "the table is empty; is this an 'out' in the wrong place?");
}

const Filter *read_filter(lua_State *L, Chooser *chooser) {
  int type = lua_type(L, chooser->value);
  if (type <= LUA_TNIL)
    filter_set_layer(&chooser->filter, ALL_LAYERS);
  else if (type == LUA_TSTRING)
    filter_set_layer(&chooser->filter, layer_number(L, 1, chooser->value));
  else if (type == LUA_TTABLE)
    read_table(L, chooser);
  else if (type == LUA_TFUNCTION)
    filter_reset(&chooser->filter, FILTER_VERDICTS, true);
  else
    bad_type(L, chooser->argument, chooser->name, "layer name, table or function");
  return &chooser->filter;
}

bool must_ask_again(lua_State *L, Chooser *chooser, Status status) {
  if (status != STATUS_NEEDS_VERDICTS) {
    check_status(L, status);
    return false;
  }
  ask_about_all(L, chooser);
  return true;
}

bool must_run_again(lua_State *L, Chooser *chooser, Status status) {
  if (status == STATUS_NEEDS_VERDICTS) return !ask_about_all(L, chooser);
  check_status(L, status);
  return false;
}

void release_chooser(lua_State *L, const Chooser *chooser) {
  // A move takes working memory even in an empty world, and no finalizer is left to free it.
  if (object_of_world(chooser->world)->is_finalized) free_world_memory(chooser->world);
  release_verdicts(L, chooser);
}

static World *world_at_first(lua_State *L) { return &((WorldObject *)lua_touserdata(L, 1))->world; }

LayerSet check_layers(lua_State *L, int index, const char *name) {
  World *world = world_at_first(L);
  if (lua_type(L, index) == LUA_TSTRING) return world_layers(world, layer_number(L, 1, index));
  if (!lua_istable(L, index)) bad_type(L, index, name, "layer name (a string) or array of names");
  Chooser chooser;
  chooser_init(&chooser, world, index, name, 0);
  read_table(L, &chooser);
  return filter_layers(world, &chooser.filter);
}

LayerSet optional_layers(lua_State *L, int index, const char *name) {
  if (!lua_isnoneornil(L, index)) return check_layers(L, index, name);
  return world_layers(world_at_first(L), ALL_LAYERS);
}

LayerPair check_layer_pair(lua_State *L, int index) {
  if (lua_isnoneornil(L, index + 1)) {
    LayerSet both = optional_layers(L, index, "layerA");
    return (LayerPair){both, both};
  }
  LayerSet first = check_layers(L, index, "layerA");
  return (LayerPair){first, check_layers(L, index + 1, "layerB")};
}

void copy_layer_names(lua_State *L, int index) {
  if (!lua_istable(L, index)) return;
  lua_newtable(L);
  int copy = lua_gettop(L), count = 0;
  for (lua_pushnil(L); lua_next(L, index);) lua_rawseti(L, copy, ++count);
  lua_replace(L, index);
}
