#include "move/fast/ramp.h"

#include "geometry/collide/overlap.h"
#include "move/stages/gather.h"
#include "move/stages/settle.h"

// The ramp that the mover rests on.
typedef struct {
  Ramp ramp;
  Vec corner;   // the mover's
  double flush; // what the stages are sure to take for touching
} Rest;

// How far a point is from the ends of a ramp, on both axes. Negative if it is past one.
static double room_on(const Ramp *ramp, Vec point) {
  Vec gaps = bounds_gaps(bounds_at(point), edge_bounds(&ramp->edge));
  return -greater(gaps.x, gaps.y);
}

static bool find_rest(const Square *square, Vec at, Rest *rest) {
  for (const Ramp *ramp = square->ramps; ramp < square->ramps + square->ramp_count; ramp++) {
    Vec corner = vec_add(at, ramp->corner);
    double flush =
        FLUSH * greater(bounds_magnitude(ramp->body->shape.form->bounds), vec_magnitude(at));
    if (fabs(ramp_gap(ramp, at)) > flush || room_on(ramp, corner) < -flush) continue;
    *rest = (Rest){*ramp, corner, flush};
    return true;
  }
  return false;
}

// Takes the ramp out of the square, and those blocks of its map that lie behind its line.
static void leave_out(Square *square, const Rest *rest) {
  const Ramp *own = &rest->ramp;
  int kept = 0;
  for (const Ramp *ramp = square->ramps; ramp < square->ramps + square->ramp_count; ramp++)
    if (ramp->body != own->body || ramp->edge.part != own->edge.part) square->ramps[kept++] = *ramp;
  square->ramp_count = kept;
  kept = 0;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++) {
    if (block->body != own->body ||
        face_side(&own->face, bounds_support(block->bounds, own->face.normal)) > rest->flush)
      square->blocks[kept++] = *block;
  }
  square->count = kept;
}

static void report_rest(Call *call, const Rest *rest, Vec at, Vec direction) {
  const Ramp *ramp = &rest->ramp;
  Stretch edge = {ramp->edge.ends[0], ramp->edge.ends[1]}, corner = {rest->corner, rest->corner};
  Spot spot = {stretch_across(edge, corner, ramp->face.normal).from, ramp->edge.part};
  Hit hit = hit_on(ramp->body, &(Impact){0, ramp->face.normal, spot});
  hit.response = RESPONSE_SLIDE;
  hit.position = at;
  hit.direction = direction;
  CALL_PUSH(call, *call->hits, hit);
}

// Whether the mover is where the ramp rises from the floor that holds it, at a corner of its tile.
static bool is_at_foot(const Square *square, const Rest *rest, Vec floor) {
  const Ramp *ramp = &rest->ramp;
  const TileMap *map = tilemap_of_form(ramp->body->shape.form);
  int column = ramp->edge.part % map->columns, row = ramp->edge.part / map->columns;
  Vec foot = ramp->edge.ends[vec_dot(ramp->face.along, floor) < 0];
  Bounds cell = tilemap_bounds(map, (TileRange){column, row, column, row});
  if (vec_dot(floor, ramp->face.normal) <= 0 ||
      vec_magnitude(vec_sub(rest->corner, foot)) > rest->flush ||
      !vec_equal(foot, bounds_support(cell, vec_sub(ramp->face.normal, floor))))
    return false;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++)
    if (vec_equal(block->normal, floor) && bounds_meet(block->bounds, bounds_at(foot))) return true;
  return false;
}

// `held` is the normal of the face that bars the slide.
static bool stay_wedged(Square *square, Call *call, const Rest *rest, Vec at, Vec motion,
                        Vec held) {
  const Ramp *ramp = &rest->ramp;
  Vec along_face = held.x != 0 ? (Vec){0, motion.y} : (Vec){motion.x, 0};
  if (!vec_is_upright(held) || square->is_on_seam ||
      vec_dot(along_face, ramp->face.normal) >= -square->margin ||
      !(room_on(ramp, rest->corner) > square->margin || is_at_foot(square, rest, held)) ||
      !square_clears(square, at, at))
    return false;
  // The hits on one map are in the order of their tiles.
  bool is_first = true;
  for (const Block *block = square->blocks; block < square->blocks + square->count; block++)
    is_first &=
        block->body != ramp->body || vec_is_zero(block->normal) || block->tile > ramp->edge.part;
  if (is_first) report_rest(call, rest, at, VEC_ZERO);
  square_report(square, call, at, 0, VEC_ZERO);
  if (!is_first) report_rest(call, rest, at, VEC_ZERO);
  return true;
}

// A slide may lead out of what was gathered for the motion.
static bool slide_along(Square *square, Call *call, MoveMemory *memory, const Body *body,
                        const Rest *rest, Vec slide, Vec *end) {
  const Ramp *ramp = &rest->ramp;
  Vec start = body->shape.position, corner = rest->corner;
  *end = vec_add(start, slide);
  if (lesser(room_on(ramp, corner), room_on(ramp, vec_add(corner, slide))) <= square->margin ||
      !vec_within_limit(*end) || !square_gather_with_ramps(square, call, body, slide, body))
    return false;
  leave_out(square, rest);
  if (!square_clears(square, start, *end)) return false;
  if (ramp_gap(ramp, *end) >= 0) return true;
  Mover mover;
  if (!mover_init(&mover, call, memory, body)) return false;
  gather_edge_alone(&mover, ramp->body, &ramp->edge);
  return settle(&mover, end, start);
}

NEVER_INLINE bool ramp_move(Square *square, Call *call, MoveMemory *memory, const Body *body,
                            Vec goal, Vec *end, Vec *velocity) {
  Vec start = body->shape.position, motion = vec_sub(goal, start), pressed, held;
  Rest rest;
  if (!find_rest(square, start, &rest)) return false;
  Vec normal = rest.ramp.face.normal, along = vec_left(normal), size = bounds_size(square->core);
  if (vec_dot(motion, along) < 0) along = vec_negate(along);
  double speed = vec_dot(motion, along), into = -vec_dot(motion, normal);
  double least = lesser(lesser(speed, into), lesser(size.x, size.y));
  Vec slide = vec_scale(along, speed);
  leave_out(square, &rest);
  if (least * lesser(fabs(normal.x), fabs(normal.y)) <= square->margin ||
      !square_press(square, start, motion, &pressed) ||
      !square_press(square, start, slide, &held) ||
      (!vec_is_zero(pressed) && !vec_equal(pressed, held)) ||
      (ramp_gap(&rest.ramp, start) < 0 && shape_overlaps_edge(&body->shape, &rest.ramp.edge)))
    return false;
  if (vec_is_zero(held)) {
    if (!slide_along(square, call, memory, body, &rest, slide, end)) return false;
    report_rest(call, &rest, start, along);
  } else {
    if (!stay_wedged(square, call, &rest, start, motion, held)) return false;
    *end = start;
    along = VEC_ZERO;
  }
  *velocity = vec_scale(along, vec_dot(*velocity, along));
  if (square->cross_count) square_report_crosses(square, call, body, *end, along);
  return true;
}
