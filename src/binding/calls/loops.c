// The iterators of the loops over pairs (api/loops.h). One that runs to its end goes back to the
// world, for the next loop to use.
#include "api/loops.h"
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"

// The pairs follow it.
typedef struct {
  Cursor cursor;
  World *world;
  bool is_running;
} Loop;

enum {
  LOOP_MEMORY = 1,
  LOOP_SHAPES,
  LOOP_SPARES,
  LOOP_ITSELF,
  LOOP_WORLD,
  LOOP_UPVALUES = LOOP_WORLD
};

static int end_loop(lua_State *L, Loop *loop) {
  if (loop->is_running) {
    lua_pushvalue(L, lua_upvalueindex(LOOP_ITSELF));
    lua_rawseti(L, lua_upvalueindex(LOOP_SPARES),
                (int)raw_length(L, lua_upvalueindex(LOOP_SPARES)) + 1);
    loop->is_running = false;
  }
  return push_miss(L);
}

// Pushes the shapes of a pair, if both are still there.
ALWAYS_INLINE bool push_both(lua_State *L, const Loop *loop, Pair pair) {
  if (!loop_still_has(&loop->cursor, loop->world, pair)) return false;
  lua_rawgeti(L, lua_upvalueindex(LOOP_SHAPES), (int)pair.a + 1);
  lua_rawgeti(L, lua_upvalueindex(LOOP_SHAPES), (int)pair.b + 1);
  return true;
}

// The shapes of a world this large are not in the cache.
#define MANY_SHAPES (1 << 16)
#define WARMED_PAIRS 32

// Looks up the shapes of the next few pairs, so that their cache misses overlap. Between the turns
// of a Lua loop, each would be waited for alone.
static NEVER_INLINE void warm_shapes(lua_State *L, const Loop *loop) {
  int count = loop->cursor.count - loop->cursor.next, top = lua_gettop(L);
  if (count < WARMED_PAIRS || !lua_checkstack(L, 2 * WARMED_PAIRS + 1)) return;
  const Pair *pairs = (const Pair *)(loop + 1) + loop->cursor.next;
  lua_pushvalue(L, lua_upvalueindex(LOOP_SHAPES));
  for (int i = 0; i < WARMED_PAIRS; i++) {
    lua_rawgeti(L, top + 1, (int)pairs[i].a + 1);
    lua_rawgeti(L, top + 1, (int)pairs[i].b + 1);
  }
  lua_settop(L, top);
}

static int next_pair(lua_State *L) {
  Loop *loop = lua_touserdata(L, lua_upvalueindex(LOOP_MEMORY));
  if (loop->world->count > MANY_SHAPES && loop->cursor.next % WARMED_PAIRS == 0)
    warm_shapes(L, loop);
  while (loop->cursor.next < loop->cursor.count)
    if (push_both(L, loop, ((const Pair *)(loop + 1))[loop->cursor.next++])) return 2;
  return end_loop(L, loop);
}

static int next_swept_pair(lua_State *L) {
  Loop *loop = lua_touserdata(L, lua_upvalueindex(LOOP_MEMORY));
  while (loop->cursor.next < loop->cursor.count) {
    const SweptPair *swept = (const SweptPair *)(loop + 1) + loop->cursor.next++;
    if (push_both(L, loop, swept->pair))
      return 2 + push_impact(L, swept->t, swept->point, swept->normal);
  }
  return end_loop(L, loop);
}

// Pushes an iterator that has run out, or else a new one with no memory yet.
static void push_iterator(lua_State *L, bool is_swept) {
  push_anchored(L, 1, is_swept ? STORE_SPARE_SWEPT_LOOPS : STORE_SPARE_LOOPS);
  int spares = lua_gettop(L), last = (int)raw_length(L, spares);
  if (last) {
    lua_rawgeti(L, spares, last);
    lua_pushnil(L);
    lua_rawseti(L, spares, last);
    return;
  }
  lua_pushnil(L);
  push_anchored(L, 1, STORE_SHAPES);
  lua_pushvalue(L, spares);
  lua_pushnil(L);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, is_swept ? next_swept_pair : next_pair, LOOP_UPVALUES);
  lua_pushvalue(L, -1);
  lua_setupvalue(L, -2, LOOP_ITSELF);
}

// Gives the iterator on top room for `count` pairs.
static Loop *reserve_loop(lua_State *L, uint32_t count, size_t pair_size) {
  lua_getupvalue(L, -1, LOOP_MEMORY);
  Loop *loop = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (loop && (uint32_t)loop->cursor.capacity >= count) return loop;
  uint32_t capacity = count + count / 4 + 8;
  loop = lua_newuserdata(L, sizeof *loop + capacity * pair_size);
  *loop = (Loop){.cursor.capacity = (int32_t)capacity};
  lua_setupvalue(L, -2, LOOP_MEMORY);
  return loop;
}

static int begin_loop(lua_State *L, bool is_swept) {
  World *world = check_world(L);
  double dt = is_swept ? check_number(L, 2, "dt") : 0;
  int layer_index = is_swept ? 3 : 2;
  lua_settop(L, layer_index + 1);
  push_iterator(L, is_swept);
  Loop *loop;
  Call call;
  do {
    LayerPair layers = check_layer_pair(L, layer_index);
    check_status(L, loop_find_pairs(
                        &call, &(LoopRequest){world, layers.first, layers.second, is_swept, dt}));
    loop = reserve_loop(L, call.found->count, is_swept ? sizeof(SweptPair) : sizeof(Pair));
  } while (!call_is_current(&call));

  loop_start(&loop->cursor, loop + 1, &call, is_swept);
  loop->world = world;
  loop->is_running = true;
  return 1;
}

static int loop_collisions(lua_State *L) { return begin_loop(L, false); }
static int loop_swept_collisions(lua_State *L) { return begin_loop(L, true); }

static const luaL_Reg loop_methods[] = {
    {"collisions", loop_collisions}, {"sweptCollisions", loop_swept_collisions}, {NULL, NULL}};

void open_loops(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, loop_methods, 0);
}
