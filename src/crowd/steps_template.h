// A StepKernel for any number of lanes. steps.c includes this once for each, having defined
// `Lanes`, KERNEL_TARGET, and OF_KERNEL to name what belongs to it: root, least, most and gather.

#define Bits OF_KERNEL(Bits)
#define Words OF_KERNEL(Words)
#define Pairs OF_KERNEL(Pairs)
#define ROOT OF_KERNEL(root)
#define LEAST OF_KERNEL(least)
#define MOST OF_KERNEL(most)
#define LOAD OF_KERNEL(load)
#define DOT(a, b) ((a).x * (b).x + (a).y * (b).y)
#define ALL(number) ((number) - (Lanes){0})
#define LANE_COUNT (sizeof(Lanes) / sizeof(float))
#define KERNEL_HELPER KERNEL_TARGET ALWAYS_INLINE
// NOLINTBEGIN(bugprone-macro-parentheses): these declare variables.
#define EACH_PART(lane) for (size_t lane = 0; lane < BLOCK_AGENTS; lane += LANE_COUNT)
#define GATHER(out, array, field, agents)                                                          \
  Lanes out[4];                                                                                    \
  OF_KERNEL(gather)(&(array)->field, sizeof *(array), agents, out)
// NOLINTEND(bugprone-macro-parentheses)

typedef int32_t Bits __attribute__((vector_size(sizeof(Lanes))));
typedef uint32_t Words __attribute__((vector_size(sizeof(Lanes))));
typedef struct {
  Lanes x, y;
} Pairs;

KERNEL_HELPER Lanes OF_KERNEL(load)(const void *memory) {
  Lanes lanes;
  memcpy(&lanes, memory, sizeof lanes);
  return lanes;
}

KERNEL_HELPER void OF_KERNEL(store)(void *memory, Lanes lanes) {
  memcpy(memory, &lanes, sizeof lanes);
}

KERNEL_HELPER void OF_KERNEL(store_shifts)(Progress *shifts, Pairs shift, Lanes weight) {
#pragma GCC unroll 8
  for (size_t i = 0; i < LANE_COUNT; i++) {
    FourFloats fields = {shift.x[i], shift.y[i], weight[i], 0};
    memcpy(&shifts[i], &fields, sizeof fields);
  }
}

KERNEL_HELPER Pairs OF_KERNEL(normals)(const Gaps *gaps, size_t lane) {
  return (Pairs){LOAD(gaps->normal_x + lane), LOAD(gaps->normal_y + lane)};
}

KERNEL_HELPER Pairs OF_KERNEL(apart)(const Lanes a[4], const Lanes b[4]) {
  return (Pairs){(a[0] - b[0]) + (a[2] - b[2]), (a[1] - b[1]) + (a[3] - b[3])};
}

// Two boxes are one box of both sizes, against a point. Returns the gap between their cores, and
// turns `apart` into the way from that box to the point; from within, a tiny step to the nearest
// side.
KERNEL_HELPER Lanes OF_KERNEL(core_gap)(Pairs *apart, Pairs half, bool has_boxes, Lanes *length) {
  Lanes within = {0};
  if (has_boxes) {
    Pairs gaps = {ONLY_WHERE(INT32_MAX, apart->x) - half.x,
                  ONLY_WHERE(INT32_MAX, apart->y) - half.y};
    Lanes least_x = ONLY_WHERE(gaps.x > gaps.y, ALL(LEAST_FLOAT));
    apart->x = (Lanes)((Bits)MOST(gaps.x, least_x) | ((Bits)apart->x & INT32_MIN));
    apart->y = (Lanes)((Bits)MOST(gaps.y, LEAST_FLOAT - least_x) | ((Bits)apart->y & INT32_MIN));
    within = LEAST(MOST(gaps.x, gaps.y), within);
  }
  *length = ROOT(DOT(*apart, *apart));
  if (!has_boxes) return *length;
  return *length + within;
}

KERNEL_HELPER void OF_KERNEL(keep_nearest_of)(const Yielders *all, const StepBlock *block,
                                              const Candidates *candidates, int count,
                                              Nearest *nearest, bool has_boxes, int limit) {
  static const int32_t lane_bits[BLOCK_AGENTS] = {1, 2, 4, 8, 16, 32, 64, 128};
  const float levels = (float)((1 << (KEY_BITS - all->agent_bits)) - 1) * (1 - 0x1p-20F);
  EACH_PART(lane) {
    GATHER(place, all->yielders, x, block->agents + lane);
    GATHER(size, all->yielders, half_x, block->agents + lane);
    Bits agents = (Bits)LOAD(block->agents + lane);
    // Overlaps that are deeper than this count alike.
    Lanes depth = MOST(size[0], size[1]) + MOST(size[2], ALL(LEAST_FLOAT));
    Lanes levels_per_unit = levels / (depth + size[3]), keys[NEIGHBOUR_LIMIT];
#pragma GCC unroll 16
    for (int k = 0; k < limit; k++) keys[k] = LOAD(nearest->keys[k] + lane);
    for (const Candidates *run = candidates; run < candidates + count; run++) {
      Bits may_see = ((Bits)LOAD(lane_bits + lane) & (int32_t)run->lanes) > 0;
      for (uint32_t nth = run->first; nth < run->end; nth += run->stride) {
        const Yielder *other = &all->yielders[nth];
        Pairs apart = {(place[0] - other->x) + (place[2] - other->x_rest),
                       (place[1] - other->y) + (place[3] - other->y_rest)};
        Pairs half = {size[0] + other->half_x, size[1] + other->half_y};
        Lanes length, gap = OF_KERNEL(core_gap)(&apart, half, has_boxes, &length);
        gap -= size[2] + other->radius;
        Bits sees = may_see & (gap < size[3]) & ~(agents == (int32_t)nth);
        Lanes level = ONLY_WHERE(sees, MOST(gap + depth, ALL(0.0F))) * levels_per_unit;
        Bits bits =
            (__builtin_convertvector(level, Bits) << all->agent_bits) + (int32_t)(FIRST_KEY + nth);
        Lanes key = (Lanes)EITHER(sees, bits, NO_NEIGHBOUR - (Bits){0});
#pragma GCC unroll 16
        for (int k = limit - 1; k > 0; k--) keys[k] = LEAST(keys[k], MOST(keys[k - 1], key));
        keys[0] = LEAST(keys[0], key);
      }
    }
#pragma GCC unroll 16
    for (int k = 0; k < limit; k++) OF_KERNEL(store)(nearest->keys[k] + lane, keys[k]);
  }
}

KERNEL_TARGET static void OF_KERNEL(keep_nearest)(const Yielders *all, const StepBlock *block,
                                                  const Candidates *candidates, int count,
                                                  Nearest *nearest) {
  if (all->has_boxes) {
    OF_KERNEL(keep_nearest_of)(all, block, candidates, count, nearest, true, NEIGHBOUR_LIMIT);
  } else if (all->are_alike) {
    OF_KERNEL(keep_nearest_of)
    (all, block, candidates, count, nearest, false, ALIKE_NEIGHBOUR_LIMIT);
  } else {
    OF_KERNEL(keep_nearest_of)(all, block, candidates, count, nearest, false, NEIGHBOUR_LIMIT);
  }
}

// For two at one place: a tiny way from one to the other, such that many there fan out.
KERNEL_HELPER Lanes OF_KERNEL(scatter)(Words own, Words other, uint32_t multiplier) {
  return (__builtin_convertvector((Bits)(own * multiplier), Lanes) -
          __builtin_convertvector((Bits)(other * multiplier), Lanes)) *
         0x1p-66F;
}

KERNEL_TARGET static void OF_KERNEL(measure)(const Yielders *all, const Nearest *nearest,
                                             StepBlock *block) {
  EACH_PART(lane) {
    GATHER(place, all->yielders, x, block->agents + lane);
    GATHER(size, all->yielders, half_x, block->agents + lane);
    Bits agents = (Bits)LOAD(block->agents + lane);
    for (int k = 0; k < block->neighbour_count; k++) {
      Gaps *gaps = &block->neighbours[k];
      Bits key = (Bits)LOAD(nearest->keys[k] + lane), is_used = key < NO_NEIGHBOUR;
      Bits others = EITHER(is_used, key & ((1 << all->agent_bits) - 1), agents);
      OF_KERNEL(store)(gaps->other + lane, (Lanes)others);
      GATHER(at, all->yielders, x, gaps->other + lane);
      GATHER(other, all->yielders, half_x, gaps->other + lane);
      Pairs apart = OF_KERNEL(apart)(place, at);
      Bits coincide = DOT(apart, apart) < LEAST_FLOAT * LEAST_FLOAT;
      apart.x =
          EITHER(coincide, OF_KERNEL(scatter)((Words)agents, (Words)others, SCATTER_X), apart.x);
      apart.y =
          EITHER(coincide, OF_KERNEL(scatter)((Words)agents, (Words)others, SCATTER_Y), apart.y);
      Pairs half = {size[0] + other[0], size[1] + other[1]}, centres = apart;
      Lanes length, gap = OF_KERNEL(core_gap)(&apart, half, all->has_boxes, &length);
      if (all->has_boxes) {
        // Boxes that lie almost on one another part by their centres, or a pile would spread in a
        // line.
        Lanes between = ROOT(DOT(centres, centres));
        Bits is_stacked = between < 0.5F * LEAST(half.x, half.y);
        apart =
            (Pairs){EITHER(is_stacked, centres.x, apart.x), EITHER(is_stacked, centres.y, apart.y)};
        length = EITHER(is_stacked, between, length);
      }
      Lanes per_length = ONLY_WHERE(is_used, 1 / MOST(length, ALL(LEAST_FLOAT)));
      OF_KERNEL(store)(gaps->normal_x + lane, apart.x * per_length);
      OF_KERNEL(store)(gaps->normal_y + lane, apart.y * per_length);
      OF_KERNEL(store)(gaps->gap + lane, ONLY_WHERE(is_used, gap - (size[2] + other[2])));
    }
  }
}

// The point nearest to `step` that goes no more than its room against any of the normals. Where the
// point so far goes too far against the next, the new one lies on that limit, between the earlier.
KERNEL_HELPER Pairs OF_KERNEL(fit_step)(Pairs step, Lanes range, const Pairs *normals,
                                        const Lanes *rooms, int count) {
  Pairs fit = step;
  for (int k = 0; k < count; k++) {
    Pairs normal = normals[k], along = {-normal.y, normal.x};
    Lanes low = -range, high = range;
    for (int j = 0; j < k; j++) {
      Lanes slope = DOT(normals[j], along);
      Bits rises = slope > PARALLEL, falls = slope < -PARALLEL;
      Lanes limit =
          (rooms[k] * DOT(normals[j], normal) - rooms[j]) / EITHER(rises | falls, slope, ALL(1.0F));
      low = MOST(low, EITHER(rises, limit, -range));
      high = LEAST(high, EITHER(falls, limit, range));
    }
    Lanes way = MOST(LEAST(MOST(DOT(step, along), low), high), -range);
    Bits is_too_far = -DOT(normal, fit) > rooms[k];
    fit.x = EITHER(is_too_far, along.x * way - normal.x * rooms[k], fit.x);
    fit.y = EITHER(is_too_far, along.y * way - normal.y * rooms[k], fit.y);
  }
  return fit;
}

// An agent may close the gap to a neighbour that stands or walks away, and half of that to one that
// walks toward it. But if it gave way to those that head the other way, two streams would lock. It
// turns aside from those, to its right in a tie, and the pushes part them.
KERNEL_TARGET static void OF_KERNEL(give_way)(const Yielders *all, const StepBlock *block,
                                              Progress *shifts) {
  const Lanes zero = {0};
  EACH_PART(lane) {
    GATHER(place, all->yielders, x, block->agents + lane);
    GATHER(own, all->yielders, step_x, block->agents + lane);
    Pairs step = {own[0], own[1]}, normals[WALL_CONTACT_LIMIT + NEIGHBOUR_LIMIT];
    Lanes rooms[WALL_CONTACT_LIMIT + NEIGHBOUR_LIMIT], speed = ROOT(DOT(step, step)), aside = zero;
    int count = 0;
    for (; count < block->wall_count; count++) {
      normals[count] = OF_KERNEL(normals)(&block->walls[count], lane);
      rooms[count] = LOAD(block->walls[count].gap + lane);
    }
    for (int k = 0; k < block->neighbour_count; k++, count++) {
      const Gaps *gaps = &block->neighbours[k];
      GATHER(at, all->yielders, x, gaps->other + lane);
      GATHER(other, all->yielders, step_x, gaps->other + lane);
      Pairs normal = normals[count] = OF_KERNEL(normals)(gaps, lane);
      Pairs other_step = {other[0], other[1]}, apart = OF_KERNEL(apart)(place, at);
      Lanes gap = LOAD(gaps->gap + lane);
      Bits shoves = own[2] > SHOVING_WEIGHTS * other[2];
      Bits dodges = (DOT(step, other_step) < 0) & ~shoves;
      Lanes room = EITHER(DOT(normal, other_step) > 0, 0.5F * gap, gap) + SQUEEZE_SHARE * speed;
      room = EITHER(shoves, speed + SHOVE_RESISTANCE * gap, room);
      rooms[count] = EITHER(dodges, 2 * speed, MOST(room, zero));
      Lanes excess = ONLY_WHERE(dodges, MOST(-DOT(normal, step) - MOST(0.5F * gap, zero), zero));
      aside += EITHER(step.x * apart.y >= step.y * apart.x, excess, -excess);
    }
    Lanes turn = LEAST(MOST(aside, -speed), speed) / MOST(speed, ALL(LEAST_FLOAT));
    Lanes ahead = 1 / ROOT(1 + turn * turn);
    step = (Pairs){(step.x - step.y * turn) * ahead, (step.y + step.x * turn) * ahead};
    step = OF_KERNEL(fit_step)(step, own[3], normals, rooms, count);
    OF_KERNEL(store_shifts)(shifts + block->agents[lane], step, own[2]);
  }
}

KERNEL_TARGET static void OF_KERNEL(push)(const Yielders *all, const StepBlock *block,
                                          const Progress *from, Progress *to, bool is_late) {
  const Lanes zero = {0};
  EACH_PART(lane) {
    GATHER(own, all->yielders, step_x, block->agents + lane);
    GATHER(start, from, x, block->agents + lane);
    Pairs step = {own[0], own[1]}, push = {zero, zero};
    Lanes contacts = zero, held_share = ALL(is_late ? 0.5F : 0.0F);
    for (const Gaps *gaps = block->neighbours; gaps < block->neighbours + block->neighbour_count;
         gaps++) {
      GATHER(other, from, x, gaps->other + lane);
      Pairs normal = OF_KERNEL(normals)(gaps, lane);
      Pairs closer = {other[0] - start[0], other[1] - start[1]};
      Lanes depth = MOST(DOT(normal, closer) - LOAD(gaps->gap + lane), zero);
      Lanes share =
          MOST(other[2] / (own[2] + other[2]), ONLY_WHERE(DOT(normal, step) < 0, held_share));
      push.x += normal.x * (depth * share);
      push.y += normal.y * (depth * share);
      contacts += ONLY_WHERE(depth > 0, ALL(1.0F));
    }
    // Pushes from many sides at once would overshoot.
    Lanes damping = 1 / MOST((1 - CROWDING) + CROWDING * contacts, ALL(1.0F));
    Pairs shift = {start[0] + push.x * damping, start[1] + push.y * damping};
    Lanes range = MOST(own[3], ALL(LEAST_FLOAT));
    Lanes kept = range / MOST(ROOT(DOT(shift, shift)), range);
    shift = (Pairs){shift.x * kept, shift.y * kept};
    for (const Gaps *wall = block->walls; wall < block->walls + block->wall_count; wall++) {
      Pairs normal = OF_KERNEL(normals)(wall, lane);
      Lanes depth = MOST(-DOT(normal, shift) - LOAD(wall->gap + lane), zero);
      shift = (Pairs){shift.x + normal.x * depth, shift.y + normal.y * depth};
    }
    OF_KERNEL(store_shifts)(to + block->agents[lane], shift, own[2]);
  }
}

static const StepKernel OF_KERNEL(steps) = {OF_KERNEL(keep_nearest), OF_KERNEL(measure),
                                            OF_KERNEL(give_way), OF_KERNEL(push)};

#undef Bits
#undef Words
#undef Pairs
#undef ROOT
#undef LEAST
#undef MOST
#undef LOAD
#undef DOT
#undef ALL
#undef LANE_COUNT
#undef KERNEL_HELPER
#undef EACH_PART
#undef GATHER
#undef Lanes
#undef OF_KERNEL
#undef KERNEL_TARGET
