// The entry point of the single file: offers the core and the Lua parts to `require`.

#include <lauxlib.h>
#include <lua.h>

typedef struct {
  const char *module_name;
  const char *chunk_name;
  const unsigned char *text;
  size_t size;
} EmbeddedPart;

#include "lua_parts.h"

int luaopen_carom_core(lua_State *L);
int luaopen_carom(lua_State *L);

int luaopen_carom(lua_State *L) {
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_carom_core);
  lua_setfield(L, -2, "carom.core");
  for (size_t i = 0; i < sizeof embedded_parts / sizeof *embedded_parts; i++) {
    const EmbeddedPart *part = &embedded_parts[i];
    if (luaL_loadbuffer(L, (const char *)part->text, part->size, part->chunk_name) != 0) {
      return lua_error(L);
    }
    lua_setfield(L, -2, part->module_name);
  }
  lua_getfield(L, -1, "carom.init");
  lua_pushliteral(L, "carom");
  lua_call(L, 1, 1);
  return 1;
}
