#include "query/rules.h"

#include "base/assertion.h"

#define FIRST_ROOM 4

static size_t rules_size(int room) { return sizeof(Rules) + (size_t)room * sizeof(Rule); }

LayerSet layers_with_responses(const World *world, LayerSet layers) {
  LayerSet kept = {{0}};
  if (!world->rules) return kept;
  layers = layers_common(layers, world->rules->ruled);
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    if (!layers_are_none(world_rule(world, layer->number)->responses.layers))
      layers_add(&kept, layer->number);
  return kept;
}

LayerSet layers_met_by_rules(const World *world) {
  LayerSet met = {{0}}, ruled = world->rules ? world->rules->ruled : met;
  for (const Layer *layer; (layer = layers_take(world, &ruled));)
    met = layers_union(met, world_rule(world, layer->number)->responses.layers);
  return met;
}

LayerSet layers_named_in_rules(const World *world, LayerSet layers) {
  LayerSet named = {{0}};
  for (const Layer *layer; (layer = layers_take(world, &layers));) {
    const Rule *rule = world_rule(world, layer->number);
    if (rule && rule->responses.names_layers) named = layers_union(named, rule->responses.layers);
  }
  return named;
}

LayerSet world_named_layers(const World *world) {
  if (!world->rules) return world->occupied;
  LayerSet ruled = world->rules->ruled;
  return layers_union(world->occupied,
                      world->is_strict ? world->known_layers
                                       : layers_union(ruled, layers_named_in_rules(world, ruled)));
}

size_t rules_size_wanted(const World *world, int layer) {
  const Rules *rules = world->rules;
  if (!rules) return rules_size(FIRST_ROOM);
  if (layer >= 0 && !rules->places[layer] && rules->count == rules->room)
    return rules_size(2 * rules->room);
  return rules->is_saved ? rules_size(rules->room) : 0;
}

void rules_move_to(World *world, void *memory, size_t size) {
  Rules *rules = memset(memory, 0, sizeof *rules);
  if (world->rules) memcpy(rules, world->rules, rules_size(world->rules->count));
  rules->room = (int)((size - sizeof *rules) / sizeof(Rule));
  rules->is_saved = false;
  ASSERT(rules->count <= rules->room);
  rules_adopt(world, rules);
}

void rules_add_known(World *world, LayerSet layers) {
  ASSERT(!world->rules->is_saved);
  world->rules->known = layers_union(world->rules->known, layers);
  rules_adopt(world, world->rules);
}

void rules_set(World *world, int layer, const Filter *responses) {
  Rules *rules = world->rules;
  ASSERT(!rules_size_wanted(world, layer) && layers_has(&rules->known, layer));
  layers_remove(&rules->ruled, layer);
  if (!responses) return;
  ASSERT(responses->kind != FILTER_VERDICTS);
  if (!rules->places[layer]) rules->places[layer] = (uint16_t)++rules->count;
  layers_add(&rules->ruled, layer);
  Rule *rule = &rules->rules[rules->places[layer] - 1];
  rule->responses = rule->solids = *responses;
  filter_keep_solids(&rule->solids);
}
