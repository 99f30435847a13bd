// The tests that need no world.
#include "binding/lua/arguments.h"
#include "binding/lua/openers.h"
#include "geometry/collide/cast.h"
#include "geometry/collide/contact.h"
#include "geometry/collide/distance.h"
#include "geometry/collide/overlap.h"

typedef struct {
  const Shape *a, *b;
} Operands;

ALWAYS_INLINE Operands check_operands(lua_State *L) {
  const Shape *a = &check_body(L, 1, "a")->shape, *b = &check_body(L, 2, "b")->shape;
  if (shapes_are_both_maps(a, b))
    bad_argument(L, 2, "b", "two tile maps cannot be tested against each other");
  return (Operands){a, b};
}

static int test_overlaps(lua_State *L) {
  Operands shapes = check_operands(L);
  lua_pushboolean(L, shapes_overlap(shapes.a, shapes.b));
  return 1;
}

static int test_contact(lua_State *L) {
  Operands shapes = check_operands(L);
  Penetration contact;
  if (!shapes_contact(shapes.a, shapes.b, &contact)) return push_miss(L);
  push_vec(L, vec_tidy(contact.normal));
  lua_pushnumber(L, contact.depth);
  push_vec(L, vec_tidy(contact.spot.point));
  return 5;
}

static int test_distance(lua_State *L) {
  Operands shapes = check_operands(L);
  Distance distance = shapes_distance(shapes.a, shapes.b);
  return push_impact(L, distance.gap, distance.on_a, distance.on_b);
}

static int test_center_distance(lua_State *L) {
  const Shape *a = &check_body(L, 1, "a")->shape, *b = &check_body(L, 2, "b")->shape;
  if (a->form || b->form) bad_kind(L, a->form ? 1 : 2, a->form ? "a" : "b", "circle");
  lua_pushnumber(L, vec_length(vec_sub(a->position, b->position)));
  return 1;
}

static int test_sweep(lua_State *L) {
  Operands shapes = check_operands(L);
  Vec a_motion = check_vec(L, 3, "dx", "dy"), b_motion = VEC_ZERO;
  if (!lua_isnoneornil(L, 5) || !lua_isnoneornil(L, 6)) b_motion = check_vec(L, 5, "bdx", "bdy");
  Impact impact;
  if (!shapes_sweep_both(shapes.a, a_motion, shapes.b, b_motion, &impact)) return push_miss(L);
  return push_impact(L, impact.t, impact.spot.point, impact.normal);
}

static int test_contains(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "shape")->shape;
  lua_pushboolean(L, shape_contains(shape, check_vec(L, 2, "x", "y")));
  return 1;
}

static int test_raycast(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "shape")->shape;
  Vec from = check_vec(L, 2, "x1", "y1");
  Motion ray = motion_of(vec_sub(check_vec(L, 4, "x2", "y2"), from));
  Impact impact;
  if (!shape_raycast(shape, from, &ray, &impact)) return push_miss(L);
  return push_impact(L, impact.t, impact.spot.point, impact.normal);
}

static int test_circles(lua_State *L) {
  Vec first = check_vec(L, 1, "x1", "y1");
  double first_radius = check_size(L, 3, "r1");
  Vec second = check_vec(L, 4, "x2", "y2");
  lua_pushboolean(L, circles_overlap(first, first_radius, second, check_size(L, 6, "r2")));
  return 1;
}

static int reflect_velocity(lua_State *L) {
  Vec velocity = check_vec(L, 1, "vx", "vy"), normal = check_vec(L, 3, "nx", "ny");
  double restitution = lua_isnoneornil(L, 5) ? 1 : check_size(L, 5, "restitution");
  return push_vec(L, vec_reflect(velocity, vec_unit_or(normal, VEC_ZERO), restitution));
}

static const luaL_Reg pair_tests[] = {
    {"overlaps", test_overlaps}, {"contact", test_contact},
    {"distance", test_distance}, {"centerDistance", test_center_distance},
    {"sweep", test_sweep},       {NULL, NULL}};
static const luaL_Reg single_tests[] = {
    {"contains", test_contains}, {"raycast", test_raycast}, {NULL, NULL}};
static const luaL_Reg number_tests[] = {
    {"circlesOverlap", test_circles}, {"reflect", reflect_velocity}, {NULL, NULL}};

void open_comparisons(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, pair_tests, 0);
  open_into(L, tables, tables->module, MARK_FUNCTION, number_tests, 0);
  open_into(L, tables, tables->shape_methods, MARK_METHOD, pair_tests, 0);
  open_into(L, tables, tables->shape_methods, MARK_METHOD, single_tests, 0);
}
