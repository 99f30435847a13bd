// Every call that is written as a request (request.h). A topic's list has, for each call:
//
//   CALL(holder, name in Lua, function, name of its types, signature, bindings)
//
// The holder is MODULE, SHAPE, SHAPE_AND_MODULE or WORLD. The bindings that are generated are BOTH,
// or CLASSIC for a call that no game makes in a loop, or FFI where the classic one is written out.
#ifndef CAROM_API_CALLS_H
#define CAROM_API_CALLS_H

#include "api/characters.h"
#include "api/crowds.h"
#include "api/geometry.h"
#include "api/moves.h"
#include "api/queries.h"
#include "api/shape_calls.h"
#include "api/sight.h"
#include "api/solids.h"

typedef enum {
  HOLDER_MODULE = 1,
  HOLDER_SHAPE = 2,
  HOLDER_SHAPE_AND_MODULE = HOLDER_MODULE | HOLDER_SHAPE,
  HOLDER_WORLD = 4
} Holder;

#define IF_CLASSIC_BOTH(...) __VA_ARGS__
#define IF_CLASSIC_CLASSIC(...) __VA_ARGS__
#define IF_CLASSIC_FFI(...)
#define IF_FFI_BOTH(...) __VA_ARGS__
#define IF_FFI_CLASSIC(...)
#define IF_FFI_FFI(...) __VA_ARGS__

#define API_CALLS(CALL)                                                                            \
  SHAPE_CALLS(CALL)                                                                                \
  GEOMETRY_CALLS(CALL)                                                                             \
  QUERY_CALLS(CALL)                                                                                \
  SIGHT_CALLS(CALL)                                                                                \
  MOVE_CALLS(CALL)                                                                                 \
  CHARACTER_CALLS(CALL)                                                                            \
  SOLID_CALLS(CALL)                                                                                \
  CROWD_CALLS(CALL)

#endif
