// What a watcher remembers: the overlapping pairs of its last poll, and how far its queue of events
// has been read. The host gives the memory for the pairs, and holds the shapes of pairs and events,
// so that it can still name one that has left the world.
#ifndef CAROM_STORE_WATCHER_H
#define CAROM_STORE_WATCHER_H

#include "world/world.h"

// By serials, so that a body which was added again makes new pairs. Add order is their order too.
typedef struct {
  uint64_t a, b;
} WatchedPair;

typedef struct {
  uint32_t count; // of pairs
  int side;       // which of the host's two lists has them; a poll fills the other
  int head, tail; // the unread events
  // Differs between any two states of one watcher, so that one at rest is not copied again.
  uint64_t version;
} WatcherState;

// All zeros is a new one.
typedef struct {
  WatcherState state;
  uint64_t last_version;
} Watcher;

// What a snapshot holds of a watcher. Its queue starts at 0.
typedef struct {
  WatcherState state;
  WatchedPair pairs[];
} SavedWatcher;

static inline WatchedPair watched_pair(const World *world, Pair pair) {
  return (WatchedPair){world->bodies.items[pair.a]->serial, world->bodies.items[pair.b]->serial};
}

// Walks the pairs of one sorted list that are not in another: the exits, or the enters.
typedef struct {
  const WatchedPair *pairs, *others;
  uint32_t count, other_count;
  uint32_t next, next_other;
} PairDifference;

// Gives the place in `pairs` of the next one; false at the end.
CAROM_SHARED bool pair_difference_next(PairDifference *difference, uint32_t *place);

static inline int watcher_unread(const WatcherState *state) { return state->tail - state->head; }

// Takes the next event off the queue, and returns its place there.
static inline int watcher_take_event(Watcher *watcher) {
  ASSERT(watcher_unread(&watcher->state) > 0);
  watcher->state.version = ++watcher->last_version;
  return watcher->state.head++;
}

// The host has moved the unread events to the start of the queue.
static inline void watcher_rewind_queue(WatcherState *state) {
  state->tail -= state->head;
  state->head = 0;
}

// Ends a poll, which has put `count` pairs in the other list, and events in the queue up to `tail`.
CAROM_SHARED void watcher_commit_poll(Watcher *watcher, uint32_t count, int tail);

// `pairs` is the list on the side of the state that is copied.
CAROM_SHARED void watcher_save(const Watcher *watcher, const WatchedPair *pairs,
                               SavedWatcher *saved);
CAROM_SHARED void watcher_restore(Watcher *watcher, WatchedPair *pairs, const SavedWatcher *saved);

#endif
