// The calls that read or place one shape.
#ifndef CAROM_API_SHAPE_CALLS_H
#define CAROM_API_SHAPE_CALLS_H

#include "api/request.h"

#define GET_POSITION(ARG, OPTIONAL, OPTION, RESULT)                                                \
  ARG(shape, shape) RESULT(number, x) RESULT(number, y)
API_CALL(api_get_position, GetPosition, GET_POSITION) {
  result->x = request->shape->shape.position.x;
  result->y = request->shape->shape.position.y;
  return STATUS_OK;
}

#define GET_VELOCITY(ARG, OPTIONAL, OPTION, RESULT)                                                \
  ARG(shape, shape) RESULT(number, vx) RESULT(number, vy)
API_CALL(api_get_velocity, GetVelocity, GET_VELOCITY) {
  result->vx = body_own_velocity(request->shape).x;
  result->vy = body_own_velocity(request->shape).y;
  return STATUS_OK;
}

#define SET_POSITION(ARG, OPTIONAL, OPTION, RESULT) ARG(shape, shape) ARG(number, x) ARG(number, y)
API_CALL(api_set_position, SetPosition, SET_POSITION) {
  body_set_position(request->shape, (Vec){request->x, request->y});
  return STATUS_OK;
}

#define TRANSLATE(ARG, OPTIONAL, OPTION, RESULT) ARG(shape, shape) ARG(number, dx) ARG(number, dy)
API_CALL(api_translate, Translate, TRANSLATE) {
  Vec position = vec_add(request->shape->shape.position, (Vec){request->dx, request->dy});
  if (!vec_within_limit(position)) return STATUS_TOO_FAR;
  body_set_position(request->shape, position);
  return STATUS_OK;
}

#define SET_VELOCITY(ARG, OPTIONAL, OPTION, RESULT)                                                \
  ARG(shape, shape) ARG(number, vx) ARG(number, vy)
API_CALL(api_set_velocity, SetVelocity, SET_VELOCITY) {
  body_set_velocity(request->shape, (Vec){request->vx, request->vy});
  return STATUS_OK;
}

#define GET_BOUNDS(ARG, OPTIONAL, OPTION, RESULT)                                                  \
  ARG(shape, shape) RESULT(number, x) RESULT(number, y) RESULT(number, width) RESULT(number, height)
API_CALL(api_get_bounds, GetBounds, GET_BOUNDS) {
  const Shape *shape = &request->shape->shape;
  Vec corner = shape_bounds(shape).min, size = shape_bounds_size(shape);
  *result = (GetBoundsResult){.x = corner.x, .y = corner.y, .width = size.x, .height = size.y};
  return STATUS_OK;
}

#define SHAPE_CALLS(CALL)                                                                          \
  CALL(SHAPE, getPosition, api_get_position, GetPosition, GET_POSITION, BOTH)                      \
  CALL(SHAPE, getVelocity, api_get_velocity, GetVelocity, GET_VELOCITY, BOTH)                      \
  CALL(SHAPE, setPosition, api_set_position, SetPosition, SET_POSITION, BOTH)                      \
  CALL(SHAPE, translate, api_translate, Translate, TRANSLATE, BOTH)                                \
  CALL(SHAPE, setVelocity, api_set_velocity, SetVelocity, SET_VELOCITY, BOTH)                      \
  CALL(SHAPE, getBounds, api_get_bounds, GetBounds, GET_BOUNDS, BOTH)

#endif
