// A world's rules: for each layer that has one, how its movers respond to the other layers.
//
// They are one block of the host's memory. A snapshot shares the block, so a change after a save
// goes to a copy.
#ifndef CAROM_QUERY_RULES_H
#define CAROM_QUERY_RULES_H

#include "query/filter.h"

typedef struct {
  Filter responses;
  Filter solids; // the layers that block
} Rule;

struct Rules {
  LayerSet known; // all that a rule or a level has named; their numbers are never used again
  LayerSet ruled;
  bool is_saved;
  int count, room;
  uint16_t places[LAYER_LIMIT]; // in `rules`, from 1; a layer keeps its place without its rule
  Rule rules[];
};

// NULL if it has none. The layer may be UNUSED_LAYER.
static inline const Rule *world_rule(const World *world, int layer) {
  const Rules *rules = world->rules;
  if (!rules || layer < 0 || !layers_has(&rules->ruled, layer)) return NULL;
  return &rules->rules[rules->places[layer] - 1];
}

// Whether a call may name this layer, which may be UNUSED_LAYER.
static inline bool world_allows_layer(const World *world, int layer) {
  return !world->is_strict || (layer >= 0 && layers_has(&world->known_layers, layer));
}

static inline bool world_allows_filter(const World *world, const Filter *filter) {
  return !world->is_strict || !filter->names_layers ||
         (!filter->names_unused &&
          layers_are_none(layers_without(filter->layers, world->known_layers)));
}

// Of some layers, those whose rule meets anything.
CAROM_SHARED LayerSet layers_with_responses(const World *world, LayerSet layers);
// The layers that some rule responds to.
CAROM_SHARED LayerSet layers_met_by_rules(const World *world);
// The layers that the rules of some layers list by name.
CAROM_SHARED LayerSet layers_named_in_rules(const World *world, LayerSet layers);
// Those that a game can tell are there: with bodies, with a rule, or in one. In a world that was
// made with rules, all that it knows.
CAROM_SHARED LayerSet world_named_layers(const World *world);

// A change takes two steps. If rules_size_wanted is not 0, the host gives that much memory to
// rules_move_to. Then the change cannot fail.
CAROM_SHARED size_t rules_size_wanted(const World *world, int layer);
CAROM_SHARED void rules_move_to(World *world, void *memory, size_t size);
CAROM_SHARED void rules_add_known(World *world, LayerSet layers);
// `responses` is no function, and NULL takes the rule away. The layer is known.
CAROM_SHARED void rules_set(World *world, int layer, const Filter *responses);

// Makes these the world's rules. They may be NULL.
static inline void rules_adopt(World *world, Rules *rules) {
  world->rules = rules;
  world->known_layers = rules ? rules->known : (LayerSet){{0}};
}

#endif
