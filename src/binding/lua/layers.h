// The names of a world's layers, and the numbers that the engine knows them by. A label stands for
// a name in one world; see objects.h. Worlds and names are given by their places on the stack,
// counted from the bottom.
#ifndef CAROM_BINDING_LUA_LAYERS_H
#define CAROM_BINDING_LUA_LAYERS_H

#include "binding/lua/arguments.h"
#include "query/rules.h"

// UNUSED_LAYER if the world has no such name.
CAROM_SHARED int layer_number(lua_State *L, int world, int name);

CAROM_SHARED RAISES void bad_layer(lua_State *L, int world, int name, Source blamed);

// The same, but an error in a world that was made with rules and does not know the name.
static inline int check_layer_number(lua_State *L, int world, int name, const Source *blamed) {
  int number = layer_number(L, world, name);
  if (!world_allows_layer(&((WorldObject *)lua_touserdata(L, world))->world, number))
    bad_layer(L, world, name, *blamed);
  return number;
}

// Pushes false for a number that has no name.
CAROM_SHARED void push_layer_label(lua_State *L, int world, int number);
// Pushes and returns the names, sorted, as in "'a', 'b' and 'c'".
CAROM_SHARED const char *push_layer_list(lua_State *L, int world, LayerSet layers);
// The label of the shapes of this layer that are in no world.
CAROM_SHARED void push_outside_label(lua_State *L, int name);

// Giving a name a number takes two steps. The first pushes a label if the name has no number, or
// else nil, and may run a finalizer. The second runs none, and replaces that with the layer's
// label. Past the limit on layers, it takes the number of an empty one that is not among `kept`.
// The layer of `joining`, which may be NULL, counts as empty without it, and the new layer has room
// for it.
CAROM_SHARED void prepare_label(lua_State *L, int world, int name);
CAROM_SHARED int reserve_layer(lua_State *L, int world, int name, const Body *joining,
                               LayerSet kept, Source blamed);

// For a restore: gives a label the number that it had. This cannot fail once it is reserved.
CAROM_SHARED void reserve_label(lua_State *L, int world, int label);
CAROM_SHARED void reinstate_label(lua_State *L, int world, int label, int number);

#endif
