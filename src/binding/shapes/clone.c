#include "binding/shapes/clone.h"

#include "api/make_clone.h"
#include "binding/lua/membership.h"
#include "binding/lua/palettes.h"

static void copy_own(lua_State *L, int original, int copy, int slot) {
  push_own(L, original, slot);
  if (lua_isnil(L, -1)) {
    lua_pop(L, 1);
    return;
  }
  ensure_own_anchor(L, copy, slot);
  pop_into_own(L, copy, slot);
}

// Pushes a userdata of the size that the shape needs, even if a finalizer changes it meanwhile.
static void *push_memory_for(lua_State *L, const Shape *shape, size_t size_of(const Shape *)) {
  for (;; lua_pop(L, 1)) {
    size_t size = size_of(shape);
    void *memory = lua_newuserdata(L, size);
    if (size >= size_of(shape)) return memory;
  }
}

static void share_given_kinds(lua_State *L, int original, int copy) {
  push_own(L, copy, OWN_FORM);
  push_own(L, original, OWN_FORM);
  push_anchor(L, -1);
  pop_into_anchor(L, -3);
  lua_pop(L, 2);
}

Body *push_clone(lua_State *L, int index) {
  const Body *original = to_body(L, index);
  int top = lua_gettop(L) + 1;
  size_t extra = raw_length(L, index) - sizeof(ShapeObject);
  Body *copy = new_body(L, extra);
  void *form = body_extra(copy);
  Palette *palette = NULL;
  // A form that does not follow its body is a userdata of its own.
  if (original->shape.form && !extra) {
    ensure_own_anchor(L, top, OWN_PALETTE);
    form = push_memory_for(L, &original->shape, clone_form_size);
    pop_into_own(L, top, OWN_FORM);
  }
  if (shape_kind(&original->shape) == KIND_TILEMAP) {
    Palette *const *source = palette_link(tilemap_of_form(original->shape.form));
    share_given_kinds(L, index, top);
    palette = give_palette(L, top);
    while (!palette_has_room(palette, (*source)->load)) grow_palette(L, top, &palette);
  }
  *copy = clone_make(original, form, palette);
  if (shape_kind(&copy->shape) == KIND_COMPOUND) copy_own(L, index, top, OWN_PARTS);
  copy_own(L, index, top, OWN_DATA);
  push_layer_name(L, index);
  set_layer(L, top, top + 1);
  lua_settop(L, top);
  return copy;
}
