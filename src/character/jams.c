#include "character/jams.h"

void load_note_jam(Loads *loads, uint32_t place, Vec direction) {
  Load *load = load_at(loads, place);
  load->jam_turn = loads->turn;
  load->jam_place = load->body->shape.position;
  load->jam_direction = direction;
}

bool load_is_jammed(const Loads *loads, uint32_t place, Vec direction) {
  const Load *load = load_at(loads, place);
  return load->jam_turn == loads->turn && vec_equal(load->jam_place, load->body->shape.position) &&
         same_normal(load->jam_direction, direction);
}

bool load_may_be_pushed(Loads *loads, const Body *other) {
  if (call_response(loads->call, other) != RESPONSE_PUSH || !body_is_movable(other) ||
      other == loads->mover)
    return false;
  uint32_t place = loads_find(loads, other);
  return place == NO_LOAD ||
         !(load_at(loads, place)->is_active || load_at(loads, place)->is_crushed);
}

bool hit_is_pushable(Loads *loads, const Hit *hit) {
  return hit->response == RESPONSE_SLIDE &&
         load_may_be_pushed(loads, loads->call->world->bodies.items[hit->other]);
}
