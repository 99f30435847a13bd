#include "store/watcher.h"

bool pair_difference_next(PairDifference *difference, uint32_t *place) {
  const WatchedPair *others = difference->others;
  uint32_t other = difference->next_other, other_count = difference->other_count;
  for (uint32_t next = difference->next; next < difference->count; next++) {
    WatchedPair pair = difference->pairs[next];
    while (other < other_count &&
           (others[other].a < pair.a || (others[other].a == pair.a && others[other].b < pair.b)))
      other++;
    if (other < other_count && others[other].a == pair.a && others[other].b == pair.b) continue;
    *place = next;
    difference->next = next + 1;
    difference->next_other = other;
    return true;
  }
  return false;
}

void watcher_commit_poll(Watcher *watcher, uint32_t count, int tail) {
  ASSERT(watcher->state.head == 0 && tail >= watcher->state.tail);
  watcher->state = (WatcherState){.count = count,
                                  .side = !watcher->state.side,
                                  .tail = tail,
                                  .version = ++watcher->last_version};
}

void watcher_save(const Watcher *watcher, const WatchedPair *pairs, SavedWatcher *saved) {
  saved->state = watcher->state;
  watcher_rewind_queue(&saved->state);
  memcpy(saved->pairs, pairs, saved->state.count * sizeof *pairs);
}

void watcher_restore(Watcher *watcher, WatchedPair *pairs, const SavedWatcher *saved) {
  ASSERT(saved->state.version <= watcher->last_version);
  watcher->state = saved->state;
  memcpy(pairs, saved->pairs, saved->state.count * sizeof *pairs);
}
