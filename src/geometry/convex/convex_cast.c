#include "geometry/convex/convex_cast.h"

// The line of a motion as it passes the faces and corners of a difference.
typedef struct {
  Vec start;
  const Motion *motion;
  double radius, tolerance;
  double tangent_inset; // a line that cuts no deeper into a rounded corner is its tangent

  double leftmost, rightmost, farthest; // of the corners, seen from the start
  bool runs_along_face;                 // from the start on
  bool leaves_face;                     // or only the line of one, beyond its end
  Entry by_face;
  double past_face; // how far behind that face's line the motion ends
  double corner_distance, corner_aside;
} Passage;

static Passage passage_of(Vec start, const Motion *motion, double radius, double tolerance) {
  return (Passage){.start = start,
                   .motion = motion,
                   .radius = radius,
                   .tolerance = tolerance,
                   .tangent_inset = ROUNDING * radius,
                   .leftmost = -INFINITY,
                   .rightmost = INFINITY,
                   .farthest = -INFINITY,
                   .by_face = {.t = INFINITY},
                   .corner_distance = INFINITY};
}

ALWAYS_INLINE void pass_corner(Passage *passage, Vec corner) {
  Vec to_corner = vec_sub(corner, passage->start);
  double aside = vec_cross(passage->motion->unit, to_corner);
  double ahead = vec_dot(passage->motion->unit, to_corner), radius = passage->radius;
  passage->leftmost = greater(passage->leftmost, aside + radius);
  passage->rightmost = lesser(passage->rightmost, aside - radius);
  passage->farthest = greater(passage->farthest, ahead + radius);
  if (fabs(aside) > radius + passage->tolerance) return;

  double distance = ahead - half_chord_past(radius, aside, passage->tangent_inset);
  if (distance < passage->corner_distance) {
    passage->corner_distance = distance;
    passage->corner_aside = aside;
  }
}

// `gap` is from the start to the face, and `closing` is how much of it the whole motion closes.
static void pass_face(Passage *passage, const Face *face, double gap, double closing) {
  pass_corner(passage, face->from);
  if (closing <= 0) return;

  const Motion *motion = passage->motion;
  Vec shift = vec_sub(vec_scale(face->normal, passage->radius), passage->start);
  Vec from = vec_add(face->from, shift), to = vec_add(face->to, shift);
  double left = vec_cross(motion->unit, from), right = vec_cross(motion->unit, to);
  double slack = passage->tolerance;
  // A line that is taken for a tangent to the corner may yet go on into the face.
  double reach = greater(slack, passage->tangent_inset);
  if (left < -reach || right > reach) return;
  // A face that is met edge on is entered at its corner, whose tangent tells nothing of the depth.
  if (left - right <= 2 * slack) {
    passage->past_face = greater(passage->past_face, closing - gap);
    return;
  }

  double t = gap / closing;
  // Past its ends, the line of a nearly parallel face is far from the face.
  if (left < 0) t = vec_dot(motion->unit, from) / motion->length;
  if (right > 0) t = vec_dot(motion->unit, to) / motion->length;
  bool crosses_past_face = gap / closing > t;
  if (crosses_past_face && (left < -slack || right > slack)) return;
  if (t >= passage->by_face.t) return;
  passage->by_face = (Entry){t, face->normal, left <= slack || right >= -slack};
  passage->past_face = closing - gap;
}

// Where the whole line, not only the motion, enters; t is infinite if it does not.
ALWAYS_INLINE Entry passage_entry(const Passage *passage) {
  if (passage->by_face.t < INFINITY || passage->corner_distance == INFINITY)
    return passage->by_face;
  Vec back = vec_negate(passage->motion->unit), normal = back;
  double radius = passage->radius, aside = passage->corner_aside;
  if (radius > passage->tolerance) {
    double half_chord = half_chord_past(radius, aside, passage->tangent_inset);
    normal = vec_unit_or(vec_step(vec_scale(back, half_chord), vec_left(back), aside), back);
  }
  return (Entry){passage->corner_distance / passage->motion->length, normal, true};
}

// Two flat shapes that lie along each other could part to either side, unless one is the edge of
// something solid. This is then the only side.
static Vec only_way_out(const Convex *a, const Convex *b) {
  Vec way = vec_sub(b->outward, a->outward);
  if (vec_is_zero(way) || a->radius + b->radius > 0) return VEC_ZERO;
  return convex_width(a) == 0 && convex_width(b) == 0 ? way : VEC_ZERO;
}

static bool faces_inward(Vec normal, Vec way_out) {
  return !vec_is_zero(way_out) && same_normal(vec_negate(normal), way_out);
}

ALWAYS_INLINE CastResult finish_sweep(const Passage *passage, Proximity start, Entry *entry) {
  double tolerance = passage->tolerance;
  Vec delta = passage->motion->delta;
  if (start.gap < -tolerance) return CAST_STARTS_INSIDE;
  if (start.gap < INFINITY && start.gap + vec_dot(start.normal, delta) >= -tolerance)
    return CAST_MISS;
  if (passage->leftmost <= tolerance || passage->rightmost >= -tolerance) return CAST_MISS;

  *entry = passage_entry(passage);
  if (entry->t <= 0) {
    entry->t = 0;
    if (start.gap <= tolerance) entry->normal = start.normal;
    return CAST_HIT;
  }
  // A line that comes in at the very end of a face is already some way behind it there.
  double depth = greater((entry->t - 1) * vec_dot(entry->normal, delta), passage->past_face);
  return entry->t < 1 && depth > tolerance ? CAST_HIT : CAST_MISS;
}

ALWAYS_INLINE CastResult finish_ray(const Passage *passage, Proximity start, Entry *entry) {
  double tolerance = passage->tolerance;
  const Motion *motion = passage->motion;
  if (start.gap < -tolerance) return CAST_STARTS_INSIDE;
  if (start.gap <= tolerance) {
    bool leads_away =
        motion->length > 0 &&
        (passage->farthest <= tolerance || passage->leaves_face ||
         (!passage->runs_along_face && vec_dot(start.normal, motion->unit) > -SAME_ANGLE));
    *entry = (Entry){0, start.normal, false};
    return leads_away ? CAST_MISS : CAST_HIT;
  }
  if (motion->length == 0) return CAST_MISS;

  *entry = passage_entry(passage);
  // An end is on a face when a start there would be, so that no run of rays slips through it.
  double approach = entry->at_corner ? motion->length : -vec_dot(entry->normal, motion->delta);
  if (entry->t < 0 || entry->t == INFINITY || (entry->t - 1) * approach > tolerance)
    return CAST_MISS;
  entry->t = lesser(entry->t, 1);
  return CAST_HIT;
}

static CastResult cast_circles(Passage *passage, Vec centre, CastRule rule, Entry *entry) {
  pass_corner(passage, centre);
  Vec away = vec_sub(passage->start, centre);
  double near = passage->radius + 2 * passage->tolerance;
  Proximity start = {INFINITY, VEC_UP};
  if (vec_dot(away, away) <= near * near)
    start = (Proximity){vec_length(away) - passage->radius, vec_unit_or(away, VEC_UP)};
  else if (vec_dot(away, passage->motion->delta) >= 0)
    return CAST_MISS;
  return rule == CAST_RAY ? finish_ray(passage, start, entry) : finish_sweep(passage, start, entry);
}

CastResult convex_cast(const Convex *a, Vec offset, const Motion *motion, const Convex *b,
                       CastRule rule, double tolerance, Entry *entry) {
  Passage passage = passage_of(offset, motion, a->radius + b->radius, tolerance);
  if (rule == CAST_SWEEP) passage.tangent_inset = lesser(passage.tangent_inset, tolerance);
  if (a->count == 1 && b->count == 1)
    return cast_circles(&passage, vec_sub(b->points[0], a->points[0]), rule, entry);

  Vec way_out = only_way_out(a, b);
  bool starts_clear = false;
  FaceIterator iter = faces_of(a, b);
  pass_corner(&passage, faces_corner(&iter));
  for (Face face; faces_next(&iter, &face);) {
    double gap = face_side(&face, offset) - passage.radius;
    double closing = vec_cross(face.along, motion->delta) / face.along_length;
    double least = lesser(gap, gap - closing);
    if (least > tolerance) return CAST_MISS;
    if (rule == CAST_SWEEP && least >= -tolerance && !faces_inward(face.normal, way_out))
      return CAST_MISS;
    if (rule == CAST_RAY && gap >= -tolerance && -closing > SAME_ANGLE * motion->length)
      passage.leaves_face |= !faces_inward(face.normal, way_out);
    starts_clear |= gap > tolerance;
    if (rule == CAST_RAY && fabs(gap) <= tolerance && closing <= SAME_ANGLE * motion->length)
      passage.runs_along_face |=
          greater(vec_dot(motion->unit, vec_sub(face.from, offset)),
                  vec_dot(motion->unit, vec_sub(face.to, offset))) > tolerance;
    pass_face(&passage, &face, gap, closing);
  }

  Proximity start = {INFINITY, VEC_UP};
  if (!starts_clear) start = convex_proximity(a, offset, b);
  if (start.gap <= tolerance && faces_inward(start.normal, way_out))
    start.normal = vec_negate(start.normal);
  return rule == CAST_RAY ? finish_ray(&passage, start, entry)
                          : finish_sweep(&passage, start, entry);
}

double convex_exit(const Convex *a, Vec offset, Vec direction, const Convex *b) {
  Motion back = {vec_negate(direction), vec_negate(direction), 1};
  Passage passage = passage_of(offset, &back, a->radius + b->radius, 0);
  FaceIterator iter = faces_of(a, b);
  pass_corner(&passage, faces_corner(&iter));
  for (Face face; faces_next(&iter, &face);)
    pass_face(&passage, &face, face_side(&face, offset) - passage.radius,
              vec_dot(face.normal, direction));
  return greater(-passage_entry(&passage).t, 0);
}
