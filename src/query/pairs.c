#include "query/pairs.h"

#include "base/bands.h"
#include "base/sort.h"
#include "query/sides.h"
#include "query/sweeps.h"

// A side of fewer bodies is searched afresh each time.
#define FEW_TO_REMEMBER 64

typedef struct {
  uint32_t bodies;
  int largest; // the number of the layer with most
} Census;

static Census census_of(const World *world, LayerSet layers) {
  Census census = {0, 0};
  uint32_t most = 0;
  for (const Layer *layer; (layer = layers_take(world, &layers));) {
    census.bodies += layer->bodies.count;
    if (layer->bodies.count <= most) continue;
    most = layer->bodies.count;
    census.largest = layer->number;
  }
  return census;
}

// One side's layers in which few bodies have stirred since the memo: changed or, for a swept
// search, kept a velocity. All have, in a layer that the memo did not cover.
typedef struct {
  LayerSet layers, covered;
  uint64_t bodies, stirred;
} Calm;

static Calm calm_part(const Search *search, const Memo *memo, LayerSet layers, LayerSet covered) {
  Calm calm = {.covered = covered};
  for (const Layer *layer; (layer = layers_take(search->call->world, &layers));) {
    uint64_t stirred = layer->index.changes - memo->changes[layer->number];
    if (search->test == TEST_SWEPT) stirred += layer->moving_count;
    if (stirred > index_change_limit(layer->bodies.count)) continue;
    layers_add(&calm.layers, layer->number);
    calm.bodies += layer->bodies.count;
    calm.stirred += layers_has(&covered, layer->number) ? stirred : layer->bodies.count;
  }
  return calm;
}

static void pick_once(Call *call, Body *body) {
  if (call_visit(call, body)) sides_pick(call, body);
}

// Finds the pairs of the bodies that have stirred, and marks those as visited.
static void search_stirred(Search *search, const Memo *memo, const Calm *calm, LayerSet others,
                           bool is_first) {
  Call *call = search->call;
  LayerSet layers = calm->layers;
  sides_begin_picking(call);
  for (const Layer *layer; (layer = layers_take(call->world, &layers));) {
    Body *const *bodies = layer->bodies.items;
    if (!layers_has(&calm->covered, layer->number)) {
      for (uint32_t id = 0; id < layer->bodies.count; id++) pick_once(call, bodies[id]);
      continue;
    }
    for (uint64_t change = memo->changes[layer->number]; change < layer->index.changes; change++) {
      uint32_t id = index_logged(&layer->index, change);
      if (id < layer->bodies.count) pick_once(call, bodies[id]);
    }
    for (uint32_t id = 0, left = layer->moving_count; search->test == TEST_SWEPT && left > 0;
         left--) {
      id = layer_next_moving(layer, id);
      pick_once(call, bodies[id++]);
    }
  }
  sides_pair_picked(search, others, is_first);
}

// NULL unless the body is still in these layers and has not stirred.
static const Body *unstirred_body(const Call *call, uint32_t handle, const LayerSet *layers) {
  const Body *body = handle < call->world->bodies.count ? call->world->bodies.items[handle] : NULL;
  return body && layers_has(layers, body->layer->number) && !call_has_visited(call, handle) ? body
                                                                                            : NULL;
}

static void recall_pairs(const Search *search, const Memo *memo, LayerSet first, LayerSet second) {
  Call *call = search->call;
  Keys *found = call->found;
  if (!CALL_RESERVE(call, *found, (size_t)found->count + memo->pairs.count)) return;
  for (uint32_t i = 0; i < memo->pairs.count; i++) {
    const Body *a = unstirred_body(call, memo->pairs.items[i].a, &first);
    const Body *b = unstirred_body(call, memo->pairs.items[i].b, &second);
    if (a && b)
      found->items[found->count++] = (uint64_t)body_rank(a) << search->bits | body_rank(b);
  }
}

// Keeps the pairs from `start` on. False if they are not all there, or not together.
static bool remember_pairs(const Search *search, Memo *memo, uint32_t start) {
  Call *call = search->call;
  if (call->status != STATUS_OK || search->has_sorted ||
      !CALL_RESERVE(call, memo->pairs, call->found->count - start))
    return false;
  memo->pairs.count = call->found->count - start;
  for (uint32_t i = 0; i < memo->pairs.count; i++)
    memo->pairs.items[i] =
        pair_of_key(call->world->roster.items, call->found->items[start + i], search->bits);
  return true;
}

static void search_calm(Search *search, Memo *memo, const Calm *first, const Calm *second) {
  Call *call = search->call;
  uint32_t start = call->found->count;
  // A search afresh costs as much as its smaller side, and a stirred body several times its share.
  uint64_t stirred = first->stirred + (search->is_within ? 0 : second->stirred);
  if (4 * stirred >= (first->bodies < second->bodies ? first->bodies : second->bodies)) {
    sides_pair_layers(search, first->layers, second->layers);
  } else if (call_forget_visits(call)) {
    search_stirred(search, memo, first, second->layers, true);
    if (!search->is_within) search_stirred(search, memo, second, first->layers, false);
    recall_pairs(search, memo, first->layers, second->layers);
  }
  bool is_kept = remember_pairs(search, memo, start);
  memo->first = is_kept ? first->layers : (LayerSet){{0}};
  memo->second = is_kept ? second->layers : (LayerSet){{0}};
}

static void note_changes(Memo *memo, const World *world, LayerSet layers) {
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    memo->changes[layer->number] = layer->index.changes;
}

// The sets are equal, or have no layer in common.
static void search_sets(Search *search, LayerSet first, LayerSet second) {
  if (layers_are_none(first) || layers_are_none(second)) return;
  World *world = search->call->world;
  search->is_within = layers_equal(first, second);
  Census a = census_of(world, first), b = search->is_within ? a : census_of(world, second);
  Memo *memo = NULL;
  if (a.bodies >= FEW_TO_REMEMBER && b.bodies >= FEW_TO_REMEMBER)
    memo = memo_for(&search->call->buffers->memos, &world->workspace.allocator,
                    (MemoKey){a.largest, b.largest, search->test == TEST_SWEPT});
  if (!memo) {
    sides_pair_layers(search, first, second);
    return;
  }
  Calm calm_a = calm_part(search, memo, first, memo->first);
  Calm calm_b = search->is_within ? calm_a : calm_part(search, memo, second, memo->second);
  search_calm(search, memo, &calm_a, &calm_b);
  note_changes(memo, world, first);
  if (!search->is_within) note_changes(memo, world, second);

  LayerSet restless_a = layers_without(first, calm_a.layers),
           restless_b = layers_without(second, calm_b.layers);
  sides_pair_layers(search, restless_a, search->is_within ? restless_a : second);
  sides_pair_layers(search, calm_a.layers, restless_b);
}

// This follows the memos, which so need not know of flags or families.
static NEVER_INLINE void drop_ignored_pairs(Call *call, int bits) {
  const World *world = call->world;
  Keys *found = call->found;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < found->count; i++) {
    Pair pair = pair_of_key(world->roster.items, found->items[i], bits);
    if (!bodies_ignore(world->bodies.items[pair.a], world->bodies.items[pair.b]))
      found->items[kept++] = found->items[i];
  }
  found->count = kept;
}

static void search_layers(Call *call, PairTest test, double dt, LayerSet first, LayerSet second) {
  Search search = {
      .call = call, .test = test, .dt = dt, .bits = bits_needed(call->world->roster.count)};
  LayerSet shared = layers_common(first, second);
  search_sets(&search, shared, shared);
  search_sets(&search, layers_without(first, shared), second);
  search_sets(&search, shared, layers_without(second, shared));
  if (pairing_sort(&search) && world_has_specials_in(call->world, layers_union(first, second)))
    drop_ignored_pairs(call, search.bits);
}

Status find_pairs(Call *call, LayerSet first, LayerSet second) {
  search_layers(call, TEST_OVERLAP, 0, first, second);
  return call->status;
}

Pair found_pair(const Call *call, uint32_t nth) {
  return pair_of_key(call->world->roster.items, call->found->items[nth],
                     bits_needed(call->world->roster.count));
}

typedef struct {
  const Call *call;
  Pair *pairs;
} PairCopy;

static void copy_chunk_of_pairs(void *context, Chunk chunk) {
  const PairCopy *copy = context;
  const Ids roster = copy->call->world->roster;
  const uint64_t *keys = copy->call->found->items;
  int bits = bits_needed(roster.count);
  for (uint32_t i = chunk.first; i < chunk.end; i++)
    copy->pairs[i] = pair_of_key(roster.items, keys[i], bits);
}

void copy_found_pairs(const Call *call, Pair *pairs) {
  for_chunks(*call->world->workspace.most_threads, call->found->count, copy_chunk_of_pairs,
             &(PairCopy){call, pairs});
}

Status find_swept_pairs(Call *call, double dt, LayerSet first, LayerSet second) {
  search_layers(call, TEST_SWEPT, dt, first, second);
  Keys *found = call->found;
  if (call->status != STATUS_OK || !found->count ||
      !CALL_RESERVE(call, call->buffers->swept_pairs, found->count) ||
      !CALL_RESERVE(call, call->buffers->sort_room, found->count))
    return call->status;

  SweptPair *swept = call->buffers->swept_pairs.items;
  int bits = bits_needed(call->world->roster.count);
  for (uint32_t i = 0; i < found->count; i++)
    swept[i].pair = pair_of_key(call->world->roster.items, found->items[i], bits);
  uint32_t kept = sweep_pairs(call->world, dt, swept, found->count);
  found->count = kept;
  sort_by_fraction(&swept->t, sizeof *swept, kept, found->items, call->buffers->sort_room.items);
  return STATUS_OK;
}

void copy_swept_pairs(const Call *call, SweptPair *pairs) {
  for (uint32_t i = 0; i < call->found->count; i++)
    pairs[i] = call->buffers->swept_pairs.items[(uint32_t)call->found->items[i]];
}

int find_meeting_extents(Call *call, Index *index, PairTest test, bool needs_order) {
  Search search = {
      .call = call, .test = test, .is_within = true, .bits = bits_needed(index->extents.count)};
  Side side = {.index = index};
  call->found->count = 0;
  pairing_run(&search, side, side);
  if (needs_order || search.may_repeat) pairing_sort(&search);
  return search.bits;
}
