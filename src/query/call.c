#include "query/call.h"

#include "base/sort.h"

// A first run passes over at most this many bodies on the guess that they are rejected.
#define GUESSED_REJECTIONS 64

void buffers_free(Buffers *buffers, Workspace *workspace) {
  Allocator *allocator = &workspace->allocator;
  ARRAY_FREE(allocator, buffers->found);
  ARRAY_FREE(allocator, buffers->asked);
  ARRAY_FREE(allocator, buffers->hits);
  ARRAY_FREE(allocator, buffers->spare_hits);
  ARRAY_FREE(allocator, buffers->candidates);
  ARRAY_FREE(allocator, buffers->order);
  ARRAY_FREE(allocator, buffers->sort_room);
  ARRAY_FREE(allocator, buffers->places);
  ARRAY_FREE(allocator, buffers->nearest);
  ARRAY_FREE(allocator, buffers->pending);
  ARRAY_FREE(allocator, buffers->visits);
  ARRAY_FREE(allocator, buffers->guesses[0]);
  ARRAY_FREE(allocator, buffers->guesses[1]);
  for (int nth = 0; nth < FILTERS_PER_CALL; nth++)
    ARRAY_FREE(allocator, buffers->exceptions[nth].marks);
  ARRAY_FREE(allocator, buffers->id_pairs);
  ARRAY_FREE(allocator, buffers->swept_pairs);
  merged_layers_free(&buffers->merged, workspace);
  memos_free(&buffers->memos, allocator);
  for (int side = 0; side < 2; side++) {
    ARRAY_FREE(allocator, buffers->picked[side].bodies);
    ARRAY_FREE(allocator, buffers->picked[side].ranks);
    ARRAY_FREE(allocator, buffers->picked[side].extents);
    index_free(&buffers->stand_ins[side], workspace);
  }
}

Layer *call_next_of_many(Call *call, LayerSet *layers) {
  LayerSet all = *layers;
  Layer *next = layers_take(call->world, layers);
  if (layers_are_none(*layers) || !layers_equal(all, call_layers(call)) ||
      layers_count(all) <= FEW_LAYERS)
    return next;
  Layer *merged = merged_layer_if_worthwhile(&call->buffers->merged, call->world, all);
  if (!merged) return next;
  *layers = (LayerSet){{0}};
  return merged;
}

void call_sort_ranks(Call *call, Keys *ranks) {
  World *world = call->world;
  call_got(call, sort_unique(&world->workspace.allocator, ranks, &call->buffers->sort_room,
                             bits_needed(world->roster.count)));
  for (uint32_t i = 0; i < ranks->count; i++)
    ranks->items[i] = world->roster.items[ranks->items[i]];
}

Status call_finish(Call *call) {
  if (!call->asked->count || call->status == STATUS_NO_MEMORY) return call->status;
  call->needs_rerun |= call->status != STATUS_OK;
  call->status = STATUS_NEEDS_VERDICTS;
  call_sort_ranks(call, call->asked);
  return call->status;
}

static Guesses *guesses_of(const Call *call) {
  return &call->buffers->guesses[call->filter->is_for_mover];
}

static Response guess_for(const Guesses *guesses, uint32_t handle) {
  return handle < guesses->count ? (Response)guesses->items[handle] : RESPONSE_SLIDE;
}

Response call_verdict(Call *call, const Body *body) {
  if (call->filter->kind == FILTER_COMPUTED) {
    const ComputedFilter *computed = (const ComputedFilter *)call->filter;
    return computed->respond(computed->context, body);
  }
  Response response;
  if (filter_verdict(call->filter, body, &response)) return response;
  CALL_PUSH(call, *call->asked, body_rank(body));
  // A search stops at the first body that it takes to be kept. Passing over as many as have been
  // judged makes each run go twice as far, so a function that rejects nearly all takes few runs.
  uint32_t asked = call->asked->count, judged = call->filter->verdict_count;
  Response guess = response = guess_for(guesses_of(call), body->handle);
  if (asked <= judged) response = RESPONSE_NONE;
  if (!guess && asked > judged + GUESSED_REJECTIONS) response = RESPONSE_SLIDE;
  // Nothing is pushed on a guess.
  call->needs_rerun |= response != guess || guess == RESPONSE_PUSH;
  return response;
}

static NEVER_INLINE void drop_omitted(Call *call) {
  Keys *found = call->found;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < found->count; i++)
    if (!filter_omits(call->filter, call->buffers, call->world->bodies.items[found->items[i]]))
      found->items[kept++] = found->items[i];
  found->count = kept;
}

Status call_finish_list(Call *call) {
  const Filter *filter = call->filter;
  Keys *found = call->found, *asked = call->asked;
  if (filter_omits_some(filter)) drop_omitted(call);
  if (filter->kind != FILTER_VERDICTS || call->status != STATUS_OK ||
      !CALL_RESERVE(call, *asked, found->count))
    return call->status;
  bool knows_none = !filter->verdict_count && filter->first_new_serial == call->world->next_serial;
  uint32_t kept = 0, unknown = 0;
  for (uint32_t i = 0, count = found->count; i < count; i++) {
    uint64_t handle = found->items[kept] = found->items[i];
    Response response;
    bool is_known =
        !knows_none && filter_verdict(filter, call->world->bodies.items[handle], &response);
    if (!is_known) asked->items[unknown++] = handle;
    kept += !is_known || response;
  }
  found->count = kept;
  asked->count = unknown;
  call->has_unsifted = true;
  if (unknown) call->status = STATUS_NEEDS_VERDICTS;
  return call->status;
}

static void sift_found(Keys *found, const uint64_t *verdicts, uint32_t count) {
  uint32_t kept = 0;
  for (uint32_t i = 0, next = 0, all = found->count; i < all; i++) {
    uint64_t handle = found->items[kept] = found->items[i];
    bool was_asked = next < count && verdict_handle(verdicts[next]) == handle;
    kept += !was_asked || verdict_response(verdicts[next]);
    next += was_asked;
  }
  found->count = kept;
}

// Returns whether the guesses were these verdicts already.
static bool learn_guesses(Call *call, const uint64_t *verdicts, uint32_t count) {
  Guesses *guesses = guesses_of(call);
  bool were_right = true;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t handle = verdict_handle(verdicts[i]);
    if (guess_for(guesses, handle) == verdict_response(verdicts[i])) continue;
    were_right = false;
    if (!ARRAY_RESERVE(&call->world->workspace.allocator, *guesses, handle + 1)) break;
    while (guesses->count <= handle) guesses->items[guesses->count++] = RESPONSE_SLIDE;
    guesses->items[handle] = (uint8_t)verdict_response(verdicts[i]);
  }
  return were_right;
}

bool call_take_verdicts(Call *call, const uint64_t *verdicts, uint32_t count, bool is_unchanged) {
  if (!call->has_unsifted)
    return learn_guesses(call, verdicts, count) && is_unchanged && !call->needs_rerun;
  if (is_unchanged) sift_found(call->found, verdicts, count);
  return is_unchanged;
}

bool call_forget_visits(Call *call) {
  Ids *visits = &call->buffers->visits;
  uint32_t handles = call->world->bodies.count;
  if (++call->buffers->last_visit == 0) {
    call->buffers->last_visit = 1;
    visits->count = 0;
  }
  if (!CALL_RESERVE(call, *visits, handles)) return false;
  while (visits->count < handles) visits->items[visits->count++] = 0;
  return true;
}

// A move's hits nearly always come that way.
static bool hits_are_ordered(const Hits *hits) {
  for (const Hit *hit = hits->items, *next = hit + 1; next < hits->items + hits->count;
       hit = next++)
    if (next->t == hit->t ? next->rank < hit->rank : next->t <= hit->t + hit->slack) return false;
  return true;
}

void call_order_hits(Call *call) {
  uint32_t count = call->hits->count;
  if (count < 2 || hits_are_ordered(call->hits)) return;
  if (!CALL_RESERVE(call, call->buffers->order, count) ||
      !CALL_RESERVE(call, call->buffers->sort_room, count) ||
      !CALL_RESERVE(call, call->buffers->spare_hits, count))
    return;
  Hit *hits = call->hits->items;
  uint64_t *order = call->buffers->order.items;
  sort_by_fraction(&hits->t, sizeof *hits, count, order, call->buffers->sort_room.items);

  for (uint32_t first = 0, end; first < count; first = end) {
    double t = hits[(uint32_t)order[first]].t, latest = INFINITY;
    for (end = first; end < count && hits[(uint32_t)order[end]].t <= latest; end++) {
      Hit *hit = &hits[(uint32_t)order[end]];
      latest = lesser(latest, hit->t + hit->slack);
      hit->t = t;
      order[end] = (uint64_t)hit->rank << 32 | (uint32_t)order[end];
    }
    sort_keys(order + first, call->buffers->sort_room.items, end - first, 32, 64);
  }

  Hits sorted = call->buffers->spare_hits;
  for (sorted.count = 0; sorted.count < count; sorted.count++)
    sorted.items[sorted.count] = hits[(uint32_t)order[sorted.count]];
  call->buffers->spare_hits = *call->hits;
  *call->hits = sorted;
}
