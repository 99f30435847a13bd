#include "binding/lua/layers.h"

#include <stdlib.h>

// Longer names are compared by their starts.
#define LONGEST_COMPARED 48

static void new_label(lua_State *L, int name) {
  lua_createtable(L, LABEL_SLOTS, 0);
  lua_pushvalue(L, name);
  lua_rawseti(L, -2, LABEL_NAME);
}

void push_outside_label(lua_State *L, int name) {
  lua_rawgeti(L, MODULE_STATE, STATE_LABELS);
  lua_pushvalue(L, name);
  if (raw_get(L, -2) == LUA_TNIL) {
    lua_pop(L, 1);
    new_label(L, name);
    lua_pushvalue(L, name);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  lua_replace(L, -2);
}

int layer_number(lua_State *L, int world, int name) {
  push_anchor(L, world);
  lua_rawgeti(L, -1, STORE_NUMBERS);
  lua_pushvalue(L, name);
  int number = raw_get(L, -2) == LUA_TNIL ? UNUSED_LAYER : (int)lua_tointeger(L, -1);
  lua_pop(L, 3);
  return number;
}

void prepare_label(lua_State *L, int world, int name) {
  if (layer_number(L, world, name) != UNUSED_LAYER) {
    lua_pushnil(L);
    return;
  }
  new_label(L, name);
  push_anchor(L, world);
  lua_rawseti(L, -2, LABEL_STORE);
  push_outside_label(L, name);
  lua_rawseti(L, -2, LABEL_OUTSIDE);
}

// Gives a layer's number to the label on top, and takes it from the name that had it.
static void name_layer(lua_State *L, int world, int name, int number) {
  int label = lua_gettop(L), numbers = label + 1, labels = label + 2;
  push_anchored(L, world, STORE_NUMBERS);
  push_anchored(L, world, STORE_LABELS);
  bool was_named = raw_get_at(L, labels, number + 1) == LUA_TTABLE;
  // Only the first write to each table can fail, and it leaves nothing that matters.
  if (!was_named) {
    lua_pushboolean(L, false);
    lua_rawseti(L, labels, number + 1);
  }
  lua_pushvalue(L, name);
  lua_pushinteger(L, number);
  lua_rawset(L, numbers);
  if (was_named) {
    disturb_overlay(L); // it may have looked up the old name
    lua_rawgeti(L, -1, LABEL_NAME);
    lua_pushnil(L);
    lua_rawset(L, numbers);
  }
  lua_pushvalue(L, label);
  lua_rawseti(L, labels, number + 1);
  lua_settop(L, label);
}

void push_layer_label(lua_State *L, int world, int number) {
  push_anchored(L, world, STORE_LABELS);
  lua_rawgeti(L, -1, number + 1);
  lua_replace(L, -2);
}

int reserve_layer(lua_State *L, int world_index, int name, const Body *joining, LayerSet kept,
                  Source blamed) {
  World *world = to_world(L, world_index);
  int number = layer_number(L, world_index, name);
  bool is_new = number == UNUSED_LAYER;
  if (is_new) number = world_spare_layer(world, joining, kept);
  if (number == UNUSED_LAYER)
    bad_value(L, blamed, "a world can have at most %d layers in use", LAYER_LIMIT);
  if (!(joining ? world_reserve(world, number, joining, 1) : world_make_layer(world, number)))
    raise_status(L, STATUS_NO_MEMORY);
  if (is_new) {
    name_layer(L, world_index, name, number);
  } else {
    lua_pop(L, 1);
    push_layer_label(L, world_index, number);
  }
  return number;
}

void reserve_label(lua_State *L, int world, int label) {
  lua_rawgeti(L, label, LABEL_NAME);
  int name = lua_gettop(L);
  if (layer_number(L, world, name) == UNUSED_LAYER) {
    push_anchored(L, world, STORE_NUMBERS);
    lua_pushvalue(L, name);
    lua_pushinteger(L, UNUSED_LAYER);
    lua_rawset(L, -3);
  }
  lua_settop(L, name - 1);
}

// Past the limit on layers, a number may have gone to another name, and the name to another number.
void reinstate_label(lua_State *L, int world, int label, int number) {
  push_anchored(L, world, STORE_LABELS);
  int labels = lua_gettop(L), name = labels + 2;
  lua_rawgeti(L, labels, number + 1);
  if (!lua_rawequal(L, -1, label)) {
    lua_rawgeti(L, label, LABEL_NAME);
    int other = layer_number(L, world, name);
    lua_pushboolean(L, false);
    if (other != UNUSED_LAYER) lua_rawseti(L, labels, other + 1);
    lua_pushvalue(L, label);
    name_layer(L, world, name, number);
  }
  lua_settop(L, labels - 1);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Pushes the names, which keeps them alive, lists them in order, and returns how many there are.
static int push_sorted_names(lua_State *L, int world, LayerSet layers, const char **names) {
  luaL_checkstack(L, LAYER_LIMIT + LUA_MINSTACK, "carom");
  int count = 0;
  for (const Layer *layer; (layer = layers_take(to_world(L, world), &layers));) {
    push_layer_label(L, world, layer->number);
    lua_rawgeti(L, -1, LABEL_NAME);
    lua_replace(L, -2);
    names[count++] = lua_tostring(L, -1);
  }
  qsort(names, (size_t)count, sizeof *names, compare_names);
  return count;
}

const char *push_layer_list(lua_State *L, int world, LayerSet layers) {
  const char *names[LAYER_LIMIT];
  int count = push_sorted_names(L, world, layers, names);
  lua_pushliteral(L, "");
  for (int i = 0; i < count; i++) {
    lua_pushfstring(L, "%s'%s'", i == 0 ? "" : i == count - 1 ? " and " : ", ", names[i]);
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}

static int lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// Levenshtein's, in any letter case.
static int edit_distance(const char *a, const char *b) {
  int row[LONGEST_COMPARED + 1], length = 0;
  while (length < LONGEST_COMPARED && b[length]) length++;
  for (int j = 0; j <= length; j++) row[j] = j;
  for (int i = 0; i < LONGEST_COMPARED && a[i]; i++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= length; j++) {
      int replaced = diagonal + (lower_case(a[i]) != lower_case(b[j - 1]));
      int added = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
      diagonal = row[j];
      row[j] = replaced < added ? replaced : added;
    }
  }
  return row[length];
}

void bad_layer(lua_State *L, int world, int name, Source blamed) {
  const char *names[LAYER_LIMIT], *given = lua_tostring(L, name), *nearest = "default";
  int count = push_sorted_names(L, world, to_world(L, world)->known_layers, names);
  for (int i = count; i-- > 0;)
    if (edit_distance(given, names[i]) <= edit_distance(given, nearest)) nearest = names[i];
  bad_value(L, blamed,
            "the world's rules name no layer '%s'; the nearest is '%s'. A new layer needs a rule, "
            "which may be {}",
            given, nearest);
}
