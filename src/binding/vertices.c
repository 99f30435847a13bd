#include "binding/vertices.h"

#define BAD_VERTICES(L, source, format, ...)                                                       \
  bad_argument(L, (source).argument, (source).name, "%s" format, (source).context, __VA_ARGS__)

// Pops one coordinate.
static double pop_coordinate(lua_State *L, VertexSource source, int vertex, const char *axis,
                             int index) {
  double number;
  if (!to_number(L, -1, &number))
    BAD_VERTICES(L, source, "%s of vertex %d, at index %d: %s", axis, vertex + 1, index,
                 push_number_fault(L, lua_gettop(L)));
  lua_pop(L, 1);
  return number;
}

static void push_entry(lua_State *L, VertexSource source, int index) {
  if (raw_get_at(L, source.table, index) == LUA_TNIL)
    BAD_VERTICES(L, source, "the array has a hole: index %d is nil", index);
}

static Vec read_flat_vertex(lua_State *L, VertexSource source, int vertex) {
  push_entry(L, source, 2 * vertex + 1);
  double x = pop_coordinate(L, source, vertex, "x", 2 * vertex + 1);
  push_entry(L, source, 2 * vertex + 2);
  return (Vec){x, pop_coordinate(L, source, vertex, "y", 2 * vertex + 2)};
}

static Vec read_nested_vertex(lua_State *L, VertexSource source, int vertex) {
  push_entry(L, source, vertex + 1);
  if (!lua_istable(L, -1))
    BAD_VERTICES(L, source, "vertex %d: table expected, as the first is, got %s", vertex + 1,
                 type_name(L, -1));
  double coordinates[2];
  for (int axis = 0; axis < 2; axis++) {
    if (raw_get_at(L, -1, axis + 1) == LUA_TNIL) {
      lua_pop(L, 1);
      lua_getfield(L, -1, axis ? "y" : "x");
    }
    coordinates[axis] = pop_coordinate(L, source, vertex, axis ? "y" : "x", vertex + 1);
  }
  lua_pop(L, 1);
  return (Vec){coordinates[0], coordinates[1]};
}

static RAISES void raise_fault(lua_State *L, VertexSource source, OutlineFault fault,
                               const Outline *outline) {
  if (fault == OUTLINE_NO_LENGTH)
    BAD_VERTICES(L, source, "%s", "a chain needs at least 2 different vertices");
  if (fault == OUTLINE_NO_AREA)
    BAD_VERTICES(L, source, "%s",
                 "the polygon has no area; it needs at least 3 vertices that are not on one line");
  const char *x = push_number_text(L, outline->crossing.x);
  BAD_VERTICES(
      L, source,
      "the outline crosses itself at (%s, %s), where the edges from vertex %d and vertex %d meet",
      x, push_number_text(L, outline->crossing.y), outline->crossing_edges[0] + 1,
      outline->crossing_edges[1] + 1);
}

Outline check_outline(lua_State *L, VertexSource source, OutlineKind kind, int limit) {
  if (!lua_istable(L, source.table)) bad_type(L, source.table, source.name, "table");
  bool is_nested = raw_get_at(L, source.table, 1) == LUA_TTABLE;
  lua_pop(L, 1);
  // A closing repeat of the first vertex does not count.
  int most_entries = (limit + 1) * (is_nested ? 1 : 2);
  int entries = (int)array_length(L, source.table, (size_t)most_entries);
  if (entries > most_entries) BAD_VERTICES(L, source, "too many vertices; the limit is %d", limit);

  int count = is_nested ? entries : entries / 2;
  Vec *points = lua_newuserdata(L, (size_t)count * sizeof(Vec) + outline_scratch_size(count));
  for (int i = 0; i < count; i++)
    points[i] = is_nested ? read_nested_vertex(L, source, i) : read_flat_vertex(L, source, i);
  if (!is_nested && entries % 2)
    BAD_VERTICES(L, source, "an odd count of numbers: the x at index %d has no y", entries);
  if (count > limit && !vec_equal(points[0], points[limit]))
    BAD_VERTICES(L, source, "too many vertices; the limit is %d", limit);

  Outline outline = {.points = points, .count = count};
  OutlineFault fault = outline_clean(&outline, kind, points + count);
  if (fault != OUTLINE_SOUND) raise_fault(L, source, fault, &outline);
  return outline;
}
