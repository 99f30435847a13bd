#include "binding/lua/family.h"

// The anchor of an Attachment. Each slot holds a shape or false.
enum { KIN_PARENT = 1, KIN_FIRST_CHILD, KIN_NEXT_SIBLING, KIN_SLOTS = KIN_NEXT_SIBLING };

// Returns whether there is one.
static bool push_kin(lua_State *L, int shape, int slot) {
  push_anchored(L, shape, OWN_ATTACHMENT);
  push_anchored(L, -1, slot);
  lua_replace(L, -2);
  return lua_toboolean(L, -1);
}

static void pop_into_kin(lua_State *L, int shape, int slot) {
  push_anchored(L, shape, OWN_ATTACHMENT);
  push_anchor(L, -1);
  lua_pushvalue(L, -3);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 3);
}

void ensure_attachment(lua_State *L, int shape) {
  Body *body = to_body(L, shape);
  if (body->attachment) return;
  ensure_own_anchor(L, shape, OWN_ATTACHMENT);
  Attachment *memory = lua_newuserdata(L, sizeof *memory);
  new_blank_table(L, KIN_SLOTS);
  pop_into_anchor(L, -2);
  if (body->attachment) {
    lua_pop(L, 1);
    return;
  }
  pop_into_own(L, shape, OWN_ATTACHMENT);
  // That may have cost the anchor its empty slot for the data, which a restore counts on.
  push_own(L, shape, OWN_DATA);
  if (lua_isnil(L, -1)) {
    lua_pushboolean(L, false);
    pop_into_own(L, shape, OWN_DATA);
  }
  pop_into_own(L, shape, OWN_DATA);
  attachment_init(body, memory);
}

void push_parent(lua_State *L, int shape) {
  if (body_parent(to_body(L, shape)))
    push_kin(L, shape, KIN_PARENT);
  else
    lua_pushnil(L);
}

// Moves the shape on top down among those from `first` on, which are in order.
static void insert_by_serial(lua_State *L, int first) {
  uint64_t serial = to_body(L, -1)->serial;
  int place = lua_gettop(L);
  while (place > first && to_body(L, place - 1)->serial > serial) place--;
  lua_insert(L, place);
}

int push_descendants(lua_State *L, int shape) {
  Body *top = to_body(L, shape);
  int count = 0, first = lua_gettop(L) + 1;
  FOR_DESCENDANTS(body, top) count++;
  if (!count) return 0;
  if (!lua_checkstack(L, count + LUA_MINSTACK)) raise_status(L, STATUS_NO_MEMORY);
  for (int next = first, parent = shape; parent <= lua_gettop(L); parent = next++) {
    for (bool has = push_kin(L, parent, KIN_FIRST_CHILD); has;)
      has = push_kin(L, lua_gettop(L), KIN_NEXT_SIBLING);
    lua_pop(L, 1);
  }
  ASSERT(lua_gettop(L) == first + count - 1);
  for (int sorted = first + count - 1; sorted-- > first;) {
    lua_pushvalue(L, sorted);
    lua_remove(L, sorted);
    insert_by_serial(L, sorted);
  }
  return count;
}

void keep_parent(lua_State *L, int shape, int parent) {
  push_kin(L, parent, KIN_FIRST_CHILD);
  pop_into_kin(L, shape, KIN_NEXT_SIBLING);
  lua_pushvalue(L, shape);
  pop_into_kin(L, parent, KIN_FIRST_CHILD);
  lua_pushvalue(L, parent);
  pop_into_kin(L, shape, KIN_PARENT);
}

void detach_from_parent(lua_State *L, int shape) {
  Body *body = to_body(L, shape);
  if (!body_parent(body)) return;
  body_detach(body);
  int holder = lua_gettop(L) + 1, slot = KIN_FIRST_CHILD;
  push_kin(L, shape, KIN_PARENT);
  for (; push_kin(L, holder, slot) && !lua_rawequal(L, -1, shape); slot = KIN_NEXT_SIBLING)
    lua_replace(L, holder);
  push_kin(L, shape, KIN_NEXT_SIBLING);
  pop_into_kin(L, holder, slot);
  lua_settop(L, holder - 1);
  lua_pushboolean(L, false);
  pop_into_kin(L, shape, KIN_NEXT_SIBLING);
  lua_pushboolean(L, false);
  pop_into_kin(L, shape, KIN_PARENT);
}

void detach_children_outside(lua_State *L, int shape, const World *world) {
  int child = lua_gettop(L) + 1;
  for (push_kin(L, shape, KIN_FIRST_CHILD); lua_toboolean(L, child); lua_replace(L, child)) {
    push_kin(L, child, KIN_NEXT_SIBLING);
    if (body_world(to_body(L, child)) != world) detach_from_parent(L, child);
  }
  lua_pop(L, 1);
}
