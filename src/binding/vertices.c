#include "binding/vertices.h"

#include "geometry/shape/boundary.h"

#include <string.h>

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

static RAISES void raise_fault(lua_State *L, VertexSource source, OutlineFault fault) {
  if (fault == OUTLINE_NO_LENGTH)
    BAD_VERTICES(L, source, "%s", "a chain needs at least 2 different vertices");
  BAD_VERTICES(L, source, "%s",
               "the polygon has no area; it needs at least 3 vertices that are not on one line");
}

// An outline as it was read, with room after its points.
typedef struct {
  Outline outline;
  int *given; // the index that each point had in the table
  void *scratch;
} Ring;

// Pushes a userdata. `spare` is the number of points that will be added, or -1 for no scratch.
static Ring check_ring(lua_State *L, VertexSource source, OutlineKind kind, int limit, int spare) {
  bool is_nested = raw_get_at(L, source.table, 1) == LUA_TTABLE;
  lua_pop(L, 1);
  // A closing repeat of the first vertex does not count.
  int most_entries = (limit + 1) * (is_nested ? 1 : 2);
  int entries = (int)array_length(L, source.table, (size_t)most_entries);
  if (entries > most_entries) BAD_VERTICES(L, source, "too many vertices; the limit is %d", limit);

  int count = is_nested ? entries : entries / 2, room = spare < 0 ? count : count + spare;
  size_t scratch_size = spare < 0 ? 0 : boundary_scratch_size(room);
  Vec *points = lua_newuserdata(L, (size_t)room * (sizeof(Vec) + sizeof(int)) + scratch_size);
  for (int i = 0; i < count; i++)
    points[i] = is_nested ? read_nested_vertex(L, source, i) : read_flat_vertex(L, source, i);
  if (!is_nested && entries % 2)
    BAD_VERTICES(L, source, "an odd count of numbers: the x at index %d has no y", entries);
  if (count > limit && !vec_equal(points[0], points[limit]))
    BAD_VERTICES(L, source, "too many vertices; the limit is %d", limit);

  Ring ring = {{.points = points, .count = count},
               (int *)((char *)(points + room) + scratch_size),
               points + room};
  OutlineFault fault = outline_clean(&ring.outline, kind, ring.given);
  if (fault != OUTLINE_SOUND) raise_fault(L, source, fault);
  // The holes' starts take the place of their points in `given`.
  ring.outline.hole_starts = ring.given + count;
  return ring;
}

// Pushes an array of the holes' points and counts in turn, and returns the number of points.
static int read_holes(lua_State *L, int holes) {
  if (!lua_istable(L, holes)) bad_type(L, holes, "holes", "table");
  int count = (int)array_length(L, holes, POLYGON_VERTEX_LIMIT), total = 0;
  lua_newtable(L);
  int read = lua_gettop(L);
  for (int i = 1; i <= count; i++, lua_settop(L, read)) {
    if (raw_get_at(L, holes, i) != LUA_TTABLE)
      bad_argument(L, holes, "holes", "hole %d: vertices expected, got %s%s", i, type_name(L, -1),
                   lua_isnumber(L, -1) ? "; holes is an array of outlines" : "");
    VertexSource source = {read + 1, holes, "holes", lua_pushfstring(L, "hole %d: ", i)};
    Ring ring = check_ring(L, source, OUTLINE_POLYGON, OUTLINE_VERTEX_LIMIT, -1);
    lua_rawseti(L, read, 2 * (lua_Integer)i - 1);
    lua_pushinteger(L, ring.outline.count);
    lua_rawseti(L, read, 2 * (lua_Integer)i);
    if ((total += ring.outline.count) > POLYGON_VERTEX_LIMIT) break;
  }
  lua_settop(L, read);
  return total;
}

static void append_holes(lua_State *L, Outline *outline, int read) {
  for (int i = 1, last = (int)raw_length(L, read); i < last; i += 2, lua_pop(L, 2)) {
    lua_rawgeti(L, read, i);
    lua_rawgeti(L, read, i + 1);
    int count = (int)lua_tointeger(L, -1);
    memcpy(outline->points + outline->count, lua_touserdata(L, -2), (size_t)count * sizeof(Vec));
    outline->hole_starts[outline->hole_count++] = outline->count;
    outline->count += count;
  }
}

static RAISES void raise_crossing(lua_State *L, VertexSource source, int holes, const Ring *ring,
                                  SelfCrossing crossing) {
  const char *x = push_number_text(L, crossing.point.x), *y = push_number_text(L, crossing.point.y);
  int hole = ring->outline.hole_count;
  while (hole > 0 && ring->outline.hole_starts[hole - 1] > crossing.edges[1]) hole--;
  if (hole)
    bad_argument(L, holes, "holes",
                 "hole %d crosses itself, overlaps another or leaves the outline at (%s, %s)", hole,
                 x, y);
  BAD_VERTICES(
      L, source,
      "the outline crosses itself at (%s, %s), where the edges from vertex %d and vertex %d meet",
      x, y, ring->given[crossing.edges[0]] + 1, ring->given[crossing.edges[1]] + 1);
}

Outline check_outline(lua_State *L, VertexSource source, int holes, OutlineKind kind, int limit) {
  if (!lua_istable(L, source.table)) bad_type(L, source.table, source.name, "table");
  if (kind != OUTLINE_POLYGON) return check_ring(L, source, kind, limit, -1).outline;
  int hole_points = holes ? read_holes(L, holes) : 0, read = lua_gettop(L);
  Ring ring = check_ring(L, source, kind, limit, hole_points);
  if (ring.outline.count + hole_points > POLYGON_VERTEX_LIMIT)
    bad_argument(L, holes, "holes", "too many vertices; the limit is %d with all holes",
                 POLYGON_VERTEX_LIMIT);
  if (holes) append_holes(L, &ring.outline, read);
  SelfCrossing crossing;
  OutlineFault fault = boundary_find(&ring.outline, ring.scratch, &crossing);
  if (fault == OUTLINE_CROSSES_ITSELF) raise_crossing(L, source, holes, &ring, crossing);
  if (fault != OUTLINE_SOUND && ring.outline.hole_count)
    bad_argument(L, holes, "holes", "they leave the polygon no area");
  if (fault != OUTLINE_SOUND) raise_fault(L, source, fault);
  return ring.outline;
}
