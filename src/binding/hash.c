// world:hash. Numbers that stand for names, as those of layers, kinds and tile values do, depend on
// a world's history or on the order of a table. So it takes what they stand for.
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/palette.h"
#include "geometry/shape/tilemap.h"
#include "query/areas.h"
#include "world/digest.h"

// Pops a number, string or boolean. No other value can be a tile, so all others count as one.
static Digest pop_digest(lua_State *L) {
  Digest digest = (Digest)lua_type(L, -1) << 32;
  size_t length = 0;
  if (lua_type(L, -1) == LUA_TSTRING) {
    const char *text = lua_tolstring(L, -1, &length);
    digest_text(&digest, text, length);
  } else {
    digest_number(&digest, lua_isboolean(L, -1) ? lua_toboolean(L, -1) : lua_tonumber(L, -1));
  }
  lua_pop(L, 1);
  return digest;
}

// Also those that no tile has yet. A sum does not depend on their order.
static void digest_kinds(lua_State *L, Digest *digest, const TileMap *map, Palette palette) {
  uint64_t sum = 0;
  for (lua_pushnil(L); lua_next(L, palette.fills); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    Digest kind = pop_digest(L);
    digest_fill(&kind, map, (TileFill)lua_tointeger(L, -1));
    sum += kind;
  }
  digest_word(digest, sum);
}

static void digest_tiles(lua_State *L, Digest *digest, const TileMap *map, Palette palette) {
  for (int tile = 0, end, count = map->columns * map->rows; tile < count; tile = end) {
    uint32_t value = map->values[tile];
    for (end = tile + 1; end < count && map->values[end] == value;) end++;
    digest_word(digest, (uint64_t)end << 32 | (value & IN_PALETTE ? IN_PALETTE : value));
    if (!(value & IN_PALETTE)) continue;
    lua_rawgeti(L, palette.values, (int)(value & ID_MASK));
    digest_word(digest, pop_digest(L));
  }
}

static void digest_map(lua_State *L, Digest *digest, const Body *body) {
  push_shape_of(L, body->handle);
  int shape = lua_gettop(L);
  Palette palette = push_palette(L, shape);
  digest_kinds(L, digest, tilemap_of_form(body->shape.form), palette);
  digest_tiles(L, digest, tilemap_of_form(body->shape.form), palette);
  lua_settop(L, shape - 1);
}

static Digest digest_found(lua_State *L, const Call *call) {
  Digest digest = call->found->count, names[LAYER_LIMIT] = {0};
  for (uint32_t i = 0; i < call->found->count; i++) {
    const Body *body = call->world->bodies.items[call->found->items[i]];
    Digest *name = &names[body->layer->number];
    if (!*name) {
      push_shape_of(L, body->handle);
      push_layer_name(L, lua_gettop(L));
      *name = pop_digest(L);
      lua_pop(L, 1);
    }
    // Apart from the whole, so that the processor can work on several bodies at once.
    Digest own = *name;
    digest_body(&own, body);
    if (shape_kind(&body->shape) == KIND_TILEMAP) digest_map(L, &own, body);
    digest_word(&digest, own);
  }
  digest_word(&digest, 0);
  return digest;
}

static int hash_world(lua_State *L) {
  Chooser chooser;
  chooser_init(&chooser, check_world(L), 2, "filter", 0);
  lua_settop(L, 2);
  while (must_ask_again(L, &chooser, find_all(begin_chosen(L, &chooser)))) {
  }
  Digest digest = digest_found(L, &chooser.call);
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
