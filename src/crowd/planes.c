#include "crowd/planes.h"

// A plane is measured again once the two have shifted by this share of the lesser inradius.
#define PLANE_DRIFT 0.25
#define PLANE_RUNS 4

// From where the body is to where the crowd has put it.
static Vec lead_of(const Crowd *crowd, uint32_t nth) {
  const Agent *agent = &crowd->agents[nth];
  return vec_sub(vec_sub(crowd->places[nth], agent->offset), agent->body->shape.position);
}

double plane_pair_measure(const Crowd *crowd, PlanePair *plane) {
  IdPair pair = plane->pair;
  const Proxy *proxies = crowd->proxies;
  Convex a = shape_convex(&crowd->agents[pair.a].body->shape);
  Convex b = shape_convex(&crowd->agents[pair.b].body->shape);
  Proximity near =
      convex_proximity(&a, vec_sub(lead_of(crowd, pair.a), lead_of(crowd, pair.b)), &b);
  Vec place = crowd->places[pair.a];
  Vec reach = vec_add(proxy_reach(&proxies[pair.a]), proxy_reach(&proxies[pair.b]));
  plane->apart = vec_sub(place, crowd->places[pair.b]);
  plane->normal = near.normal;
  plane->gap = near.gap;
  plane->scale = fabs(place.x) + fabs(place.y) + reach.x + reach.y;
  plane->drift =
      PLANE_DRIFT * lesser(proxy_inradius(&proxies[pair.a]), proxy_inradius(&proxies[pair.b]));
  return fabs(near.gap) <= 2 * KERNEL_TOLERANCE * plane->scale ? 0 : near.gap;
}

ALWAYS_INLINE bool push_plane_pair(const Crowd *crowd, PlanePair *plane) {
  Vec *a = &crowd->places[plane->pair.a], *b = &crowd->places[plane->pair.b];
  double depth = plane_pair_depth(crowd, plane);
  // On either side of a plane the two are apart, however far they have shifted.
  if ((vec_magnitude(plane_pair_shift(crowd, plane)) > plane->drift) & (depth > 0))
    depth = -plane_pair_measure(crowd, plane);
  bool overlaps = depth > KERNEL_TOLERANCE * plane->scale;
  double push = overlaps * (depth + PARTING_GAP * plane->scale), a_push = push * plane->share;
  *a = vec_step(*a, plane->normal, a_push);
  *b = vec_step(*b, plane->normal, a_push - push);
  return overlaps;
}

// Neighbours in the list share an agent, so each would wait for the last. The list is therefore
// worked through at several places at once.
bool crowd_push_planes(const Crowd *crowd) {
  PlanePair *planes = crowd->memory->planes.items;
  uint32_t count = crowd->memory->planes.count, stride = count / PLANE_RUNS + 1;
  bool any = false;
  for (uint32_t first = 0; first < stride; first++)
    for (uint32_t i = first; i < count; i += stride) any |= push_plane_pair(crowd, &planes[i]);
  return any;
}
