// The nearest free place is the foot of the mover on one border of the barred places, or where two
// borders cross. Obstacles are activated one at a time, always the one that bars the best place so
// far most deeply, so a large pile costs little more than the few shapes that decide. Beyond the
// mover's own size, and for a mover of many limbs, only a few straight ways are tried.
#include "move/stages/escape.h"

#include "geometry/convex/convex_cast.h"
#include "move/stages/gather.h"
#include "move/stages/ledge.h"
#include "move/stages/settle.h"

#include <stdlib.h>

#define ACTIVE_LIMIT 64
// If a nearer place may be missed, this many obstacles are activated, barring or not.
#define NEAREST_LIMIT 24
// A mover of more limbs than this takes a way that is only nearly the shortest.
#define FEW_LIMBS 32
#define FAN_HALVINGS 3
// An edge is compared with this many before it, to find one that it continues.
#define JOIN_DISTANCE 8

typedef struct {
  Mover *mover;
  Vec start, anchor;
  bool keeps_side;
  double widest_skin, tolerance;

  double reach, least;
  Vec best, hint;
  uint32_t active[ACTIVE_LIMIT], active_count;
  uint32_t tried; // how many borders the last search had
  // A place was refused for where it lies, and not for overlapping. An obstacle that is not
  // active may then border on a nearer place, although it bars none that was found.
  bool may_miss_nearer;
} Escape;

static int compare_obstacles(const void *a, const void *b) {
  return obstacle_precedes(a, b) ? -1 : obstacle_precedes(b, a);
}

// Joins two edges that continue one upright line, so that a floor of small tiles is one obstacle.
static bool join_edges(Obstacle *run, const Obstacle *next) {
  Part *part = &run->part;
  const Vec *ends = next->part.points;
  if (run->body != next->body || run->limb != next->limb || part->kind != PART_EDGE ||
      next->part.kind != PART_EDGE ||
      !vec_is_upright(bounds_size(bounds_join(part->bounds, next->part.bounds))))
    return false;
  bool goes_after = vec_equal(part->points[1], ends[0]);
  if (goes_after == vec_equal(part->points[0], ends[1])) return false;
  part->points[goes_after] = ends[goes_after];
  part->bounds = bounds_join(part->bounds, next->part.bounds);
  run->barred = bounds_join(run->barred, next->barred);
  return true;
}

// A ledge pushes nothing out, but a mover that keeps its side is not pushed through one.
static bool is_in_the_way(const Escape *escape, const Obstacle *obstacle) {
  if (!obstacle_is_one_way(obstacle)) return true;
  if (!escape->keeps_side) return false;
  Proximity near = obstacle_proximity(obstacle, escape->start);
  return ledge_faces(obstacle, near.normal) && ledge_could_hold(obstacle, escape->start, near.gap);
}

// Gathers the solids for a box of places, in add order, and fits the tolerances to them.
static void survey(Escape *escape, Bounds places) {
  Mover *mover = escape->mover;
  gather_anew(mover, places);
  mover->gathered = BOUNDS_EMPTY;
  Obstacle *items = mover->memory->obstacles.items;
  uint32_t count = mover->memory->obstacles.count, kept = 0;
  if (count > 1) qsort(items, count, sizeof *items, compare_obstacles);
  double scale = greater(bounds_magnitude(places), bounds_magnitude(mover->bounds));
  for (uint32_t i = 0; i < count; i++) {
    bool is_dropped = !is_in_the_way(escape, &items[i]);
    for (uint32_t k = kept; !is_dropped && k > 0 && k + JOIN_DISTANCE > kept; k--)
      is_dropped = join_edges(&items[k - 1], &items[i]);
    if (is_dropped) continue;
    scale = greater(scale, items[i].magnitude);
    items[kept++] = items[i];
  }
  mover->memory->obstacles.count = kept;
  escape->tolerance = GRAZING * scale;
  escape->widest_skin = mover->width <= THIN_WIDTH * scale ? FLUSH * scale : 0;
}

// The gap to leave. It goes by the one obstacle, so that the mover ends up touching what has pushed
// it, however large the others are.
static double skin_of(const Escape *escape, const Obstacle *obstacle) {
  bool has_skin = obstacle_needs_gap(obstacle, escape->start);
  return has_skin ? FLUSH * obstacle_scale(obstacle, escape->start) : 0;
}

// Whether a point is in an obstacle, or too near to tell.
static bool holds_point(const Obstacle *obstacle, Vec point) {
  Convex dot = convex_of_point(&point), convex = part_convex(&obstacle->part);
  bool has_inside = obstacle->part.kind == PART_EDGE || convex.count > 2 || convex.radius > 0;
  double near = (has_inside ? THIN_GAP : GRAZING) * obstacle_scale(obstacle, point);
  return convex_proximity(&dot, VEC_ZERO, &convex).gap <= near;
}

// Whether the anchor would go into an obstacle on its way. It may leave those that it starts in.
static bool is_crossed(const Escape *escape, const Obstacle *obstacle, Vec place) {
  if (!escape->keeps_side) return false;
  Motion way = motion_of(vec_sub(place, escape->start));
  if (way.length == 0 || vec_dot(way.unit, part_outward(&obstacle->part)) > 0) return false;
  Convex dot = convex_of_point(&escape->anchor), convex = part_convex(&obstacle->part);
  Entry entry;
  return convex_cast(&dot, VEC_ZERO, &way, &convex, CAST_RAY,
                     NOISE * obstacle_scale(obstacle, escape->anchor), &entry) == CAST_HIT &&
         !holds_point(obstacle, escape->anchor);
}

// How deeply an obstacle bars a place; 0 if it does not.
static double depth_at(const Escape *escape, const Obstacle *obstacle, Vec place) {
  if (obstacle_least_gap(obstacle, place) >= escape->widest_skin) return 0;
  // Settling makes up the rest of a thin mover's gap.
  double needed = obstacle_needs_gap(obstacle, place) ? GRAZING * obstacle_scale(obstacle, place)
                                                      : -escape->tolerance;
  return greater(needed - obstacle_proximity(obstacle, place).gap, 0);
}

static void offer_place(Escape *escape, Vec place, double refuted) {
  double distance = vec_length(vec_sub(place, escape->start));
  escape->mover->memory->work++;
  if (distance >= escape->least || distance < refuted) return;
  const Obstacle *obstacles = escape->mover->memory->obstacles.items;
  for (uint32_t i = escape->active_count; i-- > 0;)
    if (depth_at(escape, &obstacles[escape->active[i]], place) > 0) return;
  bool is_cut_off = false;
  for (uint32_t i = escape->active_count; i-- > 0 && !is_cut_off;)
    is_cut_off = is_crossed(escape, &obstacles[escape->active[i]], place);
  if (is_cut_off || enclosing_neighbour(escape->mover, place)) {
    escape->may_miss_nearer = true;
    return;
  }
  escape->least = distance;
  escape->best = place;
}

static void add_border(Escape *escape, Border border) {
  if (vec_length(vec_sub(border_foot(&border, escape->start), escape->start)) <= escape->reach)
    CALL_PUSH(escape->mover->call, escape->mover->memory->borders, border);
}

static void activate(Escape *escape, const Obstacle *obstacle) {
  ASSERT(escape->active_count < ACTIVE_LIMIT);
  uint32_t id = (uint32_t)(obstacle - escape->mover->memory->obstacles.items);
  Convex convex = part_convex(&obstacle->part);
  double radius = obstacle->radius + skin_of(escape, obstacle);
  FaceIterator iter = faces_of(&obstacle->limb->convex, &convex);
  Vec first = faces_corner(&iter);
  if (radius > 0) add_border(escape, (Border){first, first, radius, id});
  for (Face face; faces_next(&iter, &face);) {
    add_border(escape, (Border){vec_step(face.from, face.normal, radius),
                                vec_step(face.to, face.normal, radius), 0, id});
    if (radius > 0 && !vec_equal(face.to, first))
      add_border(escape, (Border){face.to, face.to, radius, id});
  }
  if (!escape->active_count) escape->hint = obstacle_proximity(obstacle, escape->start).normal;
  escape->active[escape->active_count++] = id;
}

// An intersection carries the larger shape's rounding error, which can exceed the smaller one's
// skin. So it is projected back on the smaller one's border.
static Vec on_finer_border(const Escape *escape, const Border *a, const Border *b, Vec crossing) {
  const Obstacle *obstacles = escape->mover->memory->obstacles.items;
  double excess =
      skin_of(escape, &obstacles[a->obstacle]) - skin_of(escape, &obstacles[b->obstacle]);
  return excess == 0 ? crossing : border_foot(excess < 0 ? a : b, crossing);
}

static bool find_best_place(Escape *escape) {
  const MoveMemory *memory = escape->mover->memory;
  const Border *borders = memory->borders.items;
  // Of the places that the last search tried, all that were nearer than its best are still barred.
  double last = escape->least;
  escape->least = escape->reach;
  for (uint32_t i = 0; i < memory->borders.count; i++)
    offer_place(escape, border_foot(&borders[i], escape->start), i < escape->tried ? last : 0);
  for (uint32_t i = 0; i < memory->borders.count; i++)
    for (uint32_t k = 0; borders[k].obstacle != borders[i].obstacle; k++) {
      Vec points[CROSSING_LIMIT];
      int count = borders_cross(&borders[k], &borders[i], escape->tolerance, points);
      for (int nth = 0; nth < count; nth++)
        offer_place(escape, on_finer_border(escape, &borders[k], &borders[i], points[nth]),
                    i < escape->tried ? last : 0);
    }
  escape->tried = memory->borders.count;
  return escape->least < escape->reach;
}

static bool is_active(const Escape *escape, const Obstacle *obstacle) {
  for (uint32_t i = 0; i < escape->active_count; i++)
    if (&escape->mover->memory->obstacles.items[escape->active[i]] == obstacle) return true;
  return false;
}

// NULL if no obstacle that is still inactive bars the place.
static const Obstacle *deepest_obstacle(const Escape *escape, Vec place) {
  const Obstacle *deepest = NULL;
  double most = 0;
  FOR_OBSTACLES(obstacle, escape->mover) {
    double depth =
        is_crossed(escape, obstacle, place) ? INFINITY : depth_at(escape, obstacle, place);
    if (depth <= most || is_active(escape, obstacle)) continue;
    most = depth;
    deepest = obstacle;
  }
  return deepest;
}

// Activates the nearest obstacles whose borders could hold a better place. Returns whether any was.
static bool activate_nearest(Escape *escape) {
  uint32_t before = escape->active_count;
  while (escape->active_count < NEAREST_LIMIT) {
    const Obstacle *nearest = NULL;
    double least = escape->least + escape->widest_skin;
    FOR_OBSTACLES(obstacle, escape->mover) {
      if (obstacle_least_gap(obstacle, escape->start) >= least || is_active(escape, obstacle))
        continue;
      double gap = obstacle_proximity(obstacle, escape->start).gap;
      if (gap >= least) continue;
      least = gap;
      nearest = obstacle;
    }
    if (!nearest) break;
    activate(escape, nearest);
  }
  return escape->active_count > before;
}

// Sets `best` and `least`, and returns whether there is such a place within reach.
static bool search_nearby(Escape *escape) {
  survey(escape, bounds_grow(bounds_at(escape->start), escape->reach));
  escape->mover->memory->borders.count = escape->active_count = escape->tried = 0;
  escape->best = escape->start;
  bool is_found = !(escape->may_miss_nearer = enclosing_neighbour(escape->mover, escape->start));
  escape->least = is_found ? 0 : escape->reach;
  for (;; is_found = find_best_place(escape)) {
    const Obstacle *next =
        is_found || !escape->active_count ? deepest_obstacle(escape, escape->best) : NULL;
    if (next && escape->active_count == ACTIVE_LIMIT) return false;
    if (next)
      activate(escape, next);
    else if (!escape->may_miss_nearer || !activate_nearest(escape))
      return is_found;
  }
}

// How far the mover goes before its centre leaves a shape that encloses it.
static double distance_within(const Escape *escape, const Shape *shape, Vec at, Vec direction) {
  Vec point = mover_centre(escape->mover, at);
  // A solid that lies within the mover soon meets a limb.
  if (!parts_enclose(shape, point)) return mover_size(escape->mover) / ACTIVE_LIMIT;
  double tolerance =
      4 * greater(escape->tolerance, GRAZING * bounds_magnitude(shape_bounds(shape)));
  Convex dot = convex_of_point(&point);
  Motion ray = motion_of(vec_scale(direction, 2 * vec_length(bounds_size(shape_bounds(shape)))));
  double share = 1;
  EdgeIterator iter;
  ShapeView view;
  edges_begin(&iter, shape_solid_part(shape, &view),
              (Region){bounds_at(point), ray.delta, tolerance});
  for (const Edge *edge; (edge = edges_next(&iter));) {
    Convex line = edge_convex(edge);
    Entry entry;
    if (convex_cast(&dot, VEC_ZERO, &ray, &line, CAST_RAY, tolerance, &entry) != CAST_HIT) continue;
    share = lesser(share, entry.t);
    iter.region.motion = vec_scale(ray.delta, share);
  }
  return share * ray.length;
}

// How much farther in a direction the mover is sure to be barred. That is 0 if it is free, and it
// is then at `best`. What it is only flush with does not bar it, unless it cannot be settled there.
static double barred_distance(Escape *escape, Vec at, Vec direction) {
  survey(escape, bounds_at(at));
  double past_deep = 0, past_flush = INFINITY, flush = TOUCHING / GRAZING * escape->tolerance;
  FOR_OBSTACLES(obstacle, escape->mover) {
    if (obstacle_least_gap(obstacle, at) > flush) continue;
    double gap = obstacle_proximity(obstacle, at).gap;
    if (gap > flush) continue;
    Convex own = obstacle->limb->convex, convex = part_convex(&obstacle->part);
    own.radius += gap < -flush ? skin_of(escape, obstacle) : 2 * flush;
    double exit = greater(convex_exit(&own, at, direction, &convex), escape->tolerance);
    if (gap < -flush) past_deep = greater(past_deep, exit);
    past_flush = lesser(past_flush, exit);
  }
  if (past_deep > 0) return past_deep;
  Vec place = escape->mover->start = at;
  if (!settle_within(escape->mover, &place, at, FAST_PATH_MARGIN)) return past_flush;
  const Neighbour *around = enclosing_neighbour(escape->mover, place);
  if (!around) {
    escape->best = place;
    return 0;
  }
  // On the outline itself there is no distance to it, and the edge there is passed as a whole.
  double to_outline = distance_within(escape, &around->body->shape, at, direction);
  if (to_outline > flush) return lesser(to_outline, past_flush);
  return past_flush < INFINITY ? past_flush : flush;
}

static bool crosses_any(Escape *escape, Vec from, Vec to) {
  PathGather path = path_gather(from, vec_sub(to, from));
  while (escape->keeps_side && gather_along(escape->mover, &path, 1))
    FOR_OBSTACLES(obstacle, escape->mover) {
      if (is_in_the_way(escape, obstacle) && is_crossed(escape, obstacle, to)) return true;
    }
  return false;
}

// Always takes the next step in the direction that has come the least far.
static bool search_straight(Escape *escape, double limit) {
  const Vec directions[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, escape->hint};
  double distances[] = {0, 0, 0, 0, vec_is_upright(escape->hint) ? INFINITY : 0};
  while (escape->mover->call->status == STATUS_OK) {
    int way = 0;
    for (int i = 1; i < 5; i++)
      if (distances[i] < distances[way]) way = i;
    if (distances[way] >= limit) break;
    Vec at = vec_step(escape->start, directions[way], distances[way]);
    double barred = barred_distance(escape, at, directions[way]);
    if (barred == 0) return true;
    distances[way] += barred;
    Vec next = vec_step(escape->start, directions[way], distances[way]);
    if (distances[way] >= limit || !vec_within_limit(next) || crosses_any(escape, at, next))
      distances[way] = INFINITY;
  }
  return false;
}

// How far the mover must go on in a direction to leave all that it is in; 0 if there is nothing.
static double distance_to_leave(const Escape *escape, Vec at, Vec direction) {
  double distance = 0;
  FOR_OBSTACLES(obstacle, escape->mover) {
    if (obstacle_least_gap(obstacle, at) >= 0) continue;
    double grazing = GRAZING * obstacle_scale(obstacle, at);
    if (obstacle_proximity(obstacle, at).gap >= -grazing || !is_in_the_way(escape, obstacle))
      continue;
    Convex convex = part_convex(&obstacle->part);
    double exit = convex_exit(&obstacle->limb->convex, at, direction, &convex);
    distance = greater(distance, greater(exit, grazing));
  }
  return distance;
}

// Takes the first free place in one direction, if that is the nearest so far.
static bool try_direction(Escape *escape, Vec direction) {
  Mover *mover = escape->mover;
  gather_straight(mover, escape->start, vec_scale(direction, escape->least));
  // Two outlines can cross at corners alone, so each place is tested a little farther on.
  double distance = 0, lead = SLIVER * mover_magnitude(mover, escape->start);
  for (;;) {
    Vec ahead = vec_step(escape->start, direction, distance + lead);
    double more = distance_to_leave(escape, ahead, direction);
    if (more == 0) break;
    if ((distance += lead + more) >= escape->least) return false;
  }
  Vec at = vec_step(escape->start, direction, distance);
  gather_at(mover, at);
  if (enclosing_neighbour(mover, at) || crosses_any(escape, escape->start, at)) return false;
  escape->least = distance;
  escape->best = at;
  return true;
}

// For a mover of many limbs, whose borders are too many to cross: tries eight straight ways, and
// then turns the best of them by ever smaller angles.
static bool search_fan(Escape *escape) {
  Vec best = VEC_ZERO, direction = VEC_UP;
  escape->least = escape->reach;
  for (int way = 0; way < 8; way++, direction = vec_left(direction)) {
    if (way == 4) direction = vec_unit_or((Vec){1, -1}, VEC_UP);
    if (try_direction(escape, direction)) best = direction;
  }
  for (int halving = 1; halving <= FAN_HALVINGS && !vec_is_zero(best); halving++)
    for (int side = -1; side <= 1; side += 2) {
      direction = rotate(best, rotation_of(side * HALF_TURN / (4 << halving)));
      if (!try_direction(escape, direction)) continue;
      best = direction;
      break;
    }
  return !vec_is_zero(best);
}

// The point that tells which side of a wall the mover is on: its position, which a flip or a turn
// leaves alone, if that is inside it; otherwise its centre.
static Vec anchor_of(Mover *mover) {
  Vec at = mover->position;
  return mover_holds(mover, at, at) ? at : mover_centre(mover, at);
}

static bool search(Mover *mover, bool keeps_side, bool stays_near) {
  Escape escape = {.mover = mover,
                   .start = mover->position,
                   .anchor = anchor_of(mover),
                   .keeps_side = keeps_side,
                   .hint = VEC_UP};
  double scale = mover_magnitude(mover, escape.start), radius = 0;
  gather_at(mover, escape.start);
  FOR_OBSTACLES(obstacle, mover) {
    if (obstacle_least_gap(obstacle, escape.start) > ROUNDING * obstacle->magnitude) continue;
    scale = greater(scale, obstacle->magnitude);
    radius = greater(radius, obstacle->radius);
  }
  escape.reach = mover_size(mover) + ROUNDING * scale;
  // A point has no size, but needs room for its gap: in a sharp wedge, or the cusp beside a curve.
  if (mover->width <= THIN_WIDTH * scale)
    escape.reach = greater(escape.reach, WEDGE_REACH * scale + 4 * sqrt(FLUSH * scale * radius));
  bool is_found = mover->limb_count > FEW_LIMBS && search_fan(&escape);
  is_found = (is_found || search_nearby(&escape)) && vec_within_limit(escape.best);
  if (!is_found || escape.may_miss_nearer)
    is_found |= search_straight(&escape, is_found     ? escape.least - ROUNDING * scale
                                         : stays_near ? escape.reach
                                                      : INFINITY);
  if (!is_found) return false;
  mover->start = escape.best;
  if (!settle(mover, &escape.best, escape.best) || !vec_within_limit(escape.best)) return false;
  mover->position = escape.best;
  return true;
}

bool escape_anywhere(Mover *mover) { return search(mover, false, false); }

static bool is_anchor_buried(Mover *mover) {
  Vec anchor = anchor_of(mover);
  gather_at(mover, mover->position);
  FOR_OBSTACLES(obstacle, mover) {
    if (!obstacle_is_one_way(obstacle) && holds_point(obstacle, anchor)) return true;
  }
  return is_in_outline(mover, anchor);
}

bool escape_on_own_side(Mover *mover) {
  if (!is_anchor_buried(mover)) return search(mover, true, true);
  return search(mover, true, false) || escape_anywhere(mover);
}
