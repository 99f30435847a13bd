#include "api/positions.h"

#include "base/sort.h"
#include "query/areas.h"

// Ranks are put in order by a bit for each, unless the world has this many for each one listed.
#define SPARSE_RANKS 256

// It is, until a body leaves it or comes over from another layer.
static bool is_in_add_order(const Layer *layer) {
  const uint32_t *ranks = layer->ranks.items;
  uint32_t at = 1, count = layer->ranks.count;
  while (at < count && ranks[at - 1] < ranks[at]) at++;
  return at >= count;
}

static void list_by_bits(Call *call, LayerSet layers, Body **out) {
  const World *world = call->world;
  uint32_t words = world->roster.count / 64 + 1;
  if (!CALL_RESERVE(call, call->buffers->order, words)) return;
  uint64_t *listed = memset(call->buffers->order.items, 0, words * sizeof *listed);
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    for (const uint32_t *rank = layer->ranks.items, *end = rank + layer->ranks.count; rank < end;
         rank++)
      listed[*rank / 64] |= (uint64_t)1 << *rank % 64;
  Body *const *bodies = world->bodies.items;
  for (uint32_t word = 0; word < words; word++) {
    const uint32_t *handles = world->roster.items + (size_t)word * 64;
    for (uint64_t bits = listed[word]; bits; bits &= bits - 1)
      *out++ = bodies[handles[__builtin_ctzll(bits)]];
  }
}

static void list_by_sort(Call *call, Body **out) {
  if (find_all(call) != STATUS_OK) return;
  for (uint32_t i = 0; i < call->found->count; i++)
    out[i] = call->world->bodies.items[call->found->items[i]];
}

Body *const *bodies_in_add_order(Call *call, World *world, const Filter *filter) {
  LayerSet layers = call_layers(begin_call(call, world, filter)), others = layers;
  const Layer *first = layers_take(world, &others);
  if (!first) return NULL;
  if (layers_are_none(others) && is_in_add_order(first)) return first->bodies.items;

  uint32_t count = world_count(world, layers);
  if (!CALL_RESERVE(call, call->buffers->picked->bodies, count)) return NULL;
  Body **list = call->buffers->picked->bodies.items;
  if (world->roster.count / SPARSE_RANKS > count)
    list_by_sort(call, list);
  else
    list_by_bits(call, layers, list);
  return list;
}

static uint64_t count_ancestors(const Body *body) {
  uint64_t count = 0;
  while ((body = body_parent(body))) count++;
  return count;
}

// A parent takes along what hangs from it, so it is placed first.
static Status place_parents_first(Call *call, Body *const *bodies, const Vec *places,
                                  uint32_t count) {
  Buffers *buffers = call->buffers;
  if (!CALL_RESERVE(call, buffers->order, count) || !CALL_RESERVE(call, buffers->sort_room, count))
    return call->status;
  uint64_t *attached = buffers->order.items;
  uint32_t waiting = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (body_parent(bodies[i]))
      attached[waiting++] = count_ancestors(bodies[i]) << 32 | i;
    else
      body_set_position(bodies[i], places[i]);
  }
  sort_keys(attached, buffers->sort_room.items, waiting, 32, 32 + bits_needed(FAMILY_LIMIT));
  for (uint32_t i = 0; i < waiting; i++)
    body_set_position(bodies[(uint32_t)attached[i]], places[(uint32_t)attached[i]]);
  return STATUS_OK;
}

Status place_bodies(Call *call, Body *const *bodies, const Vec *places) {
  LayerSet layers = call_layers(call);
  uint32_t count = world_count(call->world, layers);
  if (world_has_specials_in(call->world, layers))
    return place_parents_first(call, bodies, places, count);
  for (uint32_t i = 0; i < count; i++) {
    prefetch_body(bodies, i, count);
    body_set_position(bodies[i], places[i]);
  }
  return STATUS_OK;
}
