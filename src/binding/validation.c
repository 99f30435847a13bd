// core.validate, which only builds with -DCAROM_VALIDATE have.
#include "binding/lua/openers.h"

#ifdef CAROM_VALIDATE

#include "binding/lua/arguments.h"
#include "binding/saved_bodies.h"

static Flaw audit_history(lua_State *L, World *world) {
  push_anchored(L, 1, STORE_SHAPES);
  int shapes = lua_gettop(L);
  push_anchored(L, 1, STORE_FOLLOWERS);
  if (raw_get_at(L, -1, FOLLOWER_HISTORY) != LUA_TTABLE) return (Flaw){NULL, NO_HANDLE};
  return audit_saved_bodies(&(Archive){{.L = L}, world, shapes, lua_gettop(L), NULL});
}

// core.validate(world) --> nothing, or the rule that is broken and the shape that breaks it
static int validate_world(lua_State *L) {
  World *world = check_world(L);
  Flaw flaw = world_validate(world);
  if (!flaw.broken) flaw = audit_history(L, world);
  if (!flaw.broken) return 0;
  lua_pushstring(L, flaw.broken);
  if (flaw.handle >= world->bodies.count) return 1;
  push_anchored(L, 1, STORE_SHAPES);
  lua_rawgeti(L, -1, (int)flaw.handle + 1);
  lua_replace(L, -2);
  return 2;
}

static const luaL_Reg validators[] = {{"validate", validate_world}, {NULL, NULL}};

void open_validation(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->core, MARK_FUNCTION, validators, 0);
}

#endif
