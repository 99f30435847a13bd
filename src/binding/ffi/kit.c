// Hands the FFI overlay the functions, layouts and names that it needs.
#include "api/fields.h"
#include "binding/ffi/native.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/lua/verdicts.h"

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

#define PUT_CONSTANT(name) put_integer(L, #name, (int)(name))

static void put_names(lua_State *L) {
  lua_newtable(L);
  for (Field field = 0; field < FIELD_COUNT; field++) {
    lua_newtable(L);
    put_integer(L, "number", (int)field);
    put_integer(L, "value", (int)field_info(field)->value);
    put_integer(L, "writable", field_info(field)->is_writable);
    lua_setfield(L, -2, field_info(field)->name);
  }
  lua_setfield(L, -2, "fields");
  lua_newtable(L);
  for (int kind = 0; kind < KIND_COUNT; kind++) put_integer(L, kind_name((ShapeKind)kind), kind);
  lua_setfield(L, -2, "kinds");
  lua_newtable(L);
  for (Response response = RESPONSE_SLIDE; response < RESPONSE_COUNT; response++)
    put_integer(L, response_name(response), (int)response);
  lua_setfield(L, -2, "responses");
}

// A signature as text is a run of "role type name;".
#define DESCRIBE_ARGUMENT(type, name) "argument " #type " " #name ";"
#define DESCRIBE_OPTIONAL(type, name, otherwise) "optional " #type " " #name ";"
#define DESCRIBE_OPTION(type, name, otherwise) "option " #type " " #name ";"
#define DESCRIBE_RESULT(type, name) "result " #type " " #name ";"
#define DESCRIBE_CALL(holder, name, function, Name, SIGNATURE, bindings)                           \
  IF_FFI_##bindings({                                                                              \
    HOLDER_##holder, #name, #function,                                                             \
        SIGNATURE(DESCRIBE_ARGUMENT, DESCRIBE_OPTIONAL, DESCRIBE_OPTION, DESCRIBE_RESULT),         \
        EXPANDED_TEXT_OF(int (*function)(PARAMETERS_OF(SIGNATURE));),                              \
        EXPANDED_TEXT_OF(RESULT_FIELDS(SIGNATURE))                                                 \
  }, )

static void put_calls(lua_State *L) {
  static const struct {
    Holder holder;
    const char *name, *native, *signature, *declaration, *result_fields;
  } calls[] = {API_CALLS(DESCRIBE_CALL)};
  lua_newtable(L);
  for (int i = 0; i < (int)(sizeof calls / sizeof *calls); i++) {
    lua_newtable(L);
    put_integer(L, "holder", (int)calls[i].holder);
    put_text(L, "name", calls[i].name);
    put_text(L, "native", calls[i].native);
    put_text(L, "signature", calls[i].signature);
    put_text(L, "declaration", calls[i].declaration);
    put_text(L, "resultFields", calls[i].result_fields);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setfield(L, -2, "calls");
}

static void put_layouts(lua_State *L) {
  put_text(L, "helperFields", EXPANDED_TEXT_OF(HELPER_NATIVES(DECLARE_HELPER)));
  put_text(L, "channelFields", EXPANDED_TEXT_OF(CHANNEL_FIELDS));
  put_text(L, "cursorFields", EXPANDED_TEXT_OF(CURSOR_FIELDS));
  put_text(L, "verdictBatchFields", EXPANDED_TEXT_OF(VERDICT_BATCH_FIELDS));
  put_text(L, "circleViewFields", EXPANDED_TEXT_OF(CIRCLE_VIEW_FIELDS));
  put_integer(L, "RESULT_AT", offsetof(Channel, result));
  put_integer(L, "PAIR_SIZE", sizeof(Pair));
  put_integer(L, "SWEPT_PAIR_SIZE", sizeof(SweptPair));
  PUT_CONSTANT(CIRCLE_VIEW_AT);
}

static void put_constants(lua_State *L) {
  PUT_CONSTANT(NATIVE_MISS);
  PUT_CONSTANT(NATIVE_COMMITTED);
  PUT_CONSTANT(NO_FILTER);
  PUT_CONSTANT(BUILT_FILTER);
  PUT_CONSTANT(MEETS_NOTHING);
  PUT_CONSTANT(BARE_RESPONSE);
  PUT_CONSTANT(UNUSED_LAYER);
  PUT_CONSTANT(HOLDER_MODULE);
  PUT_CONSTANT(HOLDER_SHAPE);
  PUT_CONSTANT(HOLDER_SHAPE_AND_MODULE);
  PUT_CONSTANT(HOLDER_WORLD);
  PUT_CONSTANT(VALUE_FLAG);
  PUT_CONSTANT(VALUE_OF_LUA);
  PUT_CONSTANT(LABEL_NAME);
  PUT_CONSTANT(OWN_DATA);
  PUT_CONSTANT(STORE_WORLD);
  PUT_CONSTANT(STORE_SHAPES);
  PUT_CONSTANT(STORE_NUMBERS);
  PUT_CONSTANT(STORE_LABELS);
  PUT_CONSTANT(STORE_SLOTS);
  PUT_CONSTANT(SPARE_RECORD_LIMIT);
}

// (source, name) --> function. A sandbox may have taken `load` away.
static int compile_chunk(lua_State *L) {
  size_t length;
  const char *source = luaL_checklstring(L, 1, &length);
  return luaL_loadbuffer(L, source, length, luaL_checkstring(L, 2)) ? lua_error(L) : 1;
}

// Gives the overlay what it needs, once. Compiled code cannot read a userdata's anchor, so from
// here on anchors are also listed in a weak table: by shape, by world, and by world_key.
static int take_overlay_kit(lua_State *L) {
  if (raw_get_at(L, MODULE_STATE, STATE_ANCHORS) == LUA_TTABLE) return push_miss(L);
  lua_settop(L, 1);
  lua_rawseti(L, MODULE_STATE, STATE_FOLLOW_COMPILER);
  lua_newtable(L);
  *(Natives *)lua_newuserdata(L, sizeof(Natives)) = native_functions();
  lua_setfield(L, -2, "natives");
  memset(lua_newuserdata(L, sizeof(Channel)), 0, sizeof(Channel));
  lua_rawseti(L, MODULE_STATE, STATE_CHANNEL);
  put_state(L, "channel", STATE_CHANNEL);
  lua_pushcfunction(L, compile_chunk);
  lua_setfield(L, -2, "compile");
  put_calls(L);
  put_layouts(L);
  put_constants(L);
  put_names(L);
  put_state(L, "shapeMetatable", STATE_SHAPE_METATABLE);
  put_state(L, "worldMetatable", STATE_WORLD_METATABLE);
  put_state(L, "spareRecords", STATE_SPARE_RECORDS);
  put_state(L, "verdictBatch", STATE_VERDICT_BATCH);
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
