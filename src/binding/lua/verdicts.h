// An argument that is a filter or responses, and the asking of a game's function for its verdicts.
#ifndef CAROM_BINDING_LUA_VERDICTS_H
#define CAROM_BINDING_LUA_VERDICTS_H

#include "binding/lua/arguments.h"

#define FEW_VERDICTS 64

// Which forms an argument may take; api/request.h has a type for each but a rule.
typedef enum {
  USE_FILTER,
  USE_RESPONSES,
  USE_SOLIDS,
  USE_OBSTACLES,
  USE_LAYERS,
  USE_RULE
} FilterUse;

typedef struct {
  Filter filter; // first, so that a call's filter leads back here
  World *world;
  Source source;
  FilterUse use;
  int nth;      // among the call's filters
  int mover;    // for responses, the mover's place on the stack; otherwise 0
  int verdicts; // the place of the userdata that holds them, once they are more than a few
  // For a rule, which may name new layers: those that it names, and the place for a name with no
  // number.
  LayerSet mentioned;
  int unnumbered;
  uint64_t few_verdicts[2 * FEW_VERDICTS];
} FilterArgument;

// One for each Lua state. LuaJIT cannot compile a loop in C, so the overlay may give a function
// that asks about many shapes at once: it turns each of `slots` into the response for that shape.
#define VERDICT_BATCH_FIELDS int32_t depth, slots[256];
typedef struct {
  VERDICT_BATCH_FIELDS
} VerdictBatch;

// RESPONSE_NONE for any value but a response's name.
CAROM_SHARED Response to_response(lua_State *L, int index);
// RESPONSE_NONE for nil and false. `origin` says in an error where the value came from.
CAROM_SHARED Response check_response(lua_State *L, const FilterArgument *argument, int index,
                                     const char *origin);
// Gets the verdicts that the call lacked, and returns whether its results hold with them. The
// call's filter is that of a FilterArgument. May leave a value on the stack.
CAROM_SHARED bool get_verdicts(lua_State *L, Call *call);
CAROM_SHARED void release_verdicts(lua_State *L, const FilterArgument *argument);

#endif
