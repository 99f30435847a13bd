#include "binding/shapes/faults.h"

#include "geometry/shape/tilemap.h"

void check_shape_fault(lua_State *L, Blame blame, ShapeFault fault) {
  switch (fault.cause) {
  case SHAPE_SOUND:
    return;
  case SHAPE_TOO_MANY_VERTICES:
    BLAME(L, blame, "too many vertices; the limit is %d", fault.limit);
  case SHAPE_NO_LENGTH:
    BLAME(L, blame, "%s", "a chain needs at least 2 different vertices");
  case SHAPE_NO_AREA:
    BLAME(L, blame, "%s",
          "the polygon has no area; it needs at least 3 vertices that are not on one line");
  case SHAPE_CROSSES_ITSELF:
    BLAME(
        L, blame,
        "the outline crosses itself at (%s, %s), where the edges from vertex %d and vertex %d meet",
        push_number_text(L, fault.point.x), push_number_text(L, fault.point.y),
        fault.vertices[0] + 1, fault.vertices[1] + 1);
  case SHAPE_TOO_MANY_WITH_HOLES:
    BLAME(L, blame, "too many vertices; the limit is %d with all holes", POLYGON_VERTEX_LIMIT);
  case SHAPE_HOLE_CROSSES:
    BLAME(L, blame, "hole %d crosses itself, overlaps another or leaves the outline at (%s, %s)",
          fault.hole + 1, push_number_text(L, fault.point.x), push_number_text(L, fault.point.y));
  case SHAPE_ALL_HOLES:
    BLAME(L, blame, "%s", "they leave the polygon no area");
  case SHAPE_EMPTY:
    BLAME(L, blame, "%s", "the array is empty");
  case SHAPE_TOO_MANY_PARTS:
    BLAME(L, blame, "too many parts; the limit is %d", COMPOUND_PART_LIMIT);
  case SHAPE_CANNOT_BE_PART:
    BLAME(L, blame, "a %s cannot be a part", kind_name(fault.part));
  case SHAPE_TOO_MANY_TILES:
    BLAME(L, blame, "too many tiles; the limit is 2^26 (%d)", TILE_LIMIT);
  case SHAPE_UNEVEN_ROWS:
    BLAME(L, blame, "%d tiles do not fill whole rows of %d columns", fault.tiles, fault.columns);
  case SHAPE_TOO_MANY_KINDS:
    blame.context = ""; // no one kind is at fault
    BLAME(L, blame, "more than %d slopes and shapes, which is the limit", TILE_KIND_LIMIT);
  case SHAPE_MAP_AS_TILE:
    BLAME(L, blame, "%s", "a tile map cannot be a tile");
  case SHAPE_TILE_PART_TOO_LARGE:
    BLAME(L, blame, "too many vertices; the limit for each part of a tile is %d",
          TILE_PART_POINT_LIMIT);
  }
}
