// Keeps worlds that a program has dropped from piling up.
//
// A world's finalizer needs its shapes, so they outlive it by one collection. From 5.2 on, Lua
// counts them as live when it plans the next one. Each wait is then longer than the last, and ends
// with more dead worlds.
#ifndef CAROM_BINDING_CALLS_DEAD_WORLDS_H
#define CAROM_BINDING_CALLS_DEAD_WORLDS_H

#include "binding/lua/objects.h"

// For a finalizer, before it empties the world.
CAROM_SHARED void note_dead_world(lua_State *L, const World *world);
// Runs a whole collection if such shapes are a large part of the heap, so its cost follows theirs.
CAROM_SHARED void collect_dead_worlds(lua_State *L);

#endif
