// shape:attach and shape:detach.
#include "binding/lua/family.h"
#include "binding/lua/openers.h"

static void check_attachable(lua_State *L, Body *body, Body *parent) {
  switch (attach_fault(body, parent)) {
  case ATTACH_SOUND:
    return;
  case ATTACH_IS_MAP:
    bad_argument(L, 1, "shape", "a tile map cannot be attached");
  case ATTACH_NOT_IN_WORLD:
    bad_argument(L, 1, "shape", "it is in no world; add it to its parent's first");
  case ATTACH_PARENT_ELSEWHERE:
    bad_argument(L, 2, "parent", "it is in %s world; both must be in one",
                 parent->layer ? "another" : "no");
  case ATTACH_CIRCULAR:
    bad_argument(L, 2, "parent",
                 "it is the shape itself, or hangs from it; parents cannot form a circle");
  case ATTACH_FAMILY_TOO_LARGE:
    bad_argument(L, 2, "parent", "a family can have at most %d shapes", FAMILY_LIMIT);
  }
}

static int attach_shape(lua_State *L) {
  Body *body = check_body(L, 1, "shape"), *parent = check_body(L, 2, "parent");
  bool has_place = !lua_isnoneornil(L, 3) || !lua_isnoneornil(L, 4);
  Vec place = has_place ? check_vec(L, 3, "x", "y") : VEC_ZERO;
  double angle = optional_number(L, 5, "angle", NAN);
  check_attachable(L, body, parent);
  if (body_parent(body) != parent) {
    ensure_attachment(L, 1);
    ensure_attachment(L, 2);
    check_attachable(L, body, parent); // a finalizer may have run
    detach_from_parent(L, 1);
    // A place in the parent's frame is meant for a shape that faces as the parent does.
    if (has_place) body_set_flips(body, parent->shape.flips);
    body_attach(body, parent);
    keep_parent(L, 1, 2);
  }
  Placement offset = body->attachment->state.offset;
  if (has_place) offset.position = place;
  if (!isnan(angle)) offset.angle = angle;
  body_set_offset(body, &offset);
  return 0;
}

static int detach_shape(lua_State *L) {
  check_body(L, 1, "shape");
  detach_from_parent(L, 1);
  return 0;
}

static const luaL_Reg attachment_methods[] = {
    {"attach", attach_shape}, {"detach", detach_shape}, {NULL, NULL}};

void open_attachments(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->shape_methods, MARK_METHOD, attachment_methods, 0);
}
