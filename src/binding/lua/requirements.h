// Stops a build whose results could not be right.
#ifndef CAROM_BINDING_LUA_REQUIREMENTS_H
#define CAROM_BINDING_LUA_REQUIREMENTS_H

#include <float.h>
#include <lua.h>

#ifdef __FAST_MATH__
#error "carom needs exact arithmetic: compile it without -ffast-math"
#endif

#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0 || (defined(__i386__) && !defined(__SSE2_MATH__))
#error "x87 arithmetic rounds twice, which breaks carom's exact tests: add -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof(lua_Number) >= sizeof(double),
               "carom needs Lua numbers to be doubles: a Lua built with LUA_32BITS would round a "
               "position that rests on a wall into it");

#endif
