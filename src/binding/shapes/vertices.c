#include "binding/shapes/vertices.h"

#include "api/make_outline.h"
#include "binding/lua/shape_anchor.h"
#include "world/body.h"

// A table of vertices on the stack.
typedef struct {
  int table;
  Blame blame;
} VertexSource;

// Pops one coordinate.
static double pop_coordinate(lua_State *L, VertexSource source, int vertex, const char *axis,
                             int index) {
  double number;
  if (!to_number(L, -1, &number))
    BLAME(L, source.blame, "%s of vertex %d, at index %d: %s", axis, vertex + 1, index,
          push_number_fault(L, lua_gettop(L)));
  lua_pop(L, 1);
  return number;
}

static void push_entry(lua_State *L, VertexSource source, int index) {
  if (raw_get_at(L, source.table, index) == LUA_TNIL)
    BLAME(L, source.blame, "the array has a hole: index %d is nil", index);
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
    BLAME(L, source.blame, "vertex %d: table expected, as the first is, got %s", vertex + 1,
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

// Pushes the memory of a ring that is not finished yet.
static Ring *read_ring(lua_State *L, VertexSource source, int limit, const Holes *holes) {
  bool is_nested = raw_get_at(L, source.table, 1) == LUA_TTABLE;
  lua_pop(L, 1);
  // Too long a table is refused unread. The one more may be a repeat of the first vertex.
  int most_entries = (limit + 1) * (is_nested ? 1 : 2);
  int entries = (int)array_length(L, source.table, (size_t)most_entries);
  if (entries > most_entries)
    check_shape_fault(L, source.blame,
                      (ShapeFault){.cause = SHAPE_TOO_MANY_VERTICES, .limit = limit});

  int count = is_nested ? entries : entries / 2;
  Ring *ring = ring_begin(lua_newuserdata(L, ring_size(count, holes)), count, holes);
  for (int i = 0; i < count; i++)
    ring->outline.points[i] =
        is_nested ? read_nested_vertex(L, source, i) : read_flat_vertex(L, source, i);
  if (!is_nested && entries % 2)
    BLAME(L, source.blame, "an odd count of numbers: the x at index %d has no y", entries);
  return ring;
}

// Pushes a table that keeps their memory alive.
static void read_holes(lua_State *L, int argument, Holes *holes) {
  if (!lua_istable(L, argument)) bad_type(L, argument, "holes", "table");
  int count = (int)array_length(L, argument, POLYGON_VERTEX_LIMIT);
  lua_newtable(L);
  int kept = lua_gettop(L);
  bool has_room = true;
  for (int i = 1; i <= count && has_room; i++, lua_settop(L, kept)) {
    if (raw_get_at(L, argument, i) != LUA_TTABLE)
      bad_argument(L, argument, "holes", "hole %d: vertices expected, got %s%s", i,
                   type_name(L, -1), lua_isnumber(L, -1) ? "; holes is an array of outlines" : "");
    Blame blame = {argument, "holes", lua_pushfstring(L, "hole %d: ", i)};
    Ring *hole = read_ring(L, (VertexSource){kept + 1, blame}, OUTLINE_VERTEX_LIMIT, NULL);
    check_shape_fault(L, blame, ring_finish(hole, OUTLINE_POLYGON, OUTLINE_VERTEX_LIMIT));
    lua_rawseti(L, kept, i);
    has_room = holes_add(holes, hole);
  }
}

Outline check_outline(lua_State *L, int table, Blame blame, int holes, OutlineKind kind,
                      int limit) {
  if (!lua_istable(L, table)) bad_type(L, table, blame.name, "table");
  Holes rings = {0};
  if (holes) read_holes(L, holes, &rings);
  Ring *ring =
      read_ring(L, (VertexSource){table, blame}, limit, kind == OUTLINE_POLYGON ? &rings : NULL);
  ShapeFault fault = ring_finish(ring, kind, limit);
  check_shape_fault(L, shape_fault_is_in_holes(fault) ? (Blame){holes, "holes", ""} : blame, fault);
  return ring->outline;
}

// The form is a userdata of its own, so that it can be replaced.
void set_outline(lua_State *L, int shape, const Outline *outline, OutlineKind kind) {
  ensure_own_anchor(L, shape, OWN_FORM);
  void *memory = lua_newuserdata(L, form_size_for_outline(outline, kind));
  pop_into_own(L, shape, OWN_FORM);
  body_set_outline(to_body(L, shape), memory, outline, kind);
}
