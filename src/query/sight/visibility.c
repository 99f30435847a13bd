#include "query/sight/visibility.h"

#include "geometry/bearing.h"
#include "query/sight/blockers.h"
#include "query/sight/envelope.h"

// A span of bearings this narrow is where two blockers were meant to meet, and lets no light by.
#define THINNEST_BEAM 0x1p-24
#define NARROWEST_CONE (16 * THINNEST_BEAM)

// With more shapes and edges than this in the radius, the view is grown from this share of it, and
// ends as soon as it is closed all round.
#define FEW_SURFACES 2048
#define FIRST_REACH 0x1p-50

// The rim has a point at every 5 degrees, which keeps it within CURVE_SHARE.
#define RIM_STEPS 18 // to a quarter turn

static Vec rim_direction(int step) {
  static const double cosines[RIM_STEPS + 1] = {1,
                                                0.9961946980917455,
                                                0.984807753012208,
                                                0.9659258262890683,
                                                0.9396926207859084,
                                                0.9063077870366499,
                                                0.8660254037844387,
                                                0.8191520442889918,
                                                0.766044443118978,
                                                0.7071067811865476,
                                                0.6427876096865394,
                                                0.5735764363510462,
                                                0.5000000000000001,
                                                0.42261826174069944,
                                                0.3420201433256688,
                                                0.25881904510252074,
                                                0.17364817766693041,
                                                0.08715574274765814,
                                                0};
  Vec direction = {cosines[step % RIM_STEPS], cosines[RIM_STEPS - step % RIM_STEPS]};
  if (step / RIM_STEPS & 1) direction = vec_left(direction);
  return step / RIM_STEPS & 2 ? vec_negate(direction) : direction;
}

Outlook view_all_round(Vec eye, double radius) {
  return (Outlook){eye, radius, radius, 0, FULL_BEARING, false};
}

Outlook view_of_cone(Vec eye, double radius, double from, double to) {
  double start = bearing_of(rotation_of(from)), end = bearing_of(rotation_of(to));
  // A bearing is never far from its angle in quarter turns, which tells the turn that `end` is in.
  double rough_end = start + (to - from) / (HALF_TURN / 2);
  end += FULL_BEARING * floor((rough_end - end) / FULL_BEARING + 0.5);
  end = clamp(end, start + NARROWEST_CONE, start + FULL_BEARING);
  return (Outlook){eye, radius, radius, start, end, true};
}

typedef struct {
  const Outlook *view;
  const Blocker *blockers;
  Vec *points;
  uint32_t count;
  uint32_t fixed; // how many of the first points stay, whatever follows
} Tracing;

static double rounding_near(const Tracing *tracing, Vec point) {
  return ROUNDING * greater(vec_magnitude(point), vec_magnitude(tracing->view->eye));
}

// Whether a point adds nothing to the way between its neighbours.
static bool is_in_line(const Tracing *tracing, Vec before, Vec point, Vec after) {
  Vec in = vec_sub(point, before), out = vec_sub(after, point);
  double rounding = rounding_near(tracing, point);
  return lesser(vec_magnitude(in), vec_magnitude(out)) <= rounding ||
         (vec_dot(in, out) > 0 &&
          fabs(vec_cross(in, out)) <= rounding * vec_magnitude(vec_add(in, out)));
}

static void trace_point(Tracing *tracing, Vec point) {
  Vec *end = tracing->points + tracing->count;
  if (tracing->count && vec_magnitude(vec_sub(point, end[-1])) <= rounding_near(tracing, point))
    return;
  if (tracing->count > tracing->fixed && is_in_line(tracing, end[-2], end[-1], point))
    tracing->count--;
  tracing->points[tracing->count++] = point;
}

static Vec point_on_blocker(const Blocker *blocker, Vec eye, double bearing) {
  if (bearing == blocker->bearings[0]) return blocker->ends[0];
  if (bearing == blocker->bearings[1]) return blocker->ends[1];
  Vec direction = bearing_direction(bearing), along = vec_sub(blocker->ends[1], blocker->ends[0]);
  double behind = vec_cross(vec_sub(blocker->ends[0], eye), direction);
  double all = vec_cross(direction, along);
  if (behind <= 0 || behind >= all) return blocker->ends[behind > 0];
  return vec_add(blocker->ends[0], (Vec){along.x * behind / all, along.y * behind / all});
}

static void trace_rim(Tracing *tracing, double from, double to) {
  const Outlook *view = tracing->view;
  Vec first = vec_unit_or(bearing_direction(from), VEC_UP);
  Vec last = vec_unit_or(bearing_direction(to), VEC_UP);
  trace_point(tracing, vec_step(view->eye, first, view->radius));
  // A bearing is less than a step ahead of its angle.
  for (int step = (int)greater(from * RIM_STEPS - 1, 0); step < (to + 1) * RIM_STEPS; step++) {
    Vec direction = rim_direction(step);
    int turns = step / (4 * RIM_STEPS);
    double bearing = bearing_of(direction) + FULL_BEARING * turns;
    if (bearing >= to - THINNEST_BEAM) break;
    if (bearing > from + THINNEST_BEAM)
      trace_point(tracing, vec_step(view->eye, direction, view->radius));
  }
  trace_point(tracing, vec_step(view->eye, last, view->radius));
}

static void trace_span(Tracing *tracing, Span span) {
  if (span.to - span.from <= THINNEST_BEAM) return;
  Vec eye = tracing->view->eye;
  if (span.blocker == NOT_BLOCKED) {
    trace_rim(tracing, span.from, span.to);
  } else if (span.blocker == BLOCKED_AT_EYE) {
    trace_point(tracing, eye);
  } else {
    trace_point(tracing, point_on_blocker(&tracing->blockers[span.blocker], eye, span.from));
    trace_point(tracing, point_on_blocker(&tracing->blockers[span.blocker], eye, span.to));
  }
}

// Drops the points that are there only because the outline had to start somewhere.
static void close_outline(Tracing *tracing) {
  Vec *points = tracing->points;
  if (tracing->count > 2 &&
      is_in_line(tracing, points[tracing->count - 2], points[tracing->count - 1], points[0]))
    tracing->count--;
  if (!tracing->view->is_cone && tracing->count > 2 &&
      is_in_line(tracing, points[tracing->count - 1], points[0], points[1]))
    memmove(points, points + 1, --tracing->count * sizeof *points);
}

static void trace_outline(Call *call, const SightMemory *memory, const Outlook *view) {
  const Spans *spans = &memory->spans;
  // Each span and each gap has two ends.
  if (!CALL_RESERVE(call, *call_points(call), 4 * ((size_t)spans->count + 1 + RIM_STEPS))) return;
  Tracing tracing = {view, memory->blockers.items, call_points(call)->items, 0, 1};
  if (view->is_cone) trace_point(&tracing, view->eye);
  double at = view->from;
  for (uint32_t i = 0; i < spans->count; i++) {
    trace_span(&tracing, (Span){at, spans->items[i].from, NOT_BLOCKED});
    trace_span(&tracing, spans->items[i]);
    at = spans->items[i].to;
  }
  trace_span(&tracing, (Span){at, view->to, NOT_BLOCKED});
  close_outline(&tracing);
  call_points(call)->count = tracing.count;
}

static bool view_is_closed(const Outlook *view, const Spans *spans) {
  double at = view->from;
  for (uint32_t i = 0; i < spans->count; i++) {
    if (spans->items[i].from - at > THINNEST_BEAM) return false;
    at = spans->items[i].to;
  }
  return view->to - at <= THINNEST_BEAM;
}

// Returns whether the allowance was enough.
static bool look_within_reach(Survey *survey, const Outlook *view, int64_t allowance) {
  survey->allowance = allowance;
  gather_blockers(survey, view);
  if (survey_goes_on(survey)) keep_nearest_spans(survey);
  return survey_goes_on(survey);
}

// Doubles the reach until the view is closed. Once that has taken in much, and then brings nothing
// new, it has most likely passed the whole level, and the full radius is tried.
static void look_ever_farther(Survey *survey, Outlook view) {
  Outlook whole = view;
  bool has_tried_whole = false;
  int64_t last_left = 0;
  view.reach = greater(FIRST_REACH * view.radius, lesser(view.radius, VEC_TINY_SQUARE));
  while (look_within_reach(survey, &view, SURVEY_LIMIT) && view.reach < view.radius &&
         !view_is_closed(&view, &survey->memory->spans)) {
    int64_t left = survey->allowance;
    if (!has_tried_whole && left == last_left && SURVEY_LIMIT - left > FEW_SURFACES) {
      if (look_within_reach(survey, &whole, SURVEY_LIMIT)) return;
      has_tried_whole = true;
    }
    last_left = left;
    view.reach = lesser(2 * view.reach, view.radius);
  }
}

Status find_visible(Call *call, SightMemory *memory, Outlook view) {
  Survey survey = {call, memory, 0};
  if (!look_within_reach(&survey, &view, FEW_SURFACES)) look_ever_farther(&survey, view);
  if (survey_goes_on(&survey)) trace_outline(call, memory, &view);
  return survey_finish(&survey);
}
