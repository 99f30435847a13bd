#include "binding/lua/membership.h"

// Less growth than this is not worth a call to the collector.
#define CHARGE_STEP 65536

Body *new_body(lua_State *L, size_t extra) {
  ShapeObject *object = new_object(L, sizeof *object + extra, STATE_SHAPE_METATABLE);
  *object = (ShapeObject){.tag = tag_value(TAG_SHAPE), .body.weight = 1};
  lua_rawgeti(L, MODULE_STATE, STATE_DEFAULT_LABEL);
  pop_into_anchor(L, -2);
  return &object->body;
}

static bool is_anchored_alone(lua_State *L, int shape) {
  return has_own_anchor(&((ShapeObject *)lua_touserdata(L, shape))->body);
}

void push_own(lua_State *L, int shape, int slot) {
  if (is_anchored_alone(L, shape))
    push_anchored(L, shape, slot);
  else
    lua_pushnil(L);
}

void ensure_own_anchor(lua_State *L, int shape, int last_slot) {
  if (is_anchored_alone(L, shape)) return;
  lua_createtable(L, last_slot, 0);
  if (is_anchored_alone(L, shape)) {
    lua_pop(L, 1);
    return;
  }
  push_anchor(L, shape);
  lua_rawseti(L, -2, OWN_LABEL);
  lua_pushvalue(L, shape);
  lua_pushvalue(L, -2);
  publish_anchor(L);
  pop_into_anchor(L, shape);
  ((ShapeObject *)lua_touserdata(L, shape))->tag = tag_value(TAG_SHAPE_WITH_ANCHOR);
}

void pop_into_own(lua_State *L, int shape, int slot) {
  push_anchor(L, shape);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
  body_note_entry_change(&((ShapeObject *)lua_touserdata(L, shape))->body);
}

void push_label(lua_State *L, int shape) {
  if (is_anchored_alone(L, shape))
    push_anchored(L, shape, OWN_LABEL);
  else
    push_anchor(L, shape);
}

static void pop_into_label(lua_State *L, int shape) {
  if (is_anchored_alone(L, shape))
    pop_into_own(L, shape, OWN_LABEL);
  else
    pop_into_anchor(L, shape);
}

static void push_from_label(lua_State *L, int shape, int slot) {
  push_label(L, shape);
  lua_rawgeti(L, -1, slot);
  lua_replace(L, -2);
}

void push_layer_name(lua_State *L, int shape) { push_from_label(L, shape, LABEL_NAME); }

void push_world_of(lua_State *L, int shape) {
  if (!to_body(L, shape)->layer) {
    lua_pushnil(L);
    return;
  }
  push_from_label(L, shape, LABEL_STORE);
  lua_rawgeti(L, -1, STORE_WORLD);
  lua_replace(L, -2);
}

static void new_label(lua_State *L, int name) {
  lua_createtable(L, LABEL_SLOTS, 0);
  lua_pushvalue(L, name);
  lua_rawseti(L, -2, LABEL_NAME);
}

static void push_outside_label(lua_State *L, int name) {
  lua_rawgeti(L, MODULE_STATE, STATE_LABELS);
  lua_pushvalue(L, name);
  if (raw_get(L, -2) == LUA_TNIL) {
    lua_pop(L, 1);
    new_label(L, name);
    lua_pushvalue(L, name);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  lua_replace(L, -2);
}

int layer_number(lua_State *L, int world, int name) {
  push_anchor(L, world);
  lua_rawgeti(L, -1, STORE_NUMBERS);
  lua_pushvalue(L, name);
  int number = raw_get(L, -2) == LUA_TNIL ? UNUSED_LAYER : (int)lua_tointeger(L, -1);
  lua_pop(L, 3);
  return number;
}

// Pushes a label for a name that the world does not use yet, or nil if it does.
static void prepare_label(lua_State *L, int world, int name) {
  if (layer_number(L, world, name) != UNUSED_LAYER) {
    lua_pushnil(L);
    return;
  }
  new_label(L, name);
  push_anchor(L, world);
  lua_rawseti(L, -2, LABEL_STORE);
  push_outside_label(L, name);
  lua_rawseti(L, -2, LABEL_OUTSIDE);
}

// Gives a layer's number to the label on top, and takes it from the name that had it.
static void name_layer(lua_State *L, int world, int name, int number) {
  int label = lua_gettop(L), numbers = label + 1, labels = label + 2;
  push_anchored(L, world, STORE_NUMBERS);
  push_anchored(L, world, STORE_LABELS);
  bool was_named = raw_get_at(L, labels, number + 1) == LUA_TTABLE;
  // Only the first write to each table can fail, and it leaves nothing that matters.
  if (!was_named) {
    lua_pushboolean(L, false);
    lua_rawseti(L, labels, number + 1);
  }
  lua_pushvalue(L, name);
  lua_pushinteger(L, number);
  lua_rawset(L, numbers);
  if (was_named) {
    disturb_overlay(L); // it may have looked up the old name
    lua_rawgeti(L, -1, LABEL_NAME);
    lua_pushnil(L);
    lua_rawset(L, numbers);
  }
  lua_pushvalue(L, label);
  lua_rawseti(L, labels, number + 1);
  lua_settop(L, label);
}

// Takes what prepare_label pushed, and leaves the layer's label in its place. Afterwards the body
// can join the layer without fail.
static int reserve_layer(lua_State *L, int world_index, int name, const Body *body) {
  World *world = to_world(L, world_index);
  int number = layer_number(L, world_index, name);
  bool is_new = number == UNUSED_LAYER;
  if (is_new) number = world_spare_layer(world, body);
  if (number == UNUSED_LAYER)
    bad_argument(L, 3, "layer", "a world can have at most %d layers in use", LAYER_LIMIT);
  if (!world_reserve(world, number, body)) raise_status(L, STATUS_NO_MEMORY);
  if (is_new) {
    name_layer(L, world_index, name, number);
  } else {
    push_anchored(L, world_index, STORE_LABELS);
    lua_rawgeti(L, -1, number + 1);
    lua_replace(L, -3);
    lua_pop(L, 1);
  }
  return number;
}

void remove_from_world(lua_State *L, int shape) {
  Body *body = to_body(L, shape);
  push_label(L, shape);
  lua_rawgeti(L, -1, LABEL_STORE);
  lua_rawgeti(L, -1, STORE_SHAPES);
  lua_pushboolean(L, false);
  lua_rawseti(L, -2, (int)body->handle + 1);
  lua_rawgeti(L, -3, LABEL_OUTSIDE);
  pop_into_label(L, shape);
  lua_pop(L, 3);
  world_remove(body);
}

// Runs no finalizer, and changes nothing until nothing more can fail.
static void join(lua_State *L, int world_index, int shape, int name) {
  World *world = to_world(L, world_index);
  Body *body = to_body(L, shape);
  if (object_of_world(world)->is_finalized) bad_call(L, "the world has been collected");
  if (body_world(body) == world) {
    int number = reserve_layer(L, world_index, name, body);
    if (number != body->layer->number) world_set_layer(body, number);
    pop_into_label(L, shape);
    return;
  }
  if (world->count == BODY_LIMIT) bad_call(L, "a world can hold at most 2^26 shapes");

  int slot = (int)world_next_handle(world) + 1, shapes = lua_gettop(L);
  push_anchored(L, world_index, STORE_SHAPES);
  lua_insert(L, shapes);
  lua_pushboolean(L, false);
  lua_rawseti(L, shapes, slot);
  int number = reserve_layer(L, world_index, name, body);
  if (body->layer) remove_from_world(L, shape);
  world_add(world, body, number);
  pop_into_label(L, shape);
  lua_pushvalue(L, shape);
  lua_rawseti(L, shapes, slot);
  lua_pop(L, 1);
}

void reserve_label(lua_State *L, int world, int label) {
  lua_rawgeti(L, label, LABEL_NAME);
  int name = lua_gettop(L);
  if (layer_number(L, world, name) == UNUSED_LAYER) {
    push_anchored(L, world, STORE_NUMBERS);
    lua_pushvalue(L, name);
    lua_pushinteger(L, UNUSED_LAYER);
    lua_rawset(L, -3);
  }
  lua_settop(L, name - 1);
}

// Past the limit on layers, a number may have gone to another name, and the name to another number.
static void reinstate_label(lua_State *L, int world, int label, int number) {
  push_anchored(L, world, STORE_LABELS);
  int labels = lua_gettop(L), name = labels + 2;
  lua_rawgeti(L, labels, number + 1);
  if (!lua_rawequal(L, -1, label)) {
    lua_rawgeti(L, label, LABEL_NAME);
    int other = layer_number(L, world, name);
    lua_pushboolean(L, false);
    if (other != UNUSED_LAYER) lua_rawseti(L, labels, other + 1);
    lua_pushvalue(L, label);
    name_layer(L, world, name, number);
  }
  lua_settop(L, labels - 1);
}

void return_to_world(lua_State *L, int world, int shape, int label, uint32_t handle,
                     BodyEntry entry) {
  if (entry.body->layer) remove_from_world(L, shape);
  reinstate_label(L, world, label, entry.layer);
  world_reinsert(to_world(L, world), handle, entry);
  lua_pushvalue(L, label);
  pop_into_label(L, shape);
  push_anchored(L, world, STORE_SHAPES);
  lua_pushvalue(L, shape);
  lua_rawseti(L, -2, (int)handle + 1);
  lua_pop(L, 1);
}

void add_to_world(lua_State *L, int world, int shape, int name, int data) {
  WorldObject *object = lua_touserdata(L, world);
  size_t in_use = object->world.workspace.allocator.in_use, charged = object->charged;
  if (in_use > charged + CHARGE_STEP) {
    object->charged = in_use;
    charge_collector(L, in_use - charged);
  }
  if (!lua_isnil(L, data)) ensure_own_anchor(L, shape, OWN_DATA);
  if (lua_isnil(L, name)) {
    push_layer_name(L, shape);
    lua_replace(L, name);
  }
  prepare_label(L, world, name);
  join(L, world, shape, name);
  if (lua_isnil(L, data)) return;
  lua_pushvalue(L, data);
  pop_into_own(L, shape, OWN_DATA);
}

void set_layer(lua_State *L, int shape, int name) {
  int top = lua_gettop(L), world = top + 1;
  for (const Body *body = to_body(L, shape);; lua_settop(L, top)) {
    World *before = body_world(body);
    push_world_of(L, shape);
    if (before)
      prepare_label(L, world, name);
    else
      push_outside_label(L, name);
    // A finalizer may have moved the shape to another world.
    if (body_world(body) != before) continue;
    if (before)
      join(L, world, shape, name);
    else
      pop_into_label(L, shape);
    break;
  }
  lua_settop(L, top);
}
