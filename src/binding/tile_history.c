#include "binding/tile_history.h"

#include "binding/lua/membership.h"
#include "world/body.h"

#define TILES_PER_RUN 32

// Tiles in a row, which may go on into the next.
typedef struct {
  uint32_t values[TILES_PER_RUN];
  TileFill fills[TILES_PER_RUN];
} TileRun;

#define TILE_LEAF_SIZE ((NodeSize){.bytes = sizeof(TileRun)})

typedef struct {
  Marks changed; // runs
  MarkBlock blocks[];
} TileHistory;

enum { TILES_ROOT = 1, TILES_ORIGINALS, TILES_SLOTS = TILES_ORIGINALS };

static const TileMap *map_at(lua_State *L, int map) {
  return tilemap_of_form(to_body(L, map)->shape.form);
}

static int run_length(const TileMap *map, uint32_t run) {
  int left = map->columns * map->rows - (int)run * TILES_PER_RUN;
  return left < TILES_PER_RUN ? left : TILES_PER_RUN;
}

static void copy_run(const TileMap *map, uint32_t run, TileRun *copy) {
  size_t first = (size_t)run * TILES_PER_RUN, length = (size_t)run_length(map, run);
  memcpy(copy->values, map->values + first, length * sizeof *map->values);
  memcpy(copy->fills, map->fills + first, length * sizeof *map->fills);
}

// Pushes the history's anchor, or nil, and then `changed` is NULL.
static Ledger push_tile_ledger(lua_State *L, int map) {
  push_own(L, map, OWN_TILE_HISTORY);
  TileHistory *history = lua_touserdata(L, -1);
  if (!history) return (Ledger){0};
  push_anchor(L, -1);
  lua_replace(L, -2);
  return (Ledger){lua_gettop(L), TILES_ROOT, &history->changed, 1};
}

static bool has_original(lua_State *L, int originals, uint32_t run) {
  bool has = raw_get_at(L, originals, (int)run + 1) != LUA_TNIL;
  lua_pop(L, 1);
  return has;
}

static void keep_original(lua_State *L, int originals, const TileMap *map, uint32_t run) {
  if (has_original(L, originals, run)) return;
  copy_run(map, run, lua_newuserdata(L, sizeof(TileRun)));
  // A finalizer may have changed these tiles, and then has kept them itself.
  if (has_original(L, originals, run))
    lua_pop(L, 1);
  else
    lua_rawseti(L, originals, (int)run + 1);
}

static uint32_t run_at(const TileMap *map, int column, int row) {
  return (uint32_t)(row * map->columns + column) / TILES_PER_RUN;
}

void prepare_tile_change(lua_State *L, int map, TileRange range) {
  Ledger ledger = push_tile_ledger(L, map);
  if (ledger.changed) {
    const TileMap *tiles = map_at(L, map);
    lua_rawgeti(L, ledger.table, TILES_ORIGINALS);
    // A finalizer could save, which clears the marks, so they follow all that is made.
    for (int marks = 0; marks <= 1; marks++)
      for (int row = range.top; row <= range.bottom; row++)
        for (uint32_t run = run_at(tiles, range.left, row); run <= run_at(tiles, range.right, row);
             run++)
          if (marks)
            marks_add(ledger.changed, run);
          else
            keep_original(L, ledger.table + 1, tiles, run);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

static void start_tile_history(lua_State *L, int map) {
  const TileMap *tiles = map_at(L, map);
  uint32_t blocks = mark_blocks_for(run_at(tiles, 0, tiles->rows) + 1);
  TileHistory *history = lua_newuserdata(L, sizeof *history + blocks * sizeof(MarkBlock));
  history->changed = (Marks){history->blocks, blocks, blocks};
  memset(history->blocks, 0, blocks * sizeof(MarkBlock));
  new_blank_table(L, TILES_SLOTS);
  lua_newtable(L);
  lua_rawseti(L, -2, TILES_ORIGINALS);
  pop_into_anchor(L, -2);
  // A finalizer may have started one.
  bool has_one = push_tile_ledger(L, map).changed;
  lua_pop(L, 1 + has_one);
  if (!has_one) pop_into_own(L, map, OWN_TILE_HISTORY);
}

bool want_tiles(const Pool *pool, int map) {
  Ledger ledger = push_tile_ledger(pool->L, map);
  if (ledger.changed)
    pool_want(pool, TILE_LEAF_SIZE, ledger_want(pool, ledger));
  else
    start_tile_history(pool->L, map);
  lua_pop(pool->L, 1);
  return ledger.changed;
}

static void push_tile_leaf(const Pool *pool, void *map, uint32_t run, const Node *former) {
  (void)former;
  copy_run(map, run, node_bytes(pool_take(pool, TILE_LEAF_SIZE)));
}

Node *push_saved_tiles(const Pool *pool, int map) {
  lua_State *L = pool->L;
  Ledger ledger = push_tile_ledger(L, map);
  ledger_update(pool, ledger, push_tile_leaf, to_body(L, map)->shape.form);
  Node *root = push_held_node(L, ledger.table, ledger.slot);
  lua_replace(L, -2);
  return root;
}

static void restore_run(Body *body, uint32_t run, const TileRun *saved) {
  const TileMap *map = tilemap_of_form(body->shape.form);
  for (int i = 0, tile = (int)run * TILES_PER_RUN; i < run_length(map, run); i++, tile++) {
    if (map->values[tile] == saved->values[i]) continue;
    int column = tile % map->columns, row = tile / map->columns;
    body_fill_tiles(body, (TileRange){column, row, column, row}, saved->values[i], saved->fills[i]);
  }
}

void restore_tiles(const Pool *pool, int map, int table, int slot) {
  lua_State *L = pool->L;
  Ledger ledger = push_tile_ledger(L, map);
  const Node *root = node_in(L, table, slot);
  ledger_compare(L, ledger, root);
  lua_rawgeti(L, ledger.table, TILES_ORIGINALS);
  EACH_MARKED(run, ledger.changed, 1) {
    const Node *leaf = ledger_leaf(root, run);
    lua_rawgeti(L, -1, (int)run + 1);
    restore_run(to_body(L, map), run, leaf ? node_bytes(leaf) : lua_touserdata(L, -1));
    lua_pop(L, 1);
  }
  ledger_adopt(pool, ledger, table, slot);
  lua_pop(L, 2);
}
