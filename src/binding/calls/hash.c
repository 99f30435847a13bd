// world:hash.
#include "binding/lua/filters.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "query/areas.h"
#include "store/digest.h"

// The world keeps the strings alive.
static void read_layer_names(lua_State *L, const World *world, LayerName *names) {
  LayerSet layers = world->occupied;
  for (const Layer *layer; (layer = layers_take(world, &layers)); lua_pop(L, 2)) {
    push_shape_of(L, layer->bodies.items[0]->handle);
    push_layer_name(L, lua_gettop(L));
    names[layer->number].text = lua_tolstring(L, -1, &names[layer->number].length);
  }
}

static int hash_world(lua_State *L) {
  Chooser chooser;
  chooser_init(&chooser, check_world(L), 2, "filter", 0);
  lua_settop(L, 2);
  while (must_ask_again(L, &chooser, find_all(begin_chosen(L, &chooser)))) {
  }
  LayerName names[LAYER_LIMIT];
  read_layer_names(L, chooser.world, names);
  Digest digest = digest_bodies(chooser.world, chooser.call.found, names);
  release_chooser(L, &chooser);
  char text[2 * sizeof digest];
  for (size_t i = sizeof text; i-- > 0; digest >>= 4) text[i] = "0123456789abcdef"[digest & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

static const luaL_Reg hash_methods[] = {{"hash", hash_world}, {NULL, NULL}};

void open_hash(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, hash_methods, 0);
}
