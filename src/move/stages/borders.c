#include "move/stages/borders.h"

static Vec snap_to(const Border *line, Vec point) {
  return (Vec){line->from.x == line->to.x ? line->from.x : point.x,
               line->from.y == line->to.y ? line->from.y : point.y};
}

Vec border_foot(const Border *border, Vec point) {
  if (border->radius > 0)
    return vec_step(border->from, vec_unit_or(vec_sub(point, border->from), VEC_UP),
                    border->radius);
  if (!vec_is_upright(vec_sub(border->to, border->from)))
    return segment_nearest(border->from, border->to, point);
  return bounds_nearest(bounds_between(border->from, border->to), point);
}

static int cross_lines(const Border *a, const Border *b, double tolerance, Vec *points) {
  if (!region_meets(&(Region){bounds_at(a->from), vec_sub(a->to, a->from), tolerance},
                    bounds_between(b->from, b->to)))
    return 0;
  if (segments_cross(a->from, a->to, b->from, b->to)) {
    points[0] = snap_to(a, snap_to(b, segments_crossing(a->from, a->to, b->from, b->to)));
    return 1;
  }
  // Borders that only touch, or lie along each other, meet at an end of one.
  int count = 0;
  for (int i = 0; i < 4; i++) {
    const Border *own = i & 2 ? b : a, *other = i & 2 ? a : b;
    Vec end = i & 1 ? own->to : own->from;
    if (vec_magnitude(vec_sub(border_foot(other, end), end)) <= tolerance) points[count++] = end;
  }
  return count;
}

static int cross_line_and_circle(const Border *line, const Border *circle, double tolerance,
                                 Vec *points) {
  Motion along = motion_of(vec_sub(line->to, line->from));
  Vec to_centre = vec_sub(circle->from, line->from);
  double aside = fabs(vec_cross(along.unit, to_centre));
  if (aside > circle->radius + tolerance) return 0;
  double half_chord = sqrt(greater((circle->radius - aside) * (circle->radius + aside), 0));
  for (int i = 0; i < 2; i++) {
    double ahead = vec_dot(along.unit, to_centre) + (i ? half_chord : -half_chord);
    points[i] = vec_step(line->from, along.unit, clamp(ahead, 0, along.length));
  }
  return 2;
}

static int cross_circles(const Border *small, const Border *large, double tolerance, Vec *points) {
  Motion apart = motion_of(vec_sub(large->from, small->from));
  double radius = small->radius, length = apart.length;
  if (length == 0 || length > radius + large->radius + tolerance) return 0;
  double ahead =
      ((length - large->radius) * (length + large->radius) + radius * radius) / (2 * length);
  ahead = clamp(ahead, -radius, radius);
  double aside = sqrt((radius - ahead) * (radius + ahead));
  Vec middle = vec_step(small->from, apart.unit, ahead);
  for (int i = 0; i < 2; i++)
    points[i] = vec_step(middle, vec_left(apart.unit), i ? aside : -aside);
  return 2;
}

int borders_cross(const Border *a, const Border *b, double tolerance, Vec *points) {
  const Border *small = a->radius > b->radius ? b : a, *large = small == a ? b : a;
  if (small->radius > 0) return cross_circles(small, large, tolerance, points);
  if (large->radius > 0) return cross_line_and_circle(small, large, tolerance, points);
  return cross_lines(a, b, tolerance, points);
}
