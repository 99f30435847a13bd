// Making shapes, and the methods that read and change one.
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/shapes/clone.h"
#include "binding/shapes/vertices.h"
#include "world/body.h"

static int new_circle(lua_State *L) {
  Vec centre = check_vec(L, 1, "x", "y");
  Shape circle = shape_circle(centre, check_size(L, 3, "radius"));
  new_body(L, 0)->shape = circle;
  return 1;
}

static Vec check_reachable(lua_State *L, Vec position) {
  if (!vec_within_limit(position)) raise_status(L, STATUS_TOO_FAR);
  return position;
}

static Shape check_sprite(lua_State *L, int index) {
  Vec corner = check_vec(L, index, "x", "y"), size = check_dimensions(L, index + 2);
  return shape_circle(check_reachable(L, vec_step(corner, size, 0.5)), size.x / 2);
}

static int new_sprite_circle(lua_State *L) {
  Shape circle = check_sprite(L, 1);
  new_body(L, 0)->shape = circle;
  return 1;
}

static int new_rectangle(lua_State *L) {
  Vec position = check_vec(L, 1, "x", "y"), size = check_dimensions(L, 3), origin;
  origin.x = optional_number(L, 5, "ox", 0);
  origin.y = optional_number(L, 6, "oy", 0);
  Body *body = new_body(L, form_size(KIND_RECTANGLE, 4));
  body->shape = shape_rectangle(body_extra(body), position, size, origin);
  return 1;
}

static int new_between(lua_State *L, ShapeKind kind) {
  Vec from = check_vec(L, 1, "x1", "y1"), to = check_vec(L, 3, "x2", "y2");
  double radius = kind == KIND_CAPSULE ? check_size(L, 5, "radius") : 0;
  Body *body = new_body(L, form_size(kind, 2));
  body->shape = shape_between(body_extra(body), kind, from, to, radius);
  return 1;
}

static int new_capsule(lua_State *L) { return new_between(L, KIND_CAPSULE); }
static int new_segment(lua_State *L) { return new_between(L, KIND_SEGMENT); }

// The holes, or nil, follow the vertices on the stack.
static void give_outline(lua_State *L, int shape, int vertices, OutlineKind kind) {
  bool has_holes = kind == OUTLINE_POLYGON && !lua_isnil(L, vertices + 1);
  Outline outline = check_outline(L, vertices, (Blame){vertices, "vertices", ""},
                                  has_holes ? vertices + 1 : 0, kind, OUTLINE_VERTEX_LIMIT);
  set_outline(L, shape, &outline, kind);
}

static int new_outline(lua_State *L, OutlineKind kind) {
  Shape point = shape_circle(check_vec(L, 1, "x", "y"), 0);
  lua_settop(L, 4);
  new_body(L, 0)->shape = point;
  give_outline(L, 5, 3, kind);
  lua_settop(L, 5);
  return 1;
}

static int new_polygon(lua_State *L) { return new_outline(L, OUTLINE_POLYGON); }

static int new_chain(lua_State *L) {
  if (!lua_isnoneornil(L, 4) && !lua_isboolean(L, 4)) bad_type(L, 4, "loop", "boolean");
  return new_outline(L, lua_toboolean(L, 4) ? OUTLINE_LOOP : OUTLINE_PATH);
}

static Body *check_self(lua_State *L) { return check_body(L, 1, "shape"); }

static int fit_sprite(lua_State *L) {
  Body *body = check_self(L);
  if (body->shape.form) bad_kind(L, 1, "shape", "circle");
  Shape fitted = check_sprite(L, 2);
  body_set_radius(body, fitted.radius);
  body_set_position(body, fitted.position);
  return 0;
}

static int set_one_way(lua_State *L) {
  Body *body = check_self(L);
  bool clears = lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3);
  Vec side = clears ? VEC_ZERO : check_vec(L, 2, "nx", "ny");
  if (!clears && vec_is_zero(side))
    bad_argument(L, 2, "nx", "0, 0 is no direction; to clear it, pass nothing");
  body_set_one_way(body, one_way_side(side));
  return 0;
}

static int get_one_way(lua_State *L) {
  Vec side = check_self(L)->one_way;
  return vec_is_zero(side) ? push_miss(L) : push_vec(L, vec_tidy(side));
}

static const Shape *check_outlined(lua_State *L) {
  const Shape *shape = &check_self(L)->shape;
  if (!kind_has_outline(shape_kind(shape))) bad_kind(L, 1, "shape", "polygon or chain");
  return shape;
}

static int get_vertices(lua_State *L) {
  const Shape *shape = check_outlined(L);
  lua_createtable(L, 2 * shape->form->count, 0);
  const Form *form = shape->form;
  for (int i = 0; i < form_ring_start(form, 1); i++)
    put_vec(L, lua_gettop(L), i, form->local[form_given_index(form, i)]);
  return 1;
}

static int get_holes(lua_State *L) {
  const Shape *shape = &check_self(L)->shape;
  if (shape_kind(shape) != KIND_POLYGON) bad_kind(L, 1, "shape", "polygon");
  // On the stack, the form outlasts a finalizer that gives the shape another.
  const Form *form = shape->form;
  push_own(L, 1, OWN_FORM);
  lua_createtable(L, form->hole_count, 0);
  for (int hole = 1; hole <= form->hole_count; hole++) {
    int first = form_ring_start(form, hole), count = form_ring_start(form, hole + 1) - first;
    lua_createtable(L, 2 * count, 0);
    for (int i = 0; i < count; i++) put_vec(L, lua_gettop(L), i, form->local[first + i]);
    lua_rawseti(L, -2, hole);
  }
  return 1;
}

static int set_vertices(lua_State *L) {
  OutlineKind kind = check_outlined(L)->form->outline;
  lua_settop(L, 3);
  give_outline(L, 1, 2, kind);
  return 0;
}

static int get_world_vertices(lua_State *L) {
  const Shape *shape = &check_self(L)->shape;
  prepare_out(L, 2);
  const Form *form = shape->form;
  // The repeated point closes a loop that is drawn as a line.
  int count = !form ? 1 : form_ring_start(form, 1) + (form->kind == KIND_CHAIN && form->closed);
  for (int i = 0; i < count; i++)
    put_vec(L, 2, i,
            form ? form->placed[form_placed_index(form, shape->flips, form_given_index(form, i))]
                 : shape->position);
  clear_tail(L, 2, 2 * count);
  return 1;
}

static int clone_shape(lua_State *L) {
  check_self(L);
  push_clone(L, 1);
  return 1;
}

static const luaL_Reg shape_constructors[] = {
    {"newCircle", new_circle},       {"newSpriteCircle", new_sprite_circle},
    {"newRectangle", new_rectangle}, {"newCapsule", new_capsule},
    {"newSegment", new_segment},     {"newPolygon", new_polygon},
    {"newChain", new_chain},         {NULL, NULL}};

static const luaL_Reg shape_methods[] = {{"getVertices", get_vertices},
                                         {"getHoles", get_holes},
                                         {"setVertices", set_vertices},
                                         {"getWorldVertices", get_world_vertices},
                                         {"getOneWay", get_one_way},
                                         {"setOneWay", set_one_way},
                                         {"fitSprite", fit_sprite},
                                         {"clone", clone_shape},
                                         {NULL, NULL}};

void open_shapes(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, shape_constructors, 0);
  open_into(L, tables, tables->shape_methods, MARK_METHOD, shape_methods, 0);
}
