#include "crowd/pins.h"

// A pin is in the way of a push that is within 45 degrees of straight at it.
#define HEAD_ON_COSINE 0.7
// Only an agent that is this many times as heavy as another could sink into it.
#define SINKING_WEIGHTS 2

bool crowd_pin_at_walls(Crowd *crowd) {
  CrowdMemory *memory = crowd->memory;
  const WallContacts *contacts = &memory->wall_contacts;
  crowd->pins = NULL;
  if (!contacts->count || crowd->all.heaviest <= SINKING_WEIGHTS * crowd->all.lightest ||
      !CALL_RESERVE(crowd->call, memory->pins, crowd->count))
    return false;
  crowd->pins = memset(memory->pins.items, 0, crowd->count * sizeof(Vec));
  for (uint32_t i = 0; i < contacts->count; i++) {
    Vec *pin = &crowd->pins[contacts->items[i].agent];
    *pin = vec_unit_or(vec_add(*pin, contacts->items[i].normal), VEC_ZERO);
  }
  return true;
}

// Whether one agent's pin is in the way of a push from another, judged by their proxies.
static bool pin_holds(const Crowd *crowd, uint32_t pinned, uint32_t pusher) {
  if (vec_is_zero(crowd->pins[pinned])) return false;
  Vec apart = vec_sub(crowd->places[pusher], crowd->places[pinned]);
  Vec half = vec_add(crowd->proxies[pinned].half, crowd->proxies[pusher].half);
  Vec gaps = {fabs(apart.x) - half.x, fabs(apart.y) - half.y};
  if (lesser(gaps.x, gaps.y) <= 0) gaps = gaps.x > gaps.y ? (Vec){1, 0} : (Vec){0, 1};
  Vec way = {copysign(gaps.x, apart.x), copysign(gaps.y, apart.y)};
  double along = vec_dot(way, crowd->pins[pinned]);
  return along > 0 && along * along > HEAD_ON_COSINE * HEAD_ON_COSINE * vec_dot(way, way);
}

bool pair_pass_pin(const Crowd *crowd, IdPair pair) {
  bool a_is_free = vec_is_zero(crowd->pins[pair.a]);
  if (a_is_free == vec_is_zero(crowd->pins[pair.b])) return false;
  uint32_t pinned = a_is_free ? pair.b : pair.a, pusher = a_is_free ? pair.a : pair.b;
  if (!pin_holds(crowd, pinned, pusher)) return false;
  crowd->pins[pusher] = crowd->pins[pinned];
  return true;
}

bool pair_is_pinned(const Crowd *crowd, IdPair pair) {
  double a = crowd->proxies[pair.a].weight, b = crowd->proxies[pair.b].weight;
  return (a > SINKING_WEIGHTS * b && pin_holds(crowd, pair.b, pair.a)) ||
         (b > SINKING_WEIGHTS * a && pin_holds(crowd, pair.a, pair.b));
}
