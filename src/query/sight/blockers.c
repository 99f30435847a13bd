#include "query/sight/blockers.h"

#include "geometry/bearing.h"
#include "query/sight/surfaces.h"
#include "query/sight/wedges.h"

// However large the view, a chord lies within this share of its own circle's radius.
#define ROUGHEST_CHORD 0.08

typedef struct {
  Survey *survey;
  const Outlook *view;
  Bounds box;
  // Of the shape at hand.
  const Shape *shape;
  const Child *child;
  double rounding;
  bool touches_eye;
  bool has_eye_within; // it is a union, whose seams would then face the eye
} Gathering;

static void add_span(const Gathering *gathering, double from, double to, uint32_t blocker) {
  to = lesser(to, gathering->view->to);
  Survey *survey = gathering->survey;
  if (from < to) CALL_PUSH(survey->call, survey->memory->spans, ((Span){from, to, blocker}));
}

// The bearings are in the view's turn, and `to` is the less if they pass its start.
static void add_spans(const Gathering *gathering, double from, double to, uint32_t blocker) {
  if (to < from) add_span(gathering, gathering->view->from, to, blocker);
  add_span(gathering, from, to < from ? INFINITY : to, blocker);
}

// False if none of it is in reach. `height` is the eye's over the blocker's line, times its length.
static bool cut_to_reach(Blocker *blocker, const Outlook *view, double height) {
  Motion way = motion_of(vec_sub(blocker->ends[1], blocker->ends[0]));
  double distance = height / way.length;
  if (distance >= view->reach) return false;
  double half_chord = sqrt((view->reach - distance) * (view->reach + distance));
  Vec foot = vec_step(view->eye, vec_right(way.unit), distance);
  if (way.unit.x == 0) foot.x = blocker->ends[0].x;
  if (way.unit.y == 0) foot.y = blocker->ends[0].y;
  double start = vec_dot(vec_sub(blocker->ends[0], foot), way.unit);
  double end = vec_dot(vec_sub(blocker->ends[1], foot), way.unit);
  if (start < -half_chord) blocker->ends[0] = vec_step(foot, way.unit, -half_chord);
  if (end > half_chord) blocker->ends[1] = vec_step(foot, way.unit, half_chord);
  return start < half_chord && end > -half_chord;
}

// A ray leaves a shape through the back of a side, so only those that face the eye block.
static void add_blocker(const Gathering *gathering, const Edge *side) {
  const Outlook *view = gathering->view;
  Vec along = vec_sub(side->ends[0], side->ends[1]);
  Vec start = vec_sub(side->ends[1], view->eye), end = vec_sub(side->ends[0], view->eye);
  double height = vec_cross(start, along);
  if (!(height > VEC_TINY_SQUARE) ||
      (gathering->touches_eye && edge_distance(side, view->eye) <= gathering->rounding))
    return;
  Blocker blocker = {.ends = {side->ends[1], side->ends[0]},
                     .nearness = vec_scale(vec_right(along), 1 / height)};
  if (greater(vec_dot(start, start), vec_dot(end, end)) > view->reach * view->reach &&
      !cut_to_reach(&blocker, view, height))
    return;
  for (int i = 0; i < 2; i++) {
    Vec offset = vec_sub(blocker.ends[i], view->eye);
    if (vec_is_zero(offset)) return;
    blocker.bearings[i] = bearing_after(bearing_of(offset), view->from);
  }
  // No edge takes half a turn. One that is seen end on can have its ends swapped by rounding.
  double from = blocker.bearings[0], to = blocker.bearings[1];
  if (bearing_after(to, from) - from > 0.75 * FULL_BEARING) return;
  SightMemory *memory = gathering->survey->memory;
  if (CALL_PUSH(gathering->survey->call, memory->blockers, blocker))
    add_spans(gathering, from, to, memory->blockers.count - 1);
}

// Leaves in the memory's `uncut` the pieces of a side that are on the shape's outline.
static const Edges *bare_pieces_of(const Gathering *gathering, Edge side) {
  Edges *pieces = &gathering->survey->memory->uncut;
  pieces->count = 0;
  list_bare_pieces(gathering->survey, gathering->shape, gathering->child, side, pieces);
  return pieces;
}

static void add_blockers(const Gathering *gathering, const Edges *sides) {
  for (uint32_t i = 0; i < sides->count; i++) add_blocker(gathering, &sides->items[i]);
}

static bool edges_equal(const Edge *a, const Edge *b) {
  return vec_equal(a->ends[0], b->ends[0]) && vec_equal(a->ends[1], b->ends[1]);
}

// Adds chords for less than half a circle, between two unit directions from its centre.
static void add_arc(const Gathering *gathering, Vec centre, Vec from, Vec to) {
  double radius = gathering->child->shape->scaled_radius;
  Edge chord = {{vec_step(centre, from, radius), vec_step(centre, to, radius)}, 0};
  Vec across = vec_sub(to, from);
  double half_square = lesser(vec_dot(across, across) / 4, 1);
  double bulge = radius * half_square / (1 + sqrt(1 - half_square));
  if (!bounds_meet(bounds_grow(edge_bounds(&chord), bulge), gathering->box) ||
      vec_equal(chord.ends[0], chord.ends[1]) || !survey_goes_on(gathering->survey))
    return;
  bool is_exact = bulge <= gathering->rounding;
  if (is_exact || bulge <= lesser(CURVE_SHARE * gathering->view->radius, ROUGHEST_CHORD * radius)) {
    gathering->survey->allowance--;
    if (!gathering->has_eye_within) {
      add_blocker(gathering, &chord);
      return;
    }
    // Where another child cuts the arc, only an exact chord would join that child's outline.
    const Edges *pieces = bare_pieces_of(gathering, chord);
    if (is_exact || !pieces->count || edges_equal(pieces->items, &chord)) {
      add_blockers(gathering, pieces);
      return;
    }
  }
  Vec middle = vec_unit_or(half_square > 0.5 ? vec_right(across) : vec_add(from, to), from);
  add_arc(gathering, centre, middle, to);
  add_arc(gathering, centre, from, middle);
}

// The chords run from tangent to tangent, so that they hide just the directions that the curve
// does. With a unit direction `outward`, only the half of the circle on that side counts.
static void add_visible_arc(const Gathering *gathering, Vec centre, Vec outward) {
  double radius = gathering->child->shape->scaled_radius;
  Motion to_eye = motion_of(vec_sub(gathering->view->eye, centre));
  if (to_eye.length <= radius + gathering->rounding) return;
  Vec ahead = vec_scale(to_eye.unit, radius / to_eye.length);
  double aside = sqrt((to_eye.length - radius) * (to_eye.length + radius)) / to_eye.length;
  Vec from = vec_step(ahead, vec_right(to_eye.unit), aside);
  Vec to = vec_step(ahead, vec_left(to_eye.unit), aside);
  bool has_from = vec_dot(from, outward) >= 0, has_to = vec_dot(to, outward) >= 0;
  if (has_from || has_to)
    add_arc(gathering, centre, has_from ? from : vec_right(outward),
            has_to ? to : vec_left(outward));
}

static void gather_child(const Gathering *gathering) {
  const Shape *child = gathering->child->shape;
  Edges *sides = &gathering->survey->memory->sides;
  sides->count = 0;
  list_sides(gathering->survey, child, gathering->box, sides);
  for (uint32_t i = 0; i < sides->count && survey_goes_on(gathering->survey); i++) {
    const Edge *side = &sides->items[i];
    if (!gathering->has_eye_within)
      add_blocker(gathering, side);
    else if (vec_turn(side->ends[0], side->ends[1], gathering->view->eye) < 0)
      add_blockers(gathering, bare_pieces_of(gathering, *side));
  }
  if (child->scaled_radius == 0) return;
  Convex core = shape_convex(child);
  Vec first = core.points[0], last = core.points[core.count - 1];
  Vec axis = vec_equal(first, last) ? VEC_ZERO : vec_unit_or(vec_sub(last, first), VEC_ZERO);
  add_visible_arc(gathering, last, axis);
  if (!vec_is_zero(axis)) add_visible_arc(gathering, first, vec_negate(axis));
}

static void gather_shape(Gathering *gathering, const Shape *shape) {
  Survey *survey = gathering->survey;
  const Outlook *view = gathering->view;
  survey->memory->wedges.count = 0;
  PointPlace place = list_wedges(survey, shape, view->eye);
  for (uint32_t i = 0; i < survey->memory->wedges.count; i++) {
    Wedge wedge = survey->memory->wedges.items[i];
    if (wedge.to >= FULL_BEARING) wedge.to -= FULL_BEARING;
    add_spans(gathering, bearing_after(wedge.from, view->from), bearing_after(wedge.to, view->from),
              BLOCKED_AT_EYE);
  }
  gathering->shape = shape;
  gathering->rounding = rounding_at(shape, view->eye);
  gathering->touches_eye = place != POINT_OUTSIDE;
  gathering->has_eye_within = place == POINT_INSIDE && shape_is_union(shape);
  Region region = {gathering->box, VEC_ZERO, 0};
  FOR_CHILDREN(child, shape, &region) {
    if (!survey_goes_on(survey)) return;
    gathering->child = child;
    gather_child(gathering);
  }
}

static Bounds view_bounds(const Outlook *view) {
  Bounds bounds = bounds_at(VEC_ZERO);
  for (int quarter = (int)view->from; quarter < view->to + 1; quarter++) {
    Vec direction = vec_unit_or(bearing_direction(clamp(quarter, view->from, view->to)), VEC_UP);
    bounds = bounds_join(bounds, bounds_at(vec_scale(direction, view->reach)));
  }
  bounds = bounds_shift(bounds, view->eye);
  return bounds_grow(bounds, SEARCH_MARGIN * bounds_magnitude(bounds));
}

void gather_blockers(Survey *survey, const Outlook *view) {
  Call *call = survey->call;
  Gathering gathering = {.survey = survey, .view = view, .box = view_bounds(view)};
  survey->memory->blockers.count = survey->memory->spans.count = 0;
  find_surfaces(survey, gathering.box);
  for (uint32_t i = 0; i < call->found->count && survey_goes_on(survey); i++) {
    ShapeView solid;
    gather_shape(&gathering,
                 call_shape(call, call->world->bodies.items[call->found->items[i]], &solid));
  }
}
