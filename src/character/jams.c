#include "character/jams.h"

void load_note_jam(Loads *loads, const Push *push) {
  Load *load = load_at(loads, push->load);
  load->jam_turn = loads->turn;
  load->jam_place = load->body->shape.position;
  load->jam_direction = push->direction;
}

bool load_is_jammed(const Loads *loads, uint32_t place, Vec direction) {
  const Load *load = load_at(loads, place);
  return load->jam_turn == loads->turn && vec_equal(load->jam_place, load->body->shape.position) &&
         same_normal(load->jam_direction, direction);
}

bool hit_is_pushable(Loads *loads, const Hit *hit) {
  Body *other = loads->call->world->bodies.items[hit->other];
  if (hit->response != RESPONSE_SLIDE || call_response(loads->call, other) != RESPONSE_PUSH ||
      !body_is_movable(other) || other == loads->mover)
    return false;
  uint32_t place = loads_find(loads, other);
  return place == NO_LOAD ||
         !(load_at(loads, place)->is_active || load_at(loads, place)->is_crushed);
}

static bool may_give_way(Loads *loads, const Hit *hit) {
  uint32_t place = loads_find(loads, loads->call->world->bodies.items[hit->other]);
  return hit_is_pushable(loads, hit) &&
         (place == NO_LOAD || !load_is_jammed(loads, place, vec_negate(hit->normal)));
}

Vec motion_in_wedge(Loads *loads, Vec own, const Hit *hit, bool *may_be_led) {
  const Hits *hits = loads->call->hits;
  Vec motion = own;
  for (const Hit *side = hits->items; side < hits->items + hits->count; side++) {
    double into = vec_dot(own, side->normal);
    if (side->t > hit->t || into >= 0 || vec_dot(side->normal, hit->normal) >= -SAME_ANGLE)
      continue;
    Vec led = vec_step(own, side->normal, -into);
    if (vec_dot(led, hit->normal) >= -SAME_ANGLE * vec_magnitude(own)) continue;
    if (may_give_way(loads, side))
      *may_be_led = true;
    else
      motion = led;
  }
  return motion;
}
