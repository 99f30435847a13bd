#include "query/paths.h"

#include "geometry/collide/circles.h"
#include "world/extent.h"

// A cast asks the index about one stretch of its path at a time. The first is this many cells long,
// and each is twice the last until one finds too many candidates.
#define FIRST_STRETCH 2
#define FEW_CANDIDATES 32
// As a share of the path; anything shorter could be lost in rounding.
#define SHORTEST_STRETCH 0x1p-40

typedef struct {
  Call *call;
  const Body *subject; // NULL for a ray
  Bounds box;
  Motion motion;
  bool wants_all;
  double limit; // later hits are of no interest
} Cast;

ALWAYS_INLINE void keep_hit(Cast *cast, Hit hit, double rounding) {
  Hits *hits = cast->call->hits;
  if (cast->motion.length > 0) hit.slack = rounding / cast->motion.length;
  if (!cast->wants_all) {
    cast->limit = lesser(cast->limit, hit.t + hit.slack);
    if (hits->count == 1 && hits->items->t > cast->limit) hits->count = 0;
  }
  CALL_PUSH(cast->call, *hits, hit);
}

static void try_body(Cast *cast, const Body *body) {
  if (body == cast->subject || !call_visit(cast->call, body)) return;
  ShapeView view;
  const Shape *shape = call_shape(cast->call, body, &view);
  Impact impact;
  bool hits = cast->subject ? !shapes_are_both_maps(&cast->subject->shape, shape) &&
                                  shapes_sweep(&cast->subject->shape, &cast->motion, shape, &impact)
                            : shape_raycast(shape, cast->box.min, &cast->motion, &impact);
  if (!hits || impact.t > cast->limit || !call_cast_sees(cast->call, cast->subject, body) ||
      !call_response(cast->call, body))
    return;

  Hit hit = hit_on(body, &impact);
  if (cast->subject && cast->wants_all) {
    hit.tells_inside = true;
    hit.inside = impact.t == 0 && shapes_start_inside(&cast->subject->shape, shape, &impact);
  }
  keep_hit(cast, hit, rounding_of(cast->box, shape_bounds(shape)));
}

// Reads only the layer's packed arrays; a body is likely not to be in the cache. A circle may be
// hit twice over, which does no harm when only the first hit counts.
static void try_circle(Cast *cast, const Layer *layer, uint32_t id) {
  Extent extent = layer->index.extents.items[id];
  Circle start = {cast->box.min, 0}, circle = {extent_centre(extent), extent.half_width};
  Impact impact;
  CirclesResult result = circles_cast(start, &cast->motion, circle, CAST_RAY, &impact);
  if (result == CIRCLES_UNDECIDED) try_body(cast, layer->bodies.items[id]);
  if (result != CIRCLES_HIT || impact.t > cast->limit) return;
  if (!call_response(cast->call, layer->bodies.items[id])) return;
  uint32_t rank = layer->ranks.items[id];
  keep_hit(cast,
           (Hit){.t = impact.t,
                 .point = impact.spot.point,
                 .normal = impact.normal,
                 .other = layer->world->roster.items[rank],
                 .rank = rank},
           circles_rounding(start, circle));
}

// Drops the candidates that lie to one side of the path, without a look at their bodies.
ALWAYS_INLINE void keep_on_path(const Cast *cast, const Layer *layer, double rounding,
                                bool has_forms) {
  Vec centre = bounds_centre(cast->box), unit = cast->motion.unit;
  Vec slant = {fabs(unit.y), fabs(unit.x)};
  double own_width = vec_dot(slant, bounds_size(cast->box)) / 2 + 8 * rounding;
  Ids *candidates = &cast->call->buffers->candidates;
  uint32_t kept = 0;
  for (uint32_t i = 0, count = candidates->count; i < count; i++) {
    uint32_t id = candidates->items[kept] = candidates->items[i];
    Extent other = layer->index.extents.items[id];
    double width = other.half_width * (1 + 16 * ROUNDING);
    if (has_forms)
      width = vec_dot(slant, (Vec){other.half_width, other.half_height}) +
              16 * ROUNDING * (other.half_width + other.half_height);
    kept += fabs(vec_cross(unit, vec_sub(extent_centre(other), centre))) <= width + own_width;
  }
  candidates->count = kept;
}

static void cast_through_layer(Cast *cast, Layer *layer) {
  Ids *candidates = &cast->call->buffers->candidates;
  double spacing = index_spacing(&layer->index) + vec_magnitude(bounds_size(cast->box));
  double shortest = clamp(FIRST_STRETCH * spacing / cast->motion.length, SHORTEST_STRETCH, 1);
  bool needs_no_bodies = !layer->form_count &&
                         !world_has_specials_in(cast->call->world, cast->call->filter->layers) &&
                         !cast->subject && !cast->wants_all;
  size_t allowed = FEW_CANDIDATES, last_count = 0;
  for (double from = 0, stretch = shortest;;) {
    double to = lesser(from + stretch, cast->limit);
    Bounds box = bounds_join(bounds_shift(cast->box, vec_scale(cast->motion.delta, from)),
                             bounds_shift(cast->box, vec_scale(cast->motion.delta, to)));
    double rounding = rounding_of(box, cast->box);
    call_candidates(cast->call, layer, extent_of_bounds(bounds_grow(box, 2 * rounding)));
    if (stretch > shortest && candidates->count > allowed + 2 * last_count) {
      // Each retreat allows more, or false candidates could keep a long cast to a crawl. A far
      // crowd would be found whole at every step toward it, so that allows much more.
      allowed += candidates->count > 8 * allowed ? 3 * allowed : allowed / FEW_CANDIDATES;
      stretch = greater((to - from) / 4, shortest);
      continue;
    }
    last_count = candidates->count;
    if (layer->form_count)
      keep_on_path(cast, layer, rounding, true);
    else
      keep_on_path(cast, layer, rounding, false);
    for (uint32_t i = 0; i < candidates->count; i++) {
      if (needs_no_bodies)
        try_circle(cast, layer, candidates->items[i]);
      else
        try_body(cast, layer->bodies.items[candidates->items[i]]);
    }
    if (to >= cast->limit) return;
    from = to;
    stretch *= 2;
  }
}

static Status run_cast(Cast *cast) {
  Call *call = cast->call;
  cast->limit = 1;
  if (!call_forget_visits(call)) return call->status;
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) cast_through_layer(cast, layer);

  uint32_t kept = 0;
  for (uint32_t i = 0; i < call->hits->count; i++)
    if (call->hits->items[i].t <= cast->limit) call->hits->items[kept++] = call->hits->items[i];
  call->hits->count = kept;
  call_order_hits(call);
  return call_finish(call);
}

Status find_on_ray(Call *call, Vec from, Vec to, bool wants_all) {
  return run_cast(&(Cast){.call = call,
                          .box = bounds_at(from),
                          .motion = motion_of(vec_sub(to, from)),
                          .wants_all = wants_all});
}

Status find_in_sweep(Call *call, const Body *body, Vec delta, bool wants_all) {
  return run_cast(&(Cast){.call = call,
                          .subject = body,
                          .box = shape_bounds(&body->shape),
                          .motion = motion_of(delta),
                          .wants_all = wants_all});
}
