// What the FFI overlay calls. These functions never touch the Lua state: they are given the
// payloads of userdata whose metatables the overlay has checked, and write to the overlay's own
// buffers. Each returns REFUSED for anything amiss, and the overlay then calls the classic
// function, so that there is one set of errors.
#ifndef CAROM_BINDING_NATIVE_H
#define CAROM_BINDING_NATIVE_H

#include "binding/lua/objects.h"
#include "binding/lua/record.h"
#include "query/call.h"
#include "query/pairs.h"

// LuaJIT has the C API of Lua 5.1.
#if LUA_VERSION_NUM == 501

// Types that both sides read are written once, and handed to the FFI as text.
#define DECLARE_NUMBER(name, place) double name;
#define DECLARE_PLACE(name, place) int32_t name;
#define HIT_FIELDS                                                                                 \
  CAST_NUMBERS(DECLARE_NUMBER)                                                                     \
  MOVE_NUMBERS(DECLARE_NUMBER) PLACE_NUMBERS(DECLARE_PLACE) int32_t slot, response, inside;
#define CHANNEL_FIELDS                                                                             \
  double ticket, numbers[5];                                                                       \
  int32_t slots[1024];                                                                             \
  struct {                                                                                         \
    HIT_FIELDS                                                                                     \
  } hits[64];                                                                                      \
  uint64_t filter[64], kept_layers[4];
#define CURSOR_FIELDS                                                                              \
  double next_serial;                                                                              \
  int32_t next, count, capacity, removals;
#define SHAPE_FIELDS                                                                               \
  double x, y, reach;                                                                              \
  const void *form;

typedef struct {
  CHANNEL_FIELDS
} Channel;
typedef struct {
  CURSOR_FIELDS
} Cursor;
typedef struct {
  SHAPE_FIELDS
} ShapeView;

// In place of a layer's number: all those that the call's other filter leaves out.
#define OTHER_LAYERS (-5)

#define SHAPE_VIEW_AT offsetof(ShapeObject, body.shape.position)
#define PAIR_SIZE sizeof(Pair)
#define SWEPT_PAIR_SIZE sizeof(SweptPair)
_Static_assert(sizeof(Filter) <= sizeof((Channel *)0)->filter, "a channel holds a filter");
_Static_assert(sizeof(LayerSet) == sizeof((Channel *)0)->kept_layers, "and a set of layers");
_Static_assert(SHAPE_VIEW_AT + offsetof(ShapeView, form) == offsetof(ShapeObject, body.shape.form),
               "one layout");

#define NATIVE_FUNCTIONS(F)                                                                        \
  F(int, set_position, void *, double, double)                                                     \
  F(int, translate, void *, double, double)                                                        \
  F(int, set_velocity, void *, double, double)                                                     \
  F(double, get_field, void *, int)                                                                \
  F(int, set_field, void *, int, double)                                                           \
  F(int, kind, void *)                                                                             \
  F(int, has_own_anchor, void *)                                                                   \
  F(int, has_flip, void *, int)                                                                    \
  F(int, set_flip, void *, int, int)                                                               \
  F(int, note_data, void *)                                                                        \
  F(double, world_key, void *)                                                                     \
  F(int, layer, void *)                                                                            \
  F(int, bounds, void *, void *)                                                                   \
  F(int, overlaps, void *, void *)                                                                 \
  F(int, contact, void *, void *, void *)                                                          \
  F(int, distance, void *, void *, void *)                                                         \
  F(double, center_distance, void *, void *)                                                       \
  F(int, sweep, void *, void *, void *, double, double, double, double)                            \
  F(int, contains, void *, double, double)                                                         \
  F(int, raycast, void *, void *, double, double, double, double)                                  \
  F(int, circles_overlap, double, double, double, double, double, double)                          \
  F(int, reflect, void *, double, double, double, double, double)                                  \
  F(double, sin, double)                                                                           \
  F(double, cos, double)                                                                           \
  F(double, atan2, double, double)                                                                 \
  F(int, has, void *, void *)                                                                      \
  F(int, count, void *, void *, int)                                                               \
  F(int, removals, void *)                                                                         \
  F(int, advance, void *, double, int)                                                             \
  F(int, begin_filter, void *, int)                                                                \
  F(int, allow, void *, int, int)                                                                  \
  F(int, keep_layers, void *)                                                                      \
  F(int, query_circle, void *, void *, int, double, double, double)                                \
  F(int, query_rectangle, void *, void *, int, double, double, double, double)                     \
  F(int, query_shape, void *, void *, int, void *)                                                 \
  F(int, nearest, void *, void *, int, double, double, double, int)                                \
  F(int, cast_ray, void *, void *, int, double, double, double, double, int)                       \
  F(int, cast_shape, void *, void *, int, void *, double, double)                                  \
  F(int, check, void *, void *, int, void *, double, double)                                       \
  F(int, set_motion, void *, double, double, double, double)                                       \
  F(int, walk, void *, void *, int, void *, double, double, double, double, double)                \
  F(int, move_solid, void *, void *, int, int, void *, double, double, double, int)                \
  F(int, find_pairs, void *, void *, int, int, int, double, void *, void *)                        \
  F(int, still_has, void *, int, int, double)

// NOLINTNEXTLINE(bugprone-macro-parentheses): this declares a member.
#define DECLARE_NATIVE(Result, name, ...) Result (*name)(__VA_ARGS__);

typedef struct {
  NATIVE_FUNCTIONS(DECLARE_NATIVE)
} Natives;

CAROM_SHARED Natives native_functions(void);

#endif
#endif
