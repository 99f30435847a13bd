#include "query/filter.h"

void filter_keep_solids(Filter *filter) {
  if (filter->kind != FILTER_RESPONSES) return;
  filter->kind = FILTER_LAYERS;
  for (int word = 0; word < LAYER_LIMIT / 64; word++)
    for (uint64_t bits = filter->layers.words[word]; bits; bits &= bits - 1) {
      int layer = word * 64 + __builtin_ctzll(bits);
      if (filter->responses[layer] == RESPONSE_CROSS) layers_remove(&filter->layers, layer);
    }
}

bool filter_verdict(const Filter *filter, const Body *body, Response *response) {
  *response = RESPONSE_NONE;
  if (body_arrival(body) >= filter->first_new_serial) return true;
  uint32_t low = 0, high = filter->verdict_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    uint32_t handle = verdict_handle(filter->verdicts[middle]);
    if (handle == body->handle) {
      *response = verdict_response(filter->verdicts[middle]);
      return true;
    }
    if (handle < body->handle)
      low = middle + 1;
    else
      high = middle;
  }
  return false;
}
