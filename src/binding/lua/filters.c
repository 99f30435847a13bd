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

static void add_exception(lua_State *L, const FilterArgument *argument, const Body *body) {
  if (!exceptions_add(exceptions_of(argument->world, argument->nth), argument->world, body))
    raise_status(L, STATUS_NO_MEMORY);
}

static void read_exceptions(lua_State *L, FilterArgument *argument, int value) {
  exceptions_begin(exceptions_of(argument->world, argument->nth), argument->world);
  argument->filter.exceptions = (uint8_t)(argument->nth + 1);
  const Body *body = to_body(L, value);
  if (body) {
    add_exception(L, argument, body);
    return;
  }
  if (!lua_istable(L, value))
    bad_value(L, argument->source, "'except': shape or array of shapes expected, got %s",
              type_name(L, value));
  for (lua_pushnil(L); lua_next(L, value); lua_pop(L, 1)) {
    if (lua_type(L, value + 1) != LUA_TNUMBER)
      bad_value(L, argument->source,
                "'except': array of shapes expected, got a table with a %s key",
                type_name(L, value + 1));
    body = to_body(L, value + 2);
    if (!body)
      bad_value(L, argument->source, "'except': shapes expected in the array, got %s",
                type_name(L, value + 2));
    add_exception(L, argument, body);
  }
}

typedef enum { NAMED_NONE, NAMED_EXCEPT, NAMED_WHERE, NAMED_ONE_WAY } NamedField;

// Among solids, a layer of such a name is told apart by its response. The key is a string.
static NamedField named_field_at(lua_State *L, FilterUse use, int key) {
  bool names_solids = use == USE_SOLIDS || use == USE_OBSTACLES;
  if (use != USE_FILTER && (!names_solids || to_response(L, key + 1))) return NAMED_NONE;
  size_t length;
  const char *name = lua_tolstring(L, key, &length);
  if (length == 6 && !memcmp(name, "except", 6)) return NAMED_EXCEPT;
  if (length == 5 && !memcmp(name, "where", 5)) return NAMED_WHERE;
  return length == 6 && !memcmp(name, "oneWay", 6) ? NAMED_ONE_WAY : NAMED_NONE;
}

// Returns whether it is a function to ask.
static bool read_named_field(lua_State *L, FilterArgument *argument, NamedField field, int value) {
  bool is_false = !lua_toboolean(L, value);
  switch (field) {
  case NAMED_EXCEPT:
    if (!is_false) read_exceptions(L, argument, value);
    return false;
  case NAMED_WHERE:
    if (!is_false && !lua_isfunction(L, value))
      bad_value(L, argument->source, "'where': function expected, got %s", type_name(L, value));
    return !is_false;
  case NAMED_ONE_WAY:
    if (!lua_isboolean(L, value))
      bad_value(L, argument->source, "'oneWay': boolean expected, got %s", type_name(L, value));
    argument->filter.omits_one_way = is_false;
    return false;
  case NAMED_NONE:
    break;
  }
  UNREACHABLE();
}

static void read_table(lua_State *L, FilterArgument *argument) {
  Filter *filter = &argument->filter;
  bool has_responses = takes_responses(argument->use);
  filter_reset(filter, has_responses ? FILTER_RESPONSES : FILTER_LAYERS, false);
  int key = lua_gettop(L) + 1, value = key + 1;
  bool has_names = false, has_fields = false, has_function = false;
  for (lua_pushnil(L); lua_next(L, argument->source.place); lua_pop(L, 1)) {
    int key_type = lua_type(L, key);
    NamedField field = key_type == LUA_TSTRING ? named_field_at(L, argument->use, key) : NAMED_NONE;
    has_names |= field == NAMED_NONE;
    if (field != NAMED_NONE) {
      has_fields = true;
      has_function |= read_named_field(L, argument, field, value);
    } else if (key_type == LUA_TNUMBER && lua_type(L, value) == LUA_TSTRING) {
      filter_allow(filter, read_layer(L, argument, value), RESPONSE_SLIDE);
    } else if (key_type == LUA_TSTRING && has_responses) {
      Response response = check_response(L, argument, value, "the table holds");
      int layer = read_layer(L, argument, key);
      if (response != RESPONSE_NONE) filter_allow(filter, layer, response);
    } else if (key_type == LUA_TNUMBER) {
      bad_value(L, argument->source,
                "layer names expected in the table, got %s; is this an 'out' in the wrong place?",
                type_name(L, value));
    } else if (key_type == LUA_TSTRING && argument->use == USE_FILTER) {
      bad_value(
          L, argument->source,
          "an array of layer names expected, got a table with the key '%s'; a filter's fields "
          "are 'except', 'where' and 'oneWay'",
          lua_tostring(L, key));
    } else {
      bad_value(L, argument->source, "an array of layer names expected, got a table with a %s key",
                type_name(L, key));
    }
  }
  if (!has_names && !has_fields && argument->use != USE_RULE)
    bad_value(L, argument->source, "the table is empty; is this an 'out' in the wrong place?%s",
              has_responses ? " To meet nothing, pass false" : "");
  if (has_fields && !has_names) filter_take_all_layers(filter);
  if (!has_function) return;
  filter_keep_solids(filter);
  filter->kind = FILTER_VERDICTS;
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
