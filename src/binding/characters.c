// The methods for characters, and for the platforms that carry them.
#include "binding/field.h"
#include "binding/lua/filters.h"
#include "binding/lua/openers.h"
#include "binding/lua/options.h"
#include "binding/lua/results.h"
#include "character/platform.h"
#include "character/walk.h"
#include "world/body.h"

// Both methods have these first.
#define GROUND_OPTIONS "upX", "upY", "maxSlope"
enum { OPTION_UP_X, OPTION_UP_Y, OPTION_MAX_SLOPE, GROUND_OPTION_COUNT };

static const char *const walk_options[] = {GROUND_OPTIONS, "responses",  "step", "corner",
                                           "drop",         "alongSlope", NULL};
enum {
  OPTION_RESPONSES = GROUND_OPTION_COUNT,
  OPTION_STEP,
  OPTION_CORNER,
  OPTION_DROP,
  OPTION_ALONG_SLOPE
};

static const char *const solid_options[] = {GROUND_OPTIONS, "movers", "solids", "carries", NULL};
enum { OPTION_MOVERS = GROUND_OPTION_COUNT, OPTION_SOLIDS, OPTION_CARRIES };

static Gait check_gait(lua_State *L, const Options *options) {
  double x = option_number(L, options, OPTION_UP_X, VEC_UP.x);
  Vec up = {x, option_number(L, options, OPTION_UP_Y, x == 0 ? VEC_UP.y : 0)};
  if (vec_is_zero(up)) bad_option(L, options, OPTION_UP_Y, "must not be 0 while 'upX' is");
  double slope = option_number(L, options, OPTION_MAX_SLOPE, USUAL_SLOPE);
  if (!is_slope(slope))
    bad_option(L, options, OPTION_MAX_SLOPE,
               lua_pushfstring(L, "must be in radians, from 0 to below pi / 2, got %s",
                               push_number_text(L, slope)));
  return gait_of(up, slope);
}

static void choose_by_option(lua_State *L, Chooser *chooser, World *world, const Options *options,
                             int option, int mover) {
  int place = option_place(options, option), type = lua_type(L, place);
  if (type != LUA_TNIL && type != LUA_TSTRING && type != LUA_TTABLE && type != LUA_TFUNCTION)
    bad_option(
        L, options, option,
        lua_pushfstring(L, "layer name, table or function expected, got %s", type_name(L, place)));
  chooser_init(chooser, world, options->argument, options->names[option], mover);
  chooser->value = place;
}

static int walk_shape(lua_State *L) {
  World *world = check_world(L);
  Body *body = check_mover(L, 2);
  double dt = check_size(L, 3, "dt");
  bool has_out = prepare_out(L, 5);
  Options options = push_options(L, 4, walk_options);
  Gait gait = check_gait(L, &options);
  gait.step = option_size(L, &options, OPTION_STEP);
  gait.corner = option_size(L, &options, OPTION_CORNER);
  gait.drops = option_flag(L, &options, OPTION_DROP, false);
  gait.goes_along_slope = option_flag(L, &options, OPTION_ALONG_SLOPE, false);
  Chooser chooser;
  choose_by_option(L, &chooser, world, &options, OPTION_RESPONSES, 2);
  Walked walked;
  while (must_run_again(L, &chooser,
                        walk_check(begin_chosen(L, &chooser), move_memory_of(world), body, dt,
                                   &gait, &walked)) ||
         !prepare_records(L, &chooser.call, 5, has_out)) {
  }
  release_chooser(L, &chooser);
  int count = fill_records(L, &chooser.call, 5, 0, 0);
  for (int role = 0; role < ROLE_COUNT; role++)
    if (walked.roles[role])
      lua_rawgeti(L, 5, (int)walked.roles[role]);
    else
      lua_pushnil(L);
  push_records(L, 5, count);
  body_set_position(body, walked.end);
  body_set_velocity(body, walked.velocity);
  return ROLE_COUNT + 2;
}

// Returns false if a function had to be asked first, which may have changed anything.
static bool try_move_solid(lua_State *L, const PlatformMove *move, Chooser *movers,
                           Chooser *solids) {
  World *world = movers->world;
  if (body_world(move->body) != world) bad_argument(L, 2, "shape", "it is not in this world");
  MoveMemory *memory = move_memory_of(world);
  if (must_ask_again(L, movers, platform_find_movers(begin_chosen(L, movers), memory, move)))
    return false;
  Call *call = begin_chosen(L, solids);
  if (move->takes_rest) filter_take_other_layers(world, &solids->filter);
  return !must_ask_again(L, solids, platform_move(call, memory, move));
}

// Growing `out` can fail, so a move that crushes is undone until `out` has room for the list.
static bool is_made(lua_State *L, PlatformMove *move, const Call *call, int out) {
  if (!move->spares || !call->found->count) return true;
  for (int i = 1; i <= (int)call->found->count; i++) {
    lua_pushboolean(L, false);
    lua_rawseti(L, out, i);
  }
  move->spares = false;
  return false;
}

static int move_solid(lua_State *L) {
  World *world = check_world(L);
  PlatformMove move = {.body = check_body(L, 2, "shape"), .spares = true};
  move.position = check_vec(L, 3, "x", "y");
  if (lua_istable(L, 5))
    bad_argument(L, 5, "angle",
                 "number expected, got table; put nil before the options to keep the angle");
  move.angle = optional_number(L, 5, "angle", move.body->shape.angle);
  if (field_is_fixed(move.body, FIELD_ANGLE, move.angle))
    bad_argument(L, 5, "angle", "a tile map does not turn");
  prepare_out(L, 7);
  Options options = push_options(L, 6, solid_options);
  if (!option_is_given(L, &options, OPTION_MOVERS))
    bad_option(L, &options, OPTION_MOVERS,
               "required, to name the shapes that it pushes and carries");
  move.gait = check_gait(L, &options);
  move.carries = option_flag(L, &options, OPTION_CARRIES, true);
  move.takes_rest = !option_is_given(L, &options, OPTION_SOLIDS);
  Chooser movers, solids, *last = move.takes_rest ? &movers : &solids;
  choose_by_option(L, &movers, world, &options, OPTION_MOVERS, 0);
  choose_by_option(L, &solids, world, &options, OPTION_SOLIDS, 0);
  while (!try_move_solid(L, &move, &movers, last) || !is_made(L, &move, &last->call, 7)) {
  }
  release_chooser(L, &movers);
  release_chooser(L, &solids);
  return push_found(L, &last->call, 7);
}

static const luaL_Reg walk_methods[] = {{"walk", walk_shape}, {NULL, NULL}};
static const luaL_Reg solid_methods[] = {{"moveSolid", move_solid}, {NULL, NULL}};

void open_characters(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->world_methods, MARK_METHOD, walk_methods, push_hit_words(L));
  open_into(L, tables, tables->world_methods, MARK_METHOD, solid_methods, 0);
}
