// The state of one `advance` that meets things: its movers, and how far each has come.
#ifndef CAROM_CROWD_TURNS_H
#define CAROM_CROWD_TURNS_H

#include "character/push_memory.h"

typedef enum {
  TURN_WAITING,
  TURN_BEGUN,
  TURN_YIELDED, // it has given way, and has yet to make its `motion` against the walls
  TURN_CLEAR,   // it has given way, and no wall is near
  TURN_DONE
} TurnState;

typedef struct {
  Vec position, velocity; // before the turn, unless it is waiting
  Vec motion;
  uint32_t handle;
  TurnState state;
} Turn;

typedef struct {
  double dt;
  bool wants_hits;
  LayerSet layers;
  Turn *turns; // the caller's memory, since other calls may use the world's during a pause
  uint32_t count;
  uint64_t next_serial; // the world's, when the movers were listed

  // The loop goes through the turns twice: for the layers that do not yield, and then, once the
  // crowd has given way, for all that are left.
  LayerSet crowd;
  bool has_yielded;
  uint32_t next;

  PushMemory *pushes;
  Displacements displaced; // of the pushed that had no turn to remember their places

  bool is_paused;
  // The paused turn, and how it would end. The mover is NULL if the crowd has failed.
  Body *mover;
  Vec end, velocity;
  const Poses *pushed; // or NULL; good only while the call is current
} AdvanceLoop;

static inline bool responses_are_function(const Filter *responses) {
  return responses && responses->kind == FILTER_VERDICTS;
}

// The responses of a layer's movers: those that were given, or else its rule. NULL for none.
static inline const Filter *responses_of_layer(const World *world, const Filter *given, int layer) {
  if (given) return given;
  const Rule *rule = world_rule(world, layer);
  return rule && !layers_are_none(rule->responses.layers) ? &rule->responses : NULL;
}

// Those of some layers that these responses, which may be NULL, yield to. A function has yielded to
// all the layers of a crowd, or they would not be in it.
static inline LayerSet layers_yielded_to(const World *world, const Filter *responses,
                                         LayerSet layers) {
  if (responses_are_function(responses)) return layers;
  LayerSet yielded = {{0}};
  if (!responses) return yielded;
  layers = layers_common(layers, responses->layers);
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    if (filter_response(responses, layer->number) == RESPONSE_YIELD)
      layers_add(&yielded, layer->number);
  return yielded;
}

#endif
