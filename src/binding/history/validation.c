// core.validate, which only builds with -DCAROM_VALIDATE have.
#include "binding/lua/openers.h"

#ifdef CAROM_VALIDATE

#include "binding/lua/arguments.h"
#include "store/history.h"

// core.validate(world) --> nothing, or the rule that is broken and the shape that breaks it
static int validate_world(lua_State *L) {
  World *world = check_world(L);
  Violation violation = world_validate(world);
  push_anchored(L, 1, STORE_FOLLOWERS);
  lua_rawgeti(L, -1, FOLLOWER_HISTORY);
  const History *history = lua_touserdata(L, -1);
  if (!violation.broken && history) violation = history_validate(history, world);
  if (!violation.broken) return 0;
  lua_pushstring(L, violation.broken);
  if (violation.handle >= world->bodies.count) return 1;
  push_anchored(L, 1, STORE_SHAPES);
  lua_rawgeti(L, -1, (int)violation.handle + 1);
  lua_replace(L, -2);
  return 2;
}

static const luaL_Reg validators[] = {{"validate", validate_world}, {NULL, NULL}};

void open_validation(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->core, MARK_FUNCTION, validators, 0);
}

#endif
