// The Lua objects of store/watcher.h.
#include "binding/history/watchers.h"

#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "query/pairs.h"
#include "store/watcher.h"

typedef struct {
  uintptr_t tag;
  Watcher watcher;
} WatcherObject;

// A list is a userdata with pairs, whose anchor holds their shapes: a, b, a, b, ...
enum {
  WATCHER_WORLD = 1,
  WATCHER_LAYER_A,
  WATCHER_LAYER_B,
  WATCHER_LISTS,                     // two, by side
  WATCHER_QUEUE = WATCHER_LISTS + 2, // is it an enter, a, b, ...
  // A list for each snapshot, by weak key: a SavedWatcher, with the unread events after the shapes.
  // Were it the snapshot's, then a watcher that the data of one of its shapes refers to would pass
  // from each snapshot to the next, and never be collected.
  WATCHER_SAVED,
  WATCHER_ITERATOR,
  WATCHER_SLOTS = WATCHER_ITERATOR
};

#define EVENT_SLOTS 3

enum { EVENTS_WATCHER = 1, EVENTS_QUEUE, EVENTS_EXIT, EVENTS_ENTER };

static int pair_slots(const WatcherState *state) { return 2 * (int)state->count; }
static int unread_slots(const WatcherState *state) { return EVENT_SLOTS * watcher_unread(state); }
static int saved_slots(const WatcherState *state) {
  return pair_slots(state) + unread_slots(state);
}

// Keeps the slots, so that filling them again allocates nothing.
static void blank_slots(lua_State *L, int table, int from, int to) {
  for (int slot = from + 1; slot <= to; slot++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, table, slot);
  }
}

// Slots of a table on the stack, from the one after `before`.
typedef struct {
  int table, before;
} Slots;

static void copy_slots(lua_State *L, Slots from, Slots to, int count) {
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, from.table, from.before + i);
    lua_rawseti(L, to.table, to.before + i);
  }
}

static int push_watcher_slot(lua_State *L, int anchor, int slot) {
  lua_rawgeti(L, anchor, slot);
  return lua_gettop(L);
}

typedef struct {
  void *memory;
  int shapes; // a place on the stack
} PairList;

static PairList push_pair_list(lua_State *L, int anchor, int side) {
  int list = push_watcher_slot(L, anchor, WATCHER_LISTS + side);
  push_anchor(L, list);
  return (PairList){lua_touserdata(L, list), list + 1};
}

// Pops a key, and sees that a table has a list of this size there, with what it held before. A
// list never shrinks, since a restore counts on its room. False if a finalizer may have run.
static bool reserve_pair_list(lua_State *L, int table, size_t size, int slots) {
  int key = lua_gettop(L), list = key + 2, former = key + 4;
  lua_pushvalue(L, key);
  bool is_first = raw_get(L, table) == LUA_TNIL, had_room = !is_first && raw_length(L, -1) >= size;
  if (!had_room) {
    void *memory = memset(lua_newuserdata(L, 2 * size), 0, 2 * size);
    new_blank_table(L, is_first ? slots : 0);
    lua_pushvalue(L, key);
    // Read again, since a finalizer may have polled or saved.
    if (raw_get(L, table) == LUA_TNIL) {
      lua_pop(L, 1);
    } else if (raw_length(L, former) < size) {
      memcpy(memory, lua_touserdata(L, former), raw_length(L, former));
      push_anchor(L, former);
    } else {
      lua_settop(L, key - 1);
      return false;
    }
    pop_into_anchor(L, list);
    lua_pushvalue(L, key);
    lua_pushvalue(L, list);
    lua_rawset(L, table);
  }
  lua_settop(L, key - 1);
  return had_room;
}

static bool reserve_side(lua_State *L, int anchor, int side, uint32_t count) {
  lua_pushinteger(L, WATCHER_LISTS + side);
  return reserve_pair_list(L, anchor, count * sizeof(WatchedPair), 0);
}

static int next_event(lua_State *L) {
  Watcher *watcher =
      &((WatcherObject *)lua_touserdata(L, lua_upvalueindex(EVENTS_WATCHER)))->watcher;
  if (!watcher_unread(&watcher->state)) return push_miss(L);
  int queue = lua_upvalueindex(EVENTS_QUEUE), at = EVENT_SLOTS * watcher_take_event(watcher);
  lua_rawgeti(L, queue, at + 1);
  lua_pushvalue(L, lua_upvalueindex(lua_toboolean(L, -1) ? EVENTS_ENTER : EVENTS_EXIT));
  lua_rawgeti(L, queue, at + 2);
  lua_rawgeti(L, queue, at + 3);
  blank_slots(L, queue, at, at + EVENT_SLOTS);
  return 3;
}

static int new_watcher(lua_State *L) {
  check_world(L);
  check_layer_pair(L, 2);
  lua_settop(L, 3);
  copy_layer_names(L, 2);
  copy_layer_names(L, 3);
  WatcherObject *object = new_object(L, sizeof *object, STATE_WATCHER_METATABLE);
  *object = (WatcherObject){.tag = tag_value(TAG_WATCHER)};
  lua_createtable(L, WATCHER_SLOTS, 0);
  int self = 4, anchor = 5;
  for (int slot = WATCHER_WORLD; slot <= WATCHER_LAYER_B; slot++) {
    lua_pushvalue(L, slot);
    lua_rawseti(L, anchor, slot);
  }
  for (int side = 0; side <= 1; side++) reserve_side(L, anchor, side, 0);
  new_weak_table(L, "k");
  lua_rawseti(L, anchor, WATCHER_SAVED);
  lua_pushvalue(L, self);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_rawseti(L, anchor, WATCHER_QUEUE);
  lua_pushliteral(L, "exit");
  lua_pushliteral(L, "enter");
  lua_pushcclosure(L, next_event, EVENTS_ENTER);
  lua_rawseti(L, anchor, WATCHER_ITERATOR);
  pop_into_anchor(L, self);
  push_followers(L, 1);
  lua_pushvalue(L, self);
  lua_pushboolean(L, true);
  lua_rawset(L, -3);
  lua_settop(L, self);
  return 1;
}

// The stack during a poll. It starts as that of `collisions`.
enum { POLL_WORLD = 1, POLL_LAYER_A, POLL_LAYER_B, POLL_WATCHER, POLL_ANCHOR };

// Finds the pairs, and makes room for them on the spare side.
static void find_watched(lua_State *L, Call *call, const WatcherState *state) {
  for (;; lua_settop(L, POLL_ANCHOR)) {
    LayerPair layers = check_layer_pair(L, POLL_LAYER_A);
    begin_call(call, to_world(L, POLL_WORLD), NULL);
    check_status(L, find_pairs(call, layers.first, layers.second));
    do {
      if (reserve_side(L, POLL_ANCHOR, !state->side, call->found->count)) return;
    } while (call_is_current(call));
  }
}

static void rewind_queue(lua_State *L, WatcherState *state, int queue) {
  if (!state->head) return;
  int head = EVENT_SLOTS * state->head, unread = unread_slots(state);
  copy_slots(L, (Slots){queue, head}, (Slots){queue, 0}, unread);
  blank_slots(L, queue, unread > head ? unread : head, head + unread);
  watcher_rewind_queue(state);
}

// Returns the new tail.
static int queue_events(lua_State *L, int queue, int tail, PairDifference pairs, int shapes,
                        bool enters) {
  for (uint32_t place; pair_difference_next(&pairs, &place); tail++) {
    lua_pushboolean(L, enters);
    lua_rawseti(L, queue, EVENT_SLOTS * tail + 1);
    copy_slots(L, (Slots){shapes, 2 * (int)place}, (Slots){queue, EVENT_SLOTS * tail + 1}, 2);
  }
  return tail;
}

static int poll_watcher(lua_State *L) {
  WatcherObject *object = to_tagged(L, 1, TAG_WATCHER, sizeof *object);
  if (!object) bad_type(L, 1, "watcher", "watcher");
  WatcherState *state = &object->watcher.state;
  lua_settop(L, 1);
  push_anchor(L, 1);
  for (int slot = WATCHER_WORLD; slot <= WATCHER_LAYER_B; slot++) {
    lua_rawgeti(L, -1, slot);
    lua_insert(L, slot);
  }
  Call call;
  find_watched(L, &call, state);
  uint32_t count = call.found->count;

  PairList before = push_pair_list(L, POLL_ANCHOR, state->side);
  PairList now = push_pair_list(L, POLL_ANCHOR, !state->side);
  int queue = push_watcher_slot(L, POLL_ANCHOR, WATCHER_QUEUE);
  push_anchored(L, POLL_WORLD, STORE_SHAPES);
  for (uint32_t i = 0; i < count; i++) {
    Pair pair = found_pair(&call, i);
    ((WatchedPair *)now.memory)[i] = watched_pair(call.world, pair);
    for (int k = 0; k < 2; k++) {
      lua_rawgeti(L, -1, (int)(k ? pair.b : pair.a) + 1);
      lua_rawseti(L, now.shapes, 2 * (int)i + k + 1);
    }
  }
  rewind_queue(L, state, queue);
  PairDifference exits = {before.memory, now.memory, state->count, count, 0, 0};
  PairDifference enters = {now.memory, before.memory, count, state->count, 0, 0};
  int tail = queue_events(L, queue, state->tail, exits, before.shapes, false);
  tail = queue_events(L, queue, tail, enters, now.shapes, true);

  // Nothing above counts until here, so running out of memory loses no event.
  blank_slots(L, before.shapes, 0, pair_slots(state));
  watcher_commit_poll(&object->watcher, count, tail);
  push_watcher_slot(L, POLL_ANCHOR, WATCHER_ITERATOR);
  return 1;
}

// The stack while the watchers of a world are visited, from the table of them on.
enum { VISIT_WATCHER = 1, VISIT_ANCHOR, VISIT_SAVED_LISTS, VISIT_SAVED, VISIT_SAVED_SHAPES };

static int begin_visits(lua_State *L) {
  push_anchored(L, 1, STORE_FOLLOWERS);
  return lua_gettop(L);
}

// Pushes the next watcher's part of the stack. The first call takes nil as the watcher before.
static Watcher *visit_next(lua_State *L, int followers, int snapshot) {
  for (lua_settop(L, followers + VISIT_WATCHER); lua_next(L, followers);) {
    lua_pop(L, 1);
    WatcherObject *object = lua_touserdata(L, -1);
    if (!object) continue;
    push_anchor(L, -1);
    lua_rawgeti(L, -1, WATCHER_SAVED);
    lua_pushvalue(L, snapshot);
    if (raw_get(L, -2) != LUA_TNIL) push_anchor(L, -1);
    return &object->watcher;
  }
  lua_pop(L, 1);
  return NULL;
}

bool prepare_to_save_watchers(lua_State *L, int snapshot) {
  bool made_nothing = true;
  int followers = begin_visits(L), shapes = followers + VISIT_SAVED_SHAPES;
  for (const Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    size_t size = sizeof(SavedWatcher) + watcher->state.count * sizeof(WatchedPair);
    int slots = saved_slots(&watcher->state);
    lua_pushvalue(L, snapshot);
    if (reserve_pair_list(L, followers + VISIT_SAVED_LISTS, size, slots))
      blank_slots(L, shapes, (int)raw_length(L, shapes), slots);
    else
      made_nothing = false;
  }
  return made_nothing;
}

void save_watchers(lua_State *L, int snapshot) {
  int followers = begin_visits(L), anchor = followers + VISIT_ANCHOR,
      shapes = followers + VISIT_SAVED_SHAPES;
  for (const Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    const WatcherState *state = &watcher->state;
    SavedWatcher *saved = lua_touserdata(L, followers + VISIT_SAVED);
    if (saved->state.version == state->version) continue;
    PairList list = push_pair_list(L, anchor, state->side);
    Slots unread = {push_watcher_slot(L, anchor, WATCHER_QUEUE), EVENT_SLOTS * state->head};
    copy_slots(L, (Slots){list.shapes, 0}, (Slots){shapes, 0}, pair_slots(state));
    copy_slots(L, unread, (Slots){shapes, pair_slots(state)}, unread_slots(state));
    blank_slots(L, shapes, saved_slots(state), saved_slots(&saved->state));
    watcher_save(watcher, list.memory, saved);
  }
}

// It cannot fail, since the list of that side and the queue have held as much before.
void restore_watchers(lua_State *L, int snapshot) {
  static const SavedWatcher as_new = {0}; // for a watcher that is younger than the snapshot
  int followers = begin_visits(L), anchor = followers + VISIT_ANCHOR,
      shapes = followers + VISIT_SAVED_SHAPES;
  for (Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    const WatcherState *state = &watcher->state;
    const SavedWatcher *saved = lua_touserdata(L, followers + VISIT_SAVED);
    if (!saved) saved = &as_new;
    if (saved->state.version == state->version) continue;
    int queue = push_watcher_slot(L, anchor, WATCHER_QUEUE);
    blank_slots(L, queue, EVENT_SLOTS * state->head, EVENT_SLOTS * state->tail);
    blank_slots(L, push_pair_list(L, anchor, state->side).shapes, 0, pair_slots(state));
    PairList list = push_pair_list(L, anchor, saved->state.side);
    watcher_restore(watcher, list.memory, saved);
    copy_slots(L, (Slots){shapes, 0}, (Slots){list.shapes, 0}, pair_slots(state));
    copy_slots(L, (Slots){shapes, pair_slots(state)}, (Slots){queue, 0}, unread_slots(state));
  }
}

static const luaL_Reg watcher_constructors[] = {{"newWatcher", new_watcher}, {NULL, NULL}};
static const luaL_Reg watcher_methods[] = {{"poll", poll_watcher}, {NULL, NULL}};

void open_watchers(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, watcher_constructors, 0);
  new_metatable(L, tables->state, STATE_WATCHER_METATABLE, "carom.Watcher");
  lua_newtable(L);
  add_functions(L, tables->state, MARK_METHOD, watcher_methods, 0);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}
