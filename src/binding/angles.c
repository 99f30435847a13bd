// carom.sin, carom.cos and carom.atan2.
#include "binding/lua/arguments.h"
#include "binding/lua/openers.h"
#include "geometry/rotation.h"

static int give_sine(lua_State *L) {
  lua_pushnumber(L, direction_of(check_number(L, 1, "x")).y);
  return 1;
}

static int give_cosine(lua_State *L) {
  lua_pushnumber(L, direction_of(check_number(L, 1, "x")).x);
  return 1;
}

static int give_angle(lua_State *L) {
  double y = check_number(L, 1, "y");
  lua_pushnumber(L, angle_of((Vec){check_number(L, 2, "x"), y}));
  return 1;
}

static const luaL_Reg angle_functions[] = {
    {"sin", give_sine}, {"cos", give_cosine}, {"atan2", give_angle}, {NULL, NULL}};

void open_angles(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, angle_functions, 0);
}
