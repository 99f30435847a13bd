// What the FFI overlay calls: the natives. They never touch the Lua state. They are given the
// payloads of userdata whose metatables the overlay has checked, and leave their results in its
// Channel. Each returns NATIVE_REFUSED for anything amiss, and the overlay then calls the classic
// function, so that there is one set of errors.
//
// Whatever both sides read is declared once, here, and handed to the FFI as text.
#ifndef CAROM_BINDING_FFI_NATIVE_H
#define CAROM_BINDING_FFI_NATIVE_H

#include "api/calls.h"
#include "api/loops.h"
#include "binding/lua/objects.h"
#include "binding/lua/record.h"

// LuaJIT has the C API of Lua 5.1.
#if LUA_VERSION_NUM == 501

// A native of api/calls.h returns the length of its list, or 0, or else one of these.
enum { NATIVE_REFUSED = -1, NATIVE_MISS = -2, NATIVE_COMMITTED = -3 };

// A filter is passed as a layer's number, as UNUSED_LAYER, or as one of these.
enum {
  NO_FILTER = ALL_LAYERS,
  BUILT_FILTER = -3, // in the channel: the first for a call's first filter, and so on
  MEETS_NOTHING = -4,
  BARE_RESPONSE = -5 // less the response
};

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations.
#define DECLARE_NUMBER(name, place) double name;
#define DECLARE_PLACE(name, place) int32_t name;
#define HIT_FIELDS                                                                                 \
  CAST_NUMBERS(DECLARE_NUMBER)                                                                     \
  MOVE_NUMBERS(DECLARE_NUMBER)                                                                     \
  PLACE_NUMBERS(DECLARE_PLACE) int32_t slot, response, inside, hasInside;

// A finalizer can run between any two lines of the overlay, and use the channel too. So each call
// takes the next ticket, and what it reads is good only if the channel still has that ticket.
// A slot is the place of a shape in its world's table. Longer lists go the classic way.
#define CHANNEL_FIELDS                                                                             \
  double ticket;                                                                                   \
  int32_t slots[1024];                                                                             \
  double numbers[2048];                                                                            \
  struct {                                                                                         \
    HIT_FIELDS                                                                                     \
  } hits[64];

#define DECLARE_CALL_RESULT(holder, name, function, Name, SIGNATURE, bindings)                     \
  Name##Result function;
typedef struct {
  CHANNEL_FIELDS
  union {
    API_CALLS(DECLARE_CALL_RESULT)
  } result;
  // The overlay reads none of these.
  Filter filters[FILTERS_PER_CALL];
  uint64_t exception_lists[FILTERS_PER_CALL]; // their numbers; 0 for one that lacked memory
  Outcome outcome;
  uint32_t removals; // the world's, as the call ran
} Channel;

// A circle, for the tests that cost less than a call.
#define CIRCLE_VIEW_FIELDS                                                                         \
  double x, y, reach;                                                                              \
  const void *form;
typedef struct {
  CIRCLE_VIEW_FIELDS
} CircleView;
#define CIRCLE_VIEW_AT offsetof(ShapeObject, body.shape.position)
_Static_assert(CIRCLE_VIEW_AT + offsetof(CircleView, form) ==
                   offsetof(ShapeObject, body.shape.form),
               "one layout");

// How each type of argument is passed. One that is optional and nil comes as NaN, or a flag as -1.
#define PARAMETER_number(name) , double name
#define PARAMETER_size PARAMETER_number
#define PARAMETER_angle PARAMETER_number
#define PARAMETER_flag(name) , int name
#define PARAMETER_shape(name) , void *name
#define PARAMETER_mover PARAMETER_shape
#define PARAMETER_circle PARAMETER_shape
#define PARAMETER_world(name) , void *name, double ticket
#define PARAMETER_filter(name) , int name
#define PARAMETER_responses PARAMETER_filter
#define PARAMETER_solids PARAMETER_filter
#define PARAMETER_obstacles PARAMETER_filter
#define PARAMETER_records(name)
#define PARAMETER_layers PARAMETER_filter
#define PARAMETER_options(name)
#define PARAMETER_out(name)
#define PARAMETER_ready_out(name)
#define PARAMETER_OF(type, name) PARAMETER_##type(name)
#define PARAMETER_OF_OPTIONAL(type, name, otherwise) PARAMETER_##type(name)
#define PARAMETERS_OF(SIGNATURE)                                                                   \
  void *channel SIGNATURE(PARAMETER_OF, PARAMETER_OF_OPTIONAL, PARAMETER_OF_OPTIONAL, SKIP)

// The natives that are no public call: F(result, name, parameters)
#define HELPER_NATIVES(F)                                                                          \
  F(double, get_field, void *shape, int field)                                                     \
  F(int, set_field, void *shape, int field, double value)                                          \
  F(int, kind, void *shape)                                                                        \
  F(int, has_own_anchor, void *shape)                                                              \
  F(void, note_data, void *shape)                                                                  \
  F(int, parent_slot, void *shape)                                                                 \
  F(double, world_key, void *shape)                                                                \
  F(int, layer, void *shape)                                                                       \
  F(int, removals, void *world)                                                                    \
  F(void, begin_filter, void *channel, int nth, int has_responses)                                 \
  F(void, allow, void *channel, int nth, int layer, int response)                                  \
  F(void, omit_one_way, void *channel, int nth)                                                    \
  F(void, except, void *channel, int nth, void *world, void *shape)                                \
  F(int, finish, void *channel, void *world, double ticket)                                        \
  F(int, find_pairs, void *channel, void *world, double ticket, int first, int second,             \
    int is_swept, double dt, void *cursor, void *pairs)                                            \
  F(int, still_has, void *cursor, void *world, int a, int b)                                       \
  F(int, count_layers, void *channel, void *world, double ticket, int layers)                      \
  F(int, get_places, void *channel, void *world, double ticket, int layers, void *places,          \
    int count)                                                                                     \
  F(int, set_places, void *channel, void *world, double ticket, int layers, void *places, int count)

#define DECLARE_HELPER(Result, name, ...) Result (*name)(__VA_ARGS__);
#define DECLARE_NATIVE(holder, name, function, Name, SIGNATURE, bindings)                          \
  IF_FFI_##bindings(int (*function)(PARAMETERS_OF(SIGNATURE));)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
  HELPER_NATIVES(DECLARE_HELPER)
  API_CALLS(DECLARE_NATIVE)
} Natives;

CAROM_SHARED Natives native_functions(void);

#endif
#endif
