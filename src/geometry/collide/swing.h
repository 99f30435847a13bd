// Sweeps of a shape that turns about its position as it moves.
#ifndef CAROM_GEOMETRY_COLLIDE_SWING_H
#define CAROM_GEOMETRY_COLLIDE_SWING_H

#include "geometry/collide/circles.h"
#include "geometry/convex/convex_swing.h"

// A shape and its swing, made ready to be cast at many others.
typedef struct {
  const Shape *shape;
  Swing swing;
  Arm arm;       // the shape if it is whole, and otherwise its bounds
  Bounds bounds; // of all that it passes over
  double speed;  // about that of its fastest point
  int64_t allowance;
  // For a whole shape that turns on the spot, which meets a circle in closed form.
  bool is_on_spot;
  Vec normals[SWING_POINT_LIMIT]; // of the sides of `arm`; zero where one has no length
} Swinger;

// The shape is no circle and no tile map. It may take `allowance` steps in all.
CAROM_SHARED void swinger_init(Swinger *swinger, const Shape *shape, Vec delta, double turn,
                               int64_t allowance);

typedef enum { SWING_MISS, SWING_HIT, SWING_STARTS_INSIDE, SWING_UNDECIDED } SwingResult;

// Undecided if they start within rounding of touching, or if there is no closed form.
CAROM_SHARED SwingResult swing_at_circle(const Swinger *swinger, Circle b, Impact *impact);

// Never undecided. It is also a miss once the allowance is below 0.
CAROM_SHARED SwingResult swing_at_shape(Swinger *swinger, const Shape *b, Impact *impact);

#endif
