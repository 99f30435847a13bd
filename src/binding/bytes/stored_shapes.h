// Making the shapes of a stored world, by the steps of their constructors.
#ifndef CAROM_BINDING_BYTES_STORED_SHAPES_H
#define CAROM_BINDING_BYTES_STORED_SHAPES_H

#include "api/decode.h"
#include "binding/lua/arguments.h"

typedef struct {
  lua_State *L;
  Decoder decoder;
  uint32_t place; // of the shape that is being read, from 1; or 0
  int part_data;  // where on the stack a table has the data of compounds' parts, by place; or 0
} Loader;

// Raises the decoder's fault.
CAROM_SHARED RAISES void bad_bytes(Loader *loader);
static inline void check_decoded(Loader *loader) {
  if (loader->decoder.fault) bad_bytes(loader);
}

// Pushes the next shape, in no world.
CAROM_SHARED Body *push_stored_shape(Loader *loader, ShapeFields *fields);

#endif
