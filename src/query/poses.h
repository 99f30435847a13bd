// Changes to bodies that a call has worked out, and holds back until nothing more can fail.
#ifndef CAROM_QUERY_POSES_H
#define CAROM_QUERY_POSES_H

#include "world/body.h"

typedef struct {
  Body *body;
  Vec position;
  double angle;
} Pose;

typedef ARRAY(Pose) Poses; // no body is there twice

static inline Pose pose_of(Body *body) {
  return (Pose){body, body->shape.position, body->shape.angle};
}

// Puts each body in its pose, and keeps the one that it had. So a second swap undoes the first.
static inline void poses_swap(Poses *poses) {
  for (uint32_t i = 0; i < poses->count; i++) {
    Pose wanted = poses->items[i], had = poses->items[i] = pose_of(wanted.body);
    if (wanted.angle != had.angle) body_set_angle(wanted.body, wanted.angle);
    if (!vec_equal(wanted.position, had.position)) body_set_position(wanted.body, wanted.position);
  }
}

#endif
