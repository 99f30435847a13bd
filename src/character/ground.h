// What a character can stand on.
#ifndef CAROM_CHARACTER_GROUND_H
#define CAROM_CHARACTER_GROUND_H

#include "geometry/rotation.h"
#include "move/stages/mover.h"

// How a character takes the surfaces that it meets.
typedef struct {
  Vec up, side; // "level" is along `side`
  Vec slope;    // the cosine and sine of the steepest ground
  double step, corner;
  bool drops, goes_along_slope;
} Gait;

#define USUAL_SLOPE (50 * (HALF_TURN / 180))

static inline bool is_slope(double angle) { return angle >= 0 && angle < HALF_TURN / 2; }

// `up` is not zero, and the angle is a slope.
CAROM_SHARED Gait gait_of(Vec up, double max_slope);

static inline bool gait_is_gentle(const Gait *gait, Vec normal) {
  return vec_dot(normal, gait->up) >= gait->slope.x - SAME_ANGLE;
}

// What a surface is to a character.
typedef enum { ROLE_GROUND, ROLE_WALL, ROLE_CEILING } Role;
#define ROLE_COUNT (ROLE_CEILING + 1)

static inline Role gait_role(const Gait *gait, Vec normal) {
  if (gait_is_gentle(gait, normal)) return ROLE_GROUND;
  return gait_is_gentle(gait, vec_negate(normal)) ? ROLE_CEILING : ROLE_WALL;
}

static inline bool gait_is_rising(const Gait *gait, Vec velocity) {
  return vec_dot(velocity, gait->up) > SAME_ANGLE * vec_magnitude(velocity);
}

// With a slanted up, rounding leaves a trace of gravity in the level part, which would creep.
static inline Vec gait_level_part(const Gait *gait, Vec v) {
  double speed = vec_dot(v, gait->side);
  return fabs(speed) > ROUNDING * vec_magnitude(v) ? vec_scale(gait->side, speed) : VEC_ZERO;
}

static inline Vec gait_upright_part(const Gait *gait, Vec v) {
  double speed = vec_dot(v, gait->up);
  return fabs(speed) > ROUNDING * vec_magnitude(v) ? vec_scale(gait->up, speed) : VEC_ZERO;
}

// Whether a plane of a contact bears the character: it is gentle, or it is where a rounded or
// slanted foot rests on the edge of a step.
CAROM_SHARED bool ground_bears(const Mover *mover, const Gait *gait, Contacts contacts,
                               const Contact *contact, const Plane *plane);

// How far the point of a contact is above the lowest of the limb that touches it.
CAROM_SHARED double ground_height(const Mover *mover, const Gait *gait, const Contact *contact,
                                  Vec normal);

// The contact that the character stands on, or NULL: of several bodies, the one that shares the
// longest face, then the first added. In a V of steep walls, those bear it together.
// Only those that bear it are left with a surface.
// Two platforms that move as one overlap by `shift` once the first has moved. So much of a face is
// not counted for the second, or both would carry the character.
CAROM_SHARED const Contact *ground_find(const Mover *mover, const Gait *gait, Contacts contacts,
                                        double shift);

#endif
