// Copies a body into the caller's memory. The copy is in no world, and shares only what
// world/given.h has.
#ifndef CAROM_API_MAKE_CLONE_H
#define CAROM_API_MAKE_CLONE_H

#include "world/given.h"

// 0 for a shape that has no form.
CAROM_SHARED size_t clone_form_size(const Shape *shape);
// A map takes an empty palette with room for the load of its own.
CAROM_SHARED Body clone_make(const Body *original, void *form_memory, Palette *palette);

#endif
