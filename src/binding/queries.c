// The methods that ask a world what is where.
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "query/areas.h"
#include "query/nearest.h"
#include "query/paths.h"

// The filter is at `index`, and `out` after it. Without a shape, all that it keeps are listed.
static int list_shapes(lua_State *L, World *world, int index, const Shape *shape,
                       const Body *self) {
  prepare_out(L, index + 1);
  Chooser chooser;
  chooser_init(&chooser, world, index, "filter", 0);
  Status status;
  do {
    Call *call = begin_chosen(L, &chooser);
    status = shape ? find_overlapping(call, shape, self) : find_all(call);
  } while (must_run_again(L, &chooser, status));
  release_chooser(L, &chooser);
  return push_found(L, &chooser.call, index + 1);
}

static int get_shapes(lua_State *L) { return list_shapes(L, check_world(L), 2, NULL, NULL); }

static int query_point(lua_State *L) {
  World *world = check_world(L);
  Shape point = shape_circle(check_vec(L, 2, "x", "y"), 0);
  return list_shapes(L, world, 4, &point, NULL);
}

static int query_circle(lua_State *L) {
  World *world = check_world(L);
  Vec centre = check_vec(L, 2, "x", "y");
  Shape circle = shape_circle(centre, check_size(L, 4, "radius"));
  return list_shapes(L, world, 5, &circle, NULL);
}

static int query_rectangle(lua_State *L) {
  World *world = check_world(L);
  Vec corner = check_vec(L, 2, "x", "y");
  SmallForm form;
  Shape box = shape_rectangle(&form, corner, check_dimensions(L, 4), VEC_ZERO);
  return list_shapes(L, world, 6, &box, NULL);
}

static int query_shape(lua_State *L) {
  World *world = check_world(L);
  const Body *body = check_body(L, 2, "shape");
  return list_shapes(L, world, 3, &body->shape, body);
}

static int query_nearest(lua_State *L) {
  World *world = check_world(L);
  Vec point = check_vec(L, 2, "x", "y");
  lua_settop(L, 5);
  double limit = lua_isnil(L, 5) ? INFINITY : check_size(L, 5, "maxDistance");
  Chooser chooser;
  chooser_init(&chooser, world, 4, "filter", 0);
  while (must_run_again(L, &chooser, find_nearest(begin_chosen(L, &chooser), point, limit))) {
  }
  release_chooser(L, &chooser);
  if (!chooser.call.hits->count) return push_miss(L);
  push_shape_of(L, chooser.call.hits->items->other);
  lua_pushnumber(L, chooser.call.hits->items->t);
  return 2;
}

static int push_first_hit(lua_State *L, const Chooser *chooser) {
  release_chooser(L, chooser);
  if (!chooser->call.hits->count) return push_miss(L);
  const Hit *hit = chooser->call.hits->items;
  push_shape_of(L, hit->other);
  return 1 + push_impact(L, hit->t, hit->point, hit->normal);
}

static int query_ray(lua_State *L) {
  World *world = check_world(L);
  Vec from = check_vec(L, 2, "x1", "y1"), to = check_vec(L, 4, "x2", "y2");
  Chooser chooser;
  chooser_init(&chooser, world, 6, "filter", 0);
  while (must_run_again(L, &chooser, find_on_ray(begin_chosen(L, &chooser), from, to, false))) {
  }
  return push_first_hit(L, &chooser);
}

static int query_whole_ray(lua_State *L) {
  World *world = check_world(L);
  Vec from = check_vec(L, 2, "x1", "y1"), to = check_vec(L, 4, "x2", "y2");
  bool has_out = prepare_out(L, 7);
  Chooser chooser;
  chooser_init(&chooser, world, 6, "filter", 0);
  while (must_run_again(L, &chooser, find_on_ray(begin_chosen(L, &chooser), from, to, true)) ||
         !prepare_records(L, &chooser.call, 7, has_out)) {
  }
  release_chooser(L, &chooser);
  return push_hits(L, &chooser.call, 7);
}

static int query_sweep(lua_State *L) {
  World *world = check_world(L);
  const Body *body = check_body(L, 2, "shape");
  Vec delta = check_vec(L, 3, "dx", "dy");
  Chooser chooser;
  chooser_init(&chooser, world, 5, "filter", 0);
  while (must_run_again(L, &chooser, find_in_sweep(begin_chosen(L, &chooser), body, delta))) {
  }
  return push_first_hit(L, &chooser);
}

static const luaL_Reg query_methods[] = {{"getShapes", get_shapes},
                                         {"queryPoint", query_point},
                                         {"queryCircle", query_circle},
                                         {"queryRectangle", query_rectangle},
                                         {"queryShape", query_shape},
                                         {"nearest", query_nearest},
                                         {"raycast", query_ray},
                                         {"sweep", query_sweep},
                                         {NULL, NULL}};
static const luaL_Reg hit_query_methods[] = {{"raycastAll", query_whole_ray}, {NULL, NULL}};

void open_queries(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, query_methods, 0);
  open_into(L, tables, tables->world_methods, MARK_METHOD, hit_query_methods, push_hit_words(L));
}
