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

static inline void pose_take(Pose pose) {
  if (pose.angle != pose.body->shape.angle) body_set_angle(pose.body, pose.angle);
  if (!vec_equal(pose.position, pose.body->shape.position))
    body_set_position(pose.body, pose.position);
}

static inline void poses_take(const Poses *poses) {
  for (uint32_t i = 0; i < poses->count; i++) pose_take(poses->items[i]);
}

#endif
