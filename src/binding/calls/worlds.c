// Making a world, and the methods for what is in it.
#include "binding/calls/worlds.h"

#include "api/positions.h"
#include "binding/calls/dead_worlds.h"
#include "binding/lua/filters.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/lua/rules.h"

// What a world with a few shapes takes from the allocator, unseen by the collector.
#define SMALL_WORLD_BYTES 32768

World *push_new_world(lua_State *L) {
  collect_dead_worlds(L);
  charge_collector(L, SMALL_WORLD_BYTES);
  lua_createtable(L, STORE_SLOTS, 0);
  int store = lua_gettop(L);
  for (int slot = STORE_SHAPES; slot <= STORE_SLOTS; slot++) {
    slot == STORE_RULES ? lua_pushboolean(L, false) : lua_newtable(L);
    lua_rawseti(L, store, slot);
  }
  lua_rawgeti(L, MODULE_STATE, STATE_KERNEL);
  const Kernel *kernel = kernel_available((int)lua_tointeger(L, -1));
  Allocator allocator = {0};
  allocator.resize = lua_getallocf(L, &allocator.context);

  WorldObject *object = new_object(L, sizeof *object, STATE_WORLD_METATABLE);
  *object = (WorldObject){.tag = tag_value(TAG_WORLD)};
  world_init(&object->world, allocator, kernel);
  object->world.workspace.most_threads = thread_setting(L);
  lua_pushvalue(L, store);
  pop_into_anchor(L, -2);
  lua_pushvalue(L, -1);
  lua_rawseti(L, store, STORE_WORLD);

  lua_pushvalue(L, -1);
  lua_pushvalue(L, store);
  publish_anchor(L);
  lua_pushnumber(L, world_key(&object->world));
  lua_pushvalue(L, store);
  publish_anchor(L);
  lua_remove(L, store);
  return &object->world;
}

static int new_world(lua_State *L) {
  lua_settop(L, 1);
  lua_rawgeti(L, MODULE_STATE, STATE_MODULE);
  if (lua_rawequal(L, 1, 2)) bad_argument(L, 1, "rules", "got the module; use '.' in place of ':'");
  lua_pop(L, 1);
  if (!lua_isnil(L, 1) && !lua_istable(L, 1)) bad_type(L, 1, "rules", "table");
  push_new_world(L);
  if (lua_isnil(L, 1)) return 1;
  lua_insert(L, 1);
  set_first_rules(L, 2);
  lua_settop(L, 1);
  return 1;
}

static int add_shape(lua_State *L) {
  check_world(L);
  check_body(L, 2, "shape");
  lua_settop(L, 4);
  if (!lua_isnil(L, 3)) check_layer_name(L, 3, "layer");
  add_to_world(L, 1, 2, 3, 4);
  lua_settop(L, 2);
  return 1;
}

static int remove_shape(lua_State *L) {
  World *world = check_world(L);
  bool was_there = body_world(check_body(L, 2, "shape")) == world;
  if (was_there) remove_with_family(L, 2);
  lua_pushboolean(L, was_there);
  return 1;
}

static int clear_world(lua_State *L) {
  World *world = check_world(L);
  lua_settop(L, 1);
  for (uint32_t handle = 0; handle < world->bodies.count; handle++) {
    if (!world->bodies.items[handle]) continue;
    push_shape_of(L, handle);
    remove_from_world(L, 2);
    lua_pop(L, 1);
  }
  world_clear(world);
  return 0;
}

// A later finalizer may still reach the world, and finds it empty.
static int finalize_world(lua_State *L) {
  World *world = to_world(L, 1);
  if (!world) return 0;
  note_dead_world(L, world);
  clear_world(L);
  free_world_memory(world);
  object_of_world(world)->is_finalized = true;
  // From here on the overlay leaves it to the classic functions.
  lua_pushvalue(L, 1);
  lua_pushnil(L);
  publish_anchor(L);
  return 0;
}

static int describe_world(lua_State *L) {
  lua_pushfstring(L, "world of %d shapes", (int)check_world(L)->count);
  return 1;
}

// The bodies of the layers at index 2.
static Body *const *list_layer(lua_State *L, Call *call, Filter *filter, int *count) {
  World *world = to_world(L, 1);
  filter_set_layers(filter, check_layers(L, 2, "layer"));
  Body *const *bodies = bodies_in_add_order(call, world, filter);
  check_status(L, call->status);
  *count = (int)world_count(world, call_layers(call));
  return bodies;
}

static int get_positions(lua_State *L) {
  check_world(L);
  prepare_out(L, 3);
  Call call;
  Filter filter;
  int count;
  Body *const *bodies = list_layer(L, &call, &filter, &count);
  for (int i = 0; i < count; i++) put_vec(L, 3, i, bodies[i]->shape.position);
  clear_tail(L, 3, 2 * count);
  lua_pushinteger(L, count);
  return 2;
}

static double read_coordinate(lua_State *L, int index) {
  double number;
  lua_rawgeti(L, 3, index);
  if (!to_number(L, -1, &number))
    bad_argument(L, 3, "positions", "index %d: %s", index, push_number_fault(L, lua_gettop(L)));
  lua_pop(L, 1);
  return number;
}

static int set_positions(lua_State *L) {
  check_world(L);
  Call call;
  Filter filter;
  int count;
  Body *const *bodies = list_layer(L, &call, &filter, &count);
  if (!lua_istable(L, 3)) bad_type(L, 3, "positions", "table");
  if (raw_length(L, 3) != 2 * (size_t)count)
    bad_argument(L, 3, "positions", "%d numbers expected for the %d shapes of the layer, got %d",
                 2 * count, count, (int)raw_length(L, 3));
  // All are read before any is set, so that a bad one changes nothing.
  if (!CALL_RESERVE(&call, call.buffers->places, (size_t)count)) raise_status(L, STATUS_NO_MEMORY);
  for (int i = 0; i < count; i++) {
    call.buffers->places.items[i].x = read_coordinate(L, 2 * i + 1);
    call.buffers->places.items[i].y = read_coordinate(L, 2 * i + 2);
  }
  check_status(L, place_bodies(&call, bodies, call.buffers->places.items));
  return 0;
}

static const luaL_Reg world_constructors[] = {{"newWorld", new_world}, {NULL, NULL}};
static const luaL_Reg world_methods[] = {{"add", add_shape},
                                         {"remove", remove_shape},
                                         {"clear", clear_world},
                                         {"getPositions", get_positions},
                                         {"setPositions", set_positions},
                                         {NULL, NULL}};
static const luaL_Reg world_metamethods[] = {
    {"__gc", finalize_world}, {"__tostring", describe_world}, {NULL, NULL}};

void open_worlds(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, world_constructors, 0);
  open_into(L, tables, tables->world_methods, MARK_METHOD, world_methods, 0);
  open_into(L, tables, tables->world_metatable, MARK_METHOD, world_metamethods, 0);
  lua_pushvalue(L, tables->world_methods);
  lua_setfield(L, tables->world_metatable, "__index");
}
