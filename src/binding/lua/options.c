#include "binding/lua/options.h"

#define INHERIT_LIMIT 8

static RAISES void bad_option_key(lua_State *L, const Options *options, int key) {
  if (lua_type(L, key) != LUA_TSTRING)
    bad_argument(L, options->argument, "options",
                 "it has a %s key; is this an 'out' or a list of layers in the wrong place?",
                 type_name(L, key));
  lua_pushfstring(L, "there is no option '%s'; the options are %s", lua_tostring(L, key),
                  options->names[0]);
  for (const char *const *name = options->names + 1; *name; name++) {
    lua_pushfstring(L, ", %s", *name);
    lua_concat(L, 2);
  }
  bad_argument(L, options->argument, "options", "%s", lua_tostring(L, -1));
}

static int option_at_key(lua_State *L, const Options *options, int key) {
  size_t length = 0;
  const char *text = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &length) : "";
  for (int option = 0; options->names[option]; option++) {
    const char *name = options->names[option];
    if (text[0] == name[0] && length == strlen(name) && !strcmp(text, name)) return option;
  }
  bad_option_key(L, options, key);
}

// Options may inherit from tables of defaults. No function of the game's is run for that.
static void inherit_options(lua_State *L, const Options *options) {
  int top = lua_gettop(L), heir = options->argument;
  for (int depth = 0;
       depth < INHERIT_LIMIT && luaL_getmetafield(L, heir, "__index") && lua_istable(L, -1);
       depth++) {
    heir = lua_gettop(L);
    for (int option = 0; options->names[option]; option++) {
      if (option_is_given(L, options, option)) continue;
      lua_pushstring(L, options->names[option]);
      lua_rawget(L, heir);
      lua_replace(L, option_place(options, option));
    }
  }
  lua_settop(L, top);
}

Options push_options(lua_State *L, int argument, const char *const *names) {
  Options options = {argument, names, lua_gettop(L) + 1};
  int count = 0;
  while (names[count]) count++;
  luaL_checkstack(L, count + LUA_MINSTACK, "carom");
  lua_settop(L, options.first + count - 1);
  if (lua_isnil(L, argument)) return options;
  if (!lua_istable(L, argument)) bad_type(L, argument, "options", "table");
  int key = options.first + count;
  for (lua_pushnil(L); lua_next(L, argument);)
    lua_replace(L, options.first + option_at_key(L, &options, key));
  inherit_options(L, &options);
  return options;
}

void bad_option(lua_State *L, const Options *options, int option, const char *fault) {
  bad_argument(L, options->argument, "options", "'%s': %s", options->names[option], fault);
}

double option_number(lua_State *L, const Options *options, int option, double otherwise) {
  int place = option_place(options, option);
  double number = otherwise;
  if (!lua_isnil(L, place) && !to_number(L, place, &number))
    bad_option(L, options, option, push_number_fault(L, place));
  return number;
}

double option_size(lua_State *L, const Options *options, int option) {
  double size = option_number(L, options, option, 0);
  if (size < 0)
    bad_option(L, options, option,
               lua_pushfstring(L, "must not be negative, got %s", push_number_text(L, size)));
  return size;
}

bool option_flag(lua_State *L, const Options *options, int option, bool otherwise) {
  int place = option_place(options, option), type = lua_type(L, place);
  if (type == LUA_TNIL) return otherwise;
  if (type != LUA_TBOOLEAN)
    bad_option(L, options, option,
               lua_pushfstring(L, "boolean expected, got %s", type_name(L, place)));
  return lua_toboolean(L, place);
}
