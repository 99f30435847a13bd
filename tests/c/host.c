#include "host.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_carom_core(lua_State *lua);

static bool grantsGrowth(Host *host, size_t growth) {
  host->requests++;
  if (host->requests >= host->firstFailed && host->requests <= host->lastFailed) return false;
  return growth <= host->capBytes && host->bytes <= host->capBytes - growth;
}

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters): Lua fixes the signature.
static void *allocate(void *context, void *block, size_t oldSize, size_t newSize) {
  Host *host = context;
  if (!pthread_equal(host->owner, pthread_self())) {
    (void)fputs("the allocator was called on another thread\n", stderr);
    abort();
  }
  if (!block) oldSize = 0; // Lua passes a type code here
  if (newSize == 0) {
    host->blocks -= block != NULL;
    free(block);
    host->bytes -= oldSize;
    return NULL;
  }
  if (newSize > oldSize && !grantsGrowth(host, newSize - oldSize)) return NULL;
  void *resized = realloc(block, newSize);
  if (!resized) return NULL;
  host->blocks += oldSize == 0;
  host->bytes += newSize - oldSize;
  if (host->bytes > host->peakBytes) host->peakBytes = host->bytes;
  return resized;
}

static Host *hostOf(lua_State *lua) {
  void *host = NULL;
  lua_getallocf(lua, &host);
  return host;
}

// host.bytes() --> bytes in use, and the most in use since the last call
static int hostBytes(lua_State *lua) {
  Host *host = hostOf(lua);
  lua_pushnumber(lua, (lua_Number)host->bytes);
  lua_pushnumber(lua, (lua_Number)host->peakBytes);
  host->peakBytes = host->bytes;
  return 2;
}

// host.cap([bytes]) allows that many more bytes than are in use, or lifts the cap.
static int hostCap(lua_State *lua) {
  Host *host = hostOf(lua);
  host->capBytes = SIZE_MAX;
  if (!lua_isnone(lua, 1)) host->capBytes = host->bytes + (size_t)luaL_checknumber(lua, 1);
  return 0;
}

// host.try(first, last, f) calls f while refusing those requests for memory.
// --> whether any was refused, then as pcall with one result
static int hostTry(lua_State *lua) {
  Host *host = hostOf(lua);
  size_t first = (size_t)luaL_checknumber(lua, 1);
  size_t last = (size_t)luaL_checknumber(lua, 2);
  lua_settop(lua, 3);
  host->requests = 0;
  host->firstFailed = first;
  host->lastFailed = last;
  int status = lua_pcall(lua, 0, 1, 0);
  host->lastFailed = 0;
  lua_pushboolean(lua, host->requests >= first);
  lua_pushboolean(lua, status == 0);
  lua_pushvalue(lua, 3);
  return 3;
}

// Of the state on this thread: how many more threads it may start, if not negative, and has asked
// for.
static _Thread_local int threadsLeft = -1, threadsAsked;

// The linker sends every call of pthread_create here.
// NOLINTBEGIN(bugprone-reserved-identifier): it fixes the names.
int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
  threadsAsked++;
  if (threadsLeft == 0) return EAGAIN;
  threadsLeft -= threadsLeft > 0;
  return __real_pthread_create(thread, attributes, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier)

// host.threads([count]) lets only that many more start, or any number.
// --> how many were asked for since the last call
static int hostThreads(lua_State *lua) {
  threadsLeft = (int)luaL_optinteger(lua, 1, -1);
  lua_pushinteger(lua, threadsAsked);
  threadsAsked = 0;
  return 1;
}

static int openHostModule(lua_State *lua) {
  static const luaL_Reg functions[] = {{"bytes", hostBytes},
                                       {"cap", hostCap},
                                       {"threads", hostThreads},
                                       {"try", hostTry},
                                       {NULL, NULL}};
  lua_newtable(lua);
  luaL_setfuncs(lua, functions, 0);
  return 1;
}

void openHost(Host *host) {
  *host = (Host){.owner = pthread_self(), .capBytes = SIZE_MAX};
  lua_State *lua = host->lua = lua_newstate(allocate, host);
  luaL_openlibs(lua);
  lua_getglobal(lua, "package");
  // The last is where Debian has all the libraries that read levels, which run on any Lua.
  lua_pushliteral(lua, "lua/?.lua;lua/?/init.lua;tests/spec/?.lua;tests/c/?.lua;"
                       "/usr/share/lua/5.1/?.lua");
  lua_setfield(lua, -2, "path");
  lua_getfield(lua, -1, "preload");
  lua_pushcfunction(lua, luaopen_carom_core);
  lua_setfield(lua, -2, "carom.core");
  lua_pushcfunction(lua, openHostModule);
  lua_setfield(lua, -2, "host");
  lua_settop(lua, 0);
}

static int addTraceback(lua_State *lua) {
  luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
  return 1;
}

static bool reportError(lua_State *lua) {
  (void)fprintf(stderr, "%s\n", lua_tostring(lua, -1));
  return false;
}

bool callFunction(Host *host, int argumentCount) {
  lua_State *lua = host->lua;
  int handler = lua_gettop(lua) - argumentCount;
  lua_pushcfunction(lua, addTraceback);
  lua_insert(lua, handler);
  int status = lua_pcall(lua, argumentCount, 1, handler);
  lua_remove(lua, handler);
  return status == 0 || reportError(lua);
}

bool runScript(Host *host, const char *path) {
  if (luaL_loadfile(host->lua, path) != 0) return reportError(host->lua);
  return callFunction(host, 0);
}

bool closeHost(Host *host) {
  lua_close(host->lua);
  // Not by bytes: LuaJIT misstates the size of a closure that it had no memory to finish.
  if (host->blocks != 0) (void)fprintf(stderr, "%zu blocks were not given back\n", host->blocks);
  return host->blocks == 0;
}
