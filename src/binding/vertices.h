// Reading outlines from Lua tables, in any of the three forms.
#ifndef CAROM_BINDING_VERTICES_H
#define CAROM_BINDING_VERTICES_H

#include "binding/lua/arguments.h"

// A table to read, and the argument to blame for it.
typedef struct {
  int table;
  int argument;
  const char *name;
  const char *context; // goes before the cause in an error
} VertexSource;

// Leaves what holds the clean outline on the stack. `holes` is the argument that has them, or 0.
CAROM_SHARED Outline check_outline(lua_State *L, VertexSource source, int holes, OutlineKind kind,
                                   int limit);

#endif
