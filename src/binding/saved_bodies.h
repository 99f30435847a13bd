// The bodies of a world as four ledgers, by handle, since their parts change at different rates:
// positions, states, forms, and members, which say what is where and hold its Lua values.
// The world is at index 1.
#ifndef CAROM_BINDING_SAVED_BODIES_H
#define CAROM_BINDING_SAVED_BODIES_H

#include "binding/ledger.h"
#include "world/validate.h"

// The first slots of a table that holds a version.
enum { ROOT_POSITIONS = 1, ROOT_STATES, ROOT_FORMS, ROOT_MEMBERS, ROOT_COUNT = ROOT_MEMBERS };

typedef struct {
  Pool pool;
  World *world;
  int shapes;         // the place on the stack of the world's, by handle + 1
  int newest;         // and of the version from which the world's changes count
  uint32_t *arrivals; // by layer, while a restore makes room
} Archive;

// Each `prepare` does all that can fail. False if it may have run a finalizer, and must run again.
CAROM_SHARED bool prepare_to_save_bodies(const Archive *archive);
CAROM_SHARED void save_bodies(Archive *archive, int version);

// This one runs none.
CAROM_SHARED void prepare_to_restore_bodies(const Archive *archive, int version);
CAROM_SHARED void restore_bodies(const Archive *archive, int version, WorldSize size);

#ifdef CAROM_VALIDATE
// Finds a body that differs from the newest version, although it is not marked as changed.
CAROM_SHARED Flaw audit_saved_bodies(const Archive *archive);
#endif

#endif
