// The calls that move whole layers.
#ifndef CAROM_API_CROWDS_H
#define CAROM_API_CROWDS_H

#include "api/request.h"
#include "crowd/separate.h"

// `advance` where nothing is met. Otherwise it is a loop that pauses for its binding
// (crowd/advance.h).
#define ADVANCE(ARG, OPTIONAL, OPTION, RESULT) ARG(world, world) ARG(number, dt) ARG(layers, layer)
API_CALL(api_advance, Advance, ADVANCE) {
  LayerSet layers = layers_or_all(request->world, request->layer);
  if (!layers_are_none(layers_with_responses(request->world, layers)))
    return refuse(outcome, "layer", "its rule needs the loop");
  if (!bodies_advance(request->world, request->dt, layers)) return STATUS_TOO_FAR;
  outcome->is_committed = true;
  return STATUS_OK;
}

static inline bool layers_all_have_rules(const World *world, LayerSet layers) {
  return layers_are_none(world->rules ? layers_without(layers, world->rules->ruled) : layers);
}

// clang-format off
#define SEPARATE(ARG, OPTIONAL, OPTION, RESULT) \
  ARG(world, world) ARG(layers, layer) ARG(solids, solids) OPTIONAL(number, passes, NAN) \
  RESULT(count, overlapping)
// clang-format on
API_CALL(api_separate, Separate, SEPARATE) {
  World *world = request->world;
  double passes = request->passes;
  if (!request->layer)
    return refuse(outcome, "layer", "layer name (a string) or array of names expected, got nil");
  _Static_assert(SEPARATE_PASS_LIMIT == 1000, "the message states it");
  if (isnan(passes))
    passes = SEPARATE_UNTIL_CALM;
  else if (passes != floor(passes) || passes < 0 || passes > SEPARATE_PASS_LIMIT)
    return refuse_value(outcome, "passes", "must be a whole number from 0 to 1000, got %s", passes);
  LayerSet layers = filter_layers(world, request->layer);
  if (!request->solids && !layers_all_have_rules(world, layers) &&
      refuse_to_guess(outcome, world, layers) != STATUS_OK)
    return STATUS_WOULD_GUESS;
  Call *call = begin_call(&outcome->call, world, request->solids);
  call->needs_rerun = true;
  uint32_t overlapping;
  Status status = separate_crowd(call, move_memory_of(world), &scratch_of(world)->crowds, layers,
                                 (int)passes, &overlapping);
  result->overlapping = (int32_t)overlapping;
  return status;
}

#define CROWD_CALLS(CALL)                                                                          \
  CALL(WORLD, advance, api_advance, Advance, ADVANCE, FFI)                                         \
  CALL(WORLD, separate, api_separate, Separate, SEPARATE, CLASSIC)

#endif
