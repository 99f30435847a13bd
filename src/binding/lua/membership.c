#include "binding/lua/membership.h"

#include "binding/lua/family.h"

// Less growth than this is not worth a call to the collector.
#define CHARGE_STEP 65536

void push_world_of(lua_State *L, int shape) {
  if (!to_body(L, shape)->layer) {
    lua_pushnil(L);
    return;
  }
  push_from_label(L, shape, LABEL_STORE);
  lua_rawgeti(L, -1, STORE_WORLD);
  lua_replace(L, -2);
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
  // If it leaves without its parent, as in a restore, the parent must be looked at.
  if (body_parent(body)) body_note_attachment_change(body_parent(body));
  world_remove(body);
}

void remove_with_family(lua_State *L, int shape) {
  int top = lua_gettop(L);
  push_descendants(L, shape);
  detach_from_parent(L, shape);
  remove_from_world(L, shape);
  for (; lua_gettop(L) > top; lua_pop(L, 1)) remove_from_world(L, lua_gettop(L));
}

// Both `add` and the field have the layer at this index.
#define LAYER_SOURCE argument_at(3, "layer")

static int check_own_layer(lua_State *L, int world, int shape) {
  push_layer_name(L, shape);
  int number = check_layer_number(L, world, lua_gettop(L), &(Source){2, 2, "shape", NULL});
  lua_pop(L, 1);
  return number;
}

// Sees that the layers of a shape and of all that hang from it have numbers. False if it had to
// give one, which may have run a finalizer.
static bool has_family_layers(lua_State *L, int world, int shape, int name) {
  int top = lua_gettop(L), count = push_descendants(L, shape);
  LayerSet kept = {{0}};
  for (int nth = 0; nth <= count; nth++) {
    Source blamed = LAYER_SOURCE;
    int number =
        nth ? check_own_layer(L, world, top + nth) : check_layer_number(L, world, name, &blamed);
    if (number != UNUSED_LAYER) {
      layers_add(&kept, number);
      continue;
    }
    if (nth) push_layer_name(L, top + nth);
    int unnumbered = nth ? lua_gettop(L) : name;
    prepare_label(L, world, unnumbered);
    check_not_collected(L, to_world(L, world));
    reserve_layer(L, world, unnumbered, NULL, kept, blamed);
    lua_settop(L, top);
    return false;
  }
  lua_settop(L, top);
  return true;
}

// Makes room in the world's table for this many more shapes.
static void reserve_slots(lua_State *L, int world_index, const World *world, int count) {
  if (world->count + (uint32_t)count > BODY_LIMIT)
    bad_call(L, "a world can hold at most 2^26 shapes");
  push_anchored(L, world_index, STORE_SHAPES);
  for (int nth = 1; nth <= count - (int)world->free_handles.count; nth++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, (int)world->bodies.count + nth);
  }
  lua_pop(L, 1);
}

// Pops the label of the shape's layer, which has room for it.
static void enter_world(lua_State *L, int world_index, World *world, int shape, int number) {
  Body *body = to_body(L, shape);
  if (body->layer) remove_from_world(L, shape);
  world_add(world, body, number);
  pop_into_label(L, shape);
  push_anchored(L, world_index, STORE_SHAPES);
  lua_pushvalue(L, shape);
  lua_rawseti(L, -2, (int)body->handle + 1);
  lua_pop(L, 1);
}

// Pops what prepare_label pushed. Runs no finalizer, and changes nothing until nothing more can
// fail.
static void join(lua_State *L, int world_index, int shape, int name) {
  World *world = to_world(L, world_index);
  Body *body = to_body(L, shape);
  Source blamed = LAYER_SOURCE;
  check_not_collected(L, world);
  if (world->is_strict) check_layer_number(L, world_index, name, &blamed);
  if (body_world(body) == world) {
    int number = reserve_layer(L, world_index, name, body, (LayerSet){{0}}, blamed);
    if (number != body->layer->number) world_set_layer(body, number);
    pop_into_label(L, shape);
    return;
  }
  if (body_parent(body))
    bad_argument(L, 2, "shape",
                 "it is attached, and comes with its parent; add that, or detach it");

  int label = lua_gettop(L), count = body->attachment ? push_descendants(L, shape) : 0;
  reserve_slots(L, world_index, world, count + 1);
  for (int each = label + 1; each <= label + count; each++)
    if (!world_reserve(world, check_own_layer(L, world_index, each), to_body(L, each),
                       (uint32_t)count + 1))
      raise_status(L, STATUS_NO_MEMORY);
  lua_pushvalue(L, label);
  enter_world(L, world_index, world, shape,
              reserve_layer(L, world_index, name, body, (LayerSet){{0}}, blamed));
  for (int each = label + 1; each <= label + count; each++) {
    int number = check_own_layer(L, world_index, each);
    push_layer_label(L, world_index, number);
    enter_world(L, world_index, world, each, number);
  }
  lua_settop(L, label - 1);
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

static void charge_growth(lua_State *L, WorldObject *object) {
  size_t in_use = object->world.workspace.allocator.in_use, charged = object->charged;
  if (in_use <= charged + CHARGE_STEP) return;
  object->charged = in_use;
  charge_collector(L, in_use - charged);
}

void fill_new_world(lua_State *L, int world, int count, NextShape *push_next, void *context) {
  WorldObject *object = lua_touserdata(L, world);
  push_anchor(L, world);
  lua_createtable(L, count, 0);
  lua_rawseti(L, -2, STORE_SHAPES);
  int shape = lua_gettop(L);
  for (lua_pop(L, 1); count > 0; count--, lua_pop(L, 1)) {
    int number = push_next(context);
    if (!world_reserve(&object->world, number, to_body(L, shape), 1))
      raise_status(L, STATUS_NO_MEMORY);
    push_layer_label(L, world, number);
    enter_world(L, world, &object->world, shape, number);
  }
  charge_growth(L, object);
}

void add_to_world(lua_State *L, int world, int shape, int name, int data) {
  charge_growth(L, lua_touserdata(L, world));
  if (!lua_isnil(L, data)) ensure_own_anchor(L, shape, OWN_DATA);
  if (lua_isnil(L, name)) {
    push_layer_name(L, shape);
    lua_replace(L, name);
  }
  const Body *body = to_body(L, shape);
  for (prepare_label(L, world, name);
       body_first_child(body) && !has_family_layers(L, world, shape, name);) {
    lua_pop(L, 1);
    prepare_label(L, world, name);
  }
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
