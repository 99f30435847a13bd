#include "binding/history/nodes.h"

// A finalizer may use the pool whenever something is made, so it is read afresh after each.
static void stock_size_class(const LuaPool *pool, int size_class) {
  lua_State *L = pool->L;
  FreeList *list = &pool->pool->lists[size_class];
  while (raw_get_at(L, pool->spares, size_class + 1) != LUA_TTABLE) {
    lua_newtable(L);
    // Store the new table, or the one that a finalizer has made meanwhile.
    if (raw_get_at(L, pool->spares, size_class + 1) != LUA_TTABLE) lua_insert(L, -2);
    lua_rawseti(L, pool->spares, size_class + 1);
    lua_pop(L, 2);
  }
  for (; list->overflow > 0; list->overflow--, list->capacity++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, list->capacity + 1);
  }
  while (list->count < list->wanted) {
    Node *node = lua_newuserdata(L, size_class_bytes(size_class));
    if (size_class_has_slots(size_class)) {
      new_blank_table(L, NODE_SLOTS);
      pop_into_anchor(L, -2);
    }
    lua_rawseti(L, -2, list->count + 1);
    pool_add(pool->pool, size_class, node);
  }
  lua_pop(L, 1);
}

bool stock_pool(const LuaPool *pool) {
  int size_class = pool_next_shortage(pool->pool, 0);
  bool had_all = size_class == SIZE_CLASS_COUNT;
  for (; size_class < SIZE_CLASS_COUNT; size_class = pool_next_shortage(pool->pool, size_class + 1))
    stock_size_class(pool, size_class);
  return had_all;
}

// Moves a node that the engine has taken from the spares to the stack, and anchors what it links
// to. The node that it replaces, if there is one, is in a slot of a table.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a trie.
static void push_taken_node(const LuaPool *pool, Node *node, int height, uint32_t nth, int table,
                            int slot, LeafFiller *fill) {
  lua_State *L = pool->L;
  lua_rawgeti(L, pool->spares, node->size_class + 1);
  lua_rawgeti(L, -1, node->spare_slot);
  ASSERT(lua_touserdata(L, -1) == node);
  lua_pushboolean(L, false);
  lua_rawseti(L, -3, node->spare_slot);
  lua_replace(L, -2);
  node->spare_slot = 0;
  if (!size_class_has_slots(node->size_class)) return;

  push_anchor(L, -1);
  int anchor = lua_gettop(L), former_anchor = 0;
  if (height == 0)
    fill(L, node, nth);
  else if (table && raw_get_at(L, table, slot) == LUA_TUSERDATA) {
    push_anchor(L, -1);
    former_anchor = anchor + 2;
  }
  for (int link = 0; height > 0 && link < NODE_SLOTS; link++) {
    Node *child = node->links[link];
    if (!child) continue;
    if (child->spare_slot)
      push_taken_node(pool, child, height - 1, nth * NODE_SLOTS + (uint32_t)link, former_anchor,
                      link + 1, fill);
    else
      lua_rawgeti(L, former_anchor, link + 1);
    ASSERT(lua_touserdata(L, -1) == child);
    lua_rawseti(L, anchor, link + 1);
  }
  lua_settop(L, anchor - 1);
}

void push_new_root(const LuaPool *pool, Node *root, int table, int slot, LeafFiller *fill) {
  if (node_retain(root) && root->spare_slot)
    push_taken_node(pool, root, TRIE_HEIGHT, 0, table, slot, fill);
  else
    lua_rawgeti(pool->L, table, slot);
}

// Empties the node on top, which has no references left, and pops it into the spares.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than two tries.
static void recycle_node(const LuaPool *pool, Node *node) {
  lua_State *L = pool->L;
  int slots = node->link_count + node->value_count;
  if (slots) push_anchor(L, -1);
  for (int slot = 0; slot < slots; slot++) {
    if (slot < node->link_count) {
      if (!node->links[slot]) continue;
      if (node_release(node->links[slot])) {
        lua_rawgeti(L, -1, slot + 1);
        recycle_node(pool, node->links[slot]);
      }
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, slot + 1);
  }
  if (slots) lua_pop(L, 1);
  bool is_kept = pool_recycle(pool->pool, node);
  if (is_kept) {
    lua_rawgeti(L, pool->spares, node->size_class + 1);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, node->spare_slot);
  }
  lua_pop(L, 1 + is_kept);
}

void pop_over_root(const LuaPool *pool, int table, int slot) {
  lua_State *L = pool->L;
  lua_rawgeti(L, table, slot);
  lua_insert(L, -2);
  lua_rawseti(L, table, slot);
  Node *former = lua_touserdata(L, -1);
  if (former && node_release(former))
    recycle_node(pool, former);
  else
    lua_pop(L, 1);
}

void push_leaf_anchor(lua_State *L, int table, int slot, uint32_t nth) {
  lua_rawgeti(L, table, slot);
  int root = lua_gettop(L);
  for (int height = TRIE_HEIGHT; height > 0; height--) {
    push_anchor(L, -1);
    lua_rawgeti(L, -1, trie_link_toward(nth, height) + 1);
  }
  push_anchor(L, -1);
  lua_replace(L, root);
  lua_settop(L, root);
}
