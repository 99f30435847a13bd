// The userdata that Lua holds, and the tables that keep their Lua values alive.
//
// Any call that makes a table, string, closure or userdata may run a finalizer, which may do
// anything to any world. Reading and writing tables raw never does. So a function first makes what
// it needs, and only then looks at the world.
#ifndef CAROM_BINDING_LUA_OBJECTS_H
#define CAROM_BINDING_LUA_OBJECTS_H

#include "api/scratch.h"
#include "binding/lua/compat.h"

// Every function has these upvalues. The name starts with one of the marks below.
#define FUNCTION_NAME lua_upvalueindex(1)
#define MODULE_STATE lua_upvalueindex(2)
#define FIRST_EXTRA_UPVALUE 3
#define MARK_FUNCTION '.'
#define MARK_METHOD ':'
#define MARK_STEP '>' // what a method calls in protected mode, with its own arguments
#define MARK_FIELD '='

enum {
  STATE_MODULE = 1,
  STATE_SHAPE_METATABLE,
  STATE_WORLD_METATABLE,
  STATE_WATCHER_METATABLE,
  STATE_SNAPSHOT_METATABLE,
  STATE_DEFAULT_LABEL,
  STATE_LABELS, // of shapes in no world, by name; weak
  STATE_SPARE_RECORDS,
  STATE_SPARE_VERDICTS,
  STATE_SPARE_MOVERS,
  STATE_KERNEL,
  STATE_THREADS,
  STATE_TILE_HITS,
  STATE_VERDICT_BATCH,
  STATE_ASKER,           // with the overlay only: a table of it, or of false; see verdicts.h
  STATE_DEAD_BYTES,      // see dead_worlds.h
  STATE_FOLLOW_COMPILER, // with the overlay only: see overlay/install.lua
  STATE_ANCHORS,         // with the overlay only: see ffi/kit.c
  STATE_CHANNEL,         // with the overlay only: see ffi/native.h
  STATE_SLOTS = STATE_CHANNEL
};

// A label is the anchor that all the plain shapes of one layer share, which saves a table each.
enum { LABEL_NAME = 1, LABEL_STORE, LABEL_OUTSIDE, LABEL_SLOTS = LABEL_OUTSIDE };
// A shape with more to keep has an anchor of its own.
enum { OWN_LABEL = 1, OWN_DATA, OWN_FORM, OWN_ATTACHMENT, OWN_PALETTE, OWN_TILE_HISTORY };
// A world's anchor.
enum {
  STORE_WORLD = 1,
  STORE_SHAPES,    // by handle + 1; false where it is free
  STORE_NUMBERS,   // of layers, by name
  STORE_LABELS,    // by layer number + 1
  STORE_FOLLOWERS, // see push_followers
  STORE_SPARE_LOOPS,
  STORE_SPARE_SWEPT_LOOPS,
  STORE_SPARE_BYTES, // see bytes/serialize.c
  STORE_RULES,       // see rules.h; false if it has none
  STORE_SLOTS = STORE_RULES
};

// Checking a tag in the userdata is twice as fast as comparing metatables. Tags are addresses in
// this library, so the objects of another copy of it are refused too.
typedef enum {
  TAG_SHAPE,
  TAG_SHAPE_WITH_ANCHOR,
  TAG_WORLD,
  TAG_WATCHER,
  TAG_SNAPSHOT,
  TAG_COUNT
} Tag;
CAROM_SHARED uintptr_t tag_value(Tag tag);

typedef struct {
  uintptr_t tag;
  Body body;
} ShapeObject;

typedef struct {
  uintptr_t tag;
  union {
    World world;
    WorldWithScratch with_scratch;
  };
  bool is_finalized;
  size_t charged; // the part of its memory that the collector has been told of
} WorldObject;

static inline ShapeObject *object_of_body(Body *body) {
  return (ShapeObject *)((char *)body - offsetof(ShapeObject, body));
}
static inline WorldObject *object_of_world(World *world) {
  return (WorldObject *)((char *)world - offsetof(WorldObject, world));
}

// A number that stands for a world, where a Lua value cannot be passed.
static inline double world_key(const World *world) { return (double)(uintptr_t)world; }

// These give NULL for any other value.
static inline void *to_tagged(lua_State *L, int index, Tag tag, size_t size) {
  uintptr_t *object = lua_touserdata(L, index);
  return object && raw_length(L, index) == size && *object == tag_value(tag) ? object : NULL;
}
static inline Body *to_body(lua_State *L, int index) {
  ShapeObject *object = lua_touserdata(L, index);
  bool is_shape = object && raw_length(L, index) >= sizeof *object &&
                  object->tag - tag_value(TAG_SHAPE) <= TAG_SHAPE_WITH_ANCHOR;
  return is_shape ? &object->body : NULL;
}
static inline World *to_world(lua_State *L, int index) {
  WorldObject *object = to_tagged(L, index, TAG_WORLD, sizeof *object);
  return object ? &object->world : NULL;
}

// Pushes one slot of the anchor of the userdata at `index`.
static inline void push_anchored(lua_State *L, int index, int slot) {
  push_anchor(L, index);
  lua_rawgeti(L, -1, slot);
  lua_replace(L, -2);
}

// It lasts as long as the module's state, and so outlives every world.
static inline int *thread_setting(lua_State *L) {
  lua_rawgeti(L, MODULE_STATE, STATE_THREADS);
  int *setting = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return setting;
}

// Pushes a userdata with a metatable from the module's state.
CAROM_SHARED void *new_object(lua_State *L, size_t size, int metatable);
CAROM_SHARED void new_weak_table(lua_State *L, const char *mode);
// Its slots hold false, so writing to them cannot fail.
CAROM_SHARED void new_blank_table(lua_State *L, int slots);

// Pushes the table of what a world knows of but does not keep alive: its watchers, as keys, and the
// history of its snapshots.
CAROM_SHARED void push_followers(lua_State *L, int world);
enum { FOLLOWER_HISTORY = 1 };

// Tells the overlay, if there is one, of a key and its anchor, and pops both.
CAROM_SHARED void publish_anchor(lua_State *L);

// Makes a compiled call that a finalizer has interrupted start over, the classic way.
CAROM_SHARED void disturb_overlay(lua_State *L);

// Adds functions to the table on top. Each gets the usual upvalues, and then `extra` more from
// below the table. The module's state is at `state`.
CAROM_SHARED void add_functions(lua_State *L, int state, char mark, const luaL_Reg *functions,
                                int extra);

#endif
