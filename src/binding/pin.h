// Keeps this library in the process until it ends.
//
// LuaJIT and Lua 5.1 unload a library as the state closes, before they run the finalizers of older
// objects. One of those that called carom would jump into unmapped memory.
#ifndef CAROM_BINDING_PIN_H
#define CAROM_BINDING_PIN_H

#include "base/linkage.h"

CAROM_SHARED void pin_library(void);

#endif
