// The methods that move shapes through a world.
#include "binding/lua/filters.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "move/move.h"
#include "world/body.h"

static int trace_move(lua_State *L, bool moves) {
  World *world = check_world(L);
  Body *body = check_mover(L, 2);
  Vec goal = check_vec(L, 3, "goalX", "goalY"), end;
  bool has_out = prepare_out(L, 6);
  Chooser chooser;
  chooser_init(&chooser, world, 5, "responses", 2);
  while (must_run_again(
             L, &chooser,
             move_check(begin_chosen(L, &chooser), move_memory_of(world), body, goal, &end)) ||
         !prepare_records(L, &chooser.call, 6, has_out)) {
  }
  release_chooser(L, &chooser);
  push_vec(L, end);
  push_hits(L, &chooser.call, 6);
  if (moves) body_set_position(body, end);
  return 4;
}

static int move_shape(lua_State *L) { return trace_move(L, true); }
static int check_move(lua_State *L) { return trace_move(L, false); }

static int push_out(lua_State *L) {
  World *world = check_world(L);
  Body *body = check_mover(L, 2);
  Vec place;
  bool is_free;
  Chooser chooser;
  chooser_init(&chooser, world, 3, "filter", 0);
  while (must_ask_again(L, &chooser,
                        move_find_free_place(begin_chosen(L, &chooser), move_memory_of(world), body,
                                             &place, &is_free))) {
  }
  release_chooser(L, &chooser);
  body_set_position(body, place);
  push_vec(L, place);
  lua_pushboolean(L, is_free);
  return 3;
}

static const luaL_Reg move_methods[] = {{"move", move_shape}, {"check", check_move}, {NULL, NULL}};
static const luaL_Reg push_methods[] = {{"pushOut", push_out}, {NULL, NULL}};

void open_movement(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, move_methods, push_hit_words(L));
  open_into(L, tables, tables->world_methods, MARK_METHOD, push_methods, 0);
}
