// What a mover starts in: one-way shapes that it will go through, and solids that push it out.
#include "geometry/contact.h"
#include "world/casts.h"
#include "world/mover.h"
#include "world/scratch.h"

static void pass_one_way_overlaps(Mover *mover) {
  Scratch *scratch = mover->world->scratch;
  // A flat mover that rests under a ceiling is just inside a ledge that is flush with it.
  double depth = mover->skin + mover_tolerance(mover, mover->skin > 0 ? NOISE : ROUNDING);
  for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
    const Obstacle *obstacle = &scratch->obstacles.items[i];
    if (obstacle_is_one_way(obstacle) && !obstacle->is_passed &&
        obstacle_gap(mover, mover->position, obstacle, 0) < -depth)
      mover_pass(mover, obstacle, true);
  }
  for (uint32_t i = 0; i < scratch->neighbours.count; i++) {
    const Neighbour *neighbour = &scratch->neighbours.items[i];
    if (!vec_is_zero(neighbour->body->one_way) &&
        mover_is_enclosed(mover, mover->position, neighbour))
      mover_pass(mover, &(Obstacle){.body = neighbour->body}, true);
  }
}

// How deep the mover is in a neighbour, whose obstacles start at `*next`, with its skin.
static double depth_in(Mover *mover, const Neighbour *neighbour, uint32_t *next) {
  Scratch *scratch = mover->world->scratch;
  double depth = mover_is_enclosed(mover, mover->position, neighbour) ? INFINITY : 0;
  for (; *next < scratch->obstacles.count; ++*next) {
    const Obstacle *obstacle = &scratch->obstacles.items[*next];
    if (obstacle->body != neighbour->body) break;
    if (obstacle->part != PART_TILES)
      depth = greater(depth, -obstacle_gap(mover, mover->position, obstacle, 0));
  }
  return depth;
}

// Reports a neighbour that the mover starts inside, unless that is only by rounding.
static bool report_inside(Mover *mover, const Neighbour *neighbour) {
  const Shape *ghost = mover_ghost(mover, mover->position);
  Contact contact;
  SolidView view;
  if (!ghost ||
      !shapes_contact(ghost, shape_solid_part(&neighbour->body->shape, &view), &contact) ||
      contact.depth <= mover_tolerance(mover, ROUNDING))
    return false;
  Hit hit = hit_on(neighbour->body, &(Impact){0, contact.normal, contact.spot});
  hit.response = (int32_t)neighbour->response;
  hit.inside = true;
  hit.position = mover->position;
  return WORLD_PUSH(mover->world, mover->world->hits, hit);
}

// From best to worst. A mover that is inside only by rounding, or by its skin, is sunk.
typedef enum { START_CLEAR, START_SUNK, START_INSIDE, START_HELD } Start;

static Start look_at_start(Mover *mover, Vec goal) {
  Scratch *scratch = mover->world->scratch;
  mover_gather_toward(mover, goal);
  mover_survey(mover, mover->position, VEC_ZERO);
  pass_one_way_overlaps(mover);
  Start start = START_CLEAR;
  for (uint32_t i = 0, next = 0; i < scratch->neighbours.count; i++) {
    const Neighbour *neighbour = &scratch->neighbours.items[i];
    double depth = depth_in(mover, neighbour, &next);
    if (!vec_is_zero(neighbour->body->one_way) || depth <= mover_tolerance(mover, TOUCHING / 2))
      continue;
    Start here = !report_inside(mover, neighbour)        ? START_SUNK
                 : neighbour->response == RESPONSE_TOUCH ? START_HELD
                                                         : START_INSIDE;
    if (here > start) start = here;
  }
  return start;
}

bool mover_get_free(Mover *mover, Vec goal) {
  Start start = look_at_start(mover, goal);
  if (start == START_INSIDE && mover_push_clear(mover)) {
    // From here on it is the very move that would start at the free place.
    mover_forget_magnitude(mover);
    start = look_at_start(mover, goal);
  }
  if (start != START_SUNK) return start == START_CLEAR;
  // An overlap of rounding is not reported, and must not cause a long push.
  bool is_free = mover_push_out(mover);
  if (!is_free) {
    // Between a solid and a one-way shape, it is the one-way shape that gives way.
    mover->ignores_one_way = true;
    is_free = mover_push_out(mover);
    mover->ignores_one_way = false;
  }
  if (!is_free) return false;
  mover_gather_toward(mover, goal);
  mover_survey(mover, mover->position, VEC_ZERO);
  pass_one_way_overlaps(mover);
  return true;
}
