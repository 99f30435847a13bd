#include "crowd/pairs.h"

#include "crowd/pins.h"
#include "crowd/planes.h"
#include "crowd/search.h"
#include "geometry/collide/contact.h"
#include "geometry/collide/overlap.h"

// Pairs are dealt into batches this many at a time, so that a round works through one part of the
// crowd while that is in the cache.
#define BLOCK_PAIRS 4096
// No agent is in two pairs of one colour, and colours are pushed in turn. A pair takes the first
// that is free from the one that its agents' seeds give. That order hardly changes from frame to
// frame, which lets a crowd under pressure come to rest.
#define COLOURS 32
#define START_COLOURS 16
// A pair's colour is noted above the two agents in its key.
#define COLOUR_SHIFT 56
// From this share of their radii, the kernels part two circles in one pass.
#define LEAST_APART 0x1p-4
// A crowd is near to churning once its overlaps past the first share of a pair's inradii add up to
// the second for each agent. A sum is steadier from frame to frame than the deepest one, and a
// crowd heaves when its number of passes changes.
#define SQUEEZED 0.2
#define SQUEEZE_PER_AGENT 1.1e-4
// A pin travels at least one agent down a row in each sweep over the pairs.
#define PIN_SWEEPS 8
// Successive multiples of this angle never line up.
#define GOLDEN_ANGLE 2.399963229728653

typedef struct {
  uint64_t *keys;
  uint32_t count, counts[COLOURS];
} PairBlock;

static const Shape *shape_in_place(const Crowd *crowd, uint32_t nth) {
  const Agent *agent = &crowd->agents[nth];
  agent_put(agent, agent_position_for(agent, crowd->places[nth]));
  return &agent->body->shape;
}

// How far apart two circles or boxes are, or 0 if they are too near to touching for a kernel to
// tell.
ALWAYS_INLINE double sure_gap(const Crowd *crowd, IdPair pair) {
  const Proxy *a = &crowd->proxies[pair.a], *b = &crowd->proxies[pair.b];
  Vec half = vec_add(a->half, b->half), place = crowd->places[pair.a];
  Vec apart = vec_sub(place, crowd->places[pair.b]);
  Vec gaps = {fabs(apart.x) - half.x, fabs(apart.y) - half.y};
  double reach = a->radius + b->radius, gap = greater(gaps.x, gaps.y);
  if (reach > 0 && gap > 0) gap = vec_length((Vec){greater(gaps.x, 0), greater(gaps.y, 0)});
  double scale = fabs(place.x) + fabs(place.y) + reach + half.x + half.y;
  return fabs(gap - reach) <= 2 * KERNEL_TOLERANCE * scale ? 0 : gap - reach;
}

static bool overlap_is_slight(const Crowd *crowd, IdPair pair, double gap) {
  return gap == 0 && shapes_overlap(shape_in_place(crowd, pair.a), shape_in_place(crowd, pair.b));
}

// Only part_pair can part two that are almost at one place.
ALWAYS_INLINE bool is_plain_pair(const Crowd *crowd, IdPair pair) {
  Vec apart = vec_sub(crowd->places[pair.a], crowd->places[pair.b]);
  double least = LEAST_APART * (crowd->proxies[pair.a].radius + crowd->proxies[pair.b].radius);
  return vec_dot(apart, apart) > least * least + VEC_TINY_SQUARE;
}

ALWAYS_INLINE bool suits_kernel(const Crowd *crowd, IdPair pair) {
  return is_plain_pair(crowd, pair) &&
         (!crowd->has_forms || (kernels_take(costlier_kind(crowd, pair)) &&
                                !overlap_is_slight(crowd, pair, sure_gap(crowd, pair))));
}

// Colours the pairs that suit the kernels into the block, and adds the others to `rest`.
static void colour_block(const Crowd *crowd, const uint64_t *keys, uint32_t count, PairBlock *block,
                         Keys *rest) {
  const Crowd copy = *crowd; // local, so the compiler knows that no store below changes it
  uint64_t *coloured = block->keys;
  for (const uint64_t *key = keys; key < keys + count; key++) {
    IdPair pair = agents_of_key(&copy, *key);
    ASSERT(pair.a != pair.b && pair.a < copy.count && pair.b < copy.count);
    AgentFlags *a = &copy.flags[pair.a], *b = &copy.flags[pair.b];
    uint32_t open =
        ~(a->colours | b->colours) & ~0U << (a->colour_seed + b->colour_seed) % START_COLOURS;
    if (!open || !suits_kernel(&copy, pair)) {
      rest->items[rest->count++] = *key;
      continue;
    }
    int colour = __builtin_ctz(open);
    a->colours |= 1U << colour;
    b->colours |= 1U << colour;
    block->counts[colour]++;
    *coloured++ = (uint64_t)colour << COLOUR_SHIFT | *key;
  }
  block->count = (uint32_t)(coloured - block->keys);
}

// Adds the batches of each colour, and sets where its lanes start. Spare lanes push nothing.
static bool add_batches(const Crowd *crowd, const PairBlock *block, uint32_t *colour_starts) {
  CrowdMemory *memory = crowd->memory;
  size_t most = (size_t)memory->batches.count + block->count / BATCH_PAIRS + COLOURS;
  if (!CALL_RESERVE(crowd->call, memory->batches, most) ||
      (crowd->has_forms && !CALL_RESERVE(crowd->call, memory->boxes, most)))
    return false;
  PairBatch idle = {0};
  for (int lane = 0; lane < BATCH_PAIRS; lane++)
    idle.a[lane] = idle.b[lane] = place_offset(crowd->count);
  for (int colour = 0; colour < COLOURS; colour++) {
    colour_starts[colour] = memory->batches.count * BATCH_PAIRS;
    if (!block->counts[colour]) continue;
    memory->batches.count += (block->counts[colour] + BATCH_PAIRS - 1) / BATCH_PAIRS;
    memory->batches.items[memory->batches.count - 1] = idle;
    if (crowd->has_forms) memory->boxes.items[memory->batches.count - 1] = (BatchBoxes){{0}, {0}};
  }
  return true;
}

static void deal_block(const Crowd *crowd, const PairBlock *block) {
  uint32_t next_lanes[COLOURS];
  if (!add_batches(crowd, block, next_lanes)) return;
  const Crowd copy = *crowd;
  PairBatch *batches = crowd->memory->batches.items;
  BatchBoxes *boxes = crowd->memory->boxes.items;
  for (const uint64_t *key = block->keys, *end = key + block->count; key < end; key++) {
    IdPair pair = agents_of_key(&copy, *key);
    const Proxy *a = &copy.proxies[pair.a], *b = &copy.proxies[pair.b];
    uint32_t at = next_lanes[*key >> COLOUR_SHIFT]++, nth = at / BATCH_PAIRS;
    uint32_t lane = at % BATCH_PAIRS;
    ASSERT(nth < copy.memory->batches.count);
    batches[nth].a[lane] = place_offset(pair.a);
    batches[nth].b[lane] = place_offset(pair.b);
    batches[nth].reach[lane] = a->radius + b->radius;
    batches[nth].share[lane] = pair_share(&copy, pair);
    copy.flags[pair.a].colours = copy.flags[pair.b].colours = 0;
    if (!copy.has_forms) continue;
    boxes[nth].x[lane] = a->half.x + b->half.x;
    boxes[nth].y[lane] = a->half.y + b->half.y;
  }
}

// Adds the pair to the planes if it suits them, and returns whether it did.
static bool add_plane_pair(const Crowd *crowd, IdPair pair) {
  if (costlier_kind(crowd, pair) != PROXY_CONVEX || !is_plain_pair(crowd, pair)) return false;
  PlanePair plane = {.pair = pair, .share = pair_share(crowd, pair)};
  return !overlap_is_slight(crowd, pair, plane_pair_measure(crowd, &plane)) &&
         CALL_PUSH(crowd->call, crowd->memory->planes, plane);
}

void crowd_batch_pairs(Crowd *crowd) {
  Call *call = crowd->call;
  Keys *found = call->found, *scratch = &call->buffers->sort_room;
  crowd->memory->batches.count = crowd->memory->planes.count = crowd->unbatched = 0;
  if (!found->count || call->status != STATUS_OK || !CALL_RESERVE(call, *scratch, found->count))
    return;
  uint32_t count = found->count;
  found->count = 0;
  for (uint32_t first = 0; first < count && call->status == STATUS_OK; first += BLOCK_PAIRS) {
    PairBlock block = {.keys = scratch->items};
    colour_block(crowd, found->items + first,
                 count - first < BLOCK_PAIRS ? count - first : BLOCK_PAIRS, &block, found);
    deal_block(crowd, &block);
  }
  count = found->count;
  found->count = 0;
  for (const uint64_t *key = found->items; key < found->items + count; key++)
    if (!add_plane_pair(crowd, agents_of_key(crowd, *key))) found->items[found->count++] = *key;
  crowd->unbatched = found->count;
}

// Sets the normal, toward `a`, and returns the depth; 0 if they do not overlap.
static double pair_overlap(const Crowd *crowd, IdPair pair, Vec *normal) {
  if (crowd->flags[pair.a].kind == PROXY_ONE_WAY || crowd->flags[pair.b].kind == PROXY_ONE_WAY)
    return 0;
  if (crowd->flags[pair.a].kind == PROXY_CIRCLE && crowd->flags[pair.b].kind == PROXY_CIRCLE) {
    Vec a = crowd->places[pair.a], b = crowd->places[pair.b];
    double a_radius = crowd->proxies[pair.a].radius, b_radius = crowd->proxies[pair.b].radius;
    if (!circles_overlap(a, a_radius, b, b_radius)) return 0;
    double distance = vec_length(vec_sub(a, b));
    *normal = distance > VEC_TINY_SQUARE ? vec_scale(vec_sub(a, b), 1 / distance) : VEC_UP;
    return greater(a_radius + b_radius - distance, VEC_TINY_SQUARE);
  }
  Penetration contact;
  if (!shapes_contact(shape_in_place(crowd, pair.a), shape_in_place(crowd, pair.b), &contact))
    return 0;
  *normal = contact.normal;
  return contact.depth;
}

static bool part_pair(const Crowd *crowd, IdPair pair) {
  Vec normal = VEC_UP, *a = &crowd->places[pair.a], *b = &crowd->places[pair.b];
  double depth = pair_overlap(crowd, pair, &normal);
  if (depth == 0) return false;
  if (vec_equal(*a, *b)) normal = rotation_of(pair.b * GOLDEN_ANGLE);
  double push = depth + PARTING_GAP * (vec_magnitude(*a) + vec_magnitude(*b) + depth +
                                       vec_magnitude(crowd->proxies[pair.a].half));
  double a_push = push * pair_share(crowd, pair);
  *a = vec_step(*a, normal, a_push);
  *b = vec_step(*b, normal, a_push - push);
  return true;
}

bool crowd_push_pairs(const Crowd *crowd, CrowdKernel *kernel) {
  const CrowdMemory *memory = crowd->memory;
  const Keys *rest = crowd->call->found;
  bool any = kernel(crowd->places, memory->batches.items,
                    crowd->has_forms ? memory->boxes.items : NULL, memory->batches.count);
  any |= crowd_push_planes(crowd);
  for (uint32_t i = 0; i < rest->count; i++)
    any |= part_pair(crowd, agents_of_key(crowd, rest->items[i]));
  return any;
}

// Both are past the last agent in a spare lane.
static IdPair pair_in_lane(const PairBatch *batch, int lane) {
  return (IdPair){agent_at_offset(batch->a[lane]), agent_at_offset(batch->b[lane])};
}

static bool pass_pins(const Crowd *crowd) {
  const CrowdMemory *memory = crowd->memory;
  const Keys *rest = crowd->call->found;
  bool any = false;
  for (uint32_t i = 0; i < memory->batches.count; i++)
    for (int lane = 0; lane < BATCH_PAIRS; lane++) {
      IdPair pair = pair_in_lane(&memory->batches.items[i], lane);
      any |= pair.a != pair.b && pair_pass_pin(crowd, pair);
    }
  for (uint32_t i = 0; i < memory->planes.count; i++)
    any |= pair_pass_pin(crowd, memory->planes.items[i].pair);
  for (uint32_t i = 0; i < rest->count; i++)
    any |= pair_pass_pin(crowd, agents_of_key(crowd, rest->items[i]));
  return any;
}

void crowd_pin_pairs(Crowd *crowd) {
  const CrowdMemory *memory = crowd->memory;
  if (!crowd_pin_at_walls(crowd)) return;
  for (int sweep = 1; pass_pins(crowd) && sweep < PIN_SWEEPS;) sweep++;
  for (uint32_t i = 0; i < memory->batches.count; i++)
    for (int lane = 0; lane < BATCH_PAIRS; lane++) {
      IdPair pair = pair_in_lane(&memory->batches.items[i], lane);
      if (pair.a != pair.b) memory->batches.items[i].share[lane] = pair_share(crowd, pair);
    }
  for (uint32_t i = 0; i < memory->planes.count; i++)
    memory->planes.items[i].share = pair_share(crowd, memory->planes.items[i].pair);
}

// How far a pair that overlaps by `depth` is past being squeezed, as a share of its inradii.
static double squeeze_of(const Crowd *crowd, IdPair pair, double depth) {
  double room = proxy_inradius(&crowd->proxies[pair.a]) + proxy_inradius(&crowd->proxies[pair.b]);
  return room > 0 && depth > SQUEEZED * room ? depth / room - SQUEEZED : 0;
}

static double squeeze_in_batch(const Crowd *crowd, const PairBatch *batch) {
  double squeeze = 0;
  for (int lane = 0; lane < BATCH_PAIRS; lane++) {
    IdPair pair = pair_in_lane(batch, lane);
    bool may_be = crowd->has_forms
                      ? pair.a != pair.b
                      : circles_overlap(crowd->places[pair.a], (1 - SQUEEZED) * batch->reach[lane],
                                        crowd->places[pair.b], 0);
    if (may_be) squeeze += squeeze_of(crowd, pair, -sure_gap(crowd, pair));
  }
  return squeeze;
}

bool crowd_is_squeezed(const Crowd *crowd) {
  const CrowdMemory *memory = crowd->memory;
  const Keys *rest = crowd->call->found;
  double squeeze = 0, most = SQUEEZE_PER_AGENT * crowd->count;
  for (uint32_t i = 0; i < memory->batches.count && squeeze <= most; i++)
    squeeze += squeeze_in_batch(crowd, &memory->batches.items[i]);
  for (uint32_t i = 0; i < memory->planes.count && squeeze <= most; i++) {
    const PlanePair *plane = &memory->planes.items[i];
    squeeze += squeeze_of(crowd, plane->pair, plane_pair_depth(crowd, plane));
  }
  for (uint32_t i = 0; i < rest->count && squeeze <= most; i++) {
    IdPair pair = agents_of_key(crowd, rest->items[i]);
    Vec normal;
    squeeze += squeeze_of(crowd, pair, pair_overlap(crowd, pair, &normal));
  }
  return squeeze > most;
}

static bool pair_overlaps(const Crowd *crowd, IdPair pair) {
  double gap = kernels_take(costlier_kind(crowd, pair)) ? sure_gap(crowd, pair) : 0;
  return gap < 0 || (gap == 0 && shapes_overlap(&crowd->agents[pair.a].body->shape,
                                                &crowd->agents[pair.b].body->shape));
}

static uint32_t count_in_batch(const Crowd *crowd, const PairBatch *batch) {
  uint32_t count = 0;
  for (int lane = 0; lane < BATCH_PAIRS; lane++) {
    IdPair pair = pair_in_lane(batch, lane);
    if (crowd->has_forms)
      count += pair.a != pair.b && pair_overlaps(crowd, pair);
    else
      count += circles_overlap(crowd->places[pair.a], batch->reach[lane], crowd->places[pair.b], 0);
  }
  return count;
}

uint32_t crowd_count_overlaps(Crowd *crowd) {
  crowd_complete_pairs(crowd);
  const CrowdMemory *memory = crowd->memory;
  const Keys *rest = crowd->call->found;
  uint32_t count = 0;
  for (uint32_t i = 0; i < memory->batches.count; i++)
    count += count_in_batch(crowd, &memory->batches.items[i]);
  for (uint32_t i = 0; i < memory->planes.count; i++)
    count += pair_overlaps(crowd, memory->planes.items[i].pair);
  for (uint32_t i = 0; i < rest->count && crowd->call->status == STATUS_OK; i++)
    count += pair_overlaps(crowd, agents_of_key(crowd, rest->items[i]));
  return count;
}
