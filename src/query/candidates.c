#include "query/candidates.h"

#include "geometry/collide/overlap.h"
#include "query/sweeps.h"
#include "world/body.h"

// The extents of up to 2^this bodies stay in the cache.
#define CACHED_BITS 14
// So few false pairs hardly count toward PAIR_LIMIT.
#define UNCHECKED_PAIRS (1 << 14)

ALWAYS_INLINE uint64_t pair_key(const Search *search, uint32_t probe, uint32_t target) {
  bool swaps = search->is_within ? probe > target : search->is_swapped;
  uint32_t exchange = (probe ^ target) & -(uint32_t)swaps;
  return (uint64_t)(probe ^ exchange) << search->bits | (target ^ exchange);
}

// Errs toward yes, but only by rounding. `motion` is that of `a` as `b` sees it.
static bool extents_may_meet(Extent a, Extent b, Vec motion) {
  Vec apart = vec_sub(extent_centre(a), extent_centre(b));
  Vec half = {a.half_width + b.half_width, a.half_height + b.half_height};
  double pad =
      8 * ROUNDING *
      (fabs(a.x) + fabs(a.y) + fabs(b.x) + fabs(b.y) + half.x + half.y + vec_magnitude(motion));
  half = vec_add(half, (Vec){pad, pad});
  return fabs(apart.x + motion.x / 2) <= half.x + fabs(motion.x) / 2 &&
         fabs(apart.y + motion.y / 2) <= half.y + fabs(motion.y) / 2 &&
         fabs(vec_cross(motion, apart)) <= fabs(motion.y) * half.x + fabs(motion.x) * half.y;
}

// The exact sweep is dear, and follows in any case. It is made here too only where false pairs
// would do harm: among still bodies, which are remembered, and on the way to the limit.
static bool forms_may_meet(const Search *search, uint32_t probe, uint32_t target) {
  const Body *a = search->probe.bodies[probe], *b = search->target.bodies[target];
  Vec motion = vec_sub(vec_scale(a->velocity, search->dt), vec_scale(b->velocity, search->dt));
  if (!extents_may_meet(search->probe.at_start[probe], search->target.at_start[target], motion))
    return false;
  if (!vec_is_zero(motion) && (search->call->found->count < UNCHECKED_PAIRS ||
                               (shape_is_box(&a->shape) && shape_is_box(&b->shape))))
    return true;
  Impact impact;
  bool swaps = search->is_within ? a->serial > b->serial : search->is_swapped;
  return shapes_overlap(&a->shape, &b->shape) ||
         bodies_sweep(swaps ? b : a, swaps ? a : b, search->dt, &impact);
}

static bool forms_pass(const Search *search, uint32_t probe, uint32_t target) {
  const Body *a = search->probe.bodies[probe], *b = search->target.bodies[target];
  if (a == b || shapes_are_both_maps(&a->shape, &b->shape)) return false;
  return search->test == TEST_OVERLAP ? shapes_overlap(&a->shape, &b->shape)
                                      : forms_may_meet(search, probe, target);
}

ALWAYS_INLINE void keep_passing(const Search *shared, const IdPairs *pairs, Keys *found,
                                PairTest test, bool has_forms) {
  const Search search = *shared; // a copy, which the stores below cannot be thought to change
  const Extent *probes = search.probe.index->extents.items;
  const Extent *targets = search.target.index->extents.items;
  uint64_t *out = found->items + found->count;
  // Asked for together, the misses of a large world overlap; in the loop below they would queue.
  for (uint32_t i = 0; search.bits > CACHED_BITS && test != TEST_SWEPT && i < pairs->count; i++) {
    prefetch_extent(probes + pairs->items[i].a);
    prefetch_extent(targets + pairs->items[i].b);
    if (test >= TEST_EXTENTS) continue;
    __builtin_prefetch(search.probe.ranks + pairs->items[i].a);
    __builtin_prefetch(search.target.ranks + pairs->items[i].b);
  }
  for (const IdPair *pair = pairs->items, *end = pair + pairs->count; pair < end; pair++) {
    uint32_t a = pair->a, b = pair->b;
    Extent probe = probes[a], target = targets[b];
    *out = test >= TEST_EXTENTS ? pair_key(&search, a, b)
                                : pair_key(&search, search.probe.ranks[a], search.target.ranks[b]);
    if (test == TEST_EXTENTS)
      out += (fabs(probe.x - target.x) < probe.half_width + target.half_width) &
             (fabs(probe.y - target.y) < probe.half_height + target.half_height);
    else if (has_forms)
      out += forms_pass(shared, a, b);
    else if (test == TEST_SWEPT)
      out++; // keep_circles_that_may_meet has chosen them
    else
      out += circles_overlap(extent_centre(probe), probe.half_width, extent_centre(target),
                             target.half_width);
  }
  found->count = (uint32_t)(out - found->items);
}

static void keep_swept_circles(const Search *search, IdPairs *pairs, Keys *found) {
  const Side *probe = &search->probe, *target = &search->target;
  keep_circles_that_may_meet(search->call->world->workspace.kernel,
                             (SweptCircles){probe->at_start, probe->index->extents.items},
                             (SweptCircles){target->at_start, target->index->extents.items}, pairs);
  keep_passing(search, pairs, found, TEST_SWEPT, false);
}

static void drop_selves(const Search *search, IdPairs *pairs) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < pairs->count; i++) {
    IdPair pair = pairs->items[kept] = pairs->items[i];
    kept += search->probe.ranks[pair.a] != search->target.ranks[pair.b];
  }
  pairs->count = kept;
}

// Each case gets a loop of its own, with no test in it but the one that it needs.
void keep_candidates(const Search *search, const Join *join, IdPairs *pairs, Keys *found) {
  if (search->is_within && !join->is_within) drop_selves(search, pairs);
  if (search->test == TEST_EXTENTS)
    keep_passing(search, pairs, found, TEST_EXTENTS, false);
  else if (search->test == TEST_DISCS)
    keep_passing(search, pairs, found, TEST_DISCS, false);
  else if (search->probe.has_forms || search->target.has_forms)
    keep_passing(search, pairs, found, TEST_OVERLAP, true);
  else if (search->test == TEST_SWEPT)
    keep_swept_circles(search, pairs, found);
  else
    keep_passing(search, pairs, found, TEST_OVERLAP, false);
}
