// world:save and world:restore: the steps of store/history.h, with the Lua values that go along.
#include "binding/history/tile_history.h"
#include "binding/history/watchers.h"
#include "binding/lua/family.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/rules.h"
#include "store/history.h"

typedef struct {
  uintptr_t tag;
  const World *world;
  Version version;
} Snapshot;

// The anchors of a snapshot and of a history both start with the roots of their version. Snapshots
// keep the history alive and the world does not, so a world with no snapshot left holds nothing.
enum {
  SNAPSHOT_WORLD = TRIE_COUNT + 1,
  SNAPSHOT_HISTORY,
  SNAPSHOT_RULES,
  SNAPSHOT_SLOTS = SNAPSHOT_RULES
};
enum { HISTORY_SPARES = TRIE_COUNT + 1, HISTORY_SLOTS = HISTORY_SPARES };

// The Lua values of a saved entry.
enum { ENTRY_SHAPE = 1, ENTRY_LABEL, ENTRY_DATA, ENTRY_FORM };
_Static_assert(ENTRY_FORM == VALUES_PER_ENTRY, "a leaf has a slot for each");

// The stack of both calls. AT_SAVED and AT_NEWEST are the anchors of the snapshot and the history.
enum { AT_WORLD = 1, AT_SNAPSHOT, AT_SAVED, AT_SHAPES, AT_HISTORY, AT_NEWEST, AT_SPARES };

static Snapshot *check_snapshot(lua_State *L, const World *world) {
  Snapshot *snapshot = to_tagged(L, AT_SNAPSHOT, TAG_SNAPSHOT, sizeof *snapshot);
  if (!snapshot) bad_type(L, AT_SNAPSHOT, "snapshot", "snapshot");
  if (snapshot->world != world)
    bad_argument(L, AT_SNAPSHOT, "snapshot", "it was saved from another world");
  return snapshot;
}

static void push_new_snapshot(lua_State *L, const World *world) {
  Snapshot *snapshot = new_object(L, sizeof *snapshot, STATE_SNAPSHOT_METATABLE);
  new_blank_table(L, SNAPSHOT_SLOTS);
  lua_pushvalue(L, AT_WORLD);
  lua_rawseti(L, -2, SNAPSHOT_WORLD);
  pop_into_anchor(L, -2);
  *snapshot = (Snapshot){.tag = tag_value(TAG_SNAPSHOT), .world = world};
}

// Fills the stack up to AT_SPARES, and starts a history if the world has none.
static History *push_history(lua_State *L, World *world) {
  lua_settop(L, AT_SNAPSHOT);
  push_anchor(L, AT_SNAPSHOT);
  push_anchored(L, AT_WORLD, STORE_SHAPES);
  push_followers(L, AT_WORLD);
  int followers = lua_gettop(L);
  if (raw_get_at(L, followers, FOLLOWER_HISTORY) == LUA_TNIL) {
    memset(lua_newuserdata(L, sizeof(History)), 0, sizeof(History));
    new_blank_table(L, HISTORY_SLOTS);
    lua_newtable(L);
    lua_rawseti(L, -2, HISTORY_SPARES);
    pop_into_anchor(L, -2);
    check_not_collected(L, world);
    // A finalizer may have saved.
    if (raw_get_at(L, followers, FOLLOWER_HISTORY) == LUA_TNIL) {
      lua_pop(L, 1);
      if (!world_track_changes(world)) raise_status(L, STATUS_NO_MEMORY);
      lua_pushvalue(L, -1);
      lua_rawseti(L, followers, FOLLOWER_HISTORY);
    }
  }
  lua_replace(L, AT_HISTORY);
  lua_settop(L, AT_HISTORY);
  push_anchor(L, AT_HISTORY);
  lua_rawgeti(L, AT_NEWEST, HISTORY_SPARES);
  return lua_touserdata(L, AT_HISTORY);
}

// Makes room on the stack and ties the snapshot to the history. Call it after all that makes Lua
// objects, since a collection may shrink the stack again.
static void prepare_to_commit(lua_State *L, World *world) {
  check_not_collected(L, world);
  if (!lua_checkstack(L, TRIE_STACK_SLOTS)) raise_status(L, STATUS_NO_MEMORY);
  lua_pushvalue(L, AT_HISTORY);
  lua_rawseti(L, AT_SAVED, SNAPSHOT_HISTORY);
}

static int push_shape_at(lua_State *L, uint32_t handle) {
  lua_rawgeti(L, AT_SHAPES, (int)handle + 1);
  return lua_gettop(L);
}

static int entry_slot(uint32_t handle, int value) {
  return (int)(handle % ENTRIES_PER_LEAF) * VALUES_PER_ENTRY + value;
}

// Takes two anchors, and gives the second the roots of the first.
static void share_roots(const LuaPool *pool, int from, int to) {
  for (int slot = 1; slot <= TRIE_COUNT; slot++) {
    push_retained_root(pool->L, from, slot);
    pop_over_root(pool, to, slot);
  }
}

// False if it may have run a finalizer, and must run again.
static bool prepare_to_save(const LuaPool *pool, History *history, World *world) {
  bool made_nothing = true;
  history_want(history, world);
  EACH_DIRTY_MAP(handle, world) {
    made_nothing &= want_tiles(pool, push_shape_at(pool->L, handle));
    lua_pop(pool->L, 1);
  }
  return made_nothing && stock_pool(pool) && prepare_to_save_watchers(pool->L, AT_SNAPSHOT);
}

static void fill_map_leaf(lua_State *L, Node *leaf, uint32_t handle) {
  int anchor = lua_gettop(L);
  fill_tile_slots(L, push_shape_at(L, handle), leaf, anchor);
  lua_pop(L, 1);
}

static void fill_entry_leaf(lua_State *L, Node *leaf, uint32_t nth) {
  const BodyEntry *entries = node_bytes(leaf);
  int anchor = lua_gettop(L);
  for (uint32_t i = 0; i < ENTRIES_PER_LEAF; i++) {
    if (!entries[i].body) continue;
    int shape = push_shape_at(L, nth * ENTRIES_PER_LEAF + i);
    push_label(L, shape);
    push_own(L, shape, OWN_DATA);
    push_own(L, shape, OWN_FORM);
    for (int value = VALUES_PER_ENTRY; value > 0; value--)
      lua_rawseti(L, anchor, entry_slot(i, value));
  }
}

static int save_world(lua_State *L) {
  World *world = check_world(L);
  if (lua_isnoneornil(L, AT_SNAPSHOT)) {
    lua_settop(L, AT_WORLD);
    push_new_snapshot(L, world);
  }
  Snapshot *snapshot = check_snapshot(L, world);
  History *history = push_history(L, world);
  LuaPool pool = {L, &history->pool, AT_SPARES};
  luaL_checkstack(L, LUA_MINSTACK, "carom");
  while (!prepare_to_save(&pool, history, world)) {
  }
  prepare_to_commit(L, world);

  // Nothing from here on can fail or run a finalizer.
  EACH_DIRTY_MAP(handle, world) {
    save_tiles(&pool, push_shape_at(L, handle));
    lua_pop(L, 1);
  }
  history_save(history, world);
  static LeafFiller *const fillers[TRIE_COUNT] = {
      [TRIE_FORMS] = fill_map_leaf, [TRIE_ENTRIES] = fill_entry_leaf};
  for (int trie = 0; trie < TRIE_COUNT; trie++)
    push_new_root(&pool, history->newest.roots[trie], AT_NEWEST, trie + 1, fillers[trie]);
  for (int slot = TRIE_COUNT; slot > 0; slot--) pop_over_root(&pool, AT_NEWEST, slot);
  snapshot->version = history->newest;
  share_roots(&pool, AT_NEWEST, AT_SAVED);
  push_anchored(L, AT_WORLD, STORE_RULES);
  lua_rawseti(L, AT_SAVED, SNAPSHOT_RULES);
  save_watchers(L, AT_SNAPSHOT);
  lua_settop(L, AT_SNAPSHOT);
  return 1;
}

// Takes the saved entry of a handle. If that has a body, its values are on the stack above `base`.
typedef void EntryStep(lua_State *L, World *world, uint32_t handle, BodyEntry saved, int base);

static void each_dirty_entry(lua_State *L, World *world, const Version *version, EntryStep *step) {
  int anchor = lua_gettop(L) + 1;
  EACH_DIRTY(first, &world->dirty.entries, ENTRIES_PER_LEAF) {
    const BodyEntry *entries = version_entries(version, first);
    if (entries)
      push_leaf_anchor(L, AT_SAVED, TRIE_ENTRIES + 1, first / ENTRIES_PER_LEAF);
    else
      lua_pushnil(L);
    for (uint32_t handle = first; handle < first + ENTRIES_PER_LEAF; handle++) {
      if (!dirty_has(&world->dirty.entries, handle)) continue;
      BodyEntry saved = entries ? entries[handle - first] : (BodyEntry){0};
      for (int value = 1; saved.body && value <= VALUES_PER_ENTRY; value++)
        lua_rawgeti(L, anchor, entry_slot(handle, value));
      step(L, world, handle, saved, anchor);
      lua_settop(L, anchor);
    }
    lua_pop(L, 1);
  }
}

static void reserve_saved_label(lua_State *L, World *world, uint32_t handle, BodyEntry saved,
                                int base) {
  (void)world;
  (void)handle;
  if (saved.body) reserve_label(L, AT_WORLD, base + ENTRY_LABEL);
}

static void remove_if_changed(lua_State *L, World *world, uint32_t handle, BodyEntry saved,
                              int base) {
  BodyEntry now = world_entry(world, handle);
  if (!now.body) return;
  int shape = push_shape_at(L, handle);
  push_label(L, shape);
  if (!entries_equal(now, saved) || !lua_rawequal(L, -1, base + ENTRY_LABEL))
    remove_from_world(L, shape);
}

static void restore_entry(lua_State *L, World *world, uint32_t handle, BodyEntry saved, int base) {
  if (!saved.body) return;
  int shape = base + ENTRY_SHAPE;
  if (!world_body(world, handle))
    return_to_world(L, AT_WORLD, shape, base + ENTRY_LABEL, handle, saved);
  if (!has_own_anchor(saved.body)) return;
  // Only a shape that has a form of its own has a slot for one.
  if (!lua_isnil(L, base + ENTRY_FORM)) pop_into_own(L, shape, OWN_FORM);
  lua_pushvalue(L, base + ENTRY_DATA);
  pop_into_own(L, shape, OWN_DATA);
}

// All the wrong links are cut first, so that the right ones cannot close a circle. Families that
// are wholly outside the world stay as they are.
static void restore_parents(lua_State *L, const World *world, const Version *version) {
  int top = lua_gettop(L);
  EACH_DIRTY(handle, &world->dirty.attachments, 1) {
    const Body *body = world_body(world, handle);
    if (!body || !body->attachment) continue;
    int shape = push_shape_at(L, handle);
    if (body_parent(body) != version_attachment(version, handle)->parent)
      detach_from_parent(L, shape);
    detach_children_outside(L, shape, world);
    lua_settop(L, top);
  }
  EACH_DIRTY(handle, &world->dirty.attachments, 1) {
    Body *body = world_body(world, handle), *parent = version_attachment(version, handle)->parent;
    if (!parent || body_parent(body)) continue;
    attachment_link(body, parent);
    int shape = push_shape_at(L, handle);
    keep_parent(L, shape, push_shape_at(L, parent->handle));
    lua_settop(L, top);
  }
}

static int restore_world(lua_State *L) {
  World *world = check_world(L);
  const Version *version = &check_snapshot(L, world)->version;
  History *history = push_history(L, world);
  LuaPool pool = {L, &history->pool, AT_SPARES};
  prepare_to_commit(L, world);
  if (!history_prepare_restore(history, world, version)) raise_status(L, STATUS_NO_MEMORY);
  each_dirty_entry(L, world, version, reserve_saved_label);
  lua_rawgeti(L, AT_SAVED, SNAPSHOT_RULES);
  int rules = lua_gettop(L);
  reserve_rules(L, rules);

  // Nothing from here on can fail or run a finalizer.
  each_dirty_entry(L, world, version, remove_if_changed);
  world_begin_restore(world, version->size);
  each_dirty_entry(L, world, version, restore_entry);
  world_end_restore(world);
  restore_rules(L, rules);
  restore_parents(L, world, version);
  EACH_DIRTY_MAP(handle, world) {
    int map = push_shape_at(L, handle), leaf_anchor = map + 1;
    push_leaf_anchor(L, AT_SAVED, TRIE_FORMS + 1, handle);
    restore_tiles(&pool, map, leaf_anchor);
    lua_pop(L, 2);
  }
  history_restore(history, world, version);
  share_roots(&pool, AT_SAVED, AT_NEWEST);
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
