#include "index/tree.h"

#include "base/sort.h"

#define LEAF_SIZE 8

// Where the nth of the nodes at a depth starts, among boxes that are in the order of the leaves.
static uint32_t node_start(uint32_t count, int depth, uint32_t nth) {
  return (uint32_t)((uint64_t)count * nth >> depth);
}

// Rises with the coordinate, finely enough to tell neighbours apart.
static uint64_t coordinate_key(double coordinate) {
  float rounded = (float)high_of(low_of(coordinate, 1e38), -1e38);
  uint32_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}

// While the tree is built, a box is its two places in the order of x and of y: x << 32 | y. Each
// node's boxes are listed in both orders, so halving it needs no more sorting.
typedef struct {
  uint64_t *by_x, *by_y, *spare;
  uint32_t *ids; // by place in the order of x
  const Extent *extents;
} Lists;

static void sort_lists(const Lists *lists, uint32_t count) {
  for (uint32_t id = 0; id < count; id++)
    lists->by_x[id] = coordinate_key(lists->extents[id].x) << 32 | id;
  sort_keys(lists->by_x, lists->spare, count, 32, 64);
  for (uint32_t x = 0; x < count; x++) {
    lists->ids[x] = (uint32_t)lists->by_x[x];
    lists->by_y[x] = coordinate_key(lists->extents[lists->ids[x]].y) << 32 | x;
  }
  sort_keys(lists->by_y, lists->spare, count, 32, 64);
  for (uint32_t y = 0; y < count; y++) {
    uint32_t x = (uint32_t)lists->by_y[y];
    lists->by_x[x] = lists->by_y[y] = (uint64_t)x << 32 | y;
  }
}

static const Extent *listed_extent(const Lists *lists, uint64_t box) {
  return &lists->extents[lists->ids[box >> 32]];
}

// Cuts across the longer side, at `middle`.
static void halve_node(const Lists *lists, uint32_t first, uint32_t middle, uint32_t end) {
  double width =
      listed_extent(lists, lists->by_x[end - 1])->x - listed_extent(lists, lists->by_x[first])->x;
  double height =
      listed_extent(lists, lists->by_y[end - 1])->y - listed_extent(lists, lists->by_y[first])->y;
  bool is_wide = width > height;
  int shift = is_wide ? 32 : 0;
  uint64_t *other = is_wide ? lists->by_y : lists->by_x;
  uint32_t cut = (uint32_t)((is_wide ? lists->by_x : lists->by_y)[middle] >> shift);
  uint32_t low = first, high = 0;
  for (uint32_t i = first; i < end; i++) {
    uint64_t box = other[i];
    bool is_low = (uint32_t)(box >> shift) < cut;
    other[low] = lists->spare[high] = box;
    low += is_low;
    high += !is_low;
  }
  memcpy(other + middle, lists->spare, high * sizeof *other);
}

static void bound_nodes(Tree *tree, const Extent *extents) {
  uint32_t leaves = 1U << tree->depth, count = tree->ids.count;
  Aabb *nodes = tree->nodes.items;
  for (uint32_t leaf = 0, at = 0; leaf < leaves; leaf++) {
    Aabb box = AABB_EMPTY;
    for (; at < node_start(count, tree->depth, leaf + 1); at++)
      box = aabb_join(box, extent_aabb(extent_with_rounding(extents[tree->ids.items[at]])));
    nodes[leaves + leaf] = box;
  }
  for (size_t node = leaves - 1; node > 0; node--)
    nodes[node] = aabb_join(nodes[2 * node], nodes[2 * node + 1]);
}

bool tree_build(Tree *tree, Allocator *allocator, Batch batch, Keys *scratch) {
  ASSERT(!batch.ids);
  uint32_t count = batch.count;
  tree->ids.count = 0;
  tree->depth = count > LEAF_SIZE ? bits_needed((count - 1) / LEAF_SIZE) : 0;
  if (!count || !ARRAY_RESERVE(allocator, *scratch, 3 * (size_t)count) ||
      !ARRAY_RESERVE(allocator, tree->ids, count) ||
      !ARRAY_RESERVE(allocator, tree->nodes, (size_t)2 << tree->depth))
    return false;
  Lists lists = {scratch->items, scratch->items + count, scratch->items + 2 * (size_t)count,
                 tree->ids.items, batch.extents};
  sort_lists(&lists, count);
  for (int depth = 0; depth < tree->depth; depth++)
    for (uint32_t nth = 0; nth < 1U << depth; nth++)
      halve_node(&lists, node_start(count, depth, nth), node_start(count, depth + 1, 2 * nth + 1),
                 node_start(count, depth, nth + 1));

  for (uint32_t at = 0; at < count; at++) lists.spare[at] = lists.ids[lists.by_x[at] >> 32];
  for (uint32_t at = 0; at < count; at++) tree->ids.items[at] = (uint32_t)lists.spare[at];
  tree->ids.count = count;
  bound_nodes(tree, batch.extents);
  return true;
}

void tree_free(Tree *tree, Allocator *allocator) {
  ARRAY_FREE(allocator, tree->nodes);
  ARRAY_FREE(allocator, tree->ids);
}

static TreeBranch branch_of(const TreeIterator *iter, uint32_t node) {
  return (TreeBranch){node, aabb_gap_squared(iter->tree->nodes.items[node], iter->x, iter->y)};
}

void tree_leaves_begin(TreeIterator *iter, const Tree *tree, double x, double y) {
  iter->tree = tree;
  iter->x = x;
  iter->y = y;
  iter->waiting = 1;
  iter->branches[0] = branch_of(iter, 1);
}

bool tree_leaves_next(TreeIterator *iter, double reach) {
  const Tree *tree = iter->tree;
  uint32_t leaves = 1U << tree->depth;
  while (iter->waiting) {
    TreeBranch branch = iter->branches[--iter->waiting];
    while (branch.gap_squared <= reach * reach && branch.node < leaves) {
      TreeBranch halves[] = {branch_of(iter, 2 * branch.node),
                             branch_of(iter, 2 * branch.node + 1)};
      bool nearer = halves[1].gap_squared < halves[0].gap_squared;
      iter->branches[iter->waiting++] = halves[!nearer];
      branch = halves[nearer];
    }
    if (branch.gap_squared > reach * reach) continue;
    iter->ids = tree->ids.items + node_start(tree->ids.count, tree->depth, branch.node - leaves);
    iter->end =
        tree->ids.items + node_start(tree->ids.count, tree->depth, branch.node - leaves + 1);
    return true;
  }
  return false;
}
