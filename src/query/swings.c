#include "query/swings.h"

#include "geometry/collide/swing.h"
#include "world/extent.h"

// A little more than a full turn, after which a shape on the spot meets nothing new.
#define WHOLE_SPIN 7

bool turn_matters(const Shape *shape, double turn) {
  Bounds bounds = shape_bounds(shape);
  double reach = bounds_magnitude(bounds_shift(bounds, vec_negate(shape->position)));
  return shape->form && 2 * reach * fabs(turn) > ROUNDING * bounds_magnitude(bounds);
}

ALWAYS_INLINE void keep_swing_hit(Call *call, const Swinger *swinger, Hit hit, SwingResult result,
                                  Bounds other) {
  hit.tells_inside = true;
  hit.inside = result == SWING_STARTS_INSIDE;
  hit.slack = rounding_of(swinger->bounds, other) / swinger->speed;
  CALL_PUSH(call, *call->hits, hit);
}

static void swing_at_body(Call *call, const Body *subject, Swinger *swinger, const Body *body) {
  if (body == subject || !call_cast_sees(call, subject, body)) return;
  ShapeView view;
  const Shape *shape = call_shape(call, body, &view);
  Impact impact;
  SwingResult result =
      shape->form ? SWING_UNDECIDED : swing_at_circle(swinger, circle_of(shape), &impact);
  if (result == SWING_UNDECIDED) result = swing_at_shape(swinger, shape, &impact);
  if (result != SWING_MISS && call_response(call, body))
    keep_swing_hit(call, swinger, hit_on(body, &impact), result, shape_bounds(shape));
}

// Most are dropped by their extents, without a look at their bodies.
static bool extent_is_in_reach(const Swinger *swinger, Extent extent, bool is_circle) {
  const Swing *swing = &swinger->swing;
  Vec centre = extent_centre(extent), nearest = swing->pivot;
  if (!vec_is_zero(swing->delta))
    nearest = segment_nearest(swing->pivot, vec_add(swing->pivot, swing->delta), centre);
  Vec apart = vec_sub(centre, nearest), half = {extent.half_width, extent.half_height};
  double reach = swinger->arm.reach + (is_circle ? half.x : half.x + half.y);
  reach += SEARCH_MARGIN * (reach + bounds_magnitude(swinger->bounds));
  bool is_near = vec_dot(apart, apart) <= reach * reach;
  return is_near &
         bounds_meet(swinger->bounds, (Bounds){vec_sub(centre, half), vec_add(centre, half)});
}

Status find_in_swing(Call *call, const Body *body, Vec delta, double turn) {
  double searched = vec_is_zero(delta) ? clamp(turn, -WHOLE_SPIN, WHOLE_SPIN) : turn;
  ASSERT(fabs(searched) <= MOVING_TURN_LIMIT);
  if (!call_forget_visits(call)) return call->status;
  Swinger swinger;
  swinger_init(&swinger, &body->shape, delta, searched, SWING_STEP_LIMIT);
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    Ids *ids = call_candidates(call, layer, extent_of_bounds(swinger.bounds));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ids->count; i++) {
      uint32_t id = ids->items[kept] = ids->items[i];
      kept += extent_is_in_reach(&swinger, layer->index.extents.items[id], !layer->form_count);
    }
    for (uint32_t i = 0; i < kept; i++)
      __builtin_prefetch(&layer->bodies.items[ids->items[i]]->shape);
    for (uint32_t i = 0; i < kept; i++) {
      const Body *other = layer->bodies.items[ids->items[i]];
      if (call_visit(call, other)) swing_at_body(call, body, &swinger, other);
    }
  }
  if (swinger.allowance < 0 && call->status == STATUS_OK) call->status = STATUS_REFUSED;
  call_order_hits(call);
  for (uint32_t i = 0; searched != turn && i < call->hits->count; i++)
    call->hits->items[i].t *= searched / turn;
  return call_finish(call);
}
