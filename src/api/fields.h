// The fields of a shape. Flags are read and written as 0 and 1.
#ifndef CAROM_API_FIELDS_H
#define CAROM_API_FIELDS_H

#include "api/request.h"

typedef enum {
  VALUE_NUMBER,
  VALUE_INTEGER,
  VALUE_FLAG,
  VALUE_OF_LUA // a string or an object, which only the binding has
} FieldValue;

// F(constant, name in Lua, value, whether it can be written)
#define SHAPE_FIELDS(F)                                                                            \
  F(X, x, NUMBER, true)                                                                            \
  F(Y, y, NUMBER, true)                                                                            \
  F(VX, vx, NUMBER, true)                                                                          \
  F(VY, vy, NUMBER, true)                                                                          \
  F(WEIGHT, weight, NUMBER, true)                                                                  \
  F(ANGLE, angle, NUMBER, true)                                                                    \
  F(SCALE, scale, NUMBER, true)                                                                    \
  F(RADIUS, radius, NUMBER, true)                                                                  \
  F(WIDTH, width, NUMBER, true)                                                                    \
  F(HEIGHT, height, NUMBER, true)                                                                  \
  F(LENGTH, length, NUMBER, true)                                                                  \
  F(LAYER, layer, OF_LUA, true)                                                                    \
  F(DATA, data, OF_LUA, true)                                                                      \
  F(FLIP_X, flipX, FLAG, true)                                                                     \
  F(FLIP_Y, flipY, FLAG, true)                                                                     \
  F(SENSOR, sensor, FLAG, true)                                                                    \
  F(ENABLED, enabled, FLAG, true)                                                                  \
  F(PARENT, parent, OF_LUA, false)                                                                 \
  F(KIND, kind, OF_LUA, false)                                                                     \
  F(WORLD, world, OF_LUA, false)                                                                   \
  F(OX, ox, NUMBER, true)                                                                          \
  F(OY, oy, NUMBER, true)                                                                          \
  F(LOOP, loop, FLAG, false)                                                                       \
  F(COLUMNS, columns, INTEGER, false)                                                              \
  F(ROWS, rows, INTEGER, false)                                                                    \
  F(TILE_WIDTH, tileWidth, NUMBER, false)                                                          \
  F(TILE_HEIGHT, tileHeight, NUMBER, false)

#define FIELD_CONSTANT(constant, ...) FIELD_##constant,
typedef enum { SHAPE_FIELDS(FIELD_CONSTANT) FIELD_COUNT } Field;

typedef struct {
  const char *name;
  FieldValue value;
  bool is_writable;
} FieldInfo;

#define FIELD_INFO(constant, name, value, is_writable) {#name, VALUE_##value, is_writable},
static inline const FieldInfo *field_info(Field field) {
  static const FieldInfo infos[] = {SHAPE_FIELDS(FIELD_INFO)};
  return &infos[field];
}

// NaN for a field that this kind of shape lacks, or whose value is Lua's.
ALWAYS_INLINE double field_get(const Body *body, Field field) {
  const Shape *shape = &body->shape;
  const Form *form = shape->form;
  switch (field) {
  case FIELD_X:
    return shape->position.x;
  case FIELD_Y:
    return shape->position.y;
  case FIELD_VX:
    return body_own_velocity(body).x;
  case FIELD_VY:
    return body_own_velocity(body).y;
  case FIELD_WEIGHT:
    return body->weight;
  case FIELD_ANGLE:
    return shape->angle;
  case FIELD_SCALE:
    return shape->scale;
  case FIELD_RADIUS:
    return kind_has_radius(shape_kind(shape)) ? shape->radius : NAN;
  case FIELD_WIDTH:
    return shape_kind(shape) == KIND_RECTANGLE ? form->size.x : NAN;
  case FIELD_HEIGHT:
    return shape_kind(shape) == KIND_RECTANGLE ? form->size.y : NAN;
  case FIELD_LENGTH:
    return shape_kind(shape) == KIND_CAPSULE ? capsule_length(form) : NAN;
  case FIELD_FLIP_X:
    return (shape->flips & FLIP_HORIZONTAL) != 0;
  case FIELD_FLIP_Y:
    return (shape->flips & FLIP_VERTICAL) != 0;
  case FIELD_SENSOR:
    return body->is_sensor;
  case FIELD_ENABLED:
    return !body->is_disabled;
  case FIELD_OX:
    return shape_kind(shape) == KIND_RECTANGLE ? rectangle_origin(form).x : NAN;
  case FIELD_OY:
    return shape_kind(shape) == KIND_RECTANGLE ? rectangle_origin(form).y : NAN;
  case FIELD_LOOP:
    return shape_kind(shape) == KIND_CHAIN ? (double)(form->outline == OUTLINE_LOOP) : NAN;
  case FIELD_COLUMNS:
    return shape_kind(shape) == KIND_TILEMAP ? (double)tilemap_of_form(form)->columns : NAN;
  case FIELD_ROWS:
    return shape_kind(shape) == KIND_TILEMAP ? (double)tilemap_of_form(form)->rows : NAN;
  case FIELD_TILE_WIDTH:
    return shape_kind(shape) == KIND_TILEMAP ? tilemap_of_form(form)->tile_size.x : NAN;
  case FIELD_TILE_HEIGHT:
    return shape_kind(shape) == KIND_TILEMAP ? tilemap_of_form(form)->tile_size.y : NAN;
  case FIELD_LAYER:
  case FIELD_DATA:
  case FIELD_PARENT:
  case FIELD_KIND:
  case FIELD_WORLD:
  case FIELD_COUNT:
    return NAN;
  }
  UNREACHABLE();
}

// Each of these gives NULL once it has written the value. Otherwise it changes nothing, and gives
// the cause, with %s for the value.

static inline const char *write_flip(Body *body, unsigned flip, double is_on) {
  unsigned before = body->shape.flips, flips = is_on != 0 ? before | flip : before & ~flip;
  if (flips == before) return NULL;
  if (shape_kind(&body->shape) == KIND_TILEMAP) return "a tile map does not flip";
  body_set_flips(body, flips);
  return NULL;
}

static inline double origin_after(double origin, double size, double new_size) {
  return size == 0 || size == new_size ? origin : origin / size * new_size;
}

// The origin keeps its share of the size.
static inline const char *write_size(Body *body, Vec size, double value) {
  if (value < 0) return size_fault(value);
  const Form *form = body->shape.form;
  Vec origin = {origin_after(rectangle_origin(form).x, form->size.x, size.x),
                origin_after(rectangle_origin(form).y, form->size.y, size.y)};
  if (!vec_within_limit(origin)) return "would take the origin past 1e15, got %s";
  body_set_rectangle(body, size, origin);
  return NULL;
}

// The field is one that field_get gives for this shape, and can be written.
ALWAYS_INLINE const char *field_write(Body *body, Field field, double value) {
  static const char *const MAP_IS_FIXED = "a tile map neither turns nor scales";
  const Shape *shape = &body->shape;
  const char *fault = number_fault(value);
  if (fault) return fault;
  switch (field) {
  case FIELD_X:
    body_set_position(body, (Vec){value, shape->position.y});
    return NULL;
  case FIELD_Y:
    body_set_position(body, (Vec){shape->position.x, value});
    return NULL;
  case FIELD_VX:
    body_set_velocity(body, (Vec){value, body_own_velocity(body).y});
    return NULL;
  case FIELD_VY:
    body_set_velocity(body, (Vec){body_own_velocity(body).x, value});
    return NULL;
  case FIELD_WEIGHT:
    if (value <= 0) return "must be above 0, got %s";
    body_set_weight(body, value);
    return NULL;
  case FIELD_ANGLE:
    if (shape_kind(shape) == KIND_TILEMAP && value != shape->angle) return MAP_IS_FIXED;
    body_set_angle(body, value);
    return NULL;
  case FIELD_SCALE:
    if (value < 0) return size_fault(value);
    if (shape_kind(shape) == KIND_TILEMAP && value != shape->scale) return MAP_IS_FIXED;
    body_set_scale(body, value);
    return NULL;
  case FIELD_RADIUS:
    if (value < 0) return size_fault(value);
    body_set_radius(body, value);
    return NULL;
  case FIELD_WIDTH:
    return write_size(body, (Vec){value, shape->form->size.y}, value);
  case FIELD_HEIGHT:
    return write_size(body, (Vec){shape->form->size.x, value}, value);
  case FIELD_OX:
    body_set_rectangle(body, shape->form->size, (Vec){value, rectangle_origin(shape->form).y});
    return NULL;
  case FIELD_OY:
    body_set_rectangle(body, shape->form->size, (Vec){rectangle_origin(shape->form).x, value});
    return NULL;
  case FIELD_LENGTH:
    if (value < 0) return size_fault(value);
    if (value != capsule_length(shape->form)) body_set_length(body, value);
    return NULL;
  case FIELD_FLIP_X:
    return write_flip(body, FLIP_HORIZONTAL, value);
  case FIELD_FLIP_Y:
    return write_flip(body, FLIP_VERTICAL, value);
  case FIELD_SENSOR:
    body_set_flags(body, value != 0, body->is_disabled);
    return NULL;
  case FIELD_ENABLED:
    body_set_flags(body, body->is_sensor, value == 0);
    return NULL;
  case FIELD_LAYER:
  case FIELD_DATA:
  case FIELD_PARENT:
  case FIELD_KIND:
  case FIELD_WORLD:
  case FIELD_LOOP:
  case FIELD_COLUMNS:
  case FIELD_ROWS:
  case FIELD_TILE_WIDTH:
  case FIELD_TILE_HEIGHT:
  case FIELD_COUNT:
    break;
  }
  UNREACHABLE();
}

#endif
