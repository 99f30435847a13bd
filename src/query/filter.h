// Which bodies a call considers, and how a mover responds to each.
//
// The core never calls back. When the choice is up to a game's function, a call notes the bodies
// that it has no verdict on, guesses for them, and ends with STATUS_NEEDS_VERDICTS, having changed
// nothing. The caller gets those verdicts and calls again. So the function may do anything to the
// world, and the last run sees the world as it then is. The guess is the body's last verdict; when
// all were right and the world is as it was, the first run's results can stand.
#ifndef CAROM_QUERY_FILTER_H
#define CAROM_QUERY_FILTER_H

#include "world/world.h"

typedef enum {
  RESPONSE_NONE,
  RESPONSE_SLIDE,
  RESPONSE_TOUCH,
  RESPONSE_BOUNCE,
  RESPONSE_CROSS,
  RESPONSE_PUSH,
  RESPONSE_YIELD
} Response;

#define RESPONSE_COUNT (RESPONSE_YIELD + 1)

static inline const char *response_name(Response response) {
  static const char *const names[RESPONSE_COUNT] = {"",      "slide", "touch", "bounce",
                                                    "cross", "push",  "yield"};
  return names[response];
}

typedef enum { FILTER_LAYERS, FILTER_RESPONSES, FILTER_VERDICTS, FILTER_COMPUTED } FilterKind;

typedef struct {
  LayerSet layers;
  FilterKind kind;
  bool names_layers; // it does not take all; only such a filter lets a cast see sensors
  bool names_unused; // among them is one that the world has no number for
  // Its named fields. `exceptions` is one more than the place of its list in the Buffers, or 0.
  bool omits_one_way;
  uint8_t exceptions;
  // For FILTER_VERDICTS: verdict_of each body judged so far, sorted. Bodies that were added from
  // `first_new_serial` on are left out, so that the asking comes to an end.
  uint32_t verdict_count;
  bool is_for_mover;
  const uint64_t *verdicts;
  uint64_t first_new_serial;
  uint8_t responses[LAYER_LIMIT]; // for FILTER_RESPONSES, where `layers` has the layer
} Filter;

// A filter of FILTER_COMPUTED, whose responses the engine works out as a move meets each body.
typedef struct {
  Filter filter;
  Response (*respond)(void *context, const Body *body);
  bool (*omits_ledges_of)(void *context, const Body *body);
  void *context;
} ComputedFilter;

#define FILTERS_PER_CALL 2
#define VERDICT_BITS 8

static inline uint64_t verdict_of(uint32_t handle, Response response) {
  return (uint64_t)handle << VERDICT_BITS | response;
}

static inline uint32_t verdict_handle(uint64_t verdict) {
  return (uint32_t)(verdict >> VERDICT_BITS);
}
static inline Response verdict_response(uint64_t verdict) { return (Response)(uint8_t)verdict; }

static inline void filter_reset(Filter *filter, FilterKind kind, bool takes_all) {
  filter->kind = kind;
  filter->names_layers = !takes_all;
  filter->names_unused = filter->omits_one_way = false;
  filter->exceptions = 0;
  memset(&filter->layers, takes_all ? 0xFF : 0, sizeof filter->layers);
}

static inline void filter_allow(Filter *filter, int layer, Response response) {
  filter->names_unused |= layer == UNUSED_LAYER;
  if (layer < 0 || layer >= LAYER_LIMIT) return;
  layers_add(&filter->layers, layer);
  filter->responses[layer] = (uint8_t)response;
}

// One layer; or everything for ALL_LAYERS, and nothing for UNUSED_LAYER.
static inline void filter_set_layer(Filter *filter, int layer) {
  filter_reset(filter, FILTER_LAYERS, layer == ALL_LAYERS);
  filter_allow(filter, layer, RESPONSE_SLIDE);
}

static inline void filter_set_layers(Filter *filter, LayerSet layers) {
  filter_reset(filter, FILTER_LAYERS, false);
  filter->layers = layers;
}

// For a table that has named fields, but no layer's name.
static inline void filter_take_all_layers(Filter *filter) {
  filter->kind = FILTER_LAYERS;
  filter->names_layers = false;
  memset(&filter->layers, 0xFF, sizeof filter->layers);
}

// Whether it leaves out some bodies of its layers, apart from those that a function rejects.
static inline bool filter_omits_some(const Filter *filter) {
  return filter->omits_one_way | filter->exceptions;
}

// The same response to everything.
static inline void filter_set_response(Filter *filter, Response response) {
  filter_reset(filter, FILTER_RESPONSES, true);
  memset(filter->responses, (int)response, sizeof filter->responses);
}

// For a layer that the filter has. The filter is no function.
static inline Response filter_response(const Filter *filter, int layer) {
  return filter->kind == FILTER_LAYERS ? RESPONSE_SLIDE : (Response)filter->responses[layer];
}

// Turns responses into the layers that block, which are all but those that are crossed.
CAROM_SHARED void filter_keep_solids(Filter *filter);

static inline const Filter *filter_of_all(void) {
  _Static_assert(LAYER_LIMIT == 4 * 64, "every word is set");
  static const Filter all = {.layers = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}},
                             .kind = FILTER_LAYERS};
  return &all;
}

static inline void filter_forget_verdicts(Filter *filter, const World *world) {
  filter->verdict_count = 0;
  filter->first_new_serial = world->next_serial;
}

static inline LayerSet filter_layers(const World *world, const Filter *filter) {
  return layers_common(world->occupied, filter->layers);
}

// The filter may be NULL.
static inline LayerSet layers_or_all(const World *world, const Filter *filter) {
  return filter ? filter_layers(world, filter) : world->occupied;
}

// False if there is none on the body yet.
CAROM_SHARED bool filter_verdict(const Filter *filter, const Body *body, Response *response);

#endif
