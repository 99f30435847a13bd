#include "binding/clone.h"

#include "binding/lua/membership.h"
#include "geometry/shape/shape.h"

static void copy_own(lua_State *L, int original, int copy, int slot) {
  push_own(L, original, slot);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    return;
  }
  ensure_own_anchor(L, copy, slot);
  pop_into_own(L, copy, slot);
}

// Pushes memory for a copy of a form that a finalizer could replace meanwhile.
static void *new_form_memory(lua_State *L, const Shape *shape) {
  for (;; lua_pop(L, 1)) {
    size_t size = form_size_of(shape->form);
    void *memory = lua_newuserdata(L, size);
    if (size == form_size_of(shape->form)) return memory;
  }
}

Body *push_clone(lua_State *L, int index) {
  const Body *original = to_body(L, index);
  int top = lua_gettop(L) + 1;
  size_t extra = raw_length(L, index) - sizeof(ShapeObject);
  Body *copy = new_body(L, extra);
  void *memory = body_extra(copy);
  if (original->shape.form && !extra) {
    ensure_own_anchor(L, top, OWN_PALETTE);
    memory = new_form_memory(L, &original->shape);
    pop_into_own(L, top, OWN_FORM);
  }
  *copy = (Body){.velocity = original->velocity,
                 .shape = original->shape,
                 .one_way = original->one_way,
                 .weight = original->weight};
  if (original->shape.form) copy->shape.form = form_copy(memory, original->shape.form);
  copy_own(L, index, top, OWN_PALETTE);
  copy_own(L, index, top, OWN_DATA);
  push_layer_name(L, index);
  set_layer(L, top, top + 1);
  lua_settop(L, top);
  return copy;
}
