// Chipmunk 7 with its solver, as a contestant in the horde. A frame is all C.
#include <chipmunk/chipmunk.h>
#include <lauxlib.h>
#include <lua.h>

#define STEP (1.0 / 60)

// A process plays one contestant, so there is one space, and it is never freed.
static cpSpace *space;
static double speed; // a frame

// Chipmunk moves bodies before it solves, so the wish must replace the velocity in between.
static void updateVelocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
  (void)gravity, (void)damping, (void)dt;
  cpVect position = cpBodyGetPosition(body);
  cpBodySetVelocity(body, cpvmult(position, -speed / STEP / cpfmax(1, cpvlength(position))));
}

// begin(iterations, cell, buckets, speed)
static int begin(lua_State *L) {
  space = cpSpaceNew();
  speed = luaL_checknumber(L, 4);
  cpSpaceSetIterations(space, (int)luaL_checkinteger(L, 1));
  cpSpaceUseSpatialHash(space, luaL_checknumber(L, 2), (int)luaL_checkinteger(L, 3));
  return 0;
}

// add(x, y, radius) returns a body.
static int add(lua_State *L) {
  cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
  cpBodySetPosition(body, cpv(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
  cpBodySetVelocityUpdateFunc(body, updateVelocity);
  cpSpaceAddShape(space, cpCircleShapeNew(body, luaL_checknumber(L, 3), cpvzero));
  lua_pushlightuserdata(L, body);
  return 1;
}

static int step(lua_State *L) {
  (void)L;
  cpSpaceStep(space, STEP);
  return 0;
}

static int getPosition(lua_State *L) {
  cpVect position = cpBodyGetPosition(lua_touserdata(L, 1));
  lua_pushnumber(L, position.x);
  lua_pushnumber(L, position.y);
  return 2;
}

static int setPosition(lua_State *L) {
  cpBodySetPosition(lua_touserdata(L, 1), cpv(luaL_checknumber(L, 2), luaL_checknumber(L, 3)));
  return 0;
}

static const luaL_Reg functions[] = {{"begin", begin},
                                     {"add", add},
                                     {"step", step},
                                     {"getPosition", getPosition},
                                     {"setPosition", setPosition},
                                     {NULL, NULL}};

int luaopen_chipmunk_space(lua_State *L) {
  luaL_newlib(L, functions);
  return 1;
}
