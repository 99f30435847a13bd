// The methods that move whole layers.
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "crowd/separate.h"
#include "move/move.h"
#include "query/areas.h"
#include "world/body.h"

#define DEFAULT_PASSES 4

static int separate_layers(lua_State *L) {
  World *world = check_world(L);
  check_layers(L, 2, "layer");
  lua_settop(L, 4);
  int passes =
      lua_isnil(L, 4) ? DEFAULT_PASSES : check_whole(L, 4, "passes", 0, SEPARATE_PASS_LIMIT);
  bool has_solids = lua_isnil(L, 3) || lua_toboolean(L, 3);
  uint32_t overlapping;
  Chooser chooser;
  chooser_init(&chooser, world, 3, "solids", 0);
  filter_reset(&chooser.filter, FILTER_LAYERS, false);
  Status status;
  do {
    Call *call =
        has_solids ? begin_chosen(L, &chooser) : begin_call(&chooser.call, world, &chooser.filter);
    status = separate_crowd(call, move_memory_of(world), &object_of_world(world)->crowd_memory,
                            check_layers(L, 2, "layer"), passes, &overlapping);
  } while (must_ask_again(L, &chooser, status));
  release_chooser(L, &chooser);
  lua_pushinteger(L, overlapping);
  return 1;
}

// The stack of `advance`.
enum { AT_DT = 2, AT_LAYER, AT_RESPONSES, AT_OUT, AT_MOVERS, AT_MOVER };

// The one extra upvalue is the protected step of `advance`, which has the hit words.
#define MOVE_ALL lua_upvalueindex(FIRST_EXTRA_UPVALUE)

// A mover, and how it was before its turn.
typedef struct {
  Vec position, velocity;
  uint32_t handle;
} Turn;

// `advance` with responses is a loop of moves. Between two of them, the game's function or a
// finalizer may do anything to the world.
typedef struct {
  Chooser chooser;
  double dt;
  bool has_out, has_function;
  int hit_count;
  Turn *turns;
  uint32_t count, begun;
  uint64_t next_serial; // the world's, when the movers were listed
} Advance;

// Pushes the turns, in a block of Lua's that is kept between calls.
static void list_movers(lua_State *L, World *world, Advance *advance) {
  lua_rawgeti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  lua_pushboolean(L, false);
  lua_rawseti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  Call call;
  Filter filter;
  for (;;) {
    filter_set_layers(&filter, optional_layers(L, AT_LAYER, "layer"));
    check_status(L, find_all(begin_call(&call, world, &filter)));
    size_t size = call.found->count * sizeof(Turn);
    advance->turns = lua_touserdata(L, AT_MOVERS);
    if (advance->turns && raw_length(L, AT_MOVERS) >= size) break;
    lua_newuserdata(L, size + size / 2);
    lua_replace(L, AT_MOVERS);
  }
  advance->count = call.found->count;
  advance->next_serial = world->next_serial;
  for (uint32_t i = 0; i < advance->count; i++)
    advance->turns[i].handle = (uint32_t)call.found->items[i];
}

// Moves nothing, and returns false if the move must be made again.
static bool trace_mover(lua_State *L, Advance *advance, Call *call, const Body *body, Vec *end,
                        Vec *velocity) {
  *end = move_by_velocity(call, move_memory_of(call->world), body, advance->dt, velocity);
  if (advance->has_out) call_order_hits(call);
  Status status = call_finish(call);
  if (status != STATUS_OK && must_ask_again(L, &advance->chooser, status)) return false;
  return !advance->has_out || prepare_more_records(L, call, AT_OUT, advance->hit_count, true);
}

static void advance_mover(lua_State *L, Advance *advance, Turn *turn) {
  Chooser *chooser = &advance->chooser;
  World *world = chooser->world;
  uint32_t handle = turn->handle;
  if (!world_still_has(world, handle, advance->next_serial)) return;
  Body *body = world->bodies.items[handle];
  turn->position = body->shape.position;
  turn->velocity = body->velocity;
  if (advance->has_out || advance->has_function) {
    push_shape_of(L, handle);
    lua_replace(L, AT_MOVER);
  }
  chooser->filter.verdict_count = 0;
  chooser->filter.first_new_serial = world->next_serial;
  Vec end, velocity;
  for (Call *call = begin_call(&chooser->call, world, &chooser->filter);
       !trace_mover(L, advance, call, body, &end, &velocity); call = begin_chosen(L, chooser))
    if (!world_still_has(world, handle, advance->next_serial)) return;
  if (advance->has_out)
    advance->hit_count += fill_records(L, &chooser->call, AT_OUT, advance->hit_count, AT_MOVER);
  body_set_position(body, end);
  body_set_velocity(body, velocity);
}

// Has the stack of `advance`, with the Advance in the mover's place.
static int move_all(lua_State *L) {
  Advance *advance = lua_touserdata(L, AT_MOVER);
  read_filter(L, &advance->chooser);
  while (advance->begun < advance->count)
    advance_mover(L, advance, &advance->turns[advance->begun++]);
  release_chooser(L, &advance->chooser);
  return advance->has_out ? push_records(L, AT_OUT, advance->hit_count) : 0;
}

static void undo_turns(World *world, const Advance *advance) {
  for (const Turn *turn = advance->turns; turn < advance->turns + advance->begun; turn++) {
    if (!world_still_has(world, turn->handle, advance->next_serial)) continue;
    body_set_position(world->bodies.items[turn->handle], turn->position);
    body_set_velocity(world->bodies.items[turn->handle], turn->velocity);
  }
}

// Any move may raise an error, and those before it must then be undone.
static int advance_with_responses(lua_State *L, World *world, Advance *advance) {
  list_movers(L, world, advance);
  chooser_init(&advance->chooser, world, AT_RESPONSES, "responses", AT_MOVER);
  lua_pushvalue(L, MOVE_ALL);
  for (int index = 1; index <= AT_MOVERS; index++) lua_pushvalue(L, index);
  lua_pushlightuserdata(L, advance);
  int results = advance->has_out ? 2 : 0;
  bool has_failed = lua_pcall(L, AT_MOVER, results, 0) != 0;
  if (has_failed) undo_turns(world, advance);
  lua_pushvalue(L, AT_MOVERS);
  lua_rawseti(L, MODULE_STATE, STATE_SPARE_MOVERS);
  return has_failed ? lua_error(L) : results;
}

// A number is ignored, since games pass on the `list, n` of another call.
static bool is_given(lua_State *L, int index) {
  return lua_toboolean(L, index) && lua_type(L, index) != LUA_TNUMBER;
}

static int advance_layers(lua_State *L) {
  World *world = check_world(L);
  Advance advance;
  advance.dt = check_number(L, AT_DT, "dt");
  lua_settop(L, AT_OUT);
  advance.has_out = is_given(L, AT_OUT) && prepare_out(L, AT_OUT);
  advance.has_function = lua_isfunction(L, AT_RESPONSES);
  advance.hit_count = 0;
  advance.begun = 0;
  if (is_given(L, AT_RESPONSES)) return advance_with_responses(L, world, &advance);
  if (!bodies_advance(world, advance.dt, optional_layers(L, AT_LAYER, "layer")))
    raise_status(L, STATUS_TOO_FAR);
  if (!advance.has_out) return 0;
  clear_tail(L, AT_OUT, 0);
  lua_pushinteger(L, 0);
  return 2;
}

static const luaL_Reg crowd_steps[] = {{"advance", move_all}, {NULL, NULL}};
static const luaL_Reg crowd_methods[] = {
    {"advance", advance_layers}, {"separate", separate_layers}, {NULL, NULL}};

void open_crowds(lua_State *L, const Tables *tables) {
  int words = push_hit_words(L);
  lua_newtable(L);
  add_functions(L, tables->state, MARK_STEP, crowd_steps, words);
  lua_getfield(L, -1, "advance");
  lua_replace(L, -2 - words);
  lua_pop(L, words);
  open_into(L, tables, tables->world_methods, MARK_METHOD, crowd_methods, 1);
}
