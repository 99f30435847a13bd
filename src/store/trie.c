#include "store/trie.h"

#include "world/world.h"

#define BRANCH_SIZE ((NodeSize){.links = NODE_SLOTS})

_Static_assert(NODE_SLOTS == 1 << TRIE_BRANCH_BITS, "a branch uses all of a node's slots");
_Static_assert(BODY_LIMIT <= 1 << TRIE_BRANCH_BITS * TRIE_HEIGHT, "a trie has room for any world");

static uint32_t leaves_under(int height) { return (uint32_t)1 << TRIE_BRANCH_BITS * height; }

int trie_want(Pool *pool, Trie trie) {
  int leaves = 0, branches = 0;
  uint32_t previous = UINT32_MAX;
  EACH_DIRTY(first, trie.dirty, trie.per_leaf) {
    uint32_t nth = first / trie.per_leaf;
    for (int height = 1; height <= TRIE_HEIGHT && (nth ^ previous) >= leaves_under(height);
         height++)
      branches++;
    previous = nth;
    leaves++;
  }
  pool_want(pool, BRANCH_SIZE, branches);
  return leaves;
}

typedef struct {
  Pool *pool;
  Trie trie;
  LeafMaker *make_leaf;
  const void *source;
  uint32_t next; // the next leaf to make, or NONE_DIRTY
} TrieUpdate;

static void find_next_leaf(TrieUpdate *update, uint32_t from) {
  uint32_t item = dirty_next(update->trie.dirty, from * update->trie.per_leaf);
  update->next = item == NONE_DIRTY ? NONE_DIRTY : item / update->trie.per_leaf;
}

// Makes the branch at this height over the next leaf, with all the dirty leaves under it.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a trie.
static Node *copy_branch(TrieUpdate *update, int height, const Node *former) {
  Node *branch = pool_take(update->pool, BRANCH_SIZE);
  uint32_t span = leaves_under(height - 1), end = update->next & ~(leaves_under(height) - 1);
  for (int link = 0; link < NODE_SLOTS; link++) {
    Node *child = former ? former->links[link] : NULL;
    end += span;
    if (update->next < end && height > 1) {
      child = copy_branch(update, height - 1, child);
    } else if (update->next < end) {
      child = update->make_leaf(update->pool, update->source, update->next * update->trie.per_leaf,
                                child);
      find_next_leaf(update, end);
    }
    branch->links[link] = node_retain(child);
  }
  return branch;
}

void trie_update(Pool *pool, Trie trie, LeafMaker *make_leaf, const void *source) {
  TrieUpdate update = {pool, trie, make_leaf, source, 0};
  find_next_leaf(&update, 0);
  if (update.next != NONE_DIRTY) trie_adopt(trie, copy_branch(&update, TRIE_HEIGHT, *trie.root));
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a trie.
static void mark_unshared(const Trie *trie, const Node *a, const Node *b, int height,
                          uint32_t nth) {
  if (height == 0) {
    dirty_add_run(trie->dirty, nth * trie->per_leaf, ((uint64_t)1 << trie->per_leaf) - 1);
    return;
  }
  for (uint32_t link = 0; link < NODE_SLOTS; link++) {
    const Node *child_a = a ? a->links[link] : NULL, *child_b = b ? b->links[link] : NULL;
    if (child_a != child_b)
      mark_unshared(trie, child_a, child_b, height - 1, nth * NODE_SLOTS + link);
  }
}

void trie_mark_differences(Trie trie, const Node *other) {
  mark_unshared(&trie, *trie.root, other, TRIE_HEIGHT, 0);
}

void trie_adopt(Trie trie, Node *other) {
  *trie.root = other;
  dirty_clear(trie.dirty);
}

Node *trie_leaf(Node *root, uint32_t nth) {
  for (int height = TRIE_HEIGHT; root && height > 0; height--)
    root = root->links[trie_link_toward(nth, height)];
  return root;
}
