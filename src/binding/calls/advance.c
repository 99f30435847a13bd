// world:advance. With responses or rules it is a loop (crowd/advance.h), which pauses here to ask
// the game's function and to hand over hits.
#include "crowd/advance.h"
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "query/areas.h"

// The stack of `advance`.
enum { AT_DT = 2, AT_LAYER, AT_RESPONSES, AT_OUT, AT_TURNS, AT_MOVER };

// The one extra upvalue is serve_loop, which has the hit words.
#define SERVE_LOOP lua_upvalueindex(FIRST_EXTRA_UPVALUE)

// Pushes the turns, in a block of Lua's that is kept between calls.
static void list_movers(lua_State *L, World *world, AdvanceLoop *loop) {
  lua_rawgeti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  lua_pushboolean(L, false);
  lua_rawseti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  Call call;
  Filter filter;
  for (;;) {
    LayerSet layers = optional_layers(L, AT_LAYER, "layer");
    filter_set_layers(&filter,
                      lua_isnil(L, AT_RESPONSES) ? advance_layers_by_rule(world, layers) : layers);
    check_status(L, find_all(begin_call(&call, world, &filter)));
    size_t size = call.found->count * sizeof(Turn);
    if (lua_touserdata(L, AT_TURNS) && raw_length(L, AT_TURNS) >= size) break;
    lua_newuserdata(L, size + size / 2);
    lua_replace(L, AT_TURNS);
  }
  advance_begin(loop, &call, lua_touserdata(L, AT_TURNS), push_memory_of(world));
}

// Has the stack of `advance`, with the loop in the mover's place.
static int serve_loop(lua_State *L) {
  AdvanceLoop *loop = lua_touserdata(L, AT_MOVER);
  World *world = to_world(L, 1);
  FilterArgument responses;
  Filter *given = init_filter_argument(L, &responses, world, argument_at(AT_RESPONSES, "responses"),
                                       USE_RESPONSES);
  responses.mover = AT_MOVER;
  if (given) read_filter(L, &responses);
  Call call;
  begin_call(&call, world, given);
  int hit_count = 0;
  while (advance_run(loop, &call, move_memory_of(world), &scratch_of(world)->crowds, given)) {
    if (!loop->mover) raise_status(L, call.status);
    push_shape_of(L, loop->mover->handle);
    lua_replace(L, AT_MOVER);
    if (call.status != STATUS_OK) {
      must_run_again(L, &call, call.status);
    } else if (prepare_records(L, &call, AT_OUT, hit_count, true)) {
      hit_count += loop->pushed ? fill_records_raw(L, &call, AT_OUT, hit_count, AT_MOVER)
                                : fill_records(L, &call, AT_OUT, hit_count, AT_MOVER);
      advance_end_turn(loop);
      continue;
    }
    if (given) read_filter(L, &responses);
  }
  if (given) release_verdicts(L, &responses);
  return loop->wants_hits ? push_records(L, AT_OUT, hit_count) : 0;
}

// Any move may raise an error, and those before it must then be undone.
static int advance_with_responses(lua_State *L, World *world, AdvanceLoop *loop) {
  list_movers(L, world, loop);
  lua_pushvalue(L, SERVE_LOOP);
  for (int index = 1; index <= AT_TURNS; index++) lua_pushvalue(L, index);
  lua_pushlightuserdata(L, loop);
  int results = loop->wants_hits ? 2 : 0;
  bool has_failed = lua_pcall(L, AT_MOVER, results, 0) != 0;
  if (has_failed) advance_undo(loop, world);
  advance_end(loop, world);
  tidy_if_collected(world);
  lua_pushvalue(L, AT_TURNS);
  lua_rawseti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  return has_failed ? lua_error(L) : results;
}

static int advance_layers(lua_State *L) {
  World *world = check_world(L);
  AdvanceLoop loop = {.dt = check_number(L, AT_DT, "dt")};
  lua_settop(L, AT_OUT);
  loop.wants_hits = lua_toboolean(L, AT_OUT) && check_out(L, AT_OUT);
  LayerSet layers = optional_layers(L, AT_LAYER, "layer");
  bool meets = lua_isnil(L, AT_RESPONSES) ? !layers_are_none(layers_with_responses(world, layers))
                                          : lua_toboolean(L, AT_RESPONSES);
  if (meets) return advance_with_responses(L, world, &loop);
  if (!bodies_advance(world, loop.dt, layers)) raise_status(L, STATUS_TOO_FAR);
  if (!loop.wants_hits) return 0;
  clear_tail(L, AT_OUT, 0);
  lua_pushinteger(L, 0);
  return 2;
}

static const luaL_Reg advance_steps[] = {{"advance", serve_loop}, {NULL, NULL}};
static const luaL_Reg advance_methods[] = {{"advance", advance_layers}, {NULL, NULL}};

void open_advance(lua_State *L, const Tables *tables) {
  int words = push_hit_words(L);
  lua_newtable(L);
  add_functions(L, tables->state, MARK_STEP, advance_steps, words);
  lua_getfield(L, -1, "advance");
  lua_replace(L, -2 - words);
  lua_pop(L, words);
  open_into(L, tables, tables->world_methods, MARK_METHOD, advance_methods, 1);
}
