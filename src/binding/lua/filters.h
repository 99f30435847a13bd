// Filters and responses as Lua gives them. The world is at index 1. A call goes:
//
//   chooser_init(&chooser, ...);
//   while (must_ask_again(L, &chooser, find_something(begin_chosen(L, &chooser), ...))) {}
//   release_chooser(L, &chooser);
#ifndef CAROM_BINDING_LUA_FILTERS_H
#define CAROM_BINDING_LUA_FILTERS_H

#include "binding/lua/chooser.h"

// Layers are looked up afresh each time, since a finalizer or the function may renumber them.
CAROM_SHARED const Filter *read_filter(lua_State *L, Chooser *chooser);
// Begins `chooser->call`, with the filter as it is now.
static inline Call *begin_chosen(lua_State *L, Chooser *chooser) {
  return begin_call(&chooser->call, chooser->world, read_filter(L, chooser));
}
// Gets the verdicts that the call lacked, or raises its error. May leave a value on the stack.
CAROM_SHARED bool must_ask_again(lua_State *L, Chooser *chooser, Status status);
// The same for a call that only reads, and has all its results whatever its status: where its
// guesses were right, they stand.
CAROM_SHARED bool must_run_again(lua_State *L, Chooser *chooser, Status status);
CAROM_SHARED void release_chooser(lua_State *L, const Chooser *chooser);

// The layers with bodies that an argument names, by one name or an array of them.
CAROM_SHARED LayerSet check_layers(lua_State *L, int index, const char *name);
// The same, or all for nil.
CAROM_SHARED LayerSet optional_layers(lua_State *L, int index, const char *name);

typedef struct {
  LayerSet first, second;
} LayerPair;

// `[layerA [, layerB]]`
CAROM_SHARED LayerPair check_layer_pair(lua_State *L, int index);
// Replaces an array of names by a copy, which the game cannot change. Leaves any other value.
CAROM_SHARED void copy_layer_names(lua_State *L, int index);

#endif
