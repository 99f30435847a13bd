// The errors for shapes that cannot be made.
#ifndef CAROM_BINDING_SHAPES_FAULTS_H
#define CAROM_BINDING_SHAPES_FAULTS_H

#include "api/shape_fault.h"
#include "binding/lua/arguments.h"

// The argument that an error names.
typedef struct {
  int argument;
  const char *name;
  const char *context; // goes before the cause, such as "hole 2: "
} Blame;

#define BLAME(L, blame, format, ...)                                                               \
  bad_argument(L, (blame).argument, (blame).name, "%s" format, (blame).context, __VA_ARGS__)

// Returns only if there is no fault.
CAROM_SHARED void check_shape_fault(lua_State *L, Blame blame, ShapeFault fault);

#endif
