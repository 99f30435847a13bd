// Each member first limits its step, so as not to walk into those ahead of it. No pressure can then
// build up, and a few rounds of pushes part what still overlaps. Walls take part as planes, and a
// member that is near one then makes its motion as a move, in the loop of advance.c.
#include "crowd/yield.h"

#include "base/sort.h"
#include "base/threads.h"
#include "crowd/hulls.h"
#include "crowd/neighbours.h"
#include "crowd/walls.h"
#include "world/bulk.h"

// Where weights differ, the first rounds pass a shove on, and the late ones hold off a member that
// shoves in vain.
#define SHOVING_ROUNDS 2
#define LATE_ROUNDS 3
// An agent heeds others within this many steps, which is enough for two whose paths cross at a
// right angle. The limits of that are in its own sizes.
#define MARGIN_STEPS 1.5
#define LEAST_MARGIN 0.5
#define MOST_MARGIN 4
// Walls are looked for as far as the step and this share of the inradius, up to MOST_MARGIN.
#define WALL_MARGIN 0.5
// A neighbour is in the way of a motion if the cosine between the two is above this.
#define IN_THE_WAY 0.125
// A member keeps at least this share of its step into a wall.
#define LEAST_PRESS 0x1p-10
// Lengths and weights are kept within these, so that no product leaves the range of a float.
#define LONGEST_STEP 0x1p24
#define LEAST_UNIT 0x1p-44
#define LEAST_WEIGHT 0x1p-60
#define IMMOVABLE_WEIGHT 0x1p60F
// What a few operations on floats can lose.
#define FLOAT_NOISE 0x1p-18

typedef struct {
  Crowd crowd;
  const AdvanceLoop *loop;
  Neighbourhood around;
  Yielder *yielders;
  StepBlock *blocks;
  int rounds;
  Progress *shifts[2];           // each round reads one and writes the other
  LayerSet unsurveyed;           // layers whose members may meet what no survey can foresee
  double farthest[THREAD_LIMIT]; // the largest coordinate at which each thread has placed a member
} Yielding;

// How far the others may push it. A line has no inradius.
static double pace_of(const Proxy *proxy) {
  double inradius = proxy_inradius(proxy);
  return inradius > 0 ? inradius : vec_magnitude(proxy->half) / 2;
}

static void make_yielder(const Yielding *yielding, uint32_t nth) {
  const Crowd *crowd = &yielding->crowd;
  const Proxy *proxy = &crowd->proxies[nth];
  bool has_moved = responses_are_function(crowd->given) &&
                   yielding->loop->turns[agent_listed(crowd, nth)].state == TURN_DONE;
  bool is_one_way = crowd->flags[nth].kind == PROXY_ONE_WAY;
  Vec step =
      has_moved ? VEC_ZERO : vec_scale(agent_as_listed(crowd, nth)->velocity, yielding->loop->dt);
  crowd->memory->motions.items[nth] = step;

  double per_unit = yielding->around.per_unit, length = vec_length(step), pace = pace_of(proxy);
  double size = vec_magnitude(proxy_reach(proxy));
  crowd->clearances[nth] = lesser(length + WALL_MARGIN * pace, MOST_MARGIN * size);
  if (length * per_unit > LONGEST_STEP) {
    step = vec_scale(step, LONGEST_STEP / (length * per_unit));
    length = vec_length(step);
  }
  double margin = clamp(MARGIN_STEPS * length, LEAST_MARGIN * pace, MOST_MARGIN * size) * per_unit;
  Vec place = vec_scale(crowd->places[nth], per_unit);
  yielding->yielders[nth] = (Yielder){
      .x = (float)place.x,
      .y = (float)place.y,
      .x_rest = (float)(place.x - (float)place.x),
      .y_rest = (float)(place.y - (float)place.y),
      .half_x = (float)(proxy->half.x * per_unit),
      .half_y = (float)(proxy->half.y * per_unit),
      .radius = is_one_way ? UNSEEN_RADIUS : (float)(proxy->radius * per_unit),
      .margin = is_one_way || has_moved ? 0 : (float)greater(margin, LEAST_UNIT),
      .step_x = (float)(step.x * per_unit),
      .step_y = (float)(step.y * per_unit),
      .weight = has_moved ? IMMOVABLE_WEIGHT : (float)greater(proxy->weight, LEAST_WEIGHT),
      .range = (float)((length + pace) * per_unit)};
}

static void make_yielders(void *context, uint32_t task, int thread) {
  (void)thread;
  const Yielding *yielding = context;
  const Crowd *crowd = &yielding->crowd;
  crowd_make_agents(crowd, task);
  for (uint32_t nth = task * TASK_AGENTS, end = task_end(task, crowd->count); nth < end; nth++)
    make_yielder(yielding, nth);
}

// Copies in the wall contacts of the block's agents, from `contact` on. Returns the one after them.
static const WallContact *add_walls(const Yielding *yielding, StepBlock *block,
                                    const WallContact *contact, const WallContact *end) {
  block->wall_count = 0;
  int nth_of_agent = 0;
  for (uint32_t last = UINT32_MAX;
       contact != end && contact->agent < block->agents[0] + BLOCK_AGENTS;
       last = contact++->agent) {
    uint32_t lane = contact->agent % BLOCK_AGENTS;
    // With no neighbour it keeps its step, and so moves exactly as if it did not yield.
    if (!block->neighbour_count || block->neighbours[0].other[lane] == contact->agent) continue;
    nth_of_agent = contact->agent == last ? nth_of_agent + 1 : 0;
    ASSERT(nth_of_agent < WALL_CONTACT_LIMIT);
    Gaps *wall = &block->walls[nth_of_agent];
    if (nth_of_agent == block->wall_count) {
      memset(wall, 0, sizeof *wall);
      block->wall_count++;
    }
    Vec from_wall = vec_sub(yielding->crowd.places[contact->agent], contact->point);
    wall->normal_x[lane] = (float)contact->normal.x;
    wall->normal_y[lane] = (float)contact->normal.y;
    wall->gap[lane] =
        (float)(greater(vec_dot(from_wall, contact->normal), 0) * yielding->around.per_unit);
  }
  return contact;
}

static void limit_steps(const Yielding *yielding, uint32_t first, uint32_t end) {
  const Crowd *crowd = &yielding->crowd;
  const Row *row = row_of_agent(&crowd->memory->rows, first);
  const WallContact *contact = crowd_wall_contacts_from(crowd, first);
  const WallContact *end_contact = crowd_wall_contacts_from(crowd, end);
  for (uint32_t nth = first; nth < end; nth += BLOCK_AGENTS) {
    StepBlock *block = &yielding->blocks[nth / BLOCK_AGENTS];
    find_block_neighbours(&yielding->around, nth, &row, block);
    contact = add_walls(yielding, block, contact, end_contact);
    yielding->around.kernel->give_way(&yielding->around.all, block, yielding->shifts[0]);
  }
}

// How far a lane may go against a normal before it meets a neighbour.
static double room_against(const StepBlock *block, uint32_t lane, Vec shift, Vec normal) {
  double room = INFINITY;
  for (int k = 0; k < block->neighbour_count; k++) {
    const Gaps *gaps = &block->neighbours[k];
    Vec away = {gaps->normal_x[lane], gaps->normal_y[lane]};
    if (vec_dot(away, normal) > IN_THE_WAY)
      room = lesser(room, (gaps->gap[lane] + vec_dot(shift, away)) / vec_dot(away, normal));
  }
  return room;
}

// One that ends against a wall gets back what that took from its step. Its move then meets the
// wall, with all that follows for its hits and velocity. The wall may turn out not to block, so the
// neighbours beyond it still count.
static Vec press_on_walls(const Yielding *yielding, uint32_t nth, Vec shift) {
  const StepBlock *block = &yielding->blocks[nth / BLOCK_AGENTS];
  const Yielder *yielder = &yielding->yielders[nth];
  Vec pressed = shift, step = {yielder->step_x, yielder->step_y};
  uint32_t lane = nth % BLOCK_AGENTS;
  for (const Gaps *wall = block->walls; wall < block->walls + block->wall_count; wall++) {
    Vec normal = {wall->normal_x[lane], wall->normal_y[lane]};
    double taken = -vec_dot(step, normal) - wall->gap[lane];
    if (taken <= 0 || vec_dot(shift, normal) + wall->gap[lane] > FLOAT_NOISE * yielder->range)
      continue;
    double room = room_against(block, lane, shift, normal);
    pressed = vec_step(pressed, normal, -clamp(room, LEAST_PRESS * taken, taken));
  }
  return pressed;
}

// One that nothing has turned keeps its step to the bit.
static void finish_motions(const Yielding *yielding, uint32_t first, uint32_t end) {
  const Crowd *crowd = &yielding->crowd;
  const Progress *shifts = yielding->shifts[yielding->rounds % 2];
  bool all_are_surveyed = layers_are_none(yielding->unsurveyed);
  for (uint32_t nth = first; nth < end; nth++) {
    const Yielder *yielder = &yielding->yielders[nth];
    Vec shift = {shifts[nth].x, shifts[nth].y}, *motion = &crowd->memory->motions.items[nth];
    if (shifts[nth].x != yielder->step_x || shifts[nth].y != yielder->step_y) {
      if (yielding->blocks[nth / BLOCK_AGENTS].wall_count)
        shift = press_on_walls(yielding, nth, shift);
      double range = (1 - FLOAT_NOISE) * yielder->range, square = vec_dot(shift, shift);
      if (square > range * range) shift = vec_scale(shift, range / sqrt(square));
      *motion = vec_scale(shift, yielding->around.unit);
    }
    bool is_clear =
        vec_magnitude(*motion) < crowd->clearances[nth] &&
        (all_are_surveyed || !layers_has(&yielding->unsurveyed, crowd->flags[nth].layer));
    crowd->memory->outcomes.items[agent_listed(crowd, nth)] = nth << 1 | is_clear;
  }
}

// A body with a family has others to move, which is left to the loop. Returns the largest
// coordinate.
static double place_members(const Yielding *yielding, uint32_t task) {
  const CrowdMemory *memory = yielding->crowd.memory;
  const Listed *listed = memory->listed.items;
  const uint32_t *outcomes = memory->outcomes.items;
  double farthest = 0;
  for (uint32_t i = task * TASK_AGENTS, end = task_end(task, yielding->loop->count); i < end; i++) {
    if (i + AGENTS_AHEAD < end && listed[i + AGENTS_AHEAD].body) {
      prefetch_placing(listed[i + AGENTS_AHEAD].body);
      __builtin_prefetch(&memory->motions.items[outcomes[i + AGENTS_AHEAD] >> 1]);
    }
    Turn *turn = &yielding->loop->turns[i];
    Body *body = listed[i].body;
    if (!body || turn->state == TURN_DONE) continue;
    Vec start = body->shape.position, motion = memory->motions.items[outcomes[i] >> 1];
    Vec goal = vec_add(start, motion);
    bool is_clear = outcomes[i] & 1 && vec_within_limit(goal);
    *turn =
        (Turn){start, body->velocity, motion, turn->handle, is_clear ? TURN_CLEAR : TURN_YIELDED};
    if (!is_clear || body->attachment) continue;
    body_set_position_unnoted(body, goal);
    farthest = greater(farthest, vec_magnitude(goal));
    turn->state = TURN_DONE;
  }
  return farthest;
}

static void push_apart(const Yielding *yielding, uint32_t first, uint32_t end, int round) {
  for (uint32_t nth = first; nth < end; nth += BLOCK_AGENTS) {
    const StepBlock *block = &yielding->blocks[nth / BLOCK_AGENTS];
    if (nth + 2 * BLOCK_AGENTS < end) prefetch_step_block(block + 2, block->neighbour_count);
    yielding->around.kernel->push(&yielding->around.all, block, yielding->shifts[round % 2],
                                  yielding->shifts[1 - round % 2],
                                  round >= yielding->rounds - LATE_ROUNDS);
  }
}

static void run_stage(void *context, uint32_t index, int thread) {
  Yielding *yielding = context;
  uint32_t tasks = tasks_for(yielding->loop->count), task = index % tasks;
  int stage = (int)(index / tasks), round = stage - 1;
  uint32_t first = task * TASK_AGENTS, end = task_end(task, yielding->crowd.count);
  if (round == yielding->rounds) {
    yielding->farthest[thread] = greater(yielding->farthest[thread], place_members(yielding, task));
  } else if (stage == 0) {
    if (first < end) limit_steps(yielding, first, end);
  } else {
    push_apart(yielding, first, end, round);
    if (stage == yielding->rounds) finish_motions(yielding, first, end);
  }
}

// Reads what each layer of the crowd responds to. Returns the layers that stand still as walls.
static LayerSet read_responses(Yielding *yielding, LayerSet *yields_to) {
  const Crowd *crowd = &yielding->crowd;
  const World *world = crowd->call->world;
  LayerSet walls = {{0}}, layers = crowd->layers;
  for (const Layer *layer; (layer = layers_take(world, &layers));) {
    const Filter *responses = responses_of_layer(world, crowd->given, layer->number);
    LayerSet yielded = yields_to[layer->number] =
        layers_yielded_to(world, responses, crowd->layers);
    if (!layers_equal(yielded, crowd->layers)) yielding->around.yields_to = yields_to;
    if (!responses) continue;
    if (responses_are_function(responses)) {
      yielding->unsurveyed = crowd->layers;
      return layers_without(world->occupied, crowd->layers);
    }
    bool is_foreseen = true;
    LayerSet met = filter_layers(world, responses);
    for (const Layer *other; (other = layers_take(world, &met));) {
      Response response = filter_response(responses, other->number);
      if (response == RESPONSE_CROSS && !yielding->loop->wants_hits) continue;
      if (layers_has(&yielded, other->number))
        is_foreseen &= !(yielding->loop->wants_hits && other->intangible_count);
      else if (layers_has(&crowd->layers, other->number) || response == RESPONSE_PUSH)
        is_foreseen = false;
      else
        layers_add(&walls, other->number);
    }
    if (!is_foreseen) layers_add(&yielding->unsurveyed, layer->number);
  }
  return walls;
}

static bool reserve_yielding(Yielding *yielding) {
  const Crowd *crowd = &yielding->crowd;
  CrowdMemory *memory = crowd->memory;
  size_t blocks = (crowd->count + BLOCK_AGENTS - 1) / BLOCK_AGENTS, lanes = blocks * BLOCK_AGENTS;
  if (!CALL_RESERVE(crowd->call, memory->motions, crowd->count) ||
      !CALL_RESERVE(crowd->call, memory->outcomes, yielding->loop->count) ||
      !CALL_RESERVE(crowd->call, memory->yielders, lanes) ||
      !CALL_RESERVE(crowd->call, memory->step_blocks, blocks) ||
      !CALL_RESERVE(crowd->call, memory->shifts, 2 * lanes))
    return false;
  yielding->yielders = memory->yielders.items;
  yielding->blocks = memory->step_blocks.items;
  yielding->shifts[0] = memory->shifts.items;
  yielding->shifts[1] = memory->shifts.items + lanes;
  for (size_t spare = crowd->count; spare < lanes; spare++)
    yielding->yielders[spare] = (Yielder){.weight = 1};
  return true;
}

// A power of two, so that whole numbers stay exact.
static double unit_of(const Crowd *crowd) {
  int exponent;
  frexp(vec_magnitude(crowd->all.spread.largest) +
            LEAST_UNIT * bounds_magnitude(crowd->all.spread.centres) + VEC_TINY_SQUARE,
        &exponent);
  return ldexp(1, exponent);
}

static void survey_for_yielding(Yielding *yielding, LayerSet walls) {
  Crowd *crowd = &yielding->crowd;
  Filter filter;
  filter_set_layers(&filter, walls);
  crowd->call->filter = &filter;
  crowd_survey_walls(crowd, yielding->loop->wants_hits ? SURVEY_CROSSINGS : SURVEY_CONTACTS);
  crowd->call->filter = crowd->given;
}

static void note_placing(const Yielding *yielding) {
  const Crowd *crowd = &yielding->crowd;
  double farthest = 0;
  for (int thread = 0; thread < crowd->threads; thread++)
    farthest = greater(farthest, yielding->farthest[thread]);
  LayerSet layers = crowd->layers;
  for (Layer *layer; (layer = layers_take(crowd->call->world, &layers));)
    layer_note_all_moved(layer, farthest);
}

void crowd_give_way(Call *call, MoveMemory *moves, CrowdMemory *memory, const AdvanceLoop *loop,
                    const Filter *given) {
  World *world = call->world;
  Yielding yielding = {.crowd = {.call = call,
                                 .moves = moves,
                                 .memory = memory,
                                 .layers = layers_common(loop->crowd, world->occupied),
                                 .given = given,
                                 .next_serial = loop->next_serial},
                       .loop = loop};
  Crowd *crowd = &yielding.crowd;
  if (!CALL_RESERVE(call, *call->found, loop->count)) return;
  call->found->count = loop->count;
  for (uint32_t i = 0; i < loop->count; i++) call->found->items[i] = loop->turns[i].handle;
  if (!crowd_load(crowd) || !reserve_yielding(&yielding)) return;

  yielding.rounds = (crowd->all.heaviest > crowd->all.lightest ? SHOVING_ROUNDS : 0) + LATE_ROUNDS;
  bool are_alike = crowd->all.spread.largest.x < ALIKE_SIZES * crowd->all.spread.least_size;
  double unit = unit_of(crowd);
  yielding.around = (Neighbourhood){
      .crowd = crowd,
      .kernel = step_kernel_matching(world->workspace.kernel),
      .all = {yielding.yielders, bits_needed(crowd->count), crowd->has_forms, are_alike},
      .unit = unit,
      .per_unit = 1 / unit};
  LayerSet yields_to[LAYER_LIMIT], walls = read_responses(&yielding, yields_to);
  parallel_for(crowd->threads, tasks_for(crowd->count), make_yielders, &yielding);
  if (crowd->all.has_odd_forms && !crowd_find_hulls(crowd)) return;
  if (!layers_are_none(walls)) survey_for_yielding(&yielding, walls);
  if (call->status != STATUS_OK) return;
  parallel_stages(crowd->threads, (uint32_t)yielding.rounds + 2, tasks_for(loop->count), run_stage,
                  &yielding);
  note_placing(&yielding);
}
