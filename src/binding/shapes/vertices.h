// Reading outlines from Lua tables, in any of the three forms.
#ifndef CAROM_BINDING_SHAPES_VERTICES_H
#define CAROM_BINDING_SHAPES_VERTICES_H

#include "binding/shapes/faults.h"

// Leaves what holds the clean outline on the stack. `holes` is the argument that has them, or 0.
CAROM_SHARED Outline check_outline(lua_State *L, int table, Blame blame, int holes,
                                   OutlineKind kind, int limit);
// Gives the shape a new form for a clean outline.
CAROM_SHARED void set_outline(lua_State *L, int shape, const Outline *outline, OutlineKind kind);

#endif
