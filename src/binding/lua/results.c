#include "binding/lua/results.h"

#include "binding/lua/record.h"

#define WORD_OF(name, place) WORD_##name,
#define NAME_OF(name, place) #name,
#define RECORD_WORDS(F)                                                                            \
  F(other, ) F(mover, ) CAST_NUMBERS(F) PLACE_NUMBERS(F) F(response, ) MOVE_NUMBERS(F) F(inside, )

enum { RECORD_WORDS(WORD_OF) RECORD_FIELDS };

#define LONG_TAIL 1024
#define WORD(word) lua_upvalueindex(FIRST_EXTRA_UPVALUE + (word))
#define RESPONSE_WORD(response) WORD(RECORD_FIELDS + (response)-RESPONSE_SLIDE)
#define FILLER WORD(RECORD_FIELDS + RESPONSE_COUNT - 1)

// Lua sets a field several times as fast as the C API does, so a few records are filled by this
// function. The fields that a record may lack come last.
#define PARAMETER(name, place) "," #name
#define SET(name, place) " r." #name "=" #name
#define IF_EITHER(name, sets) " if " #name " or r." #name " then" sets " end"
#define ALWAYS_THERE(F) F(other, ) CAST_NUMBERS(F)
#define OF_A_MOVE(F) F(response, ) MOVE_NUMBERS(F)
#define SELDOM_THERE(F) F(mover, ) PLACE_NUMBERS(F)
// clang-format off
static const char filler_source[] =
    "return function(r" ALWAYS_THERE(PARAMETER) PARAMETER(inside, ) OF_A_MOVE(PARAMETER) SELDOM_THERE(PARAMETER) ")"
    ALWAYS_THERE(SET)
    " if inside ~= nil or r.inside ~= nil then" SET(inside, ) " end"
    IF_EITHER(response, OF_A_MOVE(SET))
    IF_EITHER(column, SET(column, ) SET(row, ))
    IF_EITHER(part, SET(part, ))
    IF_EITHER(mover, SET(mover, ))
    " end";
// clang-format on
#define FEW_RECORDS 16

int push_hit_words(lua_State *L) {
  static const char *const fields[RECORD_FIELDS] = {RECORD_WORDS(NAME_OF)};
  luaL_checkstack(L, RECORD_FIELDS + RESPONSE_COUNT + LUA_MINSTACK, "carom");
  for (int i = 0; i < RECORD_FIELDS; i++) lua_pushstring(L, fields[i]);
  for (Response response = RESPONSE_SLIDE; response < RESPONSE_COUNT; response++)
    lua_pushstring(L, response_name(response));
  if (luaL_loadbuffer(L, filler_source, sizeof filler_source - 1, "=carom") != 0) lua_error(L);
  lua_call(L, 0, 1);
  return RECORD_FIELDS + RESPONSE_COUNT;
}

bool check_out(lua_State *L, int out) {
  if (lua_gettop(L) < out) lua_settop(L, out);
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

int push_found(lua_State *L, const Call *call, int out) {
  int count = (int)call->found->count;
  const uint64_t *handles = call->found->items;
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

int push_points(lua_State *L, const Call *call, int out) {
  const Points *points = call_points(call);
  for (uint32_t i = 0; i < points->count; i++) put_vec(L, out, (int)i, vec_tidy(points->items[i]));
  clear_tail(L, out, 2 * (int)points->count);
  lua_pushvalue(L, out);
  return 1;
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

bool prepare_records(lua_State *L, const Call *call, int out, int filled, bool may_reuse) {
  for (int i = filled + 1, count = filled + (int)call->hits->count; i <= count; i++) {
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
  return call_is_current(call);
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

// Only what carom filled is kept for later; any other table may be the game's.
static void shed_records(lua_State *L, int out, int count) {
  int top = lua_gettop(L), record = top + 1, spares = top + 3;
  for (int last = (int)raw_length(L, out); last > count;
       last = next_to_clear(L, out, last, count), lua_settop(L, top)) {
    bool is_table = raw_get_at(L, out, last) == LUA_TTABLE;
    lua_pushnil(L);
    lua_rawseti(L, out, last);
    lua_pushvalue(L, WORD(WORD_other));
    if (!is_table || raw_get(L, record) != LUA_TUSERDATA) continue;
    lua_pushvalue(L, WORD(WORD_other));
    lua_pushboolean(L, false);
    lua_rawset(L, record);
    clear_fields(L, record, WORD_mover, WORD_mover);
    lua_rawgeti(L, MODULE_STATE, STATE_SPARE_RECORDS);
    int held = (int)raw_length(L, spares);
    lua_pushvalue(L, record);
    if (held < SPARE_RECORD_LIMIT) lua_rawseti(L, spares, held + 1);
  }
}

// Adding zero turns -0 into 0.
static void put_number(lua_State *L, int record, int word, double number) {
  lua_pushvalue(L, WORD(word));
  lua_pushnumber(L, number + 0.0);
  lua_rawset(L, record);
}

static void put_place(lua_State *L, int record, int word, int place) {
  lua_pushvalue(L, WORD(word));
  lua_pushinteger(L, place);
  lua_rawset(L, record);
}

#define PUT_NUMBER(name, place) put_number(L, record, WORD_##name, hit->place);
#define PUT_PLACE(name, place)                                                                     \
  if (hit->place)                                                                                  \
    put_place(L, record, WORD_##name, hit->place);                                                 \
  else                                                                                             \
    clear_fields(L, record, WORD_##name, WORD_##name);

static void fill_record(lua_State *L, int record, int shapes, int mover, const Hit *hit) {
  if (mover) {
    lua_pushvalue(L, WORD(WORD_mover));
    lua_pushvalue(L, mover);
    lua_rawset(L, record);
  } else {
    clear_fields(L, record, WORD_mover, WORD_mover);
  }
  lua_pushvalue(L, WORD(WORD_other));
  lua_rawgeti(L, shapes, (int)hit->other + 1);
  lua_rawset(L, record);
  CAST_NUMBERS(PUT_NUMBER)
  PLACE_NUMBERS(PUT_PLACE)
  if (has_inside_field(hit)) {
    lua_pushvalue(L, WORD(WORD_inside));
    lua_pushboolean(L, hit->inside);
    lua_rawset(L, record);
  } else {
    clear_fields(L, record, WORD_inside, WORD_inside);
  }
  if (hit->response == RESPONSE_NONE) {
    clear_fields(L, record, WORD_response, WORD_dirY);
    return;
  }
  lua_pushvalue(L, WORD(WORD_response));
  lua_pushvalue(L, RESPONSE_WORD(hit->response));
  lua_rawset(L, record);
  MOVE_NUMBERS(PUT_NUMBER)
}

#define PUSH_NUMBER(name, place) lua_pushnumber(L, hit->place + 0.0);
#define PUSH_NIL(name, place) lua_pushnil(L);
#define PUSH_PLACE(name, place) hit->place ? lua_pushinteger(L, hit->place) : lua_pushnil(L);
#define OR_PLACE(name, place) || hit->place

// Pushes the filler's arguments after the record, as far as there are any.
static void push_fields(lua_State *L, int shapes, int mover, const Hit *hit) {
  bool has_more = mover PLACE_NUMBERS(OR_PLACE);
  lua_rawgeti(L, shapes, (int)hit->other + 1);
  CAST_NUMBERS(PUSH_NUMBER)
  has_inside_field(hit) ? lua_pushboolean(L, hit->inside) : lua_pushnil(L);
  if (hit->response != RESPONSE_NONE) {
    lua_pushvalue(L, RESPONSE_WORD(hit->response));
    MOVE_NUMBERS(PUSH_NUMBER)
  } else if (has_more) {
    OF_A_MOVE(PUSH_NIL)
  }
  if (!has_more) return;
  mover ? lua_pushvalue(L, mover) : lua_pushnil(L);
  PLACE_NUMBERS(PUSH_PLACE)
}

// Lua code can run a finalizer or a hook, so every call to the filler is laid out on the stack
// before the first is made. They are made from the top, so the last hit goes in first.
int fill_records(lua_State *L, const Call *call, int out, int filled, int mover) {
  int count = (int)call->hits->count;
  if (!count) return 0;
  int top = lua_gettop(L), shapes = top + 2, waiting = 0, frames[FEW_RECORDS + 1];
  bool are_few = count <= FEW_RECORDS && lua_checkstack(L, count * (RECORD_FIELDS + 2) + 8);
  push_anchor(L, 1);
  lua_rawgeti(L, -1, STORE_SHAPES);
  frames[0] = shapes;
  for (int nth = 0; nth < count; nth++) {
    int i = are_few ? count - 1 - nth : nth;
    lua_pushvalue(L, FILLER);
    // A finalizer may have emptied the table after its records were made.
    bool is_there = raw_get_at(L, out, filled + i + 1) == LUA_TTABLE;
    if (is_there && are_few && !lua_getmetatable(L, -1)) {
      push_fields(L, shapes, mover, &call->hits->items[i]);
      frames[++waiting] = lua_gettop(L);
      continue;
    }
    if (is_there) fill_record(L, frames[waiting] + 2, shapes, mover, &call->hits->items[i]);
    lua_settop(L, frames[waiting]);
  }
  for (; waiting > 0; waiting--) lua_call(L, frames[waiting] - frames[waiting - 1] - 1, 0);
  lua_settop(L, top);
  return count;
}

int fill_records_raw(lua_State *L, const Call *call, int out, int filled, int mover) {
  int count = (int)call->hits->count, top = lua_gettop(L), shapes = top + 2, record = top + 3;
  push_anchor(L, 1);
  lua_rawgeti(L, -1, STORE_SHAPES);
  for (int i = 0; i < count; i++, lua_settop(L, shapes)) {
    const Hit *hit = &call->hits->items[i];
    if (raw_get_at(L, out, filled + i + 1) != LUA_TTABLE) continue;
    if (mover == MOVER_OF_HIT) lua_rawgeti(L, shapes, (int)hit->mover + 1);
    fill_record(L, record, shapes, mover == MOVER_OF_HIT ? record + 1 : mover, hit);
  }
  lua_settop(L, top);
  return count;
}

int push_records(lua_State *L, int out, int count) {
  shed_records(L, out, count);
  lua_pushvalue(L, out);
  lua_pushinteger(L, count);
  return 2;
}
