#include "binding/lua/filters.h"

#include "binding/lua/membership.h"

#define LAYERS_EXPECTED "layer name (a string) or array of names"

static void read_table(lua_State *L, FilterArgument *argument) {
  Filter *filter = &argument->filter;
  bool has_responses = argument->use == USE_RESPONSES;
  filter_reset(filter, has_responses ? FILTER_RESPONSES : FILTER_LAYERS, false);
  int key = lua_gettop(L) + 1, value = key + 1;
  bool is_empty = true;
  for (lua_pushnil(L); lua_next(L, argument->source.place); lua_pop(L, 1), is_empty = false) {
    int key_type = lua_type(L, key);
    if (key_type == LUA_TNUMBER && lua_type(L, value) == LUA_TSTRING) {
      filter_allow(filter, layer_number(L, 1, value), RESPONSE_SLIDE);
    } else if (key_type == LUA_TSTRING && has_responses) {
      Response response = check_response(L, argument, value, "the table holds");
      if (response != RESPONSE_NONE) filter_allow(filter, layer_number(L, 1, key), response);
    } else if (key_type == LUA_TNUMBER) {
      bad_value(L, argument->source,
                "layer names expected in the table, got %s; is this an 'out' in the wrong place?",
                type_name(L, value));
    } else {
      bad_value(L, argument->source, "an array of layer names expected, got a table with a %s key",
                type_name(L, key));
    }
  }
  if (is_empty)
    bad_value(L, argument->source, "the table is empty; is this an 'out' in the wrong place?");
}

void read_filter(lua_State *L, FilterArgument *argument) {
  int place = argument->source.place, type = lua_type(L, place);
  if (type == LUA_TSTRING)
    filter_set_layer(&argument->filter, layer_number(L, 1, place));
  else if (type == LUA_TTABLE)
    read_table(L, argument);
  else if (argument->use == USE_LAYERS)
    bad_value_type(L, argument->source, LAYERS_EXPECTED);
  else if (type == LUA_TFUNCTION)
    filter_reset(&argument->filter, FILTER_VERDICTS, true);
  else if (argument->use == USE_SOLIDS && !lua_toboolean(L, place))
    filter_reset(&argument->filter, FILTER_LAYERS, false);
  else
    bad_value_type(L, argument->source, "layer name, table or function");
}

LayerSet optional_layers(lua_State *L, int index, const char *name) {
  World *world = &((WorldObject *)lua_touserdata(L, 1))->world;
  FilterArgument layers;
  const Filter *filter =
      init_filter_argument(L, &layers, world, argument_at(index, name), USE_LAYERS);
  if (filter) read_filter(L, &layers);
  return layers_or_all(world, filter);
}

LayerSet check_layers(lua_State *L, int index, const char *name) {
  if (lua_isnoneornil(L, index)) bad_type(L, index, name, LAYERS_EXPECTED);
  return optional_layers(L, index, name);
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
