// Watchers. One holds the pairs of its last poll, with their shapes, so that it can still name a
// shape that has left the world; and a queue of the events that are not read yet.
#include "binding/watchers.h"

#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "query/pairs.h"
#include "world/watch.h"

typedef struct {
  uintptr_t tag;
  uint32_t count;
  int side;       // which of the two lists is the last poll's
  int head, tail; // of the queue, in slots
  // Tells each state that it has been in from the others, so that one at rest is not copied again.
  uint64_t version, last_version;
} Watcher;

enum {
  WATCHER_WORLD = 1,
  WATCHER_LAYER_A,
  WATCHER_LAYER_B,
  WATCHER_PAIRS,                      // two userdata
  WATCHER_SHAPES = WATCHER_PAIRS + 2, // two tables: a, b, a, b, ...
  WATCHER_QUEUE = WATCHER_SHAPES + 2, // is it an enter, a, b, ...
  // Its memos, weakly by snapshot. Were they the snapshot's, then a watcher that the data of one of
  // its shapes refers to would pass from each snapshot to the next, and never be collected.
  WATCHER_MEMOS,
  WATCHER_ITERATOR,
  WATCHER_SLOTS = WATCHER_ITERATOR
};

#define EVENT_SLOTS 3

enum { EVENTS_WATCHER = 1, EVENTS_QUEUE, EVENTS_EXIT, EVENTS_ENTER };

// Keeps the slots, so that filling them again allocates nothing.
static void blank_slots(lua_State *L, int table, int from, int to) {
  for (int slot = from + 1; slot <= to; slot++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, table, slot);
  }
}

static int next_event(lua_State *L) {
  Watcher *watcher = lua_touserdata(L, lua_upvalueindex(EVENTS_WATCHER));
  if (watcher->head == watcher->tail) return push_miss(L);
  int queue = lua_upvalueindex(EVENTS_QUEUE), at = watcher->head;
  lua_rawgeti(L, queue, at + 1);
  lua_pushvalue(L, lua_upvalueindex(lua_toboolean(L, -1) ? EVENTS_ENTER : EVENTS_EXIT));
  lua_rawgeti(L, queue, at + 2);
  lua_rawgeti(L, queue, at + 3);
  watcher->head += EVENT_SLOTS;
  watcher->version = ++watcher->last_version;
  blank_slots(L, queue, at, watcher->head);
  return 3;
}

static int new_watcher(lua_State *L) {
  check_world(L);
  check_layer_pair(L, 2);
  lua_settop(L, 3);
  copy_layer_names(L, 2);
  copy_layer_names(L, 3);
  Watcher *watcher = new_object(L, sizeof *watcher, STATE_WATCHER_METATABLE);
  *watcher = (Watcher){.tag = tag_value(TAG_WATCHER)};
  lua_createtable(L, WATCHER_SLOTS, 0);
  int self = 4, anchor = 5;
  for (int slot = WATCHER_WORLD; slot <= WATCHER_QUEUE; slot++) {
    if (slot <= WATCHER_LAYER_B)
      lua_pushvalue(L, slot);
    else if (slot < WATCHER_SHAPES)
      lua_newuserdata(L, 0);
    else
      lua_newtable(L);
    lua_rawseti(L, anchor, slot);
  }
  new_weak_table(L, "k");
  lua_rawseti(L, anchor, WATCHER_MEMOS);
  lua_pushvalue(L, self);
  lua_rawgeti(L, anchor, WATCHER_QUEUE);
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

// Finds the pairs, and returns the spare list with room for them.
static WatchedPair *find_watched(lua_State *L, Call *call, const Watcher *watcher) {
  for (;; lua_settop(L, POLL_ANCHOR)) {
    LayerPair layers = check_layer_pair(L, POLL_LAYER_A);
    begin_call(call, to_world(L, POLL_WORLD), NULL);
    check_status(L, find_pairs(call, layers.first, layers.second));
    size_t size = call->found->count * sizeof(WatchedPair);
    lua_rawgeti(L, POLL_ANCHOR, WATCHER_PAIRS + !watcher->side);
    if (raw_length(L, -1) >= size) return lua_touserdata(L, -1);

    WatchedPair *pairs = lua_newuserdata(L, 2 * size);
    // A finalizer may have polled. A list must never shrink, since a restore counts on its room.
    lua_rawgeti(L, POLL_ANCHOR, WATCHER_PAIRS + !watcher->side);
    if (raw_length(L, -1) >= 2 * size) continue;
    lua_pop(L, 1);
    lua_rawseti(L, POLL_ANCHOR, WATCHER_PAIRS + !watcher->side);
    if (call_is_current(call)) return pairs;
  }
}

static void shift_queue(lua_State *L, Watcher *watcher, int queue) {
  int unread = watcher->tail - watcher->head;
  for (int i = 1; watcher->head && i <= unread; i++) {
    lua_rawgeti(L, queue, watcher->head + i);
    lua_rawseti(L, queue, i);
  }
  blank_slots(L, queue, unread > watcher->head ? unread : watcher->head, watcher->tail);
  watcher->head = 0;
  watcher->tail = unread;
}

// Returns the new tail.
static int queue_events(lua_State *L, int queue, int tail, Absentees walk, int shapes,
                        bool enters) {
  for (uint32_t place; absentees_next(&walk, &place);) {
    lua_pushboolean(L, enters);
    lua_rawseti(L, queue, ++tail);
    for (int i = 1; i <= 2; i++) {
      lua_rawgeti(L, shapes, 2 * (int)place + i);
      lua_rawseti(L, queue, ++tail);
    }
  }
  return tail;
}

static int push_watcher_slot(lua_State *L, int slot) {
  lua_rawgeti(L, POLL_ANCHOR, slot);
  return lua_gettop(L);
}

static int poll_watcher(lua_State *L) {
  Watcher *watcher = to_tagged(L, 1, TAG_WATCHER, sizeof *watcher);
  if (!watcher) bad_type(L, 1, "watcher", "watcher");
  lua_settop(L, 1);
  push_anchor(L, 1);
  for (int slot = WATCHER_WORLD; slot <= WATCHER_LAYER_B; slot++) {
    lua_rawgeti(L, -1, slot);
    lua_insert(L, slot);
  }
  World *world = to_world(L, POLL_WORLD);
  Call call;
  WatchedPair *now = find_watched(L, &call, watcher);
  uint32_t count = call.found->count;

  const WatchedPair *before =
      lua_touserdata(L, push_watcher_slot(L, WATCHER_PAIRS + watcher->side));
  int old_shapes = push_watcher_slot(L, WATCHER_SHAPES + watcher->side);
  int new_shapes = push_watcher_slot(L, WATCHER_SHAPES + !watcher->side);
  int queue = push_watcher_slot(L, WATCHER_QUEUE);
  push_anchored(L, POLL_WORLD, STORE_SHAPES);
  for (uint32_t i = 0; i < count; i++) {
    Pair pair = found_pair(&call, i);
    now[i] = watched_pair(world, pair);
    for (int k = 0; k < 2; k++) {
      lua_rawgeti(L, -1, (int)(k ? pair.b : pair.a) + 1);
      lua_rawseti(L, new_shapes, 2 * (int)i + k + 1);
    }
  }

  shift_queue(L, watcher, queue);
  int tail = queue_events(L, queue, watcher->tail,
                          (Absentees){before, now, watcher->count, count, 0, 0}, old_shapes, false);
  tail = queue_events(L, queue, tail, (Absentees){now, before, count, watcher->count, 0, 0},
                      new_shapes, true);

  // Nothing above counts until here, so running out of memory loses no event.
  blank_slots(L, old_shapes, 0, 2 * (int)watcher->count);
  watcher->tail = tail;
  watcher->count = count;
  watcher->side = !watcher->side;
  watcher->version = ++watcher->last_version;
  push_watcher_slot(L, WATCHER_ITERATOR);
  return 1;
}

// A memo is a table: these numbers, then the pairs' shapes, the unread events and the serials.
enum { MEMO_VERSION = 1, MEMO_COUNT, MEMO_SIDE, MEMO_UNREAD, MEMO_HEAD = MEMO_UNREAD };

// The stack while the watchers of a world are visited, from the table of them on.
enum { VISIT_WATCHER = 1, VISIT_ANCHOR, VISIT_MEMOS, VISIT_MEMO };

// Pushes the next watcher's part of the stack. The first call takes nil as the watcher before.
static Watcher *visit_next(lua_State *L, int followers, int snapshot) {
  for (lua_settop(L, followers + VISIT_WATCHER); lua_next(L, followers);) {
    lua_pop(L, 1);
    Watcher *watcher = lua_touserdata(L, -1);
    if (!watcher) continue;
    push_anchor(L, -1);
    lua_rawgeti(L, -1, WATCHER_MEMOS);
    lua_pushvalue(L, snapshot);
    lua_rawget(L, -2);
    return watcher;
  }
  lua_pop(L, 1);
  return NULL;
}

static int begin_visits(lua_State *L) {
  push_anchored(L, 1, STORE_FOLLOWERS);
  return lua_gettop(L);
}

static uint64_t memo_number(lua_State *L, int memo, int slot) {
  lua_rawgeti(L, memo, slot);
  uint64_t number = (uint64_t)lua_tonumber(L, -1);
  lua_pop(L, 1);
  return number;
}

static void put_memo_number(lua_State *L, int memo, int slot, uint64_t number) {
  lua_pushnumber(L, (double)number);
  lua_rawseti(L, memo, slot);
}

// The watcher that a memo describes, with its queue from 0. An empty memo is one of a new watcher.
static Watcher read_memo(lua_State *L, int memo) {
  if (lua_isnil(L, memo)) return (Watcher){0};
  return (Watcher){.count = (uint32_t)memo_number(L, memo, MEMO_COUNT),
                   .side = (int)memo_number(L, memo, MEMO_SIDE),
                   .tail = (int)memo_number(L, memo, MEMO_UNREAD),
                   .version = memo_number(L, memo, MEMO_VERSION)};
}

static int memo_length(const Watcher *watcher) {
  return MEMO_HEAD + 4 * (int)watcher->count + watcher->tail - watcher->head;
}

bool prepare_to_save_watchers(lua_State *L, int snapshot) {
  bool made_nothing = true;
  int followers = begin_visits(L), memo = followers + VISIT_MEMO;
  for (const Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    if (!lua_isnil(L, memo)) {
      blank_slots(L, memo, (int)raw_length(L, memo), memo_length(watcher));
      continue;
    }
    made_nothing = false;
    lua_pushvalue(L, snapshot);
    new_blank_table(L, memo_length(watcher));
    // A finalizer may have saved into this very snapshot.
    lua_pushvalue(L, snapshot);
    if (raw_get(L, followers + VISIT_MEMOS) != LUA_TNIL) continue;
    lua_pop(L, 1);
    lua_rawset(L, followers + VISIT_MEMOS);
  }
  return made_nothing;
}

// Slots of a table on the stack, from the one after `before`.
typedef struct {
  int table, before;
} Slots;

static Slots push_slots(lua_State *L, int anchor, int slot, int before) {
  lua_rawgeti(L, anchor, slot);
  return (Slots){lua_gettop(L), before};
}

static void copy_slots(lua_State *L, Slots from, Slots to, int count) {
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, from.table, from.before + i);
    lua_rawseti(L, to.table, to.before + i);
  }
}

static WatchedPair *last_pairs(lua_State *L, int anchor, const Watcher *watcher) {
  return lua_touserdata(L, push_slots(L, anchor, WATCHER_PAIRS + watcher->side, 0).table);
}

void save_watchers(lua_State *L, int snapshot) {
  int followers = begin_visits(L), anchor = followers + VISIT_ANCHOR, memo = followers + VISIT_MEMO;
  for (const Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    Watcher former = read_memo(L, memo);
    if (former.version == watcher->version) continue;
    int shapes = 2 * (int)watcher->count, unread = watcher->tail - watcher->head;
    put_memo_number(L, memo, MEMO_VERSION, watcher->version);
    put_memo_number(L, memo, MEMO_COUNT, watcher->count);
    put_memo_number(L, memo, MEMO_SIDE, (uint64_t)watcher->side);
    put_memo_number(L, memo, MEMO_UNREAD, (uint64_t)unread);
    copy_slots(L, push_slots(L, anchor, WATCHER_SHAPES + watcher->side, 0),
               (Slots){memo, MEMO_HEAD}, shapes);
    copy_slots(L, push_slots(L, anchor, WATCHER_QUEUE, watcher->head),
               (Slots){memo, MEMO_HEAD + shapes}, unread);
    const WatchedPair *pairs = last_pairs(L, anchor, watcher);
    int slot = MEMO_HEAD + shapes + unread;
    for (uint32_t i = 0; i < watcher->count; i++) {
      put_memo_number(L, memo, ++slot, pairs[i].a);
      put_memo_number(L, memo, ++slot, pairs[i].b);
    }
    blank_slots(L, memo, slot, memo_length(&former));
  }
}

// It cannot fail, since the lists of that side and the queue have held as much before.
void restore_watchers(lua_State *L, int snapshot) {
  int followers = begin_visits(L), anchor = followers + VISIT_ANCHOR, memo = followers + VISIT_MEMO;
  for (Watcher *watcher; (watcher = visit_next(L, followers, snapshot));) {
    Watcher saved = read_memo(L, memo);
    if (saved.version == watcher->version) continue;
    Slots queue = push_slots(L, anchor, WATCHER_QUEUE, 0);
    blank_slots(L, queue.table, watcher->head, watcher->tail);
    blank_slots(L, push_slots(L, anchor, WATCHER_SHAPES + watcher->side, 0).table, 0,
                2 * (int)watcher->count);
    saved.tag = watcher->tag;
    saved.last_version = watcher->last_version;
    *watcher = saved;

    int shapes = 2 * (int)saved.count, slot = MEMO_HEAD + shapes + saved.tail;
    copy_slots(L, (Slots){memo, MEMO_HEAD}, push_slots(L, anchor, WATCHER_SHAPES + saved.side, 0),
               shapes);
    copy_slots(L, (Slots){memo, MEMO_HEAD + shapes}, queue, saved.tail);
    WatchedPair *pairs = last_pairs(L, anchor, watcher);
    for (uint32_t i = 0; i < saved.count; i++) {
      pairs[i].a = memo_number(L, memo, ++slot);
      pairs[i].b = memo_number(L, memo, ++slot);
    }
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
