#include "binding/lua/verdicts.h"

#include "base/sort.h"

#define FILTER_DEPTH_LIMIT 64
// Up to this many are quicker to put one by one than through the overlay's loop.
#define FEW_QUESTIONS 2

Response to_response(lua_State *L, int index) {
  size_t length = 0;
  const char *text = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  for (Response response = RESPONSE_SLIDE; response < RESPONSE_COUNT; response++) {
    const char *name = response_name(response);
    if (text[0] == name[0] && length == strlen(name) && !strcmp(text, name)) return response;
  }
  return RESPONSE_NONE;
}

Response check_response(lua_State *L, const FilterArgument *argument, int index,
                        const char *origin) {
  Response response = to_response(L, index);
  if (response != RESPONSE_NONE || !lua_toboolean(L, index)) return response;
  bad_value(L, argument->source,
            "%s %s, but a response is 'slide', 'touch', 'bounce', 'cross', 'push' or 'yield'",
            origin,
            lua_type(L, index) == LUA_TSTRING ? lua_pushfstring(L, "'%s'", lua_tostring(L, index))
                                              : type_name(L, index));
}

// The memory is Lua's, so that an error in the function leaks nothing. One block is kept between
// calls. It holds the verdicts, and as much again for sorting them.
static uint64_t *reserve_verdicts(lua_State *L, FilterArgument *argument, size_t count) {
  if (count <= FEW_VERDICTS && !argument->verdicts) return argument->few_verdicts;
  if (!argument->verdicts) {
    lua_rawgeti(L, MODULE_STATE, STATE_SPARE_VERDICTS);
    argument->verdicts = lua_gettop(L);
    lua_pushboolean(L, false);
    lua_rawseti(L, MODULE_STATE, STATE_SPARE_VERDICTS);
  }
  uint64_t *block = lua_touserdata(L, argument->verdicts);
  bool must_grow = !block || raw_length(L, argument->verdicts) < 2 * count * sizeof *block;
  if (must_grow) block = lua_newuserdata(L, 4 * count * sizeof *block);
  const Filter *filter = &argument->filter;
  if (filter->verdict_count && filter->verdicts != block)
    memcpy(block, filter->verdicts, filter->verdict_count * sizeof *block);
  if (must_grow) lua_replace(L, argument->verdicts);
  return block;
}

void release_verdicts(lua_State *L, const FilterArgument *argument) {
  if (!argument->verdicts) return;
  lua_pushvalue(L, argument->verdicts);
  lua_rawseti(L, MODULE_STATE, STATE_SPARE_VERDICTS);
}

// One round of questions to the function.
typedef struct {
  const FilterArgument *argument;
  VerdictBatch *batch;
  int function, shapes, asker; // places on the stack; `asker` is 0 if there is none to use
  uint32_t removals;           // the world's, at the start
  const Body *mover;           // NULL for a filter
  Body mover_before;
  Bounds bounds_before;
} Round;

static bool mover_is_unchanged(const Round *round) {
  const Body *mover = round->mover, *before = &round->mover_before;
  const Shape *shape = &mover->shape;
  Bounds now = shape_bounds(shape);
  return mover->layer == before->layer && body_arrival(mover) == before->serial &&
         shape->form == before->shape.form && shape->angle == before->shape.angle &&
         shape->flips == before->shape.flips && shape->scale == before->shape.scale &&
         shape->radius == before->shape.radius &&
         vec_equal(shape->position, before->shape.position) &&
         vec_equal(now.min, round->bounds_before.min) &&
         vec_equal(now.max, round->bounds_before.max);
}

// LuaJIT does not limit how deeply C and Lua call each other, and would overflow the C stack.
static void call_function(lua_State *L, const Round *round, int arguments, int results) {
  const FilterArgument *argument = round->argument;
  if (round->batch->depth == FILTER_DEPTH_LIMIT)
    bad_value(L, argument->source, "stack overflow: functions are nested more than %d deep",
              FILTER_DEPTH_LIMIT);
  round->batch->depth++;
  bool has_failed = lua_pcall(L, arguments, results, 0) != 0;
  round->batch->depth--;
  if (has_failed) lua_error(L);
  if (round->mover && !mover_is_unchanged(round))
    bad_value(L, argument->source, "the function changed or removed the mover");
}

static Response read_answer(lua_State *L, const Round *round) {
  if (round->mover)
    return check_response(L, round->argument, lua_gettop(L), "the function returned");
  return lua_toboolean(L, -1) ? RESPONSE_SLIDE : RESPONSE_NONE;
}

static Response ask_about_one(lua_State *L, const Round *round, uint32_t handle) {
  const FilterArgument *argument = round->argument;
  if (argument->world->removals != round->removals &&
      !world_still_has(argument->world, handle, argument->filter.first_new_serial))
    return RESPONSE_NONE;
  lua_pushvalue(L, round->function);
  if (round->mover) lua_pushvalue(L, argument->mover);
  lua_rawgeti(L, round->shapes, (int)handle + 1);
  call_function(L, round, round->mover ? 2 : 1, 1);
  Response response = read_answer(L, round);
  lua_pop(L, 1);
  return response;
}

// Turns the first few handles into verdicts, and returns how many. The asker stops early when a
// shape is removed, and at an answer that is no response, which it returns.
static uint32_t ask_through_overlay(lua_State *L, const Round *round, uint64_t *verdicts,
                                    uint32_t count) {
  int32_t *slots = round->batch->slots;
  const uint32_t room = sizeof round->batch->slots / sizeof *slots;
  if (count > room) count = room;
  for (uint32_t i = 0; i < count; i++) slots[i] = (int32_t)verdicts[i] + 1;
  lua_pushvalue(L, round->asker);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, round->shapes);
  lua_pushinteger(L, count);
  lua_pushinteger(L, (int32_t)round->removals);
  lua_pushvalue(L, round->function);
  if (round->mover) lua_pushvalue(L, round->argument->mover);
  call_function(L, round, round->mover ? 6 : 5, 2);
  uint32_t done = (uint32_t)lua_tointeger(L, -2);
  if (done < count) read_answer(L, round);
  lua_pop(L, 2);
  for (uint32_t i = 0; i < done; i++)
    verdicts[i] = verdict_of((uint32_t)verdicts[i], (Response)slots[i]);
  return done;
}

// The place of the function, which for a table's `where` is new on the stack. Looking that up by
// its name would make a string, and so could run a finalizer. 0 if one has taken the function away.
static int find_function(lua_State *L, const FilterArgument *argument) {
  int place = argument->source.place;
  if (!lua_istable(L, place)) return place;
  for (lua_pushnil(L); lua_next(L, place); lua_pop(L, 1))
    if (lua_isfunction(L, -1)) return lua_gettop(L);
  return 0;
}

// Turns handles into verdicts.
static void ask_about(lua_State *L, const FilterArgument *argument, uint64_t *verdicts,
                      uint32_t count) {
  int top = lua_gettop(L);
  Round round;
  round.argument = argument;
  round.removals = argument->world->removals;
  round.mover = NULL;
  if (argument->mover) {
    round.mover = &((ShapeObject *)lua_touserdata(L, argument->mover))->body;
    round.mover_before = *round.mover;
    round.mover_before.serial = body_arrival(round.mover);
    round.bounds_before = shape_bounds(&round.mover->shape);
  }
  luaL_checkstack(L, LUA_MINSTACK, "carom");
  lua_rawgeti(L, MODULE_STATE, STATE_VERDICT_BATCH);
  round.batch = lua_touserdata(L, -1);
  push_anchor(L, 1);
  lua_rawgeti(L, -1, STORE_SHAPES);
  round.shapes = top + 3;
  // A nested call leaves the slots to the outer one.
  bool has_asker = count > FEW_QUESTIONS && !round.batch->depth &&
                   raw_get_at(L, MODULE_STATE, STATE_ASKER) == LUA_TTABLE &&
                   raw_get_at(L, -1, 1) == LUA_TFUNCTION;
  round.asker = has_asker ? top + 5 : 0;
  round.function = find_function(L, argument);

  uint32_t i = 0;
  for (; !round.function && i < count; i++)
    verdicts[i] = verdict_of((uint32_t)verdicts[i], RESPONSE_SLIDE);
  while (round.asker && i < count && argument->world->removals == round.removals)
    i += ask_through_overlay(L, &round, verdicts + i, count - i);
  for (; i < count; i++)
    verdicts[i] =
        verdict_of((uint32_t)verdicts[i], ask_about_one(L, &round, (uint32_t)verdicts[i]));
  lua_settop(L, top);
}

bool get_verdicts(lua_State *L, Call *call) {
  FilterArgument *argument = (FilterArgument *)call->filter;
  Filter *filter = &argument->filter;
  uint64_t changes = argument->world->changes;
  uint32_t known = filter->verdict_count, asked = call->asked->count, total = known + asked;
  uint64_t *verdicts = reserve_verdicts(L, argument, total);
  filter->verdicts = verdicts;
  if (!call_is_current(call)) return false;

  memcpy(verdicts + known, call->asked->items, asked * sizeof *verdicts);
  ask_about(L, argument, verdicts + known, asked);
  bool results_hold = call_take_verdicts(
      call, verdicts + known, asked, call_is_current(call) && argument->world->changes == changes);
  sort_keys(verdicts, verdicts + total, total, VERDICT_BITS,
            VERDICT_BITS + bits_needed(BODY_LIMIT));
  filter->verdict_count = total;
  return results_hold && !call->needs_rerun;
}
