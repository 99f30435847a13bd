#include "geometry/outline.h"

#include "geometry/tolerance.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Vec point;
  int index;
} Corner;

size_t outline_scratch_size(int count) {
  return (size_t)count * (sizeof(Corner) + 2 * sizeof(int));
}

// Whether the outline is the same without `middle`. A spike adds nothing to a polygon, but it is
// part of a line.
static bool is_needless(Vec before, Vec middle, Vec after, OutlineKind kind, double tolerance) {
  Vec in = vec_sub(middle, before), out = vec_sub(after, middle);
  if (kind != OUTLINE_POLYGON && vec_dot(in, out) < 0) return false;
  return fabs(vec_cross(in, out)) <= tolerance * greater(vec_magnitude(in), vec_magnitude(out));
}

// `given` receives the original index of each point that is kept.
static void drop_needless(Outline *outline, OutlineKind kind, int *given) {
  Vec *points = outline->points;
  double tolerance = NOISE * bounds_magnitude(bounds_of_points(points, outline->count));
  int first = 0, end = 0;
  for (int i = 0; i < outline->count; i++) {
    Vec point = points[i];
    if (end > 0 && vec_magnitude(vec_sub(point, points[end - 1])) <= tolerance) continue;
    while (end >= 2 && is_needless(points[end - 2], points[end - 1], point, kind, tolerance)) end--;
    if (end > 0 && vec_equal(point, points[end - 1])) continue;
    given[end] = i;
    points[end++] = point;
  }
  while (kind != OUTLINE_PATH && end - first >= 3) {
    if (vec_magnitude(vec_sub(points[first], points[end - 1])) <= tolerance ||
        is_needless(points[end - 2], points[end - 1], points[first], kind, tolerance))
      end--;
    else if (is_needless(points[end - 1], points[first], points[first + 1], kind, tolerance))
      first++;
    else
      break;
  }
  outline->count = end - first;
  memmove(points, points + first, (size_t)outline->count * sizeof *points);
  memmove(given, given + first, (size_t)outline->count * sizeof *given);
}

static int compare_corners(const void *first, const void *second) {
  const Corner *a = first, *b = second;
  if (vec_equal(a->point, b->point)) return a->index - b->index;
  return vec_precedes(a->point, b->point) ? -1 : 1;
}

// Shamos and Hoey's sweep: the first crossing is between edges that are neighbours on the sweep
// line, so only those are tested.
typedef struct {
  Outline *outline;
  int *active; // the edges on the sweep line, in order along it
  int count;
} Sweep;

static int index_after(const Outline *outline, int index) { return (index + 1) % outline->count; }
static int index_before(const Outline *outline, int index) {
  return (index + outline->count - 1) % outline->count;
}

static bool report_crossing(Outline *outline, int first, int second, Vec point) {
  outline->crossing = point;
  outline->crossing_edges[0] = first < second ? first : second;
  outline->crossing_edges[1] = first < second ? second : first;
  return true;
}

static bool edges_meet(Outline *outline, int first, int second) {
  int first_end = index_after(outline, first), second_end = index_after(outline, second);
  if (first_end == second || second_end == first) return false;
  const Vec *points = outline->points;
  Vec ends[4] = {points[first], points[first_end], points[second], points[second_end]};
  if (segments_cross(ends[0], ends[1], ends[2], ends[3]))
    return report_crossing(outline, first, second,
                           segments_crossing(ends[0], ends[1], ends[2], ends[3]));
  for (int i = 0; i < 4; i++)
    if (segment_holds(ends[(i & 2) ^ 2], ends[(i & 2) ^ 3], ends[i]))
      return report_crossing(outline, first, second, ends[i]);
  return false;
}

static bool neighbours_meet(Sweep *sweep, int later) {
  return later > 0 && later < sweep->count &&
         edges_meet(sweep->outline, sweep->active[later - 1], sweep->active[later]);
}

// The place on the sweep line of an edge that starts at `start` and leads to `end`.
static int place_on_line(const Sweep *sweep, Vec start, Vec end) {
  int low = 0, high = sweep->count;
  while (low < high) {
    int middle = (low + high) / 2, edge = sweep->active[middle];
    Vec a = sweep->outline->points[edge];
    Vec b = sweep->outline->points[index_after(sweep->outline, edge)];
    Vec top = vec_precedes(a, b) ? a : b, bottom = vec_precedes(a, b) ? b : a;
    double side = vec_turn(top, bottom, start);
    if ((side != 0 ? side : vec_turn(top, bottom, end)) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool opening_meets(Sweep *sweep, int edge, Vec start, Vec end) {
  int place = place_on_line(sweep, start, end), *slot = sweep->active + place;
  memmove(slot + 1, slot, (size_t)(sweep->count++ - place) * sizeof *slot);
  *slot = edge;
  return neighbours_meet(sweep, place) || neighbours_meet(sweep, place + 1);
}

static bool closing_meets(Sweep *sweep, int edge, Vec end) {
  // The search lands on the edge or beside it, unless rounding has upset the order.
  int guess = place_on_line(sweep, end, end), place = guess;
  for (int step = 1; place < 0 || place >= sweep->count || sweep->active[place] != edge; step++)
    place = step & 1 ? guess + (step + 1) / 2 : guess - step / 2;
  int *slot = sweep->active + place;
  memmove(slot, slot + 1, (size_t)(--sweep->count - place) * sizeof *slot);
  return neighbours_meet(sweep, place);
}

static bool crosses_itself(Outline *outline, Corner *corners, int *active) {
  for (int i = 0; i < outline->count; i++) corners[i] = (Corner){outline->points[i], i};
  qsort(corners, (size_t)outline->count, sizeof *corners, compare_corners);
  for (int i = 1; i < outline->count; i++)
    if (vec_equal(corners[i - 1].point, corners[i].point))
      return report_crossing(outline, corners[i - 1].index, corners[i].index, corners[i].point);

  Sweep sweep = {outline, active, 0};
  for (int i = 0; i < outline->count; i++) {
    Vec point = corners[i].point;
    int edges[2] = {index_before(outline, corners[i].index), corners[i].index};
    Vec ends[2] = {outline->points[edges[0]], outline->points[index_after(outline, edges[1])]};
    for (int k = 0; k < 2; k++)
      if (vec_precedes(ends[k], point) && closing_meets(&sweep, edges[k], point)) return true;
    for (int k = 0; k < 2; k++)
      if (vec_precedes(point, ends[k]) && opening_meets(&sweep, edges[k], point, ends[k]))
        return true;
  }
  return false;
}

static void reverse_points(Vec *points, int count) {
  for (int low = 0, high = count - 1; low < high; low++, high--) {
    Vec kept = points[low];
    points[low] = points[high];
    points[high] = kept;
  }
}

static double turn_at(const Outline *outline, int index) {
  return vec_turn(outline->points[index_before(outline, index)], outline->points[index],
                  outline->points[index_after(outline, index)]);
}

static void standardise(Outline *outline, int top) {
  Vec *points = outline->points;
  int count = outline->count;
  outline->reversed = turn_at(outline, top) < 0;
  if (outline->reversed) {
    reverse_points(points, top + 1);
    reverse_points(points + top + 1, count - top - 1);
    outline->first_given = top;
  } else {
    reverse_points(points, top);
    reverse_points(points + top, count - top);
    reverse_points(points, count);
    outline->first_given = (count - top) % count;
  }
  outline->convex = true;
  for (int i = 0; i < count; i++) outline->convex &= turn_at(outline, i) > 0;
}

OutlineFault outline_clean(Outline *outline, OutlineKind kind, void *scratch) {
  Corner *corners = scratch;
  int *given = (int *)(corners + outline->count), *active = given + outline->count;
  drop_needless(outline, kind, given);
  outline->reversed = false;
  outline->first_given = 0;
  outline->convex = outline->count == 2;
  if (kind != OUTLINE_POLYGON) return outline->count < 2 ? OUTLINE_NO_LENGTH : OUTLINE_SOUND;

  if (outline->count < 3) return OUTLINE_NO_AREA;
  if (crosses_itself(outline, corners, active)) {
    for (int k = 0; k < 2; k++) outline->crossing_edges[k] = given[outline->crossing_edges[k]];
    return OUTLINE_CROSSES_ITSELF;
  }
  standardise(outline, corners[0].index);
  return OUTLINE_SOUND;
}
