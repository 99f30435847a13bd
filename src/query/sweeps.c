#include "query/sweeps.h"

#include "index/lanes.h"

// A body is asked for this many pairs before it is needed.
#define PAIRS_AHEAD 16

static inline void prefetch_for_sweep(const Body *body) {
  __builtin_prefetch(&body->velocity);
  __builtin_prefetch(&body->shape.form);
}

static inline SweptPair swept_pair(Pair pair, double t, Vec point, Vec normal) {
  return (SweptPair){pair, t + 0.0, vec_tidy(point), vec_tidy(normal)};
}

// Returns whether it wrote a hit.
static NEVER_INLINE bool sweep_one_pair(Body *const *bodies, double dt, Pair pair, SweptPair *out) {
  Impact impact;
  if (!bodies_sweep(bodies[pair.a], bodies[pair.b], dt, &impact)) return false;
  *out = swept_pair(pair, impact.t, impact.spot.point, impact.normal);
  return true;
}

// NOLINTBEGIN(bugprone-macro-parentheses): TARGET is an attribute, and N is part of names.

// `may_meet` gives a bit for each of N pairs. The last few of a list are tested with copies.
#define DEFINE_MAY_MEET(N, TARGET)                                                                 \
  TARGET ALWAYS_INLINE uint32_t may_meet##N(SweptCircles a, SweptCircles b, const IdPair *pairs) { \
    const void *a_start[N], *a_swept[N], *b_start[N], *b_swept[N];                                 \
    EACH_LANE(lane, N) {                                                                           \
      a_start[lane] = a.at_start + pairs[lane].a, a_swept[lane] = a.swept + pairs[lane].a;         \
      b_start[lane] = b.at_start + pairs[lane].b, b_swept[lane] = b.swept + pairs[lane].b;         \
    }                                                                                              \
    const size_t halves = offsetof(Extent, half_width);                                            \
    const Lanes##N zero = {0};                                                                     \
    Points##N from = load_points##N(a_start, 0), other = load_points##N(b_start, 0);               \
    Points##N middle = load_points##N(a_swept, 0), other_middle = load_points##N(b_swept, 0);      \
    Lanes##N x = from.x - other.x, dx = (middle.x - other_middle.x - x) * 2;                       \
    Lanes##N y = from.y - other.y, dy = (middle.y - other_middle.y - y) * 2;                       \
    Lanes##N t = -(x * dx + y * dy) / (dx * dx + dy * dy + VEC_TINY_SQUARE);                       \
    t = lanes_min##N(lanes_max##N(t, zero), zero + 1);                                             \
    Lanes##N nearest_x = x + dx * t, nearest_y = y + dy * t;                                       \
    Points##N half = load_points##N(a_swept, halves),                                              \
              other_half = load_points##N(b_swept, halves);                                        \
    Lanes##N reach = load_points##N(a_start, halves).x + load_points##N(b_start, halves).x;        \
    reach += 4 * ROUNDING *                                                                        \
             (reach + LANES_ABS(from.x) + LANES_ABS(from.y) + LANES_ABS(x) + LANES_ABS(y) +        \
              half.x + half.y + other_half.x + other_half.y);                                      \
    return mask_bits##N(                                                                           \
        (Mask##N)(nearest_x * nearest_x + nearest_y * nearest_y <= reach * reach));                \
  }                                                                                                \
                                                                                                   \
  TARGET static uint32_t keep_meeting##N(SweptCircles a, SweptCircles b, IdPair *pairs,            \
                                         uint32_t count) {                                         \
    IdPair *out = pairs, *group = pairs;                                                           \
    for (; count >= N; group += N, count -= N) {                                                   \
      uint32_t meets = may_meet##N(a, b, group);                                                   \
      EACH_LANE(lane, N) {                                                                         \
        *out = group[lane];                                                                        \
        out += meets >> lane & 1;                                                                  \
      }                                                                                            \
    }                                                                                              \
    for (; count > 0; group++, count--) {                                                          \
      IdPair copies[N];                                                                            \
      EACH_LANE(lane, N) copies[lane] = *group;                                                    \
      *out = *group;                                                                               \
      out += may_meet##N(a, b, copies) & 1;                                                        \
    }                                                                                              \
    return (uint32_t)(out - pairs);                                                                \
  }

// `cast_circles` is motion_of, circles_cast and shapes_sweep_both, operation for operation. A pair
// that starts apart and one that starts overlapping share a root and two divisions.
#define DEFINE_SWEEP(N, TARGET)                                                                    \
  typedef struct {                                                                                 \
    uint32_t decided, hits; /* a bit for each lane */                                              \
    Lanes##N t;                                                                                    \
    Points##N point, normal;                                                                       \
  } Impacts##N;                                                                                    \
                                                                                                   \
  TARGET ALWAYS_INLINE Impacts##N cast_circles##N(const void *const *a, const void *const *b,      \
                                                  double dt) {                                     \
    const size_t at_velocity = offsetof(Body, velocity),                                           \
                 at_centre = offsetof(Body, shape.position);                                       \
    const Lanes##N zero = {0};                                                                     \
    Points##N a_speed = load_points##N(a, at_velocity), b_speed = load_points##N(b, at_velocity);  \
    Lanes##N b_dx = b_speed.x * dt, dx = a_speed.x * dt - b_dx;                                    \
    Lanes##N b_dy = b_speed.y * dt, dy = a_speed.y * dt - b_dy;                                    \
    Lanes##N motion_square = dx * dx + dy * dy, length = lanes_sqrt##N(motion_square);             \
    Lanes##N unit_x = dx / length, unit_y = dy / length;                                           \
                                                                                                   \
    Points##N from = load_points##N(a, at_centre), to = load_points##N(b, at_centre);              \
    Lanes##N a_radius = load_points##N(a, offsetof(Body, shape.position.y)).y;                     \
    Lanes##N b_radius = load_points##N(b, offsetof(Body, shape.position.y)).y;                     \
    Lanes##N tolerance =                                                                           \
        ROUNDING * lanes_max##N(lanes_max##N(LANES_ABS(from.x), LANES_ABS(from.y)) + a_radius,     \
                                lanes_max##N(LANES_ABS(to.x), LANES_ABS(to.y)) + b_radius);        \
    Lanes##N x = to.x - from.x, y = to.y - from.y, square = x * x + y * y;                         \
    Lanes##N reach = a_radius + b_radius, outer = reach + 2 * tolerance,                           \
             inner = reach - 2 * tolerance;                                                        \
    Mask##N is_apart = (Mask##N)(square > outer * outer);                                          \
    uint32_t inside = mask_bits##N((Mask##N)(square < inner * inner));                             \
    uint32_t decided =                                                                             \
        mask_bits##N((Mask##N)((square > VEC_TINY_SQUARE) & (inner > zero) &                       \
                               (lanes_min##N(a_radius, b_radius) > 2 * tolerance))) &              \
        (inside | mask_bits##N(is_apart & (Mask##N)(motion_square > VEC_TINY_SQUARE)));            \
                                                                                                   \
    Lanes##N ahead = unit_x * x + unit_y * y, aside = unit_x * y - unit_y * x;                     \
    Lanes##N offset = LANES_ABS(aside), inset = reach - offset;                                    \
    Lanes##N root = lanes_sqrt##N(LANES_SELECT(is_apart, inset * (reach + offset), square));       \
    Lanes##N way = ahead - root;                                                                   \
    uint32_t enters =                                                                              \
        mask_bits##N((Mask##N)((inset > ROUNDING * reach) & (offset < reach - tolerance) &         \
                               ((length - way) * root > tolerance * reach) & (ahead > zero)));     \
    Lanes##N t = LANES_SELECT(is_apart, lanes_min##N(way / length, zero + 1), zero);               \
    Lanes##N divisor = LANES_SELECT(is_apart, reach, root);                                        \
    Lanes##N first = LANES_SELECT(is_apart, root, -x) / divisor;                                   \
    Lanes##N second = LANES_SELECT(is_apart, aside, -y) / divisor;                                 \
    Points##N normal = {LANES_SELECT(is_apart, -unit_x * first + unit_y * second, first),          \
                        LANES_SELECT(is_apart, -unit_y * first + -unit_x * second, second)};       \
    Points##N point = {to.x + normal.x * b_radius + b_dx * t,                                      \
                       to.y + normal.y * b_radius + b_dy * t};                                     \
    return (Impacts##N){decided, inside | enters, t, point, normal};                               \
  }                                                                                                \
                                                                                                   \
  TARGET static uint32_t sweep_pairs##N(Body *const *bodies, double dt, SweptPair *pairs,          \
                                        uint32_t count) {                                          \
    SweptPair *out = pairs, *group = pairs;                                                        \
    for (; count >= N; group += N, count -= N) {                                                   \
      const void *a[N], *b[N];                                                                     \
      uint32_t circles = 0;                                                                        \
      EACH_LANE(lane, N) {                                                                         \
        const Body *first = bodies[group[lane].pair.a], *second = bodies[group[lane].pair.b];      \
        a[lane] = first, b[lane] = second;                                                         \
        circles |= (uint32_t)(!first->shape.form & !second->shape.form) << lane;                   \
        if (count >= PAIRS_AHEAD + N)                                                              \
          prefetch_for_sweep(bodies[group[PAIRS_AHEAD + lane].pair.a]);                            \
      }                                                                                            \
      Impacts##N found = {0};                                                                      \
      if (circles) found = cast_circles##N(a, b, dt);                                              \
      EACH_LANE(lane, N) {                                                                         \
        if (!((circles & found.decided) >> lane & 1)) {                                            \
          out += sweep_one_pair(bodies, dt, group[lane].pair, out);                                \
          continue;                                                                                \
        }                                                                                          \
        *out = swept_pair(group[lane].pair, found.t[lane],                                         \
                          (Vec){found.point.x[lane], found.point.y[lane]},                         \
                          (Vec){found.normal.x[lane], found.normal.y[lane]});                      \
        out += found.hits >> lane & 1;                                                             \
      }                                                                                            \
    }                                                                                              \
    for (; count > 0; group++, count--) out += sweep_one_pair(bodies, dt, group->pair, out);       \
    return (uint32_t)(out - pairs);                                                                \
  }
// NOLINTEND(bugprone-macro-parentheses)

_Static_assert(offsetof(Shape, scaled_radius) == offsetof(Shape, position.y) + sizeof(double),
               "the kernels load a radius with the coordinate before it");

DEFINE_MAY_MEET(2, )
DEFINE_SWEEP(2, )

#if defined(__x86_64__)
DEFINE_MAY_MEET(4, TARGET_AVX2)
DEFINE_SWEEP(4, TARGET_AVX2)
#endif

void keep_circles_that_may_meet(const Kernel *kernel, SweptCircles a, SweptCircles b,
                                IdPairs *pairs) {
  pairs->count = WIDEST_OF(keep_meeting, kernel->width)(a, b, pairs->items, pairs->count);
}

uint32_t sweep_pairs(const World *world, double dt, SweptPair *pairs, uint32_t count) {
  return WIDEST_OF(sweep_pairs, world->workspace.kernel->width)(world->bodies.items, dt, pairs,
                                                                count);
}
