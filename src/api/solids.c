#include "api/solids.h"

// Takes back a move that has been made, and leaves it pending.
static void postpone_move(Outcome *outcome, const MoveMemory *memory, Pose solid_before) {
  Poses *pending = &outcome->call.buffers->pending;
  pending->count = 0;
  pending->items[pending->count++] = solid_before;
  for (uint32_t i = 0; i < memory->passengers.count; i++) {
    Pose before = pose_of(memory->passengers.items[i].body);
    before.position = memory->passengers.items[i].start;
    pending->items[pending->count++] = before;
  }
  poses_swap(pending);
  outcome->has_pending = true;
}

Status move_solid_among(Outcome *outcome, PlatformMove *move, const Filter *movers,
                        const Filter *solids) {
  World *world = body_world(move->body);
  MoveMemory *memory = move_memory_of(world);
  Call *call = begin_call(&outcome->call, world, movers);
  call->needs_rerun = true;
  move->takes_rest = !solids;
  if (platform_find_movers(call, memory, move) != STATUS_OK ||
      !CALL_RESERVE(call, call->buffers->pending, memory->passengers.count + 1))
    return call->status;

  Filter rest;
  if (!solids && movers->kind == FILTER_LAYERS) {
    filter_set_layers(&rest, layers_without(world->occupied, movers->layers));
    solids = &rest;
  }
  begin_call(call, world, solids ? solids : movers)->needs_rerun = true;
  Pose before = pose_of(move->body);
  if (platform_move(call, memory, move) != STATUS_OK) return call->status;
  if (call->found->count)
    postpone_move(outcome, memory, before);
  else
    outcome->is_committed = true;
  return STATUS_OK;
}
