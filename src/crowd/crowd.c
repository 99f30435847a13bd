#include "crowd/crowd.h"

#include "base/sort.h"
#include "move/stages/mover.h"

// Agents are sorted by cells of this many times their mean size.
#define CELL_SIZES 2
// An agent's address is one key: its rank, above its layer, above its id there.
#define ID_BITS __builtin_ctz(BODY_LIMIT)
#define RANK_SHIFT (ID_BITS + __builtin_ctz(LAYER_LIMIT))
#define GOLDEN_MULTIPLIER 0x9E3779B1U

// Puts a zero before each of the low 16 bits.
static uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00FF00FFU;
  bits = (bits | bits << 4) & 0x0F0F0F0FU;
  bits = (bits | bits << 2) & 0x33333333U;
  return (bits | bits << 1) & 0x55555555U;
}

// Cells wrap round, so the crowd needs no bounds.
static uint32_t wrapped_cell(double cells, int bits) {
  return (uint32_t)(int64_t)clamp(cells, -0x1p62, 0x1p62) & ((1U << bits) - 1);
}

// Fills `found` with the addresses, in add order.
static void list_addresses(Call *call, LayerSet layers) {
  Keys *addresses = call->found;
  for (const Layer *layer; (layer = layers_take(call->world, &layers));)
    for (uint32_t id = 0; id < layer->bodies.count; id++)
      addresses->items[addresses->count++] =
          (uint64_t)layer->ranks.items[id] << RANK_SHIFT | (uint64_t)layer->number << ID_BITS | id;
  uint32_t in_order = 1;
  while (in_order < addresses->count && addresses->items[in_order - 1] < addresses->items[in_order])
    in_order++;
  if (in_order == addresses->count) return;
  sort_keys(addresses->items, call->buffers->sort_room.items, addresses->count, RANK_SHIFT,
            RANK_SHIFT + bits_needed(call->world->roster.count));
}

static const Layer *address_layer(const Call *call, uint32_t nth) {
  return call->world->layers[(call->found->items[nth] >> ID_BITS) % LAYER_LIMIT];
}

static uint32_t address_id(const Call *call, uint32_t nth) {
  return call->found->items[nth] % BODY_LIMIT;
}

static Body *found_in_add_order(const Call *call, uint32_t nth) {
  return address_layer(call, nth)->bodies.items[address_id(call, nth)];
}

// Fills the low halves of `keys` with places in `found`, sorted along a Z-order curve. It reads the
// layers' packed extents, so that each body is fetched only once.
static void sort_by_place(const Crowd *crowd, uint64_t *keys, uint64_t *scratch) {
  double sizes = 0;
  for (uint32_t i = 0; i < crowd->count; i++) {
    Extent extent = address_layer(crowd->call, i)->index.extents.items[address_id(crowd->call, i)];
    crowd->places[i] = extent_centre(extent);
    sizes += 2 * greater(extent.half_width, extent.half_height);
  }
  double cells_per_unit = crowd->count / greater(CELL_SIZES * sizes, VEC_TINY_SQUARE);
  int bits = bits_needed(crowd->count) / 2 + 1;
  for (uint32_t i = 0; i < crowd->count; i++) {
    Vec cells = vec_scale(crowd->places[i], cells_per_unit);
    uint64_t cell =
        spread_bits(wrapped_cell(cells.x, bits)) | spread_bits(wrapped_cell(cells.y, bits)) << 1;
    keys[i] = cell << 32 | i;
  }
  sort_keys(keys, scratch, crowd->count, 32, 32 + 2 * bits);
}

static uint16_t colour_seed_of(uint32_t nth) {
  uint32_t mixed = nth * GOLDEN_MULTIPLIER;
  return (uint16_t)((mixed ^ mixed >> 15) * GOLDEN_MULTIPLIER >> 16);
}

static ProxyKind describe_form(Crowd *crowd, Agent *agent, Proxy *proxy) {
  const Shape *shape = &agent->body->shape;
  Vec size = shape_bounds_size(shape);
  if (shape_is_box(shape) && size.x > 0 && size.y > 0) {
    agent->offset = vec_sub(bounds_centre(shape->form->bounds), shape->position);
    proxy->half = vec_scale(size, 0.5);
    return PROXY_BOX;
  }
  if (shape_kind(shape) == KIND_CAPSULE && proxy->radius > 0) {
    Vec ends[2];
    shape_points_at(shape, VEC_ZERO, ends);
    Bounds core = bounds_between(ends[0], ends[1]);
    agent->offset = bounds_centre(core);
    proxy->half = vec_scale(bounds_size(core), 0.5);
    if (vec_is_upright(proxy->half)) return PROXY_BOX;
  }
  Mover mover;
  if (!mover_init(&mover, crowd->call, crowd->moves, agent->body)) return PROXY_OTHER;
  agent->offset = bounds_centre(mover.bounds);
  proxy->half = vec_scale(bounds_size(mover.bounds), 0.5);
  proxy->radius = 0;
  return shape_is_whole(shape) && shape_has_area(shape) ? PROXY_CONVEX : PROXY_OTHER;
}

static void prefetch_whole_body(const Body *body) {
  prefetch_placing(body);
  __builtin_prefetch(&body->weight);
}

static void add_agent(Crowd *crowd, uint32_t nth, uint32_t in_add_order) {
  Body *body = found_in_add_order(crowd->call, in_add_order);
  const Shape *shape = &body->shape;
  Agent *agent = &crowd->agents[nth];
  Proxy *proxy = &crowd->proxies[nth];
  *agent = (Agent){body, shape->position, shape->position, VEC_ZERO, INFINITY};
  *proxy = (Proxy){VEC_ZERO, shape->scaled_radius, body->weight};
  ProxyKind kind = shape->form ? describe_form(crowd, agent, proxy) : PROXY_CIRCLE;
  if (!vec_is_zero(body->one_way)) kind = PROXY_ONE_WAY;
  crowd->flags[nth] = (AgentFlags){0, colour_seed_of(in_add_order), (uint8_t)kind, false};
  crowd->has_forms |= kind != PROXY_CIRCLE;
  crowd->places[nth] = vec_add(shape->position, agent->offset);
}

bool crowd_init(Crowd *crowd, Call *call, MoveMemory *moves, CrowdMemory *memory, LayerSet layers) {
  uint32_t count = world_count(call->world, layers);
  if (!count || !CALL_RESERVE(call, *call->found, count) ||
      !CALL_RESERVE(call, memory->agents, count) || !CALL_RESERVE(call, memory->proxies, count) ||
      !CALL_RESERVE(call, memory->flags, count) ||
      !CALL_RESERVE(call, call->buffers->order, count) ||
      !CALL_RESERVE(call, call->buffers->sort_room, count) ||
      !CALL_RESERVE(call, memory->places, count + 1))
    return false;
  *crowd = (Crowd){.call = call,
                   .moves = moves,
                   .memory = memory,
                   .count = count,
                   .agents = memory->agents.items,
                   .proxies = memory->proxies.items,
                   .flags = memory->flags.items,
                   .places = memory->places.items};
  uint64_t *keys = call->buffers->order.items;
  list_addresses(call, layers);
  sort_by_place(crowd, keys, call->buffers->sort_room.items);
  for (uint32_t i = 0; i < count; i++) {
    if (i + AGENTS_AHEAD < count)
      prefetch_whole_body(found_in_add_order(call, (uint32_t)keys[i + AGENTS_AHEAD]));
    if (crowd->has_forms && i + FORMS_AHEAD < count)
      prefetch_form(found_in_add_order(call, (uint32_t)keys[i + FORMS_AHEAD]));
    add_agent(crowd, i, (uint32_t)keys[i]);
  }
  crowd->places[count] = VEC_ZERO;
  memory->wall_contacts.count = 0;
  return call->status == STATUS_OK;
}
