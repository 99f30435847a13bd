#include "api/solids.h"

static LayerSet ruled_layers(const World *world) {
  return world->rules ? world->rules->ruled : (LayerSet){{0}};
}

// The layers whose rules let any of some layers bear and push them.
static LayerSet layers_leaning_on(const World *world, LayerSet supports) {
  LayerSet leaning = {{0}}, ruled = layers_common(ruled_layers(world), world->occupied);
  for (const Layer *support; (support = layers_take(world, &supports));) {
    LayerSet rest = ruled;
    for (const Layer *layer; (layer = layers_take(world, &rest));)
      if (rule_leans_on(world_rule(world, layer->number), support->number))
        layers_add(&leaning, layer->number);
  }
  return leaning;
}

// A mover with neither a rule nor solids is blocked by all that there is, so the call must have
// named all of it. A function names the layers of the movers that it picks near the solid.
static NEVER_INLINE Status check_movers_need_no_guess(Outcome *outcome, const PlatformMove *move) {
  Call *call = &outcome->call;
  World *world = call->world;
  LayerSet named = call_layers(call);
  if (call->filter->kind == FILTER_VERDICTS) {
    Status status = platform_find_mover_layers(call, push_memory_of(world), move, &named);
    if (status != STATUS_OK) return status;
  }
  if (layers_are_none(layers_without(named, ruled_layers(world)))) return STATUS_OK;
  return refuse_to_guess(outcome, world, layers_union(named, move->solid.layers));
}

static bool is_alone_in_world(Body *solid) {
  uint32_t count = 0;
  FOR_FAMILY(part, solid) count++;
  return count == body_world(solid)->count;
}

Status move_solid_among(Outcome *outcome, PlatformMove *move) {
  Solid *solid = &move->solid;
  World *world = body_world(solid->body);
  FOR_FAMILY(part, solid->body) {
    if (!body_is_intangible(part)) layers_add(&solid->layers, part->layer->number);
  }
  Filter by_rules;
  solid->goes_by_rules = !solid->movers;
  if (solid->goes_by_rules) {
    if (!world->is_strict && layers_are_none(ruled_layers(world)) &&
        !is_alone_in_world(solid->body))
      return refuse(outcome, "movers",
                    "required in a world with no rules, to name the shapes that it pushes and "
                    "carries; or give those a rule, in newWorld or by setRule");
    filter_set_layers(&by_rules, layers_leaning_on(world, solid->layers));
    solid->movers = &by_rules;
  }
  Call *call = begin_call(&outcome->call, world, solid->movers);
  Status status = STATUS_OK;
  if (!solid->solids && !solid->goes_by_rules) status = check_movers_need_no_guess(outcome, move);
  if (status == STATUS_OK)
    status = platform_move(call, move_memory_of(world), push_memory_of(world), move);
  if (solid->goes_by_rules) {
    // Nothing may be left pointing at this frame.
    solid->movers = NULL;
    if (call->filter == &by_rules) call->filter = NULL;
  }
  outcome->has_pending = status == STATUS_OK && call->buffers->pending.count;
  outcome->is_committed = !outcome->has_pending;
  return status;
}
