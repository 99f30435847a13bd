#include "geometry/shape/outline.h"

#include "geometry/tolerance.h"

#include <string.h>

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
    if (end > 0 && vec_magnitude(vec_sub(point, points[end - 1])) <= tolerance) continue;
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

static int index_after(const Outline *outline, int index) { return (index + 1) % outline->count; }
static int index_before(const Outline *outline, int index) {
  return (index + outline->count - 1) % outline->count;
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

void outline_standardise(Outline *outline) {
  Vec *points = outline->points;
  int count = outline->count, top = 0;
  for (int i = 1; i < count; i++)
    if (vec_precedes(points[i], points[top])) top = i;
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

OutlineFault outline_clean(Outline *outline, OutlineKind kind, int *given) {
  drop_needless(outline, kind, given);
  outline->convex = outline->count == 2;
  if (kind == OUTLINE_POLYGON) return outline->count < 3 ? OUTLINE_NO_AREA : OUTLINE_SOUND;
  return outline->count < 2 ? OUTLINE_NO_LENGTH : OUTLINE_SOUND;
}
