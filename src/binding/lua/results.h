// Handing lists to Lua, in a new table or in the caller's `out`. The world is at index 1.
#ifndef CAROM_BINDING_LUA_RESULTS_H
#define CAROM_BINDING_LUA_RESULTS_H

#include "binding/lua/arguments.h"

// Records that an `out` sheds are kept for others, up to this many.
#define SPARE_RECORD_LIMIT 4096

// Sees that index `out` holds a table. Returns whether the caller gave it.
CAROM_SHARED bool check_out(lua_State *L, int out);
// The same, and makes it the top of the stack.
static inline bool prepare_out(lua_State *L, int out) {
  lua_settop(L, out);
  return check_out(L, out);
}
CAROM_SHARED void clear_tail(lua_State *L, int out, int count);

static inline void put_vec(lua_State *L, int table, int nth, Vec v) {
  push_vec(L, v);
  lua_rawseti(L, table, 2 * nth + 2);
  lua_rawseti(L, table, 2 * nth + 1);
}

CAROM_SHARED void push_shape_of(lua_State *L, uint32_t handle);
// Pushes `list, n` for the call's `found`.
CAROM_SHARED int push_found(lua_State *L, const Call *call, int out);
// Pushes the list for the call's points.
CAROM_SHARED int push_points(lua_State *L, const Call *call, int out);

// A function that hands over hits has these strings, and a function, as its extra upvalues. Returns
// how many.
CAROM_SHARED int push_hit_words(lua_State *L);

// Sees that `out` has a record for each of the call's hits, after the `filled` that it has. False
// if a finalizer has used the world meanwhile, and the hits must be found again.
CAROM_SHARED bool prepare_records(lua_State *L, const Call *call, int out, int filled,
                                  bool may_reuse);
// `mover` is the place on the stack of a shape for the records to name, or 0. Returns how many
// there were. A finalizer may have run by then, so the call's results are no longer good.
CAROM_SHARED int fill_records(lua_State *L, const Call *call, int out, int filled, int mover);
// The same, but slower, and no Lua code runs: for a call that has changes pending. Its `mover` may
// also be MOVER_OF_HIT.
#define MOVER_OF_HIT (-1)
CAROM_SHARED int fill_records_raw(lua_State *L, const Call *call, int out, int filled, int mover);
// Pushes `hits, n`.
CAROM_SHARED int push_records(lua_State *L, int out, int count);

#endif
