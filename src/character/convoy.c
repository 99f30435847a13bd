#include "character/convoy.h"

#include "move/move.h"

// A rider is pressed on its support by this many roundings, which is more than a shift can lose.
#define PRESS_DEPTH 64

// A box is put exactly flush with the box that bears it. Returns whether the two are such.
static bool make_flush(const Loads *loads, const Load *load, Vec *place) {
  const Shape *shape = &load->body->shape, *under = &load->support->shape;
  if (!vec_equal(loads->gait->up, VEC_UP) || !shape_is_plain_box(shape) || !shape_is_box(under))
    return false;
  double top = under->form->bounds.min.y, sole = shape->form->local[2].y, y = top - sole;
  if (fabs(y - place->y) > body_rounding(load->body) || y + sole > top) return false;
  place->y = y;
  return true;
}

// Takes up the rounding of the shift, which has left gaps and overlaps in a stack.
static void press_down(Loads *loads, uint32_t place) {
  const Body *body = load_at(loads, place)->body;
  Vec goal = vec_step(body->shape.position, loads->gait->up, -PRESS_DEPTH * body_rounding(body));
  loads_view_load(loads, place, VIEW_WITH_SOLID);
  loads_place(loads, place, move_trace(loads->call, loads->moves, body, goal));
}

bool convoy_move(Loads *loads, Vec shift) {
  if (vec_is_zero(shift)) return true;
  const Ids *convoy = &loads->memory->convoy;
  uint32_t trail_count = loads->memory->trail.count, first_rough = convoy->count;
  for (uint32_t i = 0; i < convoy->count; i++) {
    const Load *load = load_at(loads, convoy->items[i]);
    const Body *body = load->body;
    Vec goal = vec_add(body->shape.position, shift);
    bool is_flush = make_flush(loads, load, &goal);
    loads_view_load(loads, convoy->items[i], VIEW_CONVOY);
    loads->has_met_companion = false;
    Vec end = move_trace(loads->call, loads->moves, body, goal);
    if (vec_magnitude(vec_sub(end, goal)) >
        body_overlap_allowance(body) + NOISE * vec_magnitude(shift)) {
      loads_undo(loads, trail_count);
      return false;
    }
    if (i < first_rough && (!is_flush || loads->has_met_companion || !vec_equal(end, goal)))
      first_rough = i;
    loads_place(loads, convoy->items[i], end);
  }
  for (uint32_t i = first_rough; i < convoy->count; i++) press_down(loads, convoy->items[i]);
  return true;
}
