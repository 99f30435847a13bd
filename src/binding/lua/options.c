#include "binding/lua/options.h"

#define INHERIT_LIMIT 8
#define OPTION_LIMIT 16

typedef struct {
  int argument;
  const char *const *names;
  int first; // the place on the stack of the first one's value
} Options;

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

static void inherit_options(lua_State *L, const Options *options) {
  int top = lua_gettop(L), heir = options->argument;
  for (int depth = 0;
       depth < INHERIT_LIMIT && luaL_getmetafield(L, heir, "__index") && lua_istable(L, -1);
       depth++) {
    heir = lua_gettop(L);
    for (int option = 0; options->names[option]; option++) {
      if (!lua_isnil(L, options->first + option)) continue;
      lua_pushstring(L, options->names[option]);
      lua_rawget(L, heir);
      lua_replace(L, options->first + option);
    }
  }
  lua_settop(L, top);
}

int push_options(lua_State *L, int argument, const char *const *names) {
  Options options = {argument, names, lua_gettop(L) + 1};
  int count = 0;
  while (names[count]) count++;
  luaL_checkstack(L, count + LUA_MINSTACK, "carom");
  lua_settop(L, options.first + count - 1);
  if (lua_isnil(L, argument)) return options.first;
  if (!lua_istable(L, argument)) bad_type(L, argument, "options", "table");
  int key = options.first + count;
  for (lua_pushnil(L); lua_next(L, argument);)
    lua_replace(L, options.first + option_at_key(L, &options, key));
  inherit_options(L, &options);
  return options.first;
}

int copy_options(lua_State *L) {
  const char *names[OPTION_LIMIT + 1] = {NULL};
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 2);
  luaL_checkstack(L, OPTION_LIMIT, "carom");
  for (int i = 0; i < OPTION_LIMIT && raw_get_at(L, 2, i + 1) == LUA_TSTRING; i++)
    names[i] = lua_tostring(L, -1);
  luaL_argcheck(L, names[0], 2, "names expected");
  int first = push_options(L, 1, names);
  lua_newtable(L);
  for (int i = 0; names[i]; i++) {
    lua_pushvalue(L, first + i);
    lua_setfield(L, -2, names[i]);
  }
  return 1;
}
