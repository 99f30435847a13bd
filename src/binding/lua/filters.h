// Filters, responses and layers as Lua gives them. The world is at index 1.
#ifndef CAROM_BINDING_LUA_FILTERS_H
#define CAROM_BINDING_LUA_FILTERS_H

#include "binding/lua/layers.h"
#include "binding/lua/verdicts.h"

// Returns the filter that read_filter will fill, or NULL for nil.
ALWAYS_INLINE Filter *init_filter_argument(lua_State *L, FilterArgument *argument, World *world,
                                           Source source, FilterUse use) {
  if (lua_isnoneornil(L, source.place)) return NULL;
  argument->world = world;
  argument->source = source;
  argument->use = use;
  argument->mover = use == USE_RESPONSES ? 2 : 0;
  argument->nth = argument->verdicts = 0;
  argument->filter.is_for_mover = use == USE_RESPONSES;
  filter_forget_verdicts(&argument->filter, world);
  return &argument->filter;
}

// Do this before each run of a call, since a finalizer or the function may renumber the layers.
CAROM_SHARED void read_filter(lua_State *L, FilterArgument *argument);

// For a rule: the number of a layer that it names, or UNUSED_LAYER.
CAROM_SHARED int note_mention(lua_State *L, FilterArgument *argument, int name);

// Raises the call's error, or gets the verdicts that it lacked. May leave a value on the stack.
static inline bool must_run_again(lua_State *L, Call *call, Status status) {
  if (status == STATUS_NEEDS_VERDICTS) return !get_verdicts(L, call);
  check_status(L, status);
  return false;
}

// A move takes scratch memory even in an empty world, and no finalizer is left to free that.
static inline void tidy_if_collected(World *world) {
  if (object_of_world(world)->is_finalized) free_world_memory(world);
}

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
