// Copies a body into the caller's memory. The copy shares nothing with it, and is in no world.
#ifndef CAROM_API_MAKE_CLONE_H
#define CAROM_API_MAKE_CLONE_H

#include "world/world.h"

// Each is 0 for a shape that has none.
CAROM_SHARED size_t clone_form_size(const Shape *shape);
CAROM_SHARED size_t clone_palette_size(const Shape *shape);

CAROM_SHARED Body clone_make(const Body *original, void *form_memory, void *palette_memory);

#endif
