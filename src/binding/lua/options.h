// The one rule for tables of options. A key that is no option is an error, as it is most likely a
// slip of the pen. A table may inherit from others, but no function of the game's is run for that.
// Each is read afresh on every call, so a game may change it between calls.
#ifndef CAROM_BINDING_LUA_OPTIONS_H
#define CAROM_BINDING_LUA_OPTIONS_H

#include "binding/lua/arguments.h"

// Pushes the value of each option, or nil, and returns the place of the first. The argument, which
// may be nil, is on the stack. `names` ends with NULL.
CAROM_SHARED int push_options(lua_State *L, int argument, const char *const *names);

// For the functions written in Lua: (options, names) --> a table of their values
CAROM_SHARED int copy_options(lua_State *L);

#endif
