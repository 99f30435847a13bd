// Hands the FFI overlay the functions, layouts and names that it needs.
#include "binding/field.h"
#include "binding/lua/chooser.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/native.h"
#include "character/ground.h"

#if LUA_VERSION_NUM == 501

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(...) TEXT_OF(__VA_ARGS__)

static void put_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

static void put_integer(lua_State *L, const char *name, int value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

static void put_state(lua_State *L, const char *name, int slot) {
  lua_rawgeti(L, MODULE_STATE, slot);
  lua_setfield(L, -2, name);
}

static void put_names(lua_State *L) {
  lua_newtable(L);
  for (Field field = 0; field < NUMBER_FIELDS; field++)
    put_integer(L, field_name(field), (int)field);
  lua_setfield(L, -2, "fields");
  lua_newtable(L);
  put_integer(L, field_name(FIELD_FLIP_X), FLIP_HORIZONTAL);
  put_integer(L, field_name(FIELD_FLIP_Y), FLIP_VERTICAL);
  lua_setfield(L, -2, "flips");
  lua_newtable(L);
  for (Field field = FIELD_OX; field < FIELD_COUNT; field++) {
    lua_pushstring(L, field_name(field));
    lua_rawseti(L, -2, (int)(field - FIELD_OX) + 1);
  }
  lua_setfield(L, -2, "givenFields");
  lua_newtable(L);
  for (ShapeKind kind = 0; kind <= KIND_TILEMAP; kind++) put_integer(L, kind_name(kind), (int)kind);
  lua_setfield(L, -2, "kinds");
  lua_newtable(L);
  for (Response response = RESPONSE_SLIDE; response <= RESPONSE_CROSS; response++)
    put_integer(L, response_name(response), (int)response);
  lua_setfield(L, -2, "responses");
}

#define PUT_CONSTANT(name) put_integer(L, #name, (int)(name))

// Gives the overlay what it needs, once. Compiled code cannot read a userdata's anchor, so from
// here on anchors are also listed in a weak table: by shape, by world, and by world_key.
static int take_overlay_kit(lua_State *L) {
  if (raw_get_at(L, MODULE_STATE, STATE_ANCHORS) == LUA_TTABLE) return push_miss(L);
  lua_settop(L, 1);
  lua_rawseti(L, MODULE_STATE, STATE_FOLLOW_COMPILER);
  lua_newtable(L);
  *(Natives *)lua_newuserdata(L, sizeof(Natives)) = native_functions();
  lua_setfield(L, -2, "natives");
  put_text(L, "nativeFields", EXPANDED_TEXT_OF(NATIVE_FUNCTIONS(DECLARE_NATIVE)));
  put_text(L, "channelFields", EXPANDED_TEXT_OF(CHANNEL_FIELDS));
  put_text(L, "cursorFields", EXPANDED_TEXT_OF(CURSOR_FIELDS));
  put_text(L, "askingFields", EXPANDED_TEXT_OF(ASKING_FIELDS));
  put_text(L, "shapeFields", EXPANDED_TEXT_OF(SHAPE_FIELDS));
  PUT_CONSTANT(SHAPE_VIEW_AT);
  PUT_CONSTANT(PAIR_SIZE);
  PUT_CONSTANT(SWEPT_PAIR_SIZE);
  PUT_CONSTANT(ALL_LAYERS);
  PUT_CONSTANT(OTHER_LAYERS);
  lua_pushnumber(L, USUAL_SLOPE);
  lua_setfield(L, -2, "USUAL_SLOPE");
  PUT_CONSTANT(UNUSED_LAYER);
  PUT_CONSTANT(LABEL_NAME);
  PUT_CONSTANT(OWN_DATA);
  PUT_CONSTANT(STORE_WORLD);
  PUT_CONSTANT(STORE_SHAPES);
  PUT_CONSTANT(STORE_NUMBERS);
  PUT_CONSTANT(STORE_LABELS);
  PUT_CONSTANT(STORE_SLOTS);
  PUT_CONSTANT(SPARE_RECORD_LIMIT);
  put_names(L);
  put_state(L, "shapeMetatable", STATE_SHAPE_METATABLE);
  put_state(L, "worldMetatable", STATE_WORLD_METATABLE);
  put_state(L, "spareRecords", STATE_SPARE_RECORDS);
  put_state(L, "asking", STATE_ASKING);
  lua_newtable(L);
  lua_pushboolean(L, false);
  lua_rawseti(L, -2, 1);
  lua_rawseti(L, MODULE_STATE, STATE_ASKER);
  put_state(L, "asker", STATE_ASKER);
  new_weak_table(L, "kv");
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "anchors");
  lua_rawseti(L, MODULE_STATE, STATE_ANCHORS);
  return 1;
}

static const luaL_Reg native_internals[] = {{"takeOverlayKit", take_overlay_kit}, {NULL, NULL}};

#else

static const luaL_Reg native_internals[] = {{NULL, NULL}};

#endif

void open_overlay_kit(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->core, MARK_FUNCTION, native_internals, 0);
}
