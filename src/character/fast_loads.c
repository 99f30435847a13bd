#include "character/fast_loads.h"

#include "character/riders.h"
#include "move/fast/square.h"

#define BYSTANDER_LIMIT 8

// The movers near a solid: the one that it may meet, and the bounds of the others.
typedef struct {
  Bounds searched;
  Body *rider;
  int bystander_count;
  Bounds bystanders[BYSTANDER_LIMIT];
} Deck;

// One search finds both the rider and what is near it, unless the rider is unusually large.
static bool search_deck(Call *call, const Solid *solid, Vec delta, Deck *deck) {
  Bounds own = solid->body->shape.form->bounds, reach = bounds_sweep(own, delta);
  reach = bounds_grow(reach, SEARCH_MARGIN * bounds_magnitude(reach));
  double width = own.max.x - own.min.x;
  deck->searched = (Bounds){{reach.min.x, reach.min.y - width}, reach.max};
  deck->rider = NULL;
  deck->bystander_count = 0;
  LayerSet layers = filter_layers(call->world, solid->movers);
  for (Layer *layer; (layer = layers_take(call->world, &layers));) {
    const Ids *candidates = call_candidates(call, layer, extent_of_bounds(deck->searched));
    for (uint32_t i = 0; i < candidates->count; i++) {
      Body *body = layer->bodies.items[candidates->items[i]];
      if (body == solid->body || body == deck->rider || body_is_intangible(body)) continue;
      Bounds bounds = shape_bounds(&body->shape);
      if (bounds_meet(bounds, reach) && body_is_movable(body)) {
        if (deck->rider) return false;
        deck->rider = body;
      } else if (deck->bystander_count < BYSTANDER_LIMIT) {
        deck->bystanders[deck->bystander_count++] = bounds;
      } else {
        deck->searched = BOUNDS_EMPTY;
      }
    }
  }
  return call->status == STATUS_OK;
}

static bool is_rider_alone(Call *call, const Solid *solid, const Deck *deck, Vec delta) {
  Bounds way = bounds_sweep(shape_bounds(&deck->rider->shape), delta);
  way = bounds_grow(way, SEARCH_MARGIN * bounds_magnitude(way));
  if (bounds_meet(deck->searched, bounds_at(way.min)) &&
      bounds_meet(deck->searched, bounds_at(way.max))) {
    for (int i = 0; i < deck->bystander_count; i++)
      if (bounds_meet(deck->bystanders[i], way)) return false;
    return true;
  }
  Square square;
  return square_gather(&square, call, deck->rider, delta, solid->body) && !square.count;
}

bool carry_squarely(Call *call, const Solid *solid, Vec position, bool carries) {
  Body *box = solid->body;
  Vec origin = box->shape.position, delta = vec_sub(position, origin), held;
  Deck deck;
  if (!shape_is_box(&box->shape) || body_is_special(box) || !search_deck(call, solid, delta, &deck))
    return false;
  Body *rider = deck.rider;
  if (!rider) {
    pose_take((Pose){box, position, box->shape.angle});
    return true;
  }
  if (!carries || (!vec_is_zero(box->one_way) && !vec_equal(body_one_way(box), VEC_UP)) ||
      !is_rider_alone(call, solid, &deck, delta))
    return false;
  Square square;
  call->filter = solid_responses_of(solid, rider, filter_of_all());
  bool is_free = square_gather(&square, call, rider, delta, box) && !square.count;
  call->filter = solid->movers;
  if (!is_free || call->status != STATUS_OK) return false;
  square_add_box(&square, box);
  Vec at = rider->shape.position, end = vec_add(at, delta);
  if (!square_press(&square, at, (Vec){0, 2 * square.margin}, &held) || held.y >= 0) return false;
  body_set_position(box, position);
  square.count = 0;
  square_add_box(&square, box);
  end.y = square.blocks->bounds.min.y - square.core.max.y - square.radius;
  bool is_flush = square_passes(&square, end, end) && vec_within_limit(end);
  body_set_position(is_flush ? rider : box, is_flush ? end : origin);
  return is_flush;
}

static bool stands_at(Square *square, Vec at) {
  Vec held;
  return square_press(square, at, (Vec){0, 2 * square->margin}, &held) && held.y < 0;
}

// Whether a box touches nothing on its way but the floor and the side of one box, which is `next`.
static bool slides_in_row(Call *call, const Body *body, const Body *behind, double shift,
                          const Body **next) {
  Square square;
  Bounds own = body->shape.form->bounds;
  if (fabs(shift) > (own.max.x - own.min.x) / 2 ||
      !square_gather(&square, call, body, (Vec){shift, 0}, behind))
    return false;
  *next = NULL;
  for (int i = square.count; i-- > 0;) {
    const Block *block = &square.blocks[i];
    if (block->bounds.min.y >= own.max.y) continue;
    double gap = shift > 0 ? block->bounds.min.x - own.max.x : own.min.x - block->bounds.max.x;
    if (*next || fabs(gap) > body_rounding(body) / 4 ||
        bounds_gaps(own, block->bounds).y > -square.margin)
      return false;
    *next = block->body;
    memmove(&square.blocks[i], block + 1, (size_t)(--square.count - i) * sizeof *block);
  }
  Vec at = body->shape.position, end = {at.x + shift, at.y};
  return stands_at(&square, at) && square_passes(&square, at, end) && stands_at(&square, end) &&
         vec_within_limit(end);
}

// Where a box is flush with the face of another that pushes it, and not in it.
static double flush_ahead_of(const Body *body, const Body *behind, double shift) {
  const Vec *corners = body->shape.form->local;
  const Bounds *bounds = &behind->shape.form->bounds;
  double face = shift > 0 ? bounds->max.x : bounds->min.x, back = corners[shift > 0 ? 0 : 2].x;
  double x = face - back;
  return (x + back - face) * shift < 0 ? nextafter(x, shift * INFINITY) : x;
}

// Fills the memory's `queue`.
static bool list_row(Loads *loads, const Body *behind, uint32_t place, double shift) {
  Call *call = loads->call;
  Ids *row = &loads->memory->queue;
  LayerSet riding = {{0}};
  for (row->count = 0; loads->depth + row->count < PUSH_DEPTH_LIMIT;) {
    const Load *load = load_at(loads, place);
    const Body *body = load->body, *next;
    if (!shape_is_plain_box(&body->shape) || load->is_active || load->rider_count ||
        !CALL_PUSH(call, *row, place))
      return false;
    if (row->count == 1 || body->layer != behind->layer) riding = riders_layers(loads, body);
    loads_view(loads, body, load->responses, VIEW_ROW);
    loads->filter.filter.layers = layers_union(loads->filter.filter.layers, riding);
    if (!slides_in_row(call, body, behind, shift, &next)) return false;
    if (!next) return true;
    if (next == loads->mover || !body_is_movable(next) ||
        loads_ask(loads, load->responses, next) != RESPONSE_PUSH)
      return false;
    place = loads_add(loads, call->world->bodies.items[next->handle], load->responses);
    if (place == NO_LOAD) return false;
    behind = body;
  }
  return false;
}

bool push_row_squarely(Loads *loads, const Body *pusher, uint32_t first, double shift) {
  if (!vec_equal(loads->gait->up, VEC_UP) || !shape_is_convex(&pusher->shape) ||
      !list_row(loads, pusher, first, shift))
    return false;
  const Ids *row = &loads->memory->queue;
  const Body *behind = NULL;
  for (uint32_t i = 0; i < row->count; i++) {
    Load *load = load_at(loads, row->items[i]);
    Vec at = load->body->shape.position;
    at.x = behind ? flush_ahead_of(load->body, behind, shift) : at.x + shift;
    load->is_moving = load->was_pushed = true;
    loads_place(loads, row->items[i], at);
    behind = load->body;
  }
  return true;
}
