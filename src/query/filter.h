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
  RESPONSE_CROSS
} Response;

#define RESPONSE_COUNT (RESPONSE_CROSS + 1)

static inline const char *response_name(Response response) {
  static const char *const names[RESPONSE_COUNT] = {"", "slide", "touch", "bounce", "cross"};
  return names[response];
}

typedef enum { FILTER_LAYERS, FILTER_RESPONSES, FILTER_VERDICTS } FilterKind;

typedef struct {
  LayerSet layers;
  FilterKind kind;
  // For FILTER_VERDICTS: verdict_of each body judged so far, sorted. Bodies that were added from
  // `first_new_serial` on are left out, so that the asking comes to an end.
  uint32_t verdict_count;
  bool is_for_mover;
  const uint64_t *verdicts;
  uint64_t first_new_serial;
  uint8_t responses[LAYER_LIMIT]; // for FILTER_RESPONSES, where `layers` has the layer
} Filter;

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
  memset(&filter->layers, takes_all ? 0xFF : 0, sizeof filter->layers);
}

static inline void filter_allow(Filter *filter, int layer, Response response) {
  if (layer < 0 || layer >= LAYER_LIMIT) return;
  layers_add(&filter->layers, layer);
  filter->responses[layer] = (uint8_t)response;
}

// Everything, one layer, or nothing, as world_layers reads the number.
static inline void filter_set_layer(Filter *filter, int layer) {
  filter_reset(filter, FILTER_LAYERS, layer == ALL_LAYERS);
  filter_allow(filter, layer, RESPONSE_SLIDE);
}

static inline void filter_set_layers(Filter *filter, LayerSet layers) {
  filter->kind = FILTER_LAYERS;
  filter->layers = layers;
}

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
