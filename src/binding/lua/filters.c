#include "binding/lua/filters.h"

#define LAYERS_EXPECTED "layer name (a string) or array of names"

int note_mention(lua_State *L, FilterArgument *argument, int name) {
  int number = layer_number(L, 1, name);
  if (number != UNUSED_LAYER) {
    layers_add(&argument->mentioned, number);
  } else if (lua_isnil(L, argument->unnumbered)) {
    lua_pushvalue(L, name);
    lua_replace(L, argument->unnumbered);
  }
  return number;
}

ALWAYS_INLINE int read_layer(lua_State *L, FilterArgument *argument, int name) {
  if (argument->use == USE_RULE) return note_mention(L, argument, name);
  int number = layer_number(L, 1, name);
  if (!world_allows_layer(argument->world, number)) bad_layer(L, 1, name, argument->source);
  return number;
}

static bool takes_responses(FilterUse use) {
  switch (use) {
  case USE_RESPONSES:
  case USE_SOLIDS:
  case USE_OBSTACLES:
  case USE_RULE:
    return true;
  case USE_FILTER:
  case USE_LAYERS:
    return false;
  }
  UNREACHABLE();
}

static void read_table(lua_State *L, FilterArgument *argument) {
  Filter *filter = &argument->filter;
  bool has_responses = takes_responses(argument->use);
  filter_reset(filter, has_responses ? FILTER_RESPONSES : FILTER_LAYERS, false);
  int key = lua_gettop(L) + 1, value = key + 1;
  bool is_empty = true;
  for (lua_pushnil(L); lua_next(L, argument->source.place); lua_pop(L, 1), is_empty = false) {
    int key_type = lua_type(L, key);
    if (key_type == LUA_TNUMBER && lua_type(L, value) == LUA_TSTRING) {
      filter_allow(filter, read_layer(L, argument, value), RESPONSE_SLIDE);
    } else if (key_type == LUA_TSTRING && has_responses) {
      Response response = check_response(L, argument, value, "the table holds");
      int layer = read_layer(L, argument, key);
      if (response != RESPONSE_NONE) filter_allow(filter, layer, response);
    } else if (key_type == LUA_TNUMBER) {
      bad_value(L, argument->source,
                "layer names expected in the table, got %s; is this an 'out' in the wrong place?",
                type_name(L, value));
    } else {
      bad_value(L, argument->source, "an array of layer names expected, got a table with a %s key",
                type_name(L, key));
    }
  }
  if (is_empty && argument->use != USE_RULE)
    bad_value(L, argument->source, "the table is empty; is this an 'out' in the wrong place?%s",
              has_responses ? " To meet nothing, pass false" : "");
}

static void read_name(lua_State *L, FilterArgument *argument) {
  int place = argument->source.place;
  Response response = takes_responses(argument->use) ? to_response(L, place) : RESPONSE_NONE;
  if (response != RESPONSE_NONE)
    filter_set_response(&argument->filter, response);
  else
    filter_set_layer(&argument->filter, read_layer(L, argument, place));
}

void read_filter(lua_State *L, FilterArgument *argument) {
  FilterUse use = argument->use;
  int place = argument->source.place, type = lua_type(L, place);
  if (type == LUA_TSTRING)
    read_name(L, argument);
  else if (type == LUA_TTABLE)
    read_table(L, argument);
  else if (use == USE_LAYERS)
    bad_value_type(L, argument->source, LAYERS_EXPECTED);
  else if (type == LUA_TFUNCTION && use != USE_RULE)
    filter_reset(&argument->filter, FILTER_VERDICTS, true);
  else if (takes_responses(use) && !lua_toboolean(L, place))
    filter_reset(&argument->filter, FILTER_LAYERS, false);
  else
    bad_value_type(L, argument->source,
                   use == USE_RULE ? "table, name or false" : "layer name, table or function");
  if (use == USE_SOLIDS) filter_keep_solids(&argument->filter);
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
