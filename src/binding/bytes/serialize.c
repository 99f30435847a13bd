// world:hash and world:serialize.
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/shape_anchor.h"
#include "binding/shapes/clone.h"
#include "query/areas.h"
#include "store/encode.h"
#include "store/envelope.h"

// The first guess at the size of the bytes. It is enough for circles that move.
#define BYTES_PER_SHAPE 48
#define BYTES_BESIDES 4096

// It holds until a Lua object is made. The world keeps the names alive.
static void select_found(lua_State *L, const Call *call, bool is_whole, Selection *selection) {
  World *world = selection->world = call->world;
  selection->handles = call->found;
  selection->is_whole = is_whole;
  LayerSet layers = layers_union(world->occupied, world->known_layers);
  for (const Layer *layer; (layer = layers_take(world, &layers)); lua_pop(L, 2)) {
    LayerName *name = &selection->names[layer->number];
    push_layer_label(L, 1, layer->number);
    lua_rawgeti(L, -1, LABEL_NAME);
    name->text = lua_tolstring(L, -1, &name->length);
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
  Selection selection;
  select_found(L, &outcome.call, !filter, &selection);
  Encoder encoder;
  encoder_begin_hash(&encoder);
  encode_world(&encoder, &selection);
  uint64_t hash = encoder_end_hash(&encoder);
  if (filter) release_verdicts(L, &argument);
  tidy_if_collected(world);
  char text[2 * sizeof hash];
  for (size_t i = sizeof text; i-- > 0; hash >>= 4) text[i] = "0123456789abcdef"[hash & 15];
  lua_pushlstring(L, text, sizeof text);
  return 1;
}

// The stack of serialize. OUT_PARTS has the parts of each compound of which some part has data.
enum { OUT_MEMORY = 2, OUT_VALUES, OUT_PARTS };

// Sets the data of each of the parts on top in a table, unless that is 0. False if none has any.
static bool collect_part_data(lua_State *L, int table) {
  int parts = lua_gettop(L);
  bool has_data = false;
  for (int i = 1; raw_get_at(L, parts, i) != LUA_TNIL; i++, lua_settop(L, parts)) {
    push_own(L, parts + 1, OWN_DATA);
    if (lua_isnil(L, -1)) continue;
    has_data = true;
    if (table) lua_rawseti(L, table, i);
  }
  lua_settop(L, parts);
  return has_data;
}

// False if there is none. It makes no Lua object.
static bool collect_data(lua_State *L, const Selection *selection) {
  bool has_data = false;
  push_anchored(L, 1, STORE_SHAPES);
  int shapes = lua_gettop(L), shape = shapes + 1;
  for (uint32_t i = 0; i < selection->handles->count; i++) {
    Body *body = selected_body(selection, i);
    if (!has_own_anchor(body)) continue;
    lua_rawgeti(L, shapes, (int)body->handle + 1);
    push_anchor(L, shape);
    if (raw_get_at(L, shape + 1, OWN_DATA) != LUA_TNIL) {
      has_data = true;
      lua_rawseti(L, OUT_VALUES, (int)i + 1);
    }
    if (shape_kind(&body->shape) == KIND_COMPOUND) {
      lua_rawgeti(L, shape + 1, OWN_PARTS);
      if (collect_part_data(L, 0)) {
        has_data = true;
        lua_rawseti(L, OUT_PARTS, (int)i + 1);
      }
    }
    lua_settop(L, shapes);
  }
  return has_data;
}

// Parts never change, so this may make tables after the world has been read.
static void finish_values(lua_State *L, uint32_t count) {
  lua_settop(L, OUT_PARTS);
  for (lua_pushnil(L); lua_next(L, OUT_PARTS); lua_settop(L, OUT_PARTS + 1)) {
    lua_pushvalue(L, -2);
    lua_newtable(L);
    lua_pushvalue(L, -3);
    collect_part_data(L, lua_gettop(L) - 1);
    lua_pop(L, 1);
    lua_rawset(L, OUT_PARTS);
    lua_pushvalue(L, OUT_PARTS);
    lua_setfield(L, OUT_VALUES, "parts");
  }
  lua_pushinteger(L, (lua_Integer)count);
  lua_setfield(L, OUT_VALUES, "n");
  lua_settop(L, OUT_VALUES);
}

// A guess at how many shapes have data, from the last.
static int expected_values(const World *world) {
  Body *last = world_body(world, world->bodies.count - 1);
  return last && has_own_anchor(last) ? (int)world->count : 0;
}

// The world keeps this memory for the next call, since fresh pages cost more than filling them. It
// is taken out meanwhile, so that a finalizer that serializes makes its own.
static uint8_t *push_memory_for_bytes(lua_State *L, uint64_t size) {
  push_anchored(L, 1, STORE_SPARE_BYTES);
  if (lua_touserdata(L, -1) && raw_length(L, -1) >= size) {
    push_anchor(L, 1);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, STORE_SPARE_BYTES);
    lua_pop(L, 1);
    return lua_touserdata(L, -1);
  }
  lua_pop(L, 1);
  if (size > SIZE_MAX / 2) raise_status(L, STATUS_NO_MEMORY);
  return lua_newuserdata(L, (size_t)(size + size / 8));
}

static int serialize_world(lua_State *L) {
  World *world = check_world(L);
  Call call;
  Selection selection;
  Encoder encoder;
  uint64_t size = (uint64_t)world->count * BYTES_PER_SHAPE + BYTES_BESIDES, room;
  uint8_t *memory;
  do {
    lua_settop(L, 1);
    memory = push_memory_for_bytes(L, size);
    room = raw_length(L, OUT_MEMORY);
    lua_createtable(L, expected_values(world), 1);
    lua_newtable(L);
    check_not_collected(L, world);
    check_status(L, find_all(begin_call(&call, world, filter_of_all())));
    select_found(L, &call, true, &selection);
    encoder_begin_bytes(&encoder, memory + ENVELOPE_HEAD, (size_t)room - ENVELOPE_HEAD);
    if (!encode_world(&encoder, &selection)) raise_status(L, STATUS_NO_MEMORY);
    size = ENVELOPE_HEAD + encoder_end_bytes(&encoder) + ENVELOPE_TAIL;
  } while (size > room);
  envelope_seal(memory, (size_t)size, collect_data(L, &selection));
  finish_values(L, world->count);
  lua_pushlstring(L, (const char *)memory, (size_t)size);
  lua_insert(L, OUT_VALUES);
  push_anchor(L, 1);
  lua_pushvalue(L, OUT_MEMORY);
  lua_rawseti(L, -2, STORE_SPARE_BYTES);
  lua_pop(L, 1);
  return 2;
}

static const luaL_Reg serialize_methods[] = {
    {"hash", hash_world}, {"serialize", serialize_world}, {NULL, NULL}};

void open_serialize(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, serialize_methods, 0);
}
