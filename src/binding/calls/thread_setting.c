// The most threads that a call may use. All the worlds of a Lua state read one number.
#include "base/threads.h"
#include "binding/lua/arguments.h"
#include "binding/lua/openers.h"

static int set_threads(lua_State *L) {
  double count = check_number(L, 1, "count");
  if (count < 1 || count != floor(count))
    bad_number_value(L, argument_at(1, "count"), "must be a whole number from 1, got %s", count);
  *thread_setting(L) = count < THREAD_LIMIT ? (int)count : THREAD_LIMIT;
  return 0;
}

static int get_threads(lua_State *L) {
  lua_pushinteger(L, *thread_setting(L));
  return 1;
}

static const luaL_Reg thread_functions[] = {
    {"setThreads", set_threads}, {"getThreads", get_threads}, {NULL, NULL}};

void open_thread_setting(lua_State *L, const Tables *tables) {
  *(int *)lua_newuserdata(L, sizeof(int)) = machine_threads();
  lua_rawseti(L, tables->state, STATE_THREADS);
  open_into(L, tables, tables->module, MARK_FUNCTION, thread_functions, 0);
}
