// A world's rules (query/rules.h) are a userdata, whose anchor has the label of each known layer by
// its number + 1. The world is at index 1.
#ifndef CAROM_BINDING_LUA_RULES_H
#define CAROM_BINDING_LUA_RULES_H

#include "binding/lua/arguments.h"

// Gives the layer whose name is at `name` the responses at `responses.place`, or takes its rule
// away for nil. These three may run finalizers.
CAROM_SHARED void set_rule(lua_State *L, int name, Source responses);
// Makes known the layers that a name, or an array of them, names.
CAROM_SHARED void name_layers(lua_State *L, Source names);
// Gives a new world the table of rules at `rules`, and has it refuse all other layers from then on.
CAROM_SHARED void set_first_rules(lua_State *L, int rules);

// For a restore, of the userdata at `rules`, or of false. The second cannot fail after the first.
CAROM_SHARED void reserve_rules(lua_State *L, int rules);
CAROM_SHARED void restore_rules(lua_State *L, int rules);

#endif
