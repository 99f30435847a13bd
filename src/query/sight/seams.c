#include "query/sight/seams.h"

#include "geometry/collide/overlap.h"
#include "query/areas.h"
#include "query/sight/wedges.h"

// These add the ranks of the bodies that may hold the point, and return how many do not contain it.

// Reads only the layer's packed arrays, and has no branch to guess.
static uint32_t keep_circles_at(Call *call, const Layer *layer, const Ids *ids, Vec point) {
  uint32_t kept = call->found->count, doubtful = 0;
  double rounding = ROUNDING * vec_magnitude(point);
  for (uint32_t i = 0; i < ids->count; i++) {
    Extent circle = layer->index.extents.items[ids->items[i]];
    Vec centre = {circle.x, circle.y};
    bool is_near = circles_overlap(point, 2 * rounding + VEC_TINY_SQUARE * VEC_TINY_SCALE, centre,
                                   circle.half_width * (1 + 4 * ROUNDING));
    call->found->items[kept] = layer->ranks.items[ids->items[i]];
    kept += is_near;
    doubtful += is_near & !circles_overlap(point, 0, centre, circle.half_width);
  }
  call->found->count = kept;
  return doubtful;
}

static uint32_t keep_shapes_at(Call *call, const Layer *layer, const Ids *ids, Vec point) {
  uint32_t doubtful = 0;
  for (uint32_t i = 0; i < ids->count; i++) {
    const Body *body = layer->bodies.items[ids->items[i]];
    ShapeView view;
    const Shape *shape = call_shape(call, body, &view);
    if (!bounds_meet(bounds_grow(bounds_at(point), rounding_at(shape, point)), shape_bounds(shape)))
      continue;
    call->found->items[call->found->count++] = body_rank(body);
    doubtful += !shape_contains(shape, point);
  }
  return doubtful;
}

// Keeps the bodies of `found` that pass the filter and hold the point, and tells if they surround
// it.
static bool keep_holders(Survey *survey, Vec point) {
  Call *call = survey->call;
  Keys *found = call->found;
  bool is_inside = false;
  uint32_t kept = 0;
  survey->memory->wedges.count = 0;
  for (uint32_t i = 0; i < found->count; i++) {
    const Body *body = call->world->bodies.items[found->items[i]];
    uint32_t earlier_wedges = survey->memory->wedges.count;
    ShapeView view;
    const Shape *shape = call_shape(call, body, &view);
    PointPlace place = list_wedges(survey, shape, point);
    if (place == POINT_OUTSIDE || body->is_disabled || !call_response(call, body)) {
      survey->memory->wedges.count = earlier_wedges;
      continue;
    }
    is_inside |= place == POINT_INSIDE;
    found->items[kept++] = found->items[i];
  }
  found->count = kept;
  return is_inside || wedges_surround(survey->memory, 0);
}

static void keep_containers(Call *call, Vec point) {
  Keys *found = call->found;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < found->count; i++) {
    ShapeView view;
    if (shape_contains(call_shape(call, call->world->bodies.items[found->items[i]], &view), point))
      found->items[kept++] = found->items[i];
  }
  found->count = kept;
}

Status find_at_point(Call *call, SightMemory *memory, Vec point) {
  double rounding = 2 * ROUNDING * vec_magnitude(point);
  uint32_t doubtful = 0;
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    const Ids *ids = call_candidates(call, layer, (Extent){point.x, point.y, rounding, rounding});
    if (!CALL_RESERVE(call, *call->found, (size_t)call->found->count + ids->count)) break;
    doubtful += layer->form_count ? keep_shapes_at(call, layer, ids, point)
                                  : keep_circles_at(call, layer, ids, point);
  }
  // A seam takes two.
  if (doubtful == 1 && call->found->count == 1) doubtful = call->found->count = 0;
  if (!doubtful) return finish_overlapping(call, NULL);

  call_sort_ranks(call, call->found);
  Survey survey = {call, memory, INT64_MAX};
  if (!keep_holders(&survey, point)) keep_containers(call, point);
  return call_finish(call);
}
