// world:save and world:restore.
#include "binding/lua/arguments.h"
#include "binding/lua/openers.h"
#include "binding/saved_bodies.h"
#include "binding/watchers.h"

typedef struct {
  uintptr_t tag;
  const World *world;
  WorldSize size;
} Snapshot;

enum { SNAPSHOT_WORLD = ROOT_COUNT + 1, SNAPSHOT_HISTORY, SNAPSHOT_SLOTS = SNAPSHOT_HISTORY };

// What a world's snapshots share: the newest version and the pool. They keep it alive, and the
// world does not, so that a world with no snapshot left holds on to nothing.
enum { HISTORY_SHELVES = ROOT_COUNT + 1, HISTORY_TABLES, HISTORY_SLOTS = HISTORY_TABLES };

// The stack of both calls.
enum { AT_WORLD = 1, AT_SNAPSHOT, AT_VERSION, AT_SHAPES, AT_HISTORY, AT_TABLES };

static Snapshot *check_snapshot(lua_State *L, const World *world) {
  Snapshot *snapshot = to_tagged(L, AT_SNAPSHOT, TAG_SNAPSHOT, sizeof *snapshot);
  if (!snapshot) bad_type(L, AT_SNAPSHOT, "snapshot", "snapshot");
  if (snapshot->world != world)
    bad_argument(L, AT_SNAPSHOT, "snapshot", "it was saved from another world");
  return snapshot;
}

static void check_not_collected(lua_State *L, World *world) {
  if (object_of_world(world)->is_finalized) bad_call(L, "the world has been collected");
}

static void push_new_snapshot(lua_State *L, const World *world) {
  Snapshot *snapshot = new_object(L, sizeof *snapshot, STATE_SNAPSHOT_METATABLE);
  new_blank_table(L, SNAPSHOT_SLOTS);
  lua_pushvalue(L, AT_WORLD);
  lua_rawseti(L, -2, SNAPSHOT_WORLD);
  pop_into_anchor(L, -2);
  *snapshot = (Snapshot){.tag = tag_value(TAG_SNAPSHOT), .world = world};
}

static void push_new_history(lua_State *L) {
  new_blank_table(L, HISTORY_SLOTS);
  memset(lua_newuserdata(L, sizeof(Shelf[SHELF_COUNT])), 0, sizeof(Shelf[SHELF_COUNT]));
  lua_rawseti(L, -2, HISTORY_SHELVES);
  lua_newtable(L);
  lua_rawseti(L, -2, HISTORY_TABLES);
}

static void push_history(lua_State *L, World *world) {
  push_followers(L, AT_WORLD);
  int followers = lua_gettop(L);
  if (raw_get_at(L, followers, FOLLOWER_HISTORY) != LUA_TTABLE) {
    push_new_history(L);
    check_not_collected(L, world);
    // A finalizer may have saved.
    if (raw_get_at(L, followers, FOLLOWER_HISTORY) != LUA_TTABLE) {
      lua_pop(L, 1);
      if (!world_track_changes(world)) raise_status(L, STATUS_NO_MEMORY);
      lua_pushvalue(L, -1);
      lua_rawseti(L, followers, FOLLOWER_HISTORY);
    }
  }
  lua_replace(L, followers);
  lua_settop(L, followers);
}

static Archive open_archive(lua_State *L, World *world) {
  lua_settop(L, AT_SNAPSHOT);
  push_anchor(L, AT_SNAPSHOT);
  push_anchored(L, AT_WORLD, STORE_SHAPES);
  push_history(L, world);
  lua_rawgeti(L, AT_HISTORY, HISTORY_SHELVES);
  Shelf *shelves = lua_touserdata(L, -1);
  lua_pop(L, 1);
  lua_rawgeti(L, AT_HISTORY, HISTORY_TABLES);
  return (Archive){{L, shelves, AT_TABLES}, world, AT_SHAPES, AT_HISTORY, NULL};
}

// The collector may shrink the stack again, so this follows all that is made.
static void prepare_to_commit(lua_State *L, World *world) {
  check_not_collected(L, world);
  if (!lua_checkstack(L, LEDGER_STACK_SLOTS)) raise_status(L, STATUS_NO_MEMORY);
  lua_pushvalue(L, AT_HISTORY);
  lua_rawseti(L, AT_VERSION, SNAPSHOT_HISTORY);
}

static int save_world(lua_State *L) {
  World *world = check_world(L);
  if (lua_isnoneornil(L, AT_SNAPSHOT)) {
    lua_settop(L, AT_WORLD);
    push_new_snapshot(L, world);
  }
  Snapshot *snapshot = check_snapshot(L, world);
  Archive archive = open_archive(L, world);
  luaL_checkstack(L, LUA_MINSTACK, "carom");
  while (!prepare_to_save_bodies(&archive) || !prepare_to_save_watchers(L, AT_SNAPSHOT)) {
  }
  prepare_to_commit(L, world);

  save_bodies(&archive, AT_VERSION);
  save_watchers(L, AT_SNAPSHOT);
  snapshot->size = world_size(world);
  lua_settop(L, AT_SNAPSHOT);
  return 1;
}

static int restore_world(lua_State *L) {
  World *world = check_world(L);
  const Snapshot *snapshot = check_snapshot(L, world);
  Archive archive = open_archive(L, world);
  prepare_to_commit(L, world);
  prepare_to_restore_bodies(&archive, AT_VERSION);

  restore_bodies(&archive, AT_VERSION, snapshot->size);
  restore_watchers(L, AT_SNAPSHOT);
  return 0;
}

static const luaL_Reg snapshot_methods[] = {
    {"save", save_world}, {"restore", restore_world}, {NULL, NULL}};

void open_snapshots(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, snapshot_methods, 0);
  new_metatable(L, tables->state, STATE_SNAPSHOT_METATABLE, "carom.Snapshot");
  lua_pop(L, 1);
}
