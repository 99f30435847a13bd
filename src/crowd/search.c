#include "crowd/search.h"

#include "base/sort.h"
#include "geometry/collide/overlap.h"
#include "query/pairs.h"

// As shares of an agent's inradius: how far round it neighbours are sought, how far it may go
// before they are sought again, and how far it is sure to be still within its neighbourhood.
#define NEIGHBOUR_MARGIN 0.2
#define STRAY_DISTANCE 0.5
#define SURE_DISTANCE 0.199
#define MOST_STRAYS_ONE_IN 16

// It holds the agents' extents as they were at the search.
static Index *crowd_index(const Crowd *crowd) { return &crowd->call->buffers->stand_ins[0]; }

ALWAYS_INLINE Extent neighbourhood(const Crowd *crowd, uint32_t nth, double inradii) {
  Vec place = crowd->places[nth], reach = proxy_reach(&crowd->proxies[nth]);
  double margin = inradii * proxy_inradius(&crowd->proxies[nth]);
  // The extent of a circle is exact.
  if (crowd->has_forms) margin += NOISE * (vec_magnitude(place) + vec_magnitude(reach));
  return (Extent){place.x, place.y, reach.x + margin, reach.y + margin};
}

static bool discs_meet(Extent a, Extent b) {
  return circles_overlap(extent_centre(a), a.half_width, extent_centre(b), b.half_width);
}

static bool neighbourhoods_meet(const Crowd *crowd, Extent a, Extent b) {
  if (!crowd->has_forms) return discs_meet(a, b);
  return fabs(a.x - b.x) < a.half_width + b.half_width &&
         fabs(a.y - b.y) < a.half_height + b.half_height;
}

static void find_neighbours(Crowd *crowd, double inradii, bool needs_order) {
  Call *call = crowd->call;
  Index *index = crowd_index(crowd);
  call->found->count = 0;
  crowd->has_searched = true;
  if (!call_got(call, index_reserve(index, &call->world->workspace, crowd->count, false))) return;
  index_move_all(index);
  index->extents.count = crowd->count;
  for (uint32_t i = 0; i < crowd->count; i++)
    index->extents.items[i] = neighbourhood(crowd, i, inradii);
  crowd->pair_bits =
      find_meeting_extents(call, index, crowd->has_forms ? TEST_EXTENTS : TEST_DISCS, needs_order);
}

void crowd_search(Crowd *crowd) { find_neighbours(crowd, NEIGHBOUR_MARGIN, true); }

// The search reaches as far again as the stray has gone, so that of two strays the one that has
// gone farther finds the other.
static void follow_stray(const Crowd *crowd, uint32_t stray, double way, double inradii,
                         Keys *keys) {
  Call *call = crowd->call;
  Index *index = crowd_index(crowd);
  Ids *candidates = &call->buffers->candidates;
  Extent now = neighbourhood(crowd, stray, inradii), before = index->extents.items[stray];
  Extent sought = {now.x, now.y, now.half_width + way, now.half_height + way};
  if (!call_got(call, index_query(index, &call->world->workspace, &sought, candidates))) return;
  for (uint32_t i = 0; i < candidates->count; i++) {
    uint32_t other = candidates->items[i];
    Extent extent = index->extents.items[other];
    if (other == stray || neighbourhoods_meet(crowd, before, extent) ||
        !neighbourhoods_meet(crowd, now, neighbourhood(crowd, other, inradii)) ||
        !neighbourhoods_meet(crowd, sought, extent))
      continue;
    uint64_t first = stray < other ? stray : other, second = stray < other ? other : stray;
    CALL_PUSH(call, *keys, first << crowd->pair_bits | second);
  }
}

static bool follow_strays(const Crowd *crowd, double stray_inradii, double inradii) {
  Call *call = crowd->call;
  const Extent *extents = crowd_index(crowd)->extents.items;
  const Vec *places = crowd->places;
  Keys *keys = &call->buffers->order;
  keys->count = 0;
  call->found->count = crowd->unbatched;
  double share = stray_inradii / (1 + NEIGHBOUR_MARGIN);
  for (uint32_t i = 0, count = crowd->count, allowed = count / MOST_STRAYS_ONE_IN; i < count; i++) {
    Vec way = vec_sub(places[i], extent_centre(extents[i]));
    double limit = share * lesser(extents[i].half_width, extents[i].half_height);
    if (vec_dot(way, way) < limit * limit || vec_is_zero(way)) continue;
    if (allowed-- == 0 || keys->count > count) return false;
    follow_stray(crowd, i, vec_length(way), inradii, keys);
  }
  if (!call_got(call, sort_unique(&call->world->workspace.allocator, keys,
                                  &call->buffers->sort_room, 2 * crowd->pair_bits)))
    return false;
  for (uint32_t i = 0; i < keys->count; i++) CALL_PUSH(call, *call->found, keys->items[i]);
  return true;
}

bool crowd_follow_strays(const Crowd *crowd) {
  return follow_strays(crowd, STRAY_DISTANCE, NEIGHBOUR_MARGIN);
}

void crowd_complete_pairs(Crowd *crowd) {
  if (crowd->has_searched && follow_strays(crowd, SURE_DISTANCE, 0)) return;
  crowd->memory->batches.count = crowd->memory->planes.count = 0;
  find_neighbours(crowd, 0, false);
}
