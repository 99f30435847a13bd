// The numbers of a hit record: each one's name in Lua, and its place in a Hit. Both bindings fill
// their records from these lists.
#ifndef CAROM_BINDING_LUA_RECORD_H
#define CAROM_BINDING_LUA_RECORD_H

#include "query/hit.h"

#define CAST_NUMBERS(F) F(t, t) F(x, point.x) F(y, point.y) F(nx, normal.x) F(ny, normal.y)
#define MOVE_NUMBERS(F)                                                                            \
  F(touchX, position.x) F(touchY, position.y) F(dirX, direction.x) F(dirY, direction.y)
// Whole numbers, which a record has only where they are above 0.
#define PLACE_NUMBERS(F) F(column, column) F(row, row) F(part, part)

static inline bool has_inside_field(const Hit *hit) { return hit->response || hit->tells_inside; }

#endif
