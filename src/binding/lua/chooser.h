// The state of a call that takes a filter or responses, and the asking of a game's function.
#ifndef CAROM_BINDING_LUA_CHOOSER_H
#define CAROM_BINDING_LUA_CHOOSER_H

#include "binding/lua/arguments.h"
#include "query/call.h"

#define FEW_VERDICTS 64

typedef struct {
  World *world;
  int argument, value; // the one to blame, and the place of the filter itself
  const char *name;
  int mover;    // for responses, the mover's place on the stack; 0 for a filter
  int verdicts; // the place of the userdata that holds them, once they are more than a few
  Filter filter;
  Call call;
  uint64_t few_verdicts[2 * FEW_VERDICTS];
} Chooser;

static inline void chooser_init(Chooser *chooser, World *world, int argument, const char *name,
                                int mover) {
  chooser->world = world;
  chooser->argument = chooser->value = argument;
  chooser->name = name;
  chooser->mover = mover;
  chooser->verdicts = 0;
  chooser->filter.verdict_count = 0;
  chooser->filter.is_for_mover = mover != 0;
  chooser->filter.first_new_serial = world->next_serial;
}

// One for each Lua state. LuaJIT cannot compile a loop in C, so the overlay may give a function
// that asks about many shapes at once: it turns each of `slots` into the response for that shape.
#define ASKING_FIELDS int32_t depth, slots[256];
typedef struct {
  ASKING_FIELDS
} Asking;

// RESPONSE_NONE for nil and false. `source` says in an error where the value came from.
CAROM_SHARED Response check_response(lua_State *L, const Chooser *chooser, int index,
                                     const char *source);
// Gets the verdicts that the call lacked, and returns whether its results hold with them. May leave
// a value on the stack.
CAROM_SHARED bool ask_about_all(lua_State *L, Chooser *chooser);
CAROM_SHARED void release_verdicts(lua_State *L, const Chooser *chooser);

#endif
