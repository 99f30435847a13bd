#include "move/fast/square.h"

#include "move/stages/report.h"

ALWAYS_INLINE Bounds barred_by(const Square *square, Bounds bounds) {
  return (Bounds){vec_sub(bounds.min, square->core.max), vec_sub(bounds.max, square->core.min)};
}

// The normal on each axis of a block's side that the mover is at and presses on.
ALWAYS_INLINE Vec pressed_sides(Bounds barred, Vec at, Vec motion) {
  return (Vec){
      ((motion.x < 0) & (at.x >= barred.max.x)) - ((motion.x > 0) & (at.x <= barred.min.x)),
      ((motion.y < 0) & (at.y >= barred.max.y)) - ((motion.y > 0) & (at.y <= barred.min.y))};
}

// A corner that a box presses on is a seam in the floor or ceiling that holds it, if one does.
static bool take_as_seam(const Square *square, Block *corner, Vec held) {
  if (held.y == 0) return false;
  corner->normal.x = 0;
  if (corner->tile == NO_TILE) return true;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++)
    if (block != corner && block->body == corner->body &&
        vec_equal(block->normal, corner->normal)) {
      corner->normal = VEC_ZERO;
      return true;
    }
  return false;
}

// The tips of ramps make one face only with each other, and only well within the mover's side.
static bool tips_are_alone(const Square *square) {
  bool has_tip = false, has_other = false;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++) {
    if (vec_is_zero(block->normal)) continue;
    Vec size = bounds_size(block->bounds);
    bool is_tip = (block->normal.y != 0 ? size.x : size.y) == 0;
    has_tip |= is_tip;
    has_other |= !is_tip || !vec_is_upright(block->normal);
  }
  return !has_tip || !has_other;
}

bool square_press(Square *square, Vec at, Vec motion, Vec *held) {
  double margin = square->margin, radius = square->radius;
  if ((motion.x != 0 && fabs(motion.x) <= margin) || (motion.y != 0 && fabs(motion.y) <= margin))
    return false;
  *held = VEC_ZERO;
  bool has_corner = false;
  for (Block *block = square->blocks; block < square->blocks + square->count; block++) {
    Bounds barred = barred_by(square, block->bounds);
    Vec gaps = bounds_gaps(bounds_at(at), barred);
    double across = greater(gaps.x, gaps.y), along = lesser(gaps.x, gaps.y);
    block->normal = VEC_ZERO;
    if (across - radius > margin) continue;
    if (across != radius) return false;
    // The next block of a floor is flush with the mover, but not touched.
    if (along > margin && along * along > 4 * radius * margin) continue;
    Vec normal = pressed_sides(barred, at, motion);
    if (along < -margin) {
      block->normal = normal;
      *held = (Vec){normal.x != 0 ? normal.x : held->x, normal.y != 0 ? normal.y : held->y};
    } else if (along != 0 || radius != 0) {
      return false;
    } else if (!vec_is_upright(normal)) {
      block->normal = normal;
      has_corner = true;
    }
  }
  square->is_on_seam = has_corner;
  if (square->ramp_count && !tips_are_alone(square)) return false;
  for (Block *block = square->blocks; has_corner && block < square->blocks + square->count; block++)
    if (!vec_is_upright(block->normal) && !take_as_seam(square, block, *held)) return false;
  return true;
}

ALWAYS_INLINE bool passes_box(const Square *square, Bounds path, Bounds box, bool may_be_flush) {
  Vec gaps = bounds_gaps(path, barred_by(square, box));
  double gap = greater(gaps.x, gaps.y) - square->radius;
  if (gap != 0) return gap > square->margin;
  // Where doubles cannot hold the sides, the exact test may differ from that gap.
  Bounds covered = {vec_add(path.min, square->core.min), vec_add(path.max, square->core.max)};
  Vec exact = bounds_gaps(covered, box);
  return may_be_flush && greater(exact.x, exact.y) >= square->radius;
}

ALWAYS_INLINE bool passes_all(const Square *square, Vec from, Vec to, bool may_be_flush) {
  Bounds path = bounds_between(from, to);
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++)
    if (!passes_box(square, path, block->bounds, may_be_flush || !vec_is_zero(block->normal)))
      return false;
  for (const Ramp *ramp = square->ramps; ramp < square->ramps + square->ramp_count; ramp++) {
    double gap = ramp_gap(ramp, from);
    if (lesser(gap, ramp_gap(ramp, to)) <= square->margin &&
        !passes_box(square, path, edge_bounds(&ramp->edge),
                    may_be_flush && fabs(gap) > square->margin))
      return false;
  }
  return true;
}

bool square_passes(const Square *square, Vec from, Vec to) {
  return passes_all(square, from, to, true);
}

bool square_clears(const Square *square, Vec from, Vec to) {
  return passes_all(square, from, to, false);
}

// All blocks of the face but the first lose their normal here.
static Spot face_middle(Square *square, Block *first, Bounds own, double *length) {
  Block *end = first + 1;
  Bounds all = bounds_face_against(first->bounds, first->normal, own);
  for (; end < square->blocks + square->count && end->body == first->body; end++)
    if (vec_equal(end->normal, first->normal))
      all = bounds_join(all, bounds_face_against(end->bounds, first->normal, own));
  Vec middle = bounds_centre(all);
  *length = vec_magnitude(bounds_size(all));
  Spot spot = {middle, first->tile};
  double least = INFINITY;
  for (Block *block = first; end > first + 1 && block < end; block++) {
    if (!vec_equal(block->normal, first->normal)) continue;
    Vec point = bounds_nearest(bounds_face_against(block->bounds, first->normal, own), middle);
    double distance = vec_magnitude(vec_sub(point, middle));
    if (distance < least) spot = (Spot){point, block->tile};
    least = lesser(least, distance);
    if (block != first) block->normal = VEC_ZERO;
  }
  return spot;
}

uint32_t square_report(Square *square, Call *call, Vec at, double t, Vec direction) {
  if (!CALL_RESERVE(call, *call->hits, call->hits->count + BLOCK_LIMIT)) return 0;
  uint32_t longest = 0;
  double most = -INFINITY, length;
  Bounds own = bounds_shift(square->core, at);
  for (Block *block = square->blocks; block < square->blocks + square->count; block++) {
    if (vec_is_zero(block->normal)) continue;
    Hit *hit = call->hits->items + call->hits->count++;
    *hit =
        hit_on(block->body, &(Impact){t, block->normal, face_middle(square, block, own, &length)});
    hit->response = RESPONSE_SLIDE;
    hit->position = at;
    hit->direction = direction;
    if (length <= most + square->margin / 16) continue;
    most = length;
    longest = call->hits->count;
  }
  return longest;
}

NEVER_INLINE void square_report_crosses(const Square *square, Call *call, const Body *body, Vec end,
                                        Vec direction) {
  Track track = {&body->shape, motion_of(vec_sub(end, body->shape.position)), direction, 0, 1};
  Hits *hits = call->hits;
  if (!CALL_RESERVE(call, *hits, hits->count + CROSS_LIMIT)) return;
  for (int i = 0; i < square->cross_count; i++)
    hits->count += crossing_hit(body, &track, square->crosses[i], &hits->items[hits->count]);
}

bool square_move(Square *square, Call *call, const Body *body, Vec goal, Vec *end, Vec *velocity) {
  Vec start = body->shape.position, held;
  if (!square_press(square, start, vec_sub(goal, start), &held)) return false;
  *end = (Vec){held.x != 0 ? start.x : goal.x, held.y != 0 ? start.y : goal.y};
  if (!square_passes(square, start, *end)) return false;
  *velocity = (Vec){held.x != 0 ? 0 : velocity->x, held.y != 0 ? 0 : velocity->y};
  Vec direction = {(end->x > start.x) - (end->x < start.x),
                   (end->y > start.y) - (end->y < start.y)};
  square_report(square, call, start, 0, direction);
  if (!square->cross_count) return true;
  if (!vec_is_upright(direction)) direction = motion_of(vec_sub(*end, start)).unit;
  square_report_crosses(square, call, body, *end, direction);
  return true;
}
