#include "binding/lua/rules.h"

#include "binding/lua/filters.h"

// Gives the world a block of rules of its own, with room for a layer's. False if it had to make
// one.
static bool has_room_for_rule(lua_State *L, World *world, int layer) {
  size_t size = rules_size_wanted(world, layer);
  if (!size) return true;
  int top = lua_gettop(L);
  void *memory = lua_newuserdata(L, size);
  lua_newtable(L);
  if (size == rules_size_wanted(world, layer) && !object_of_world(world)->is_finalized) {
    LayerSet known = world->known_layers;
    for (const Layer *each; (each = layers_take(world, &known));) {
      push_layer_label(L, 1, each->number);
      lua_rawseti(L, top + 2, each->number + 1);
    }
    pop_into_anchor(L, top + 1);
    push_anchor(L, 1);
    lua_pushvalue(L, top + 1);
    lua_rawseti(L, -2, STORE_RULES);
    rules_move_to(world, memory, size);
  }
  lua_settop(L, top);
  return false;
}

static void make_known(lua_State *L, World *world, LayerSet layers) {
  push_anchored(L, 1, STORE_RULES);
  push_anchor(L, -1);
  LayerSet new_layers = layers_without(layers, world->known_layers);
  for (const Layer *layer; (layer = layers_take(world, &new_layers));) {
    push_layer_label(L, 1, layer->number);
    lua_rawseti(L, -2, layer->number + 1);
  }
  lua_pop(L, 2);
  rules_add_known(world, layers);
}

// Reads the argument, and sees that every layer that it names has a number, and the layer at `name`
// too, unless that is 0. Returns the latter's number, with room made for its rule.
static int prepare_rule(lua_State *L, World *world, FilterArgument *argument, int name) {
  lua_pushnil(L);
  for (int unnumbered = argument->unnumbered = lua_gettop(L);; lua_settop(L, unnumbered)) {
    check_not_collected(L, world);
    lua_pushnil(L);
    lua_replace(L, unnumbered);
    argument->mentioned = (LayerSet){{0}};
    int layer = name ? note_mention(L, argument, name) : UNUSED_LAYER;
    if (!lua_isnil(L, argument->source.place)) read_filter(L, argument);
    if (!lua_isnil(L, unnumbered)) {
      prepare_label(L, 1, unnumbered);
      check_not_collected(L, world);
      reserve_layer(L, 1, unnumbered, NULL, argument->mentioned, argument->source);
    } else if (has_room_for_rule(L, world, layer)) {
      lua_pop(L, 1);
      make_known(L, world, argument->mentioned);
      return layer;
    }
  }
}

void set_rule(lua_State *L, int name, Source responses) {
  World *world = to_world(L, 1);
  FilterArgument argument = {.world = world, .source = responses, .use = USE_RULE};
  int layer = prepare_rule(L, world, &argument, name);
  rules_set(world, layer, lua_isnil(L, responses.place) ? NULL : &argument.filter);
}

void name_layers(lua_State *L, Source names) {
  World *world = to_world(L, 1);
  prepare_rule(L, world, &(FilterArgument){.world = world, .source = names, .use = USE_RULE}, 0);
}

void set_first_rules(lua_State *L, int rules) {
  int key = lua_gettop(L) + 1;
  lua_pushliteral(L, "default");
  name_layers(L, (Source){key, 1, "default", "rules"});
  lua_pop(L, 1);
  for (lua_pushnil(L); lua_next(L, rules); lua_settop(L, key)) {
    if (lua_type(L, key) != LUA_TSTRING)
      bad_argument(
          L, 1, "rules",
          "layer names expected as keys, got %s; a layer that meets nothing is written `name = {}`",
          type_name(L, key));
    set_rule(L, key, (Source){key + 1, 1, lua_tostring(L, key), "rules"});
  }
  to_world(L, 1)->is_strict = true;
}

// A layer that the saved rules know may have lost its number since, past the limit on layers.
static void each_saved_label(lua_State *L, int rules, bool reinstates) {
  const Rules *saved = lua_touserdata(L, rules);
  const World *world = to_world(L, 1);
  if (!saved || saved == world->rules) return;
  push_anchor(L, rules);
  int labels = lua_gettop(L);
  LayerSet known = saved->known;
  for (const Layer *layer; (layer = layers_take(world, &known)); lua_pop(L, 1)) {
    lua_rawgeti(L, labels, layer->number + 1);
    if (reinstates)
      reinstate_label(L, 1, labels + 1, layer->number);
    else
      reserve_label(L, 1, labels + 1);
  }
  lua_pop(L, 1);
}

void reserve_rules(lua_State *L, int rules) { each_saved_label(L, rules, false); }

void restore_rules(lua_State *L, int rules) {
  each_saved_label(L, rules, true);
  push_anchor(L, 1);
  lua_pushvalue(L, rules);
  lua_rawseti(L, -2, STORE_RULES);
  lua_pop(L, 1);
}
