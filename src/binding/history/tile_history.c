#include "binding/history/tile_history.h"

#include "binding/lua/membership.h"
#include "binding/lua/palettes.h"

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
      TileRun *original = lua_newuserdata(L, tile_run_size(tiles, run));
      // A finalizer may have changed these tiles, and then has kept them itself.
      if (!original_run(L, originals, run)) {
        tile_run_copy(tiles, run, original);
        lua_rawseti(L, originals, (int)run + 1);
      }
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
    tile_versions_want(versions, pool->pool, map_at(L, map));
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

// The slots of the leaf of a map's form. With the block that the palette was in, a restore has the
// room that it needs.
enum { MAP_LEAF_ROOT = 1, MAP_LEAF_PALETTE };

void fill_tile_slots(lua_State *L, int map, Node *leaf, int leaf_anchor) {
  push_tile_versions(L, map);
  leaf->links[0] = push_retained_root(L, -1, TILES_ROOT);
  lua_rawseti(L, leaf_anchor, MAP_LEAF_ROOT);
  push_own(L, map, OWN_PALETTE);
  lua_rawseti(L, leaf_anchor, MAP_LEAF_PALETTE);
  lua_pop(L, 1);
}

static void each_differing_run(lua_State *L, int map, Trie trie, Node *root, int originals,
                               TileRunStep *step) {
  EACH_DIRTY(run, trie.dirty, 1) {
    const TileRun *saved = node_bytes(trie_leaf(root, run));
    step(to_body(L, map), run, saved ? saved : original_run(L, originals, run));
  }
}

void restore_tiles(const LuaPool *pool, int map, int leaf_anchor) {
  lua_State *L = pool->L;
  Palette **palette = palette_link(map_at(L, map));
  Trie trie = tile_trie(push_tile_versions(L, map));
  int anchor = lua_gettop(L), originals = anchor + 1;
  lua_rawgeti(L, anchor, TILES_ORIGINALS);
  Node *root = push_retained_root(L, leaf_anchor, MAP_LEAF_ROOT);
  trie_mark_differences(trie, root);
  if (palette_has_values(*palette))
    each_differing_run(L, map, trie, root, originals, tile_run_vacate);
  lua_rawgeti(L, leaf_anchor, MAP_LEAF_PALETTE);
  pop_former_palette(L, map, palette);
  each_differing_run(L, map, trie, root, originals, tile_run_restore);
  shrink_palette(L, map, palette);
  trie_adopt(trie, root);
  pop_over_root(pool, anchor, TILES_ROOT);
  lua_pop(L, 2);
}
