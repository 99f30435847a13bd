// Saving a world and restoring it. Its bodies are kept as five tries by handle, since their parts
// change at different rates. binding/history/snapshots.c runs the steps below, in their order here.
#ifndef CAROM_STORE_HISTORY_H
#define CAROM_STORE_HISTORY_H

#include "query/rules.h"
#include "store/trie.h"
#include "world/attachment.h"
#include "world/validate.h"

typedef enum { TRIE_POSITIONS, TRIE_STATES, TRIE_FORMS, TRIE_ATTACHMENTS, TRIE_ENTRIES } BodyTrie;
#define TRIE_COUNT (TRIE_ENTRIES + 1)

// A leaf of entries has this many slots for the host's values of each body.
#define VALUES_PER_ENTRY 4
#define ENTRIES_PER_LEAF (NODE_SLOTS / VALUES_PER_ENTRY)

#define ATTACHMENTS_PER_LEAF 8

// All that a snapshot holds of a world.
typedef struct {
  Node *roots[TRIE_COUNT];
  // The state of the world itself follows. history_save copies it in, and history_restore back.
  // State too large to copy at every save belongs in a trie of its own, with a dirty set.
  WorldSize size; // goes back earlier, in world_begin_restore
  Rules *rules;   // the host keeps them alive
} Version;

// What the snapshots of one world share. All zeros is an empty one.
typedef struct {
  Version newest; // last saved or restored: the world differs from it only where it is dirty
  Pool pool;
} History;

// To save: want the nodes, and have the host stock the pool. Then save the tiles of each dirty map
// (tile_versions.h), and the rest into `newest`. The host fills the values of each new leaf of
// entries, and links the new leaf of each map's form to the root of its tiles.
CAROM_SHARED void history_want(History *history, World *world);
CAROM_SHARED void history_save(History *history, World *world);

// To restore: prepare, which marks as dirty all that differs, and is false without memory. The host
// then puts back the dirty entries (see world_begin_restore), the parents of the dirty
// attachments, and the tiles of each dirty map;
// history_restore does the rest.
CAROM_SHARED bool history_prepare_restore(History *history, World *world, const Version *version);
CAROM_SHARED void history_restore(History *history, World *world, const Version *version);

// The ENTRIES_PER_LEAF entries from `first` on, or NULL if all those handles were free.
static inline const BodyEntry *version_entries(const Version *version, uint32_t first) {
  return node_bytes(trie_leaf(version->roots[TRIE_ENTRIES], first / ENTRIES_PER_LEAF));
}

static inline const AttachmentState *version_attachment(const Version *version, uint32_t handle) {
  static const AttachmentState none;
  const AttachmentState *leaf =
      node_bytes(trie_leaf(version->roots[TRIE_ATTACHMENTS], handle / ATTACHMENTS_PER_LEAF));
  return leaf ? &leaf[handle % ATTACHMENTS_PER_LEAF] : &none;
}

// The first handle from this one on of a tile map whose form is dirty, or NONE_DIRTY.
CAROM_SHARED uint32_t next_dirty_map(const World *world, uint32_t from);
#define EACH_DIRTY_MAP(handle, world)                                                              \
  for (uint32_t handle = 0; ((handle) = next_dirty_map(world, handle)) != NONE_DIRTY; (handle)++)

#ifdef CAROM_VALIDATE
// Finds a body that differs from the newest version, although it is not dirty.
CAROM_SHARED Violation history_validate(const History *history, const World *world);
#endif

#endif
