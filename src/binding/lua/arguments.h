// Checks of arguments, and the errors that they raise. Indexes are those of the Lua stack.
#ifndef CAROM_BINDING_LUA_ARGUMENTS_H
#define CAROM_BINDING_LUA_ARGUMENTS_H

#include "api/request.h"
#include "binding/lua/objects.h"

#define RAISES __attribute__((noreturn, cold))

// Where a value is on the stack, and what to blame for it.
typedef struct {
  int place, argument;
  const char *name;
  const char *within; // the name of the argument, if the value is a field of it; otherwise NULL
} Source;

static inline Source argument_at(int index, const char *name) {
  return (Source){index, index, name, NULL};
}

// The format is that of lua_pushfstring.
CAROM_SHARED RAISES void bad_argument(lua_State *L, int index, const char *name, const char *format,
                                      ...);
CAROM_SHARED RAISES void bad_value(lua_State *L, Source source, const char *format, ...);
// `cause` may have %s for the number.
CAROM_SHARED RAISES void bad_number_value(lua_State *L, Source source, const char *cause,
                                          double number);
CAROM_SHARED RAISES void bad_value_type(lua_State *L, Source source, const char *expected);
CAROM_SHARED RAISES void bad_type(lua_State *L, int index, const char *name, const char *expected);
// For a shape of the wrong kind.
CAROM_SHARED RAISES void bad_kind(lua_State *L, int index, const char *name, const char *expected);
// For what is wrong with a call as a whole.
CAROM_SHARED RAISES void bad_call(lua_State *L, const char *format, ...);
CAROM_SHARED RAISES void raise_status(lua_State *L, Status status);

// These push a string and return it. It reads the same on every Lua.
CAROM_SHARED const char *push_number_text(lua_State *L, double number);
CAROM_SHARED const char *push_number_fault(lua_State *L, int index);

CAROM_SHARED const char *type_name(lua_State *L, int index);
CAROM_SHARED const char *kind_name(ShapeKind kind);

static inline bool to_number(lua_State *L, int index, double *number) {
  *number = lua_tonumber(L, index);
  return *number == 0 ? lua_isnumber(L, index) : within_limit(*number);
}

ALWAYS_INLINE double check_number_by(lua_State *L, Source source, const char *(*fault_of)(double)) {
  double number = lua_tonumber(L, source.place);
  if (number == 0 && !lua_isnumber(L, source.place)) bad_value_type(L, source, "number");
  const char *fault = fault_of(number);
  if (fault) bad_number_value(L, source, fault, number);
  return number;
}

static inline double check_number(lua_State *L, int index, const char *name) {
  return check_number_by(L, argument_at(index, name), number_fault);
}

static inline double optional_number(lua_State *L, int index, const char *name, double otherwise) {
  return lua_isnoneornil(L, index) ? otherwise : check_number(L, index, name);
}

static inline double check_size(lua_State *L, int index, const char *name) {
  return check_number_by(L, argument_at(index, name), size_fault);
}

static inline bool check_flag(lua_State *L, Source source) {
  if (!lua_isboolean(L, source.place)) bad_value_type(L, source, "boolean");
  return lua_toboolean(L, source.place);
}

// Two arguments in a row.
static inline Vec check_vec(lua_State *L, int index, const char *x_name, const char *y_name) {
  double x = check_number(L, index, x_name);
  return (Vec){x, check_number(L, index + 1, y_name)};
}

static inline Vec check_dimensions(lua_State *L, int index) {
  double width = check_size(L, index, "width");
  return (Vec){width, check_size(L, index + 1, "height")};
}

CAROM_SHARED int check_whole(lua_State *L, int index, const char *name, int least, int most);
CAROM_SHARED void check_layer_name(lua_State *L, int index, const char *name);

static inline Body *check_body(lua_State *L, int index, const char *name) {
  Body *body = to_body(L, index);
  if (!body) bad_type(L, index, name, "shape");
  return body;
}

static inline World *check_world(lua_State *L) {
  World *world = to_world(L, 1);
  if (!world) bad_type(L, 1, "world", "world");
  return world;
}

static inline void check_not_collected(lua_State *L, World *world) {
  if (object_of_world(world)->is_finalized) bad_call(L, "the world has been collected");
}

static inline void check_status(lua_State *L, Status status) {
  if (status != STATUS_OK) raise_status(L, status);
}

// The length of an array, counted past any holes. Counting stops once it is above `limit`.
CAROM_SHARED size_t array_length(lua_State *L, int index, size_t limit);

static inline int push_vec(lua_State *L, Vec v) {
  lua_pushnumber(L, v.x);
  lua_pushnumber(L, v.y);
  return 2;
}

static inline int push_miss(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

static inline int push_impact(lua_State *L, double t, Vec point, Vec normal) {
  lua_pushnumber(L, t + 0.0);
  push_vec(L, vec_tidy(point));
  push_vec(L, vec_tidy(normal));
  return 5;
}

#endif
