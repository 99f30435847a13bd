// world:setRule and world:getRule, and what the loaders of levels ask about rules.
#include "binding/lua/layers.h"
#include "binding/lua/openers.h"
#include "binding/lua/rules.h"

static int set_layer_rule(lua_State *L) {
  check_world(L);
  check_layer_name(L, 2, "layer");
  lua_settop(L, 3);
  set_rule(L, 2, argument_at(3, "responses"));
  return 0;
}

static int get_layer_rule(lua_State *L) {
  World *world = check_world(L);
  check_layer_name(L, 2, "layer");
  lua_settop(L, 2);
  // All is made before the rule is read.
  int words = lua_gettop(L);
  for (Response response = RESPONSE_SLIDE; response < RESPONSE_COUNT; response++)
    lua_pushstring(L, response_name(response));
  lua_newtable(L);
  int table = lua_gettop(L);
  Source blamed = argument_at(2, "layer");
  const Rule *rule = world_rule(world, check_layer_number(L, 1, 2, &blamed));
  if (!rule) return push_miss(L);
  LayerSet met = layers_common(rule->responses.layers, world_named_layers(world));
  for (const Layer *layer; (layer = layers_take(world, &met)); lua_settop(L, table)) {
    push_layer_label(L, 1, layer->number);
    lua_rawgeti(L, -1, LABEL_NAME);
    lua_pushvalue(L, words + (int)filter_response(&rule->responses, layer->number));
    lua_rawset(L, table);
  }
  return 1;
}

// core.nameLayers(world, names). Only a world that was made with rules needs to be told.
static int name_level_layers(lua_State *L) {
  lua_settop(L, 2);
  if (check_world(L)->is_strict) name_layers(L, argument_at(2, "names"));
  return 0;
}

// core.isMetByRule(world, layer) --> boolean, or nil in a world with no rule
static int is_met_by_rule(lua_State *L) {
  World *world = check_world(L);
  check_layer_name(L, 2, "layer");
  if (!world->rules || layers_are_none(world->rules->ruled)) return push_miss(L);
  LayerSet met = layers_met_by_rules(world);
  int layer = layer_number(L, 1, 2);
  lua_pushboolean(L,
                  layer < 0 ? layers_equal(met, filter_of_all()->layers) : layers_has(&met, layer));
  return 1;
}

static const luaL_Reg rule_methods[] = {
    {"setRule", set_layer_rule}, {"getRule", get_layer_rule}, {NULL, NULL}};
static const luaL_Reg rule_internals[] = {
    {"nameLayers", name_level_layers}, {"isMetByRule", is_met_by_rule}, {NULL, NULL}};

void open_rules(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, rule_methods, 0);
  open_into(L, tables, tables->core, MARK_FUNCTION, rule_internals, 0);
}
