// Tables of options. Each is read afresh on every call, so a game may change it between calls.
#ifndef CAROM_BINDING_LUA_OPTIONS_H
#define CAROM_BINDING_LUA_OPTIONS_H

#include "binding/lua/arguments.h"

typedef struct {
  int argument;
  const char *const *names; // ends with NULL
  int first;                // the place on the stack of the first one's value
} Options;

// Pushes the value of each named option, or nil. Any other key is an error, as it is most likely a
// slip of the pen.
CAROM_SHARED Options push_options(lua_State *L, int argument, const char *const *names);

static inline int option_place(const Options *options, int option) {
  return options->first + option;
}

static inline bool option_is_given(lua_State *L, const Options *options, int option) {
  return !lua_isnil(L, option_place(options, option));
}

CAROM_SHARED RAISES void bad_option(lua_State *L, const Options *options, int option,
                                    const char *fault);
CAROM_SHARED double option_number(lua_State *L, const Options *options, int option,
                                  double otherwise);
CAROM_SHARED double option_size(lua_State *L, const Options *options, int option);
CAROM_SHARED bool option_flag(lua_State *L, const Options *options, int option, bool otherwise);

#endif
