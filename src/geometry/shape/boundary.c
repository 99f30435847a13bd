// A line sweeps down the polygon and stops at each corner. It holds the edges that it cuts, from
// left to right, and how often the outline winds round the space after each. A polygon is sound if
// that is always 0 or 1 and no two neighbours on the line cross (Shamos and Hoey).
#include "geometry/shape/boundary.h"

#include "geometry/tolerance.h"

#include <stdlib.h>
#include <string.h>

// More edges than this along one line count as a crossing, which bounds the cost.
#define BUNDLE_LIMIT 16

typedef struct {
  double first, second;
  int index;
} SortKey;

// The edge from a point to the next of its ring.
typedef struct {
  int next, previous; // points
  int top, bottom;    // its ends, in the order of the sweep
  int start;          // where the stretch that is on the line began
  int sense;          // 1 if its ring runs with the polygon on its left, otherwise -1
  int weight;         // what crossing it from left to right adds to the winding
  int winding;        // on its right
} SweepEdge;

typedef struct {
  Outline *outline;
  SelfCrossing *crossing;
  double tolerance;
  Vec *points; // with coordinates that are equal within the tolerance made equal
  SortKey *corners, *fan;
  SweepEdge *edges;
  int *same; // for each point, the first that is at its place
  int *line, line_count;
  bool touches;
  bool winds_wrongly; // the scan goes on, to find the crossing that is the cause
} Scan;

size_t boundary_scratch_size(int count) {
  return (size_t)count * (sizeof(Vec) + 2 * sizeof(SortKey) + sizeof(SweepEdge) + 2 * sizeof(int) +
                          2 * sizeof(Link));
}

static int compare_sort_keys(const void *first, const void *second) {
  const SortKey *a = first, *b = second;
  if (a->first != b->first) return a->first < b->first ? -1 : 1;
  if (a->second != b->second) return a->second < b->second ? -1 : 1;
  return a->index - b->index;
}

static void sort_by_keys(SortKey *keys, int count) {
  if (count > 1) qsort(keys, (size_t)count, sizeof *keys, compare_sort_keys);
}

static void join_ring(Scan *scan, int first, int end, bool is_hole) {
  const Vec *points = scan->outline->points;
  double area = 0;
  for (int i = first + 2; i < end; i++) area += vec_turn(points[first], points[i - 1], points[i]);
  for (int i = first; i < end; i++)
    scan->edges[i] = (SweepEdge){.next = i + 1 < end ? i + 1 : first,
                                 .previous = i > first ? i - 1 : end - 1,
                                 .sense = (area < 0) == is_hole ? 1 : -1};
}

static double *coordinate_of(Vec *point, int axis) { return axis ? &point->y : &point->x; }

static void snap_axis(Scan *scan, int axis) {
  int count = scan->outline->count;
  for (int i = 0; i < count; i++)
    scan->corners[i] = (SortKey){*coordinate_of(&scan->points[i], axis), 0, i};
  sort_by_keys(scan->corners, count);
  double level = -INFINITY;
  for (const SortKey *key = scan->corners; key < scan->corners + count; key++) {
    if (key->first - level > scan->tolerance) level = key->first;
    *coordinate_of(&scan->points[key->index], axis) = level;
  }
}

static void lay_out_sweep_edges(Scan *scan) {
  int count = scan->outline->count;
  Vec *points = memcpy(scan->points, scan->outline->points, (size_t)count * sizeof(Vec));
  for (int axis = 0; axis < 2 && scan->tolerance > 0; axis++) snap_axis(scan, axis);
  for (int i = 0; i < count; i++) scan->corners[i] = (SortKey){points[i].y, points[i].x, i};
  sort_by_keys(scan->corners, count);
  for (int i = 0, first = scan->corners[0].index; i < count; i++) {
    int index = scan->corners[i].index;
    if (!vec_equal(points[index], points[first])) first = index;
    scan->same[index] = first;
  }
  for (int i = 0; i < count; i++) {
    SweepEdge *swept = &scan->edges[i];
    bool goes_down = vec_precedes(points[i], points[swept->next]);
    swept->top = scan->same[goes_down ? i : swept->next];
    swept->bottom = scan->same[goes_down ? swept->next : i];
    swept->weight = goes_down ? -swept->sense : swept->sense;
  }
}

// Where a point is along the sweep line: 1 after the edge, -1 before it, 0 on it.
static int side_of_sweep_edge(const Scan *scan, int edge, int point) {
  Vec top = scan->points[scan->edges[edge].top];
  Vec along = vec_sub(scan->points[scan->edges[edge].bottom], top);
  double side = vec_cross(vec_sub(scan->points[point], top), along);
  double slack = scan->tolerance * vec_magnitude(along);
  return (side > slack) - (side < -slack);
}

static bool report_crossing(Scan *scan, int first, int second, Vec point) {
  *scan->crossing =
      (SelfCrossing){point, {first < second ? first : second, first < second ? second : first}};
  return false;
}

static bool straddles(const Scan *scan, int edge, const SweepEdge *other) {
  return side_of_sweep_edge(scan, edge, other->top) *
             side_of_sweep_edge(scan, edge, other->bottom) <
         0;
}

static bool neighbours_keep_apart(Scan *scan, int later) {
  if (later <= 0 || later >= scan->line_count) return true;
  int first = scan->line[later - 1], second = scan->line[later];
  const SweepEdge *a = &scan->edges[first], *b = &scan->edges[second];
  if (!straddles(scan, first, b) || !straddles(scan, second, a)) return true;
  const Vec *points = scan->points;
  return report_crossing(
      scan, first, second,
      segments_crossing(points[a->top], points[a->bottom], points[b->top], points[b->bottom]));
}

// Places on the line, without `end`.
typedef struct {
  int first, end;
} LineRun;

// The edges that pass through a corner, of which `ending` end there.
static LineRun run_through(const Scan *scan, int corner, int ending) {
  LineRun run = {0, scan->line_count};
  while (run.first < run.end) {
    int middle = (run.first + run.end) / 2;
    if (side_of_sweep_edge(scan, scan->line[middle], corner) > 0)
      run.first = middle + 1;
    else
      run.end = middle;
  }
  while (run.end < scan->line_count && !side_of_sweep_edge(scan, scan->line[run.end], corner))
    ending -= scan->edges[scan->line[run.end++]].bottom == corner;
  // Only where rounding has upset the order.
  for (int i = run.first - 1; ending && i >= 0; i--)
    if (scan->edges[scan->line[i]].bottom == corner) run.first = i, ending--;
  for (int i = run.end; ending && i < scan->line_count; i++)
    if (scan->edges[scan->line[i]].bottom == corner) run.end = i + 1, ending--;
  return run;
}

// Ends the stretches of a run at a corner. Those that began at one point lie along each other.
static bool close_run(Scan *scan, LineRun run, int corner) {
  Outline *outline = scan->outline;
  for (int i = run.first, weight = 0; i < run.end; i++) {
    const SweepEdge *swept = &scan->edges[scan->line[i]];
    weight += swept->weight;
    if (i + 1 < run.end && scan->edges[scan->line[i + 1]].start == swept->start) continue;
    if (outline->link_count == 2 * outline->count) return false;
    if (weight)
      outline->links[outline->link_count++] =
          weight > 0 ? (Link){corner, swept->start} : (Link){swept->start, corner};
    weight = 0;
  }
  return true;
}

// The key rises from the left to the right of a fan of edges that leave a corner.
static SortKey fan_key(const Scan *scan, int edge, int corner) {
  Vec way = vec_sub(scan->points[scan->edges[edge].bottom], scan->points[corner]);
  return (SortKey){way.x / (fabs(way.x) + way.y), 0, edge};
}

static bool leave_together(const Scan *scan, int first, int second) {
  int a = scan->edges[first].bottom, b = scan->edges[second].bottom;
  return vec_precedes(scan->points[a], scan->points[b]) ? !side_of_sweep_edge(scan, second, a)
                                                        : !side_of_sweep_edge(scan, first, b);
}

static bool is_wrong_winding(int winding) { return winding != 0 && winding != 1; }

static void note_winding(Scan *scan, int first, int second, int corner) {
  if (!scan->winds_wrongly) report_crossing(scan, first, second, scan->points[corner]);
  scan->winds_wrongly = true;
}

// Puts the fan on the line in the place of a run.
static bool open_fan(Scan *scan, LineRun run, int count, int corner) {
  int *line = scan->line;
  sort_by_keys(scan->fan, count);
  memmove(line + run.first + count, line + run.end,
          (size_t)(scan->line_count - run.end) * sizeof *line);
  scan->line_count += count - (run.end - run.first);
  int winding = run.first ? scan->edges[line[run.first - 1]].winding : 0;
  for (int i = 0; i < count; i++) {
    int edge = line[run.first + i] = scan->fan[i].index;
    SweepEdge *swept = &scan->edges[edge];
    swept->start = corner;
    swept->winding = winding += swept->weight;
    if (i + 1 < count && leave_together(scan, edge, scan->fan[i + 1].index))
      scan->touches = true;
    else if (is_wrong_winding(winding))
      note_winding(scan, edge, scan->fan[(i + 1) % count].index, corner);
  }
  return neighbours_keep_apart(scan, run.first) && neighbours_keep_apart(scan, run.first + count);
}

// The corners from `first` up to `end` are at one place.
static bool pass_place(Scan *scan, const SortKey *first, const SortKey *end) {
  int corner = first->index, ending = 0, count = 0, passing = 0;
  for (const SortKey *key = first; key < end; key++)
    for (int k = 0; k < 2; k++) {
      int edge = k ? key->index : scan->edges[key->index].previous;
      const SweepEdge *swept = &scan->edges[edge];
      if (swept->top == swept->bottom) continue;
      if (swept->bottom == corner)
        ending++;
      else
        scan->fan[count++] = fan_key(scan, edge, corner);
    }
  LineRun run = run_through(scan, corner, ending);
  for (int i = run.first; i < run.end; i++) {
    if (scan->edges[scan->line[i]].bottom == corner) continue;
    scan->fan[count++] = fan_key(scan, scan->line[i], corner);
    passing++;
  }
  bool ends_fault = false;
  for (int i = run.first; scan->winds_wrongly && i < run.end; i++)
    ends_fault |= is_wrong_winding(scan->edges[scan->line[i]].winding);
  bool meets = passing || end > first + 1;
  scan->touches |= meets;
  // A loop that winds wrongly crosses the rest where it meets it.
  if ((meets && ends_fault) || passing > BUNDLE_LIMIT || !close_run(scan, run, corner))
    return report_crossing(scan, corner, end > first + 1 ? first[1].index : scan->line[run.first],
                           scan->points[corner]);
  return open_fan(scan, run, count, corner);
}

static bool scan_polygon(Scan *scan, double tolerance) {
  scan->tolerance = tolerance;
  scan->line_count = scan->outline->link_count = 0;
  scan->touches = scan->winds_wrongly = false;
  lay_out_sweep_edges(scan);
  const SortKey *last = scan->corners + scan->outline->count;
  for (const SortKey *first = scan->corners, *end = first; first < last; first = end) {
    while (end < last && scan->same[end->index] == first->index) end++;
    if (!pass_place(scan, first, end)) return false;
  }
  return !scan->winds_wrongly;
}

OutlineFault boundary_find(Outline *outline, void *scratch, SelfCrossing *crossing) {
  int count = outline->count;
  Scan scan = {.outline = outline, .crossing = crossing, .points = scratch};
  scan.corners = (SortKey *)(scan.points + count);
  scan.fan = scan.corners + count;
  scan.edges = (SweepEdge *)(scan.fan + count);
  scan.same = (int *)(scan.edges + count);
  scan.line = scan.same + count;
  outline->links = (Link *)(scan.line + count);
  for (int ring = 0, first = 0; ring <= outline->hole_count; ring++) {
    int end = ring < outline->hole_count ? outline->hole_starts[ring] : count;
    join_ring(&scan, first, end, ring > 0);
    first = end;
  }

  if (!outline->hole_count && scan_polygon(&scan, 0) && !scan.touches) {
    outline->link_count = 0;
    outline_standardise(outline);
    return OUTLINE_SOUND;
  }
  // A corner that is meant to lie on a slanted edge can seldom be given exactly.
  if (!scan_polygon(&scan, ROUNDING * bounds_magnitude(bounds_of_points(outline->points, count))))
    return OUTLINE_CROSSES_ITSELF;
  return outline->link_count < 3 ? OUTLINE_NO_AREA : OUTLINE_SOUND;
}
