#include "move/stages/gather.h"

#include "geometry/collide/overlap.h"
#include "world/body.h"

// A motion of up to this many of the mover's own sizes is gathered for at once.
#define SHORT_MOTION 4
// The first stretch of a long path is at least this share of it.
#define LEAST_STRIDE 0x1p-20
// Stretches double while they find fewer things than this, and grow ever less beyond it.
#define FEW_FINDS 16

// Room for the next obstacle, whose part the caller fills in; NULL if there was no memory.
static Obstacle *next_obstacle(Mover *mover) {
  MoveMemory *memory = mover->memory;
  if (!CALL_RESERVE(mover->call, memory->obstacles, memory->obstacles.count + 1)) return NULL;
  return &memory->obstacles.items[memory->obstacles.count];
}

ALWAYS_INLINE void keep_obstacle(Mover *mover, Obstacle *obstacle, const Limb *limb,
                                 Neighbour neighbour, double magnitude) {
  ASSERT(neighbour.response != RESPONSE_NONE && neighbour.response != RESPONSE_CROSS);
  Part *part = &obstacle->part;
  obstacle->body = neighbour.body;
  obstacle->limb = limb;
  obstacle->response = neighbour.response;
  obstacle->is_upright = part->is_upright && limb->is_upright;
  obstacle->is_touched = false;
  obstacle->barred = (Bounds){vec_sub(part->bounds.min, limb->core.max),
                              vec_sub(part->bounds.max, limb->core.min)};
  obstacle->radius = part->radius + limb->convex.radius;
  obstacle->magnitude = magnitude;
  if (vec_is_zero(part->one_way)) part->one_way = body_one_way(neighbour.body);
  mover->memory->obstacles.count++;
}

// Whether a box about the mover's position, with a radius, meets another on a path of positions.
ALWAYS_INLINE bool comes_near(const Region *path, Bounds box, double radius, Bounds other) {
  Region covered = {{vec_add(path->box.min, box.min), vec_add(path->box.max, box.max)},
                    path->motion,
                    path->margin + radius};
  return region_meets(&covered, other);
}

// Pairs the part of the next obstacle with each limb that comes near it.
static NEVER_INLINE void keep_for_limbs(Mover *mover, Part part, Neighbour neighbour,
                                        const Region *region, double magnitude) {
  Bounds places = {vec_sub(region->box.min, mover->bounds.min),
                   vec_sub(region->box.max, mover->bounds.max)};
  Region path = {places, region->motion, region->margin + part.radius};
  for (uint32_t i = 0; i < mover->limb_count; i++) {
    if (i % LIMBS_PER_GROUP == 0 && mover->limb_count > LIMBS_PER_GROUP &&
        !comes_near(&path, mover->memory->limb_groups.items[i / LIMBS_PER_GROUP], 0, part.bounds)) {
      i += LIMBS_PER_GROUP - 1;
      continue;
    }
    const Limb *limb = &mover->limbs[i];
    Obstacle *obstacle = comes_near(&path, limb->core, limb->convex.radius, part.bounds)
                             ? next_obstacle(mover)
                             : NULL;
    if (!obstacle) continue;
    obstacle->part = part;
    keep_obstacle(mover, obstacle, limb, neighbour, magnitude);
  }
}

ALWAYS_INLINE void keep_part(Mover *mover, Obstacle *obstacle, Neighbour neighbour,
                             const Region *region, double magnitude) {
  if (mover_is_whole(mover))
    keep_obstacle(mover, obstacle, &mover->whole, neighbour, magnitude);
  else
    keep_for_limbs(mover, obstacle->part, neighbour, region, magnitude);
}

static NEVER_INLINE void add_parts(Mover *mover, Neighbour neighbour, const Region *region,
                                   double magnitude) {
  PartIterator iter;
  parts_begin(&iter, &neighbour.body->shape, region);
  bool omits_ledges = call_omits_ledges_of(mover->call, neighbour.body);
  for (Obstacle *obstacle; (obstacle = next_obstacle(mover)) && parts_next(&iter, &obstacle->part);)
    if (!omits_ledges || vec_is_zero(obstacle->part.one_way))
      keep_part(mover, obstacle, neighbour, region, magnitude);
}

static double magnitude_with(const Mover *mover, Bounds bounds) {
  return greater(bounds_magnitude(bounds), bounds_magnitude(mover->bounds));
}

static void add_neighbour(Mover *mover, const Body *body, Region region) {
  const Shape *shape = &body->shape;
  Bounds bounds = shape_bounds(shape);
  double magnitude = magnitude_with(mover, bounds);
  region.margin += 4 * ROUNDING * magnitude;
  if (!region_meets(&region, bounds) || !call_visit(mover->call, body)) return;
  Neighbour neighbour = {body, call_mover_response(mover->call, mover->body, body)};
  if (neighbour.response == RESPONSE_NONE ||
      !CALL_PUSH(mover->call, mover->memory->neighbours, neighbour))
    return;
  if (neighbour.response == RESPONSE_CROSS) {
    mover->may_cross = true;
    return;
  }
  // A convex neighbour stays whole for a mover of many points, as each edge would visit them all.
  if (!shape_is_whole(shape) && !(shape_is_convex(shape) && mover_is_whole(mover) &&
                                  mover->whole.convex.count > WHOLE_POINT_LIMIT)) {
    add_parts(mover, neighbour, &region, magnitude);
    return;
  }
  Obstacle *obstacle = next_obstacle(mover);
  if (!obstacle) return;
  part_of_whole(&obstacle->part, shape);
  keep_part(mover, obstacle, neighbour, &region, magnitude);
}

// Returns how many candidates and obstacles there were.
static size_t gather_region(Mover *mover, Bounds places, Vec motion) {
  Call *call = mover->call;
  Region region = {
      {vec_add(places.min, mover->bounds.min), vec_add(places.max, mover->bounds.max)}, motion, 0};
  region.margin = SEARCH_MARGIN * greater(bounds_magnitude(bounds_sweep(places, motion)),
                                          bounds_magnitude(mover->bounds));
  mover->memory->neighbours.count = mover->memory->obstacles.count = 0;
  if (!call_forget_visits(call)) return 0;
  size_t finds = 0;
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    const Ids *candidates = call_candidates(call, layer, extent_of_bounds(region_bounds(&region)));
    finds += candidates->count;
    for (uint32_t i = 0; i < candidates->count; i++) {
      const Body *body = layer->bodies.items[candidates->items[i]];
      if (body != mover->body) add_neighbour(mover, body, region);
    }
  }
  mover->memory->work += mover->limb_count * (1 + finds) + mover->memory->obstacles.count;
  return finds + mover->memory->obstacles.count;
}

void gather_anew(Mover *mover, Bounds places) {
  gather_region(mover, places, VEC_ZERO);
  // Half of the margin is for the small shifts of settling.
  mover->gathered = bounds_grow(places, SEARCH_MARGIN / 2 * bounds_magnitude(places));
}

void gather_straight(Mover *mover, Vec from, Vec delta) {
  gather_region(mover, bounds_at(from), delta);
  mover->gathered = BOUNDS_EMPTY;
}

// Sliding only ever keeps a part of the motion, which confines it to the circle on that diameter.
void gather_for_slide(Mover *mover, const Motion *motion) {
  Bounds places = bounds_at(mover->position);
  if (motion->length <= SHORT_MOTION * mover_size(mover))
    places = bounds_grow(bounds_shift(places, vec_scale(motion->delta, 0.5)), motion->length / 2);
  gather_anew(mover, places);
}

void gather_edge_alone(Mover *mover, const Body *body, const Edge *edge) {
  mover->memory->neighbours.count = mover->memory->obstacles.count = 0;
  mover->gathered = bounds_grow(bounds_at(VEC_ZERO), INFINITY);
  Obstacle *obstacle = next_obstacle(mover);
  if (!obstacle) return;
  part_of_edge(&obstacle->part, PART_EDGE, edge);
  keep_obstacle(mover, obstacle, &mover->whole, (Neighbour){body, RESPONSE_SLIDE},
                magnitude_with(mover, shape_bounds(&body->shape)));
}

bool gather_along(Mover *mover, PathGather *path, double limit) {
  if (path->done >= limit || mover->call->status != STATUS_OK) return false;
  if (path->done < 0) {
    if (is_gathered(mover, path->from) && is_gathered(mover, vec_add(path->from, path->delta))) {
      path->done = 1;
      return true;
    }
    double length = vec_magnitude(path->delta), stride = SHORT_MOTION * mover_size(mover);
    path->done = 0;
    path->stride = stride < length ? greater(stride / length, LEAST_STRIDE) : 1;
  }
  double from = path->done;
  path->done = lesser(from + path->stride, limit);
  size_t finds = gather_region(mover, bounds_at(vec_step(path->from, path->delta, from)),
                               vec_scale(path->delta, path->done - from));
  mover->gathered = BOUNDS_EMPTY;
  path->stride *=
      finds < FEW_FINDS ? 2 : 1 + greater((double)FEW_FINDS / (double)finds / 4, 0x1p-6);
  return true;
}

static bool is_solid(const Neighbour *neighbour) {
  return neighbour->response != RESPONSE_CROSS && vec_is_zero(neighbour->body->one_way);
}

bool is_in_outline(const Mover *mover, Vec point) {
  for (uint32_t i = 0; i < mover->memory->neighbours.count; i++) {
    const Neighbour *neighbour = &mover->memory->neighbours.items[i];
    if (is_solid(neighbour) && parts_enclose(&neighbour->body->shape, point)) return true;
  }
  return false;
}

// For a mover of pieces that overlaps the body. In a pinch it does so by rounding alone.
static bool lies_within_or_around(Mover *mover, const Body *body, Vec at) {
  for (const Limb *limb = mover->limbs; limb < mover->limbs + mover->limb_count; limb++)
    if (parts_enclose(&body->shape, vec_add(at, convex_middle(&limb->convex)))) return true;
  if (shape_is_whole(&body->shape)) {
    Convex convex = shape_convex(&body->shape);
    return mover_holds(mover, at, convex_middle(&convex));
  }
  PartIterator iter;
  parts_begin(&iter, &body->shape, &(Region){bounds_shift(mover->bounds, at), VEC_ZERO, 0});
  for (Part part; parts_next(&iter, &part);) {
    Convex convex = part_convex(&part);
    if (vec_is_zero(part.one_way) && mover_holds(mover, at, convex_middle(&convex))) return true;
  }
  return false;
}

bool neighbour_encloses(Mover *mover, const Neighbour *neighbour, Vec at) {
  const Shape *shape = &neighbour->body->shape;
  if (!is_solid(neighbour)) return false;
  if (mover_is_whole(mover)) return parts_enclose(shape, mover_centre(mover, at));
  const Shape *ghost = mover_ghost(mover, at);
  ShapeView view;
  return ghost && shapes_overlap(ghost, shape_solid_part(shape, &view)) &&
         lies_within_or_around(mover, neighbour->body, at);
}

const Neighbour *enclosing_neighbour(Mover *mover, Vec at) {
  const Neighbour *first = NULL;
  for (uint32_t i = 0; i < mover->memory->neighbours.count; i++) {
    const Neighbour *neighbour = &mover->memory->neighbours.items[i];
    if ((!first || neighbour->body->serial < first->body->serial) &&
        neighbour_encloses(mover, neighbour, at))
      first = neighbour;
  }
  return first;
}
