// world:hash.
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "query/areas.h"
#include "store/digest.h"

// The world keeps the strings alive.
static void read_layer_names(lua_State *L, const World *world, LayerName *names) {
  LayerSet layers = layers_union(world->occupied, world->known_layers);
  for (const Layer *layer; (layer = layers_take(world, &layers)); lua_pop(L, 2)) {
    push_layer_label(L, 1, layer->number);
    lua_rawgeti(L, -1, LABEL_NAME);
    names[layer->number].text = lua_tolstring(L, -1, &names[layer->number].length);
  }
}

static int hash_world(lua_State *L) {
  World *world = check_world(L);
  lua_settop(L, 2);
  FilterArgument argument;
  const Filter *filter =
      init_filter_argument(L, &argument, world, argument_at(2, "filter"), USE_FILTER);
  Outcome outcome;
  do {
    if (filter) read_filter(L, &argument);
  } while (must_run_again(L, &outcome.call, find_all(begin_filtered(&outcome, world, filter))));
  LayerName names[LAYER_LIMIT];
  read_layer_names(L, world, names);
  Digest digest = digest_bodies(world, outcome.call.found, !filter, names);
  if (filter) release_verdicts(L, &argument);
  tidy_if_collected(world);
  char text[2 * sizeof digest];
  for (size_t i = sizeof text; i-- > 0; digest >>= 4) text[i] = "0123456789abcdef"[digest & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

static const luaL_Reg hash_methods[] = {{"hash", hash_world}, {NULL, NULL}};

void open_hash(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, hash_methods, 0);
}
