#include "query/sight/runs.h"

#include "query/sight/surfaces.h"
#include "query/sight/tile_runs.h"

static bool edge_meets_area(const Edge *edge, Bounds area) {
  if (!bounds_meet(edge_bounds(edge), area)) return false;
  Vec left = vec_left(edge_along(edge));
  return vec_turn(edge->ends[0], edge->ends[1], bounds_support(area, left)) >= 0 &&
         vec_turn(edge->ends[0], edge->ends[1], bounds_support(area, vec_negate(left))) <= 0;
}

// Moves one end of a run to the far end of a side that carries on from there, if there is one.
static bool extend_run(Survey *survey, const Shape *shape, Edge *run, int end) {
  Vec tip = run->ends[end], onward = vec_sub(tip, run->ends[!end]), normal = edge_normal(run);
  double rounding = rounding_of(shape_bounds(shape), bounds_at(shape->position));
  Motion way = motion_of(onward);
  // The longer a run of tiles has been, the more of them are read at once.
  double ahead = 0;
  if (shape_kind(shape) == KIND_TILEMAP && vec_is_upright(onward))
    ahead = lesser(way.length,
                   PATCH_TILES * fabs(vec_dot(tilemap_of_form(shape->form)->tile_size, way.unit)));

  Edges *sides = &survey->memory->sides;
  uint32_t listed = sides->count;
  // These sides are only tested, so they count for less toward the limit.
  Survey look = {survey->call, survey->memory, SURVEY_LIMIT};
  list_bare_sides(&look, shape,
                  bounds_grow(bounds_between(tip, vec_step(tip, way.unit, ahead)), rounding),
                  normal, sides);
  for (uint32_t i = listed; i < sides->count; i++) {
    const Edge *side = &sides->items[i];
    if (vec_dot(vec_sub(side->ends[end], run->ends[end]), way.unit) > rounding &&
        same_normal(edge_normal(side), normal) && edge_distance(side, tip) <= rounding)
      run->ends[end] = side->ends[end];
  }
  sides->count = listed;
  bool has_grown = !vec_equal(run->ends[end], tip);
  survey->allowance -= has_grown + (SURVEY_LIMIT - look.allowance) / TESTS_PER_SURFACE;
  return has_grown && survey_goes_on(survey);
}

// False if an earlier side of the run meets the area too, and so stands for it.
static bool complete_run(Survey *survey, const Shape *shape, Bounds area, Edge *run) {
  Vec start = run->ends[0];
  if (extend_run(survey, shape, run, 0)) {
    if (bounds_meet(bounds_at(start), area)) return false;
    while (extend_run(survey, shape, run, 0)) {
    }
  }
  while (extend_run(survey, shape, run, 1)) {
  }
  return true;
}

static void add_runs(Survey *survey, const Shape *shape, Bounds area) {
  Call *call = survey->call;
  Edges *sides = &survey->memory->sides;
  sides->count = 0;
  list_bare_sides(survey, shape, area, VEC_ZERO, sides);
  for (uint32_t i = 0; i < sides->count && survey_goes_on(survey); i++) {
    Edge run = sides->items[i];
    if (!edge_meets_area(&run, area) ||
        (!kind_is_plain(shape_kind(shape)) && !complete_run(survey, shape, area, &run)))
      continue;
    CALL_PUSH(call, *call_points(call), run.ends[0]);
    CALL_PUSH(call, *call_points(call), run.ends[1]);
  }
}

Status find_edges(Call *call, SightMemory *memory, Bounds area) {
  Survey survey = {call, memory, SURVEY_LIMIT};
  call_points(call)->count = 0;
  find_surfaces(&survey, area);
  for (uint32_t i = 0; i < call->found->count && survey_goes_on(&survey); i++) {
    ShapeView view;
    add_runs(&survey, call_shape(call, call->world->bodies.items[call->found->items[i]], &view),
             area);
  }
  return survey_finish(&survey);
}
