#include "binding/history/tile_history.h"

#include "binding/lua/membership.h"

// The anchor of a map's versions. The originals are a table of TileRun, by run + 1.
enum { TILES_ROOT = 1, TILES_ORIGINALS, TILES_SLOTS = TILES_ORIGINALS };

static const TileMap *map_at(lua_State *L, int map) {
  return tilemap_of_form(to_body(L, map)->shape.form);
}

// Pushes the anchor of the versions, or nil if the map has never been saved.
static TileVersions *push_tile_versions(lua_State *L, int map) {
  push_own(L, map, OWN_TILE_HISTORY);
  TileVersions *versions = lua_touserdata(L, -1);
  if (!versions) return NULL;
  push_anchor(L, -1);
  lua_replace(L, -2);
  return versions;
}

static const TileRun *original_run(lua_State *L, int originals, uint32_t run) {
  lua_rawgeti(L, originals, (int)run + 1);
  const TileRun *original = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return original;
}

void prepare_tile_change(lua_State *L, int map, TileRange range) {
  int top = lua_gettop(L), originals = top + 2;
  TileVersions *versions = push_tile_versions(L, map);
  if (versions) {
    const TileMap *tiles = map_at(L, map);
    lua_rawgeti(L, -1, TILES_ORIGINALS);
    EACH_TILE_RUN(run, tiles, range) {
      if (original_run(L, originals, run)) continue;
      tile_run_copy(tiles, run, lua_newuserdata(L, sizeof(TileRun)));
      // A finalizer may have changed these tiles, and then has kept them itself.
      if (!original_run(L, originals, run)) lua_rawseti(L, originals, (int)run + 1);
      lua_settop(L, originals);
    }
    // A finalizer could save, which clears the dirty set, so this follows all that is made.
    tile_versions_mark(versions, tiles, range);
  }
  lua_settop(L, top);
}

bool want_tiles(const LuaPool *pool, int map) {
  lua_State *L = pool->L;
  int top = lua_gettop(L);
  TileVersions *versions = push_tile_versions(L, map);
  if (versions) {
    tile_versions_want(versions, pool->pool);
  } else {
    const TileMap *tiles = map_at(L, map);
    tile_versions_init(lua_newuserdata(L, tile_versions_size(tiles)), tiles);
    new_blank_table(L, TILES_SLOTS);
    lua_newtable(L);
    lua_rawseti(L, -2, TILES_ORIGINALS);
    pop_into_anchor(L, -2);
    // A finalizer may have saved the map meanwhile.
    bool was_saved = push_tile_versions(L, map);
    lua_pop(L, 1);
    if (!was_saved) pop_into_own(L, map, OWN_TILE_HISTORY);
  }
  lua_settop(L, top);
  return versions;
}

void save_tiles(const LuaPool *pool, int map) {
  TileVersions *versions = push_tile_versions(pool->L, map);
  int anchor = lua_gettop(pool->L);
  tile_versions_save(versions, pool->pool, map_at(pool->L, map));
  push_new_root(pool, versions->root, anchor, TILES_ROOT, NULL);
  pop_over_root(pool, anchor, TILES_ROOT);
  lua_pop(pool->L, 1);
}

Node *push_tile_root(lua_State *L, int map) {
  push_tile_versions(L, map);
  Node *root = push_retained_root(L, -1, TILES_ROOT);
  lua_replace(L, -2);
  return root;
}

void restore_tiles(const LuaPool *pool, int map, int table, int slot) {
  lua_State *L = pool->L;
  Trie trie = tile_trie(push_tile_versions(L, map));
  int anchor = lua_gettop(L), originals = anchor + 1;
  lua_rawgeti(L, anchor, TILES_ORIGINALS);
  Node *root = push_retained_root(L, table, slot);
  trie_mark_differences(trie, root);
  EACH_DIRTY(run, trie.dirty, 1) {
    tile_run_restore(to_body(L, map), run, root, original_run(L, originals, run));
  }
  trie_adopt(trie, root);
  pop_over_root(pool, anchor, TILES_ROOT);
  lua_pop(L, 2);
}
