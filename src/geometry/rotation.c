#include "geometry/rotation.h"

#include "geometry/tolerance.h"

#include <stdint.h>

// A quarter turn as the nearest double, and what that leaves over.
#define QUARTER_TURN 0x1.921fb54442d18p0
#define QUARTER_TURN_REST 0x1.1a62633145c07p-54
#define QUARTER_TURN_LAST (-0x1.f1976b7ed8fbcp-110)

static double upper_half(double value) {
  double spread = value * (0x1p27 + 1);
  return spread - (spread - value);
}

// What rounding took from `a * b`, by Dekker's method, which needs no fused multiply-add.
static double product_error(double a, double b) {
  double a_high = upper_half(a), a_low = a - a_high;
  double b_high = upper_half(b), b_low = b - b_high;
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

// The Taylor series, nested so that the smallest terms are summed first.
static Vec small_rotation(double angle) {
  double square = angle * angle, cosine = 1, sine = 1;
  for (int power = 18; power >= 4; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine = 1 - sine * square / (power * (power + 1));
  }
  return (Vec){1 - cosine * square / 2, angle - angle * (sine * square / 6)};
}

static int64_t nearest_quarters(double angle) {
  return (int64_t)(angle / QUARTER_TURN + (angle < 0 ? -0.5 : 0.5));
}

static Vec turn_by_quarters(Vec v, int64_t quarters) {
  if (quarters & 1) v = vec_left(v);
  return quarters & 2 ? vec_negate(v) : v;
}

Vec rotation_of(double angle) {
  int64_t quarters = nearest_quarters(angle);
  double count = (double)quarters, rest = angle - count * QUARTER_TURN;
  bool exact = fabs(rest) <= lesser(fabs(angle), SAME_TURN_LIMIT) * SAME_TURN;
  Vec small = {1, 0};
  if (!exact)
    small = small_rotation(rest - product_error(count, QUARTER_TURN) - count * QUARTER_TURN_REST);
  return turn_by_quarters(small, quarters);
}

// A number with twice the digits: `low` is what rounding took from `high`.
typedef struct {
  double high, low;
} Wide;

static Wide wide_add(Wide wide, double term) {
  double sum = wide.high + term, taken = sum - wide.high;
  return (Wide){sum, wide.low + ((wide.high - (sum - taken)) + (term - taken))};
}

Vec direction_of(double angle) {
  int64_t quarters = nearest_quarters(angle);
  double count = (double)quarters;
  Wide rest = {angle - count * QUARTER_TURN, 0};
  rest = wide_add(rest, -product_error(count, QUARTER_TURN));
  rest = wide_add(rest, -count * QUARTER_TURN_REST);
  rest = wide_add(rest, -product_error(count, QUARTER_TURN_REST));
  rest = wide_add(rest, -count * QUARTER_TURN_LAST);
  rest = wide_add((Wide){rest.high, 0}, rest.low);
  Vec small = small_rotation(rest.high);
  return vec_tidy(turn_by_quarters(vec_step(small, vec_left(small), rest.low), quarters));
}

// The angle of a slope from 0 to 1: that of the quarter below it, and the series for what is left.
static Wide angle_of_slope(double slope) {
  static const Wide of_quarters[] = {{0, 0},
                                     {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                     {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                     {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                     {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};
  int quarters = (int)(4 * slope);
  double below = quarters / 4.0, rest = (slope - below) / (1 + slope * below);
  double square = rest * rest, series = 0;
#pragma GCC unroll 13
  for (int power = 27; power >= 3; power -= 2) series = 1.0 / power - square * series;
  Wide angle = wide_add(of_quarters[quarters], rest);
  return (Wide){angle.high, angle.low - rest * square * series};
}

static Wide subtract_from_quarters(int quarters, Wide angle) {
  return wide_add((Wide){quarters * QUARTER_TURN, quarters * QUARTER_TURN_REST - angle.low},
                  -angle.high);
}

double angle_of(Vec direction) {
  if (vec_is_zero(direction)) return 0;
  double across = fabs(direction.x), up = fabs(direction.y);
  Wide angle = angle_of_slope(lesser(across, up) / greater(across, up));
  if (up > across) angle = subtract_from_quarters(1, angle);
  if (direction.x < 0) angle = subtract_from_quarters(2, angle);
  double size = angle.high + angle.low;
  return direction.y < 0 ? 0 - size : size;
}
