#include "binding/results.h"

enum {
  WORD_OTHER,
  WORD_T,
  WORD_X,
  WORD_Y,
  WORD_NX,
  WORD_NY,
  WORD_RESPONSE,
  WORD_TOUCH_X,
  WORD_TOUCH_Y,
  WORD_DIR_X,
  WORD_DIR_Y,
  WORD_INSIDE,
  WORD_COLUMN,
  WORD_ROW,
  RECORD_FIELDS
};

#define LONG_TAIL 1024
#define WORD(word) lua_upvalueindex(FIRST_EXTRA_UPVALUE + (word))

const char *response_name(Response response) {
  static const char *const names[] = {"", "slide", "touch", "bounce", "cross"};
  return names[response];
}

int push_hit_words(lua_State *L) {
  static const char *const fields[RECORD_FIELDS] = {"other", "t",        "x",      "y",      "nx",
                                                    "ny",    "response", "touchX", "touchY", "dirX",
                                                    "dirY",  "inside",   "column", "row"};
  luaL_checkstack(L, RECORD_FIELDS + RESPONSE_CROSS + 1, "carom");
  for (int i = 0; i < RECORD_FIELDS; i++) lua_pushstring(L, fields[i]);
  for (Response response = RESPONSE_SLIDE; response <= RESPONSE_CROSS; response++)
    lua_pushstring(L, response_name(response));
  return RECORD_FIELDS + RESPONSE_CROSS;
}

bool prepare_out(lua_State *L, int out) {
  if (lua_gettop(L) != out) lua_settop(L, out);
  int type = lua_type(L, out);
  if (type == LUA_TTABLE) return true;
  if (type != LUA_TNIL) bad_type(L, out, "out", "table");
  lua_newtable(L);
  lua_replace(L, out);
  return false;
}

// The next index to clear. A table with a few far keys can have a huge length, so a long way is
// measured afresh at each step.
static int next_to_clear(lua_State *L, int out, int last, int count) {
  return last - count > LONG_TAIL ? (int)raw_length(L, out) : last - 1;
}

void clear_tail(lua_State *L, int out, int count) {
  for (int last = (int)raw_length(L, out); last > count;
       last = next_to_clear(L, out, last, count)) {
    lua_pushnil(L);
    lua_rawseti(L, out, last);
  }
}

void push_shape_of(lua_State *L, uint32_t handle) {
  push_anchored(L, 1, STORE_SHAPES);
  lua_rawgeti(L, -1, (int)handle + 1);
  lua_replace(L, -2);
}

int push_found(lua_State *L, const World *world, int out) {
  int count = (int)world->found.count;
  const uint64_t *handles = world->found.items;
  push_anchor(L, 1);
  lua_rawgeti(L, -1, STORE_SHAPES);
  int shapes = lua_gettop(L);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, shapes, (int)handles[i] + 1);
    lua_rawseti(L, out, i + 1);
  }
  clear_tail(L, out, count);
  lua_pushvalue(L, out);
  lua_pushinteger(L, count);
  return 2;
}

// Pushes a record that some `out` has shed, or nil.
static void take_spare_record(lua_State *L) {
  lua_rawgeti(L, MODULE_STATE, STATE_SPARE_RECORDS);
  int last = (int)raw_length(L, -1);
  lua_rawgeti(L, -1, last);
  if (last) {
    lua_pushnil(L);
    lua_rawseti(L, -3, last);
  }
  lua_replace(L, -2);
}

bool prepare_records(lua_State *L, const World *world, int out, bool may_reuse) {
  uint32_t calls = world->calls;
  for (int i = 1, count = (int)world->hits.count; i <= count; i++) {
    bool is_there = raw_get_at(L, out, i) == LUA_TTABLE;
    lua_pop(L, 1);
    if (is_there) continue;
    if (may_reuse) take_spare_record(L);
    if (!may_reuse || !lua_istable(L, -1)) {
      lua_pop(L, may_reuse);
      lua_createtable(L, 0, RECORD_FIELDS);
    }
    lua_rawseti(L, out, i);
  }
  return calls == world->calls;
}

// Only what carom filled is kept for later; any other table may be the game's.
static void shed_records(lua_State *L, int out, int count) {
  int top = lua_gettop(L), record = top + 1, spares = top + 3;
  for (int last = (int)raw_length(L, out); last > count;
       last = next_to_clear(L, out, last, count), lua_settop(L, top)) {
    bool is_table = raw_get_at(L, out, last) == LUA_TTABLE;
    lua_pushnil(L);
    lua_rawseti(L, out, last);
    lua_pushvalue(L, WORD(WORD_OTHER));
    if (!is_table || raw_get(L, record) != LUA_TUSERDATA) continue;
    lua_pushvalue(L, WORD(WORD_OTHER));
    lua_pushboolean(L, false);
    lua_rawset(L, record);
    lua_rawgeti(L, MODULE_STATE, STATE_SPARE_RECORDS);
    int held = (int)raw_length(L, spares);
    lua_pushvalue(L, record);
    if (held < SPARE_RECORD_LIMIT) lua_rawseti(L, spares, held + 1);
  }
}

static void put_number(lua_State *L, int record, int word, double number) {
  lua_pushvalue(L, WORD(word));
  lua_pushnumber(L, number);
  lua_rawset(L, record);
}

static void put_pair(lua_State *L, int record, int word, Vec v) {
  put_number(L, record, word, v.x);
  put_number(L, record, word + 1, v.y);
}

// Clears the fields from `first` to `last`, which are either all set or all nil.
static void clear_fields(lua_State *L, int record, int first, int last) {
  lua_pushvalue(L, WORD(first));
  bool are_set = raw_get(L, record) != LUA_TNIL;
  lua_pop(L, 1);
  for (int word = first; are_set && word <= last; word++) {
    lua_pushvalue(L, WORD(word));
    lua_pushnil(L);
    lua_rawset(L, record);
  }
}

static void fill_record(lua_State *L, int record, int shapes, const Hit *hit) {
  lua_pushvalue(L, WORD(WORD_OTHER));
  lua_rawgeti(L, shapes, (int)hit->other + 1);
  lua_rawset(L, record);
  put_number(L, record, WORD_T, hit->t + 0.0);
  put_pair(L, record, WORD_X, vec_tidy(hit->point));
  put_pair(L, record, WORD_NX, vec_tidy(hit->normal));

  if (!hit->column) clear_fields(L, record, WORD_COLUMN, WORD_ROW);
  for (int i = 0; hit->column && i < 2; i++) {
    lua_pushvalue(L, WORD(WORD_COLUMN + i));
    lua_pushinteger(L, i ? hit->row : hit->column);
    lua_rawset(L, record);
  }
  if (hit->response == RESPONSE_NONE) {
    clear_fields(L, record, WORD_RESPONSE, WORD_INSIDE);
    return;
  }
  lua_pushvalue(L, WORD(WORD_RESPONSE));
  lua_pushvalue(L, WORD(RECORD_FIELDS + hit->response - RESPONSE_SLIDE));
  lua_rawset(L, record);
  put_pair(L, record, WORD_TOUCH_X, vec_tidy(hit->position));
  put_pair(L, record, WORD_DIR_X, vec_tidy(hit->direction));
  lua_pushvalue(L, WORD(WORD_INSIDE));
  lua_pushboolean(L, hit->inside);
  lua_rawset(L, record);
}

int push_hits(lua_State *L, const World *world, int out) {
  int count = (int)world->hits.count, top = lua_gettop(L), shapes = top + 2;
  push_anchor(L, 1);
  lua_rawgeti(L, -1, STORE_SHAPES);
  for (int i = 0; i < count; i++, lua_pop(L, 1))
    // A finalizer may have emptied the table after its records were made.
    if (raw_get_at(L, out, i + 1) == LUA_TTABLE)
      fill_record(L, shapes + 1, shapes, &world->hits.items[i]);
  lua_settop(L, top);
  shed_records(L, out, count);
  lua_pushvalue(L, out);
  lua_pushinteger(L, count);
  return 2;
}
