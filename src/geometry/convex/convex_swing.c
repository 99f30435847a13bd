#include "geometry/convex/convex_swing.h"

#include "geometry/rotation.h"

void arm_init(Arm *arm, const Convex *convex, Vec pivot) {
  ASSERT(convex->count <= SWING_POINT_LIMIT);
  arm->count = convex->count;
  arm->radius = arm->reach = convex->radius;
  arm->outward = convex->outward;
  for (int i = 0; i < convex->count; i++) {
    arm->points[i] = vec_sub(convex->points[i], pivot);
    arm->lengths[i] = vec_length(arm->points[i]);
    arm->reach = greater(arm->reach, arm->lengths[i] + arm->radius);
  }
}

// The two shapes at one moment.
typedef struct {
  const Swing *swing;
  const Arm *arm;
  Convex a; // measured from `pivot`
  const Convex *b;
  double t;
  Vec pivot;
  Proximity near;
} Moment;

// How long a gap lasts that grows at `rate`, if the rate falls by at most `bend` in unit time.
static double time_to_close(double gap, double rate, double bend) {
  double root = sqrt(rate * rate + 2 * bend * gap);
  if (rate < 0) return 2 * gap / (root - rate);
  return bend > 0 ? (rate + root) / bend : INFINITY;
}

// How fast the point of `a` at this offset from the pivot moves away from `b`.
static double parting_speed(const Moment *now, Vec offset) {
  return vec_dot(now->near.normal, vec_step(now->swing->delta, vec_left(offset), now->swing->turn));
}

// While all of `a` stays before a plane that is fixed to `b`, and is `room` away from it now.
static double time_before_still_plane(const Moment *now, double room) {
  Vec normal = now->near.normal, front = convex_support(&now->a, vec_negate(normal));
  double turn = now->swing->turn, least = INFINITY;
  for (int i = 0; i < now->a.count; i++) {
    Vec point = now->a.points[i];
    least =
        lesser(least, time_to_close(room + greater(vec_dot(normal, vec_sub(point, front)), 0),
                                    parting_speed(now, point), turn * turn * now->arm->lengths[i]));
  }
  // However it turns, it stays within its reach.
  double beyond = room - vec_dot(normal, front) + now->a.radius - now->arm->reach;
  if (beyond <= 0) return least;
  return greater(least, time_to_close(beyond, vec_dot(normal, now->swing->delta), 0));
}

// While all of `b` stays behind a plane that is fixed to `a`.
static double time_behind_turning_plane(const Moment *now, double room) {
  Vec normal = now->near.normal, front = convex_support(now->b, normal);
  double turn = fabs(now->swing->turn), speed = vec_length(now->swing->delta);
  double horizon = lesser(1, 1 / turn), least = horizon;
  for (int i = 0; i < now->b->count; i++) {
    Vec point = now->b->points[i], offset = vec_sub(point, now->pivot);
    double bend = turn * (turn * (vec_length(offset) + speed * horizon) + 2 * speed);
    least = lesser(least, time_to_close(room + greater(vec_dot(normal, vec_sub(front, point)), 0),
                                        parting_speed(now, offset), bend));
  }
  return least;
}

static Stretch shared_face(const Moment *now, double tolerance) {
  return convex_shared_face(&now->a, now->pivot, now->b, now->near.normal, 4 * tolerance);
}

static double closing_speed(const Moment *now, Stretch shared) {
  return -lesser(parting_speed(now, vec_sub(shared.from, now->pivot)),
                 parting_speed(now, vec_sub(shared.to, now->pivot)));
}

// For two flat shapes that touch: whether they go on through each other before the swing can bend
// away, or end.
static bool flats_cross(const Moment *now, double tolerance) {
  double closing = closing_speed(now, shared_face(now, tolerance)), turn = fabs(now->swing->turn);
  double bend = turn * (turn * now->arm->reach + 2 * vec_length(now->swing->delta));
  return closing * (1 - now->t) > 2 * tolerance && closing * closing > 8 * bend * tolerance;
}

static double width_along(const Convex *convex, Vec direction) {
  return vec_dot(direction, vec_sub(convex_support(convex, direction),
                                    convex_support(convex, vec_negate(direction))));
}

// Between flat shapes that lie along each other, only the side that is open tells the normal.
static void face_open_side(Moment *now, double tolerance) {
  Vec open = vec_is_zero(now->b->outward) ? vec_negate(now->a.outward) : now->b->outward;
  if (same_normal(vec_negate(now->near.normal), open) &&
      width_along(&now->a, open) + width_along(now->b, open) <= 2 * tolerance)
    now->near.normal = open;
}

// The moment is within rounding of the hit, and one step of Newton's method takes up the rest.
static bool note_swing_hit(SwingSearch *search, const Moment *now, double earliest) {
  Stretch shared = shared_face(now, search->tolerance);
  double closing = closing_speed(now, shared), t = now->t;
  if (closing > 0) t = greater(t + now->near.gap / closing, earliest);
  if (t >= search->to) return false;
  search->to = t;
  search->point = vec_midpoint(shared.from, shared.to);
  search->normal = now->near.normal;
  return true;
}

static bool is_flat(const Convex *convex, double tolerance) {
  return convex->radius <= 4 * tolerance && convex_width(convex) <= 8 * tolerance;
}

bool convex_swing(SwingSearch *search, const Arm *a, const Convex *b) {
  const Swing *swing = &search->swing;
  double tolerance = search->tolerance;
  bool are_flat = is_flat(b, tolerance) &&
                  is_flat(&(Convex){a->points, a->count, a->radius, VEC_ZERO}, tolerance);
  Vec points[SWING_POINT_LIMIT];
  Moment now = {.swing = swing, .arm = a, .a = {points, a->count, a->radius, VEC_ZERO}, .b = b};
  double before = now.t = search->from;
  while (now.t < search->to && --search->allowance >= 0) {
    Vec rotation = now.t > 0 ? rotation_of(swing->turn * now.t) : (Vec){1, 0};
    for (int i = 0; i < a->count; i++) points[i] = rotate(a->points[i], rotation);
    now.a.outward = rotate(a->outward, rotation);
    now.pivot = vec_step(swing->pivot, swing->delta, now.t);
    now.near = convex_proximity(&now.a, now.pivot, b);

    bool flats_touch = are_flat && now.near.gap <= tolerance;
    if (flats_touch) face_open_side(&now, tolerance);
    if (now.near.gap < -tolerance || (flats_touch && flats_cross(&now, tolerance)))
      return note_swing_hit(search, &now, before);
    // Flat shapes stop just short of each other, since the far side of one looks like the near.
    double room = now.near.gap + (are_flat && !flats_touch ? -tolerance / 2 : 2 * tolerance);
    before = now.t;
    now.t += greater(time_before_still_plane(&now, room), time_behind_turning_plane(&now, room));
  }
  return false;
}
