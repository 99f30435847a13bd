#include "binding/lua/arguments.h"

#include <stdarg.h>
#include <stdio.h>

// Raises the message on top, blaming the caller's line.
static RAISES void raise_message(lua_State *L) {
  luaL_where(L, lua_tostring(L, FUNCTION_NAME)[0] == MARK_STEP ? 2 : 1);
  lua_insert(L, -2);
  lua_concat(L, 2);
  lua_error(L);
  __builtin_unreachable();
}

void bad_argument(lua_State *L, int index, const char *name, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *cause = lua_pushvfstring(L, format, values);
  va_end(values);
  const char *marked = lua_tostring(L, FUNCTION_NAME), *function = marked + 1;
  int number = marked[0] == MARK_METHOD || marked[0] == MARK_STEP ? index - 1 : index;
  if (marked[0] == MARK_FIELD)
    lua_pushfstring(L, "bad value for field '%s' (%s)", name, cause);
  else if (number == 0)
    lua_pushfstring(L, "bad self to '%s' (%s)", function, cause);
  else
    lua_pushfstring(L, "bad argument #%d '%s' to '%s' (%s)", number, name, function, cause);
  raise_message(L);
}

void bad_value(lua_State *L, Source source, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *cause = lua_pushvfstring(L, format, values);
  va_end(values);
  if (!source.within) bad_argument(L, source.argument, source.name, "%s", cause);
  bad_argument(L, source.argument, source.within, "'%s': %s", source.name, cause);
}

void bad_number_value(lua_State *L, Source source, const char *cause, double number) {
  bad_value(L, source, cause, push_number_text(L, number));
}

void bad_call(lua_State *L, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *cause = lua_pushvfstring(L, format, values);
  va_end(values);
  lua_pushfstring(L, "bad call to '%s' (%s)", lua_tostring(L, FUNCTION_NAME) + 1, cause);
  raise_message(L);
}

const char *type_name(lua_State *L, int index) {
  if (to_body(L, index)) return "shape";
  if (to_world(L, index)) return "world";
  return lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
}

static const char *call_hint(lua_State *L, int index, const char *expected) {
  char mark = lua_tostring(L, FUNCTION_NAME)[0];
  if (mark == MARK_METHOD && index == 1) return "; use ':' in place of '.'";
  if (mark == MARK_METHOD && index == 2 && expected[0] == 's' && to_body(L, 1))
    return "; if this is a call with '.', use ':'";
  lua_rawgeti(L, MODULE_STATE, STATE_MODULE);
  bool got_module = index == 1 && lua_gettop(L) > 1 && lua_rawequal(L, 1, -1);
  lua_pop(L, 1);
  return mark == MARK_FUNCTION && got_module ? "; use '.' in place of ':'" : "";
}

void bad_value_type(lua_State *L, Source source, const char *expected) {
  bad_value(L, source, "%s expected, got %s%s", expected, type_name(L, source.place),
            call_hint(L, source.place, expected));
}

void bad_type(lua_State *L, int index, const char *name, const char *expected) {
  bad_value_type(L, argument_at(index, name), expected);
}

const char *kind_name(ShapeKind kind) {
  static const char *const names[] = {"circle",  "capsule", "segment",  "rectangle",
                                      "polygon", "chain",   "compound", "tilemap"};
  return names[kind];
}

void bad_kind(lua_State *L, int index, const char *name, const char *expected) {
  bad_argument(L, index, name, "%s expected, got %s", expected,
               kind_name(shape_kind(&to_body(L, index)->shape)));
}

const char *push_number_text(lua_State *L, double number) {
  char text[32];
  if (!isfinite(number))
    return lua_pushfstring(L, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
  (void)snprintf(text, sizeof text, "%.14g", number + 0.0);
  return lua_pushfstring(L, "%s", text);
}

const char *push_number_fault(lua_State *L, int index) {
  if (!lua_isnumber(L, index))
    return lua_pushfstring(L, "number expected, got %s", type_name(L, index));
  double number = lua_tonumber(L, index);
  return lua_pushfstring(L, number_fault(number), push_number_text(L, number));
}

void raise_status(lua_State *L, Status status) {
  if (status == STATUS_TOO_MANY_PAIRS)
    bad_call(L, "more than 2^24 pairs, which is the limit; are many shapes on one spot?");
  if (status == STATUS_TOO_FAR)
    bad_call(L, "a position would pass the limit; it must be at most 1e15");
  if (status == STATUS_NOT_MOVABLE) bad_call(L, ONLY_MAPS_STAY);
  // Lua's own words, which from 5.4 on also make it a memory error.
  lua_pushliteral(L, "not enough memory");
  lua_error(L);
  __builtin_unreachable();
}

int check_whole(lua_State *L, int index, const char *name, int least, int most) {
  double number = check_number(L, index, name);
  if (number != floor(number) || number < least || number > most)
    bad_argument(L, index, name, "must be a whole number from %d to %d, got %s", least, most,
                 push_number_text(L, number));
  return (int)number;
}

void check_layer_name(lua_State *L, int index, const char *name) {
  if (lua_type(L, index) != LUA_TSTRING) bad_type(L, index, name, "layer name (a string)");
}

size_t array_length(lua_State *L, int index, size_t limit) {
  double length = (double)raw_length(L, index);
  if (length > (double)limit) return limit + 1;
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (lua_type(L, -2) != LUA_TNUMBER) continue;
    double key = lua_tonumber(L, -2);
    if (key > length && key == floor(key)) length = key;
  }
  return (size_t)lesser(length, (double)limit + 1);
}
