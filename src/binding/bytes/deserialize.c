// carom.deserialize. Nothing else can reach the world until it is returned, so finalizers are no
// danger, and an error leaves only garbage.
#include "binding/bytes/stored_shapes.h"
#include "binding/calls/worlds.h"
#include "binding/lua/family.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/rules.h"
#include "store/envelope.h"

// The stack. The names of the layers follow it.
enum { IN_WORLD = 1, IN_BYTES, IN_VALUES, IN_PART_DATA, IN_SHAPES, IN_LINKS, IN_FIRST_NAME };

#define BAD_BYTES(L, ...) bad_argument(L, 1, "bytes", __VA_ARGS__)

static Envelope check_envelope(lua_State *L, const uint8_t *bytes, size_t size) {
  Envelope envelope = envelope_open(bytes, size);
  switch (envelope.fault) {
  case ENVELOPE_SOUND:
    break;
  case ENVELOPE_FOREIGN:
    BAD_BYTES(L, "they are not a world: they lack carom's signature. Were they treated as text?");
  case ENVELOPE_CUT:
    if (!envelope.length) BAD_BYTES(L, "they are cut short, after %d bytes", (int)size);
    BAD_BYTES(L, "they are cut short, after %s of %s bytes", push_number_text(L, (double)size),
              push_number_text(L, (double)envelope.length));
  case ENVELOPE_OVERLONG:
    BAD_BYTES(L, "they are damaged: there are %s, and should be %s",
              push_number_text(L, (double)size), push_number_text(L, (double)envelope.length));
  case ENVELOPE_DAMAGED:
    BAD_BYTES(L, "they are damaged: they do not match their checksum");
  case ENVELOPE_LATER:
    BAD_BYTES(L, "they are of a later version of the format, %s; this carom reads up to %d",
              push_number_text(L, envelope.version), FORMAT_VERSION);
  case ENVELOPE_INVALID:
    BAD_BYTES(L, "they are invalid: no release wrote such a header");
  }
  return envelope;
}

static void push_raw_field(lua_State *L, int table, const char *name) {
  lua_pushstring(L, name);
  lua_rawget(L, table);
}

static void check_value_count(lua_State *L, uint32_t count) {
  push_raw_field(L, IN_VALUES, "n");
  if (!lua_isnil(L, -1) && (lua_type(L, -1) != LUA_TNUMBER || lua_tonumber(L, -1) != count))
    bad_argument(L, 2, "values", "they belong to other bytes: 'n' must be %d, the count of shapes",
                 (int)count);
  lua_pop(L, 1);
}

// Pushes the names, and gives the layers the numbers of their places. Returns how many there are.
static int read_stored_layers(Loader *loader) {
  lua_State *L = loader->L;
  int count = (int)decode_count(&loader->decoder, 2, LAYER_LIMIT);
  luaL_checkstack(L, count + 3 * LUA_MINSTACK, "carom");
  for (int place = 0; place < count; place++) {
    LayerName name = decode_text(&loader->decoder);
    check_decoded(loader);
    lua_pushlstring(L, name.text, name.length);
    prepare_label(L, IN_WORLD, IN_FIRST_NAME + place);
    int number = reserve_layer(L, IN_WORLD, IN_FIRST_NAME + place, NULL, (LayerSet){{0}},
                               argument_at(1, "bytes"));
    if (number != place) decoder_fail(&loader->decoder, "layer %s is named twice", number);
    lua_pop(L, 1);
  }
  check_decoded(loader);
  return count;
}

// Makes the layer known, with room for a rule. `responses` may be NULL.
static void give_stored_rule(lua_State *L, World *world, int layer, const Filter *responses) {
  int top = lua_gettop(L);
  lua_pushboolean(L, false);
  set_rule(L, IN_FIRST_NAME + layer, argument_at(top + 1, "bytes"));
  rules_set(world, layer, responses);
  lua_settop(L, top);
}

static void read_stored_rules(Loader *loader, World *world, int layer_count, bool is_strict) {
  lua_State *L = loader->L;
  for (int layer = 0; layer < layer_count; layer++) {
    Filter responses;
    bool has_rule = decode_rule(&loader->decoder, layer_count, &responses);
    check_decoded(loader);
    if (has_rule) give_stored_rule(L, world, layer, &responses);
  }
  LayerSet named = layers_named_in_rules(world, world->known_layers);
  for (int layer = 0; layer < layer_count; layer++)
    if ((is_strict || layers_has(&named, layer)) && !layers_has(&world->known_layers, layer))
      give_stored_rule(L, world, layer, NULL);
  lua_pushliteral(L, "default");
  if (is_strict && layer_number(L, IN_WORLD, lua_gettop(L)) == UNUSED_LAYER)
    decoder_fail(&loader->decoder, "the rules do not know the layer 'default'", 0);
  lua_pop(L, 1);
  world->is_strict = is_strict;
}

typedef struct {
  Loader *loader;
  uint32_t count;
  int layer_count, link_count;
  bool has_values;
} ShapeList;

// Leaves its link in a table, since a parent may come after its child.
static int push_listed_shape(void *context) {
  ShapeList *list = context;
  Loader *loader = list->loader;
  lua_State *L = loader->L;
  int place = (int)++loader->place;
  ShapeFields fields;
  push_stored_shape(loader, &fields);
  int shape = lua_gettop(L), layer = decode_layer(&loader->decoder, list->layer_count);
  if (fields.stored & STORED_PARENT) {
    StoredLink *link = lua_newuserdata(L, sizeof *link);
    *link = decode_link(&loader->decoder, list->count);
    link->child = loader->place;
    lua_rawseti(L, IN_LINKS, ++list->link_count);
  }
  check_decoded(loader);
  if (list->has_values && raw_get_at(L, IN_VALUES, place) != LUA_TNIL) {
    ensure_own_anchor(L, shape, OWN_DATA);
    pop_into_own(L, shape, OWN_DATA);
  }
  lua_settop(L, shape);
  lua_pushvalue(L, shape);
  lua_rawseti(L, IN_SHAPES, place);
  return layer;
}

// Returns how many links there are.
static int read_stored_shapes(Loader *loader, int layer_count) {
  lua_State *L = loader->L;
  ShapeList list = {.loader = loader,
                    .count = decode_count(&loader->decoder, LEAST_SHAPE, BODY_LIMIT),
                    .layer_count = layer_count,
                    .has_values = lua_istable(L, IN_VALUES)};
  check_decoded(loader);
  if (list.has_values) check_value_count(L, list.count);
  lua_createtable(L, (int)list.count, 0);
  lua_replace(L, IN_SHAPES);
  fill_new_world(L, IN_WORLD, (int)list.count, push_listed_shape, &list);
  loader->place = 0;
  if (loader->decoder.at != loader->decoder.end)
    decoder_fail(&loader->decoder, "they go on after the last shape", 0);
  check_decoded(loader);
  return list.link_count;
}

static const char *stored_link_fault(AttachFault fault) {
  switch (fault) {
  case ATTACH_SOUND:
    return NULL;
  case ATTACH_IS_MAP:
    return "a tile map cannot be attached";
  case ATTACH_CIRCULAR:
    return "parents cannot form a circle";
  case ATTACH_FAMILY_TOO_LARGE:
    return "its family has too many shapes";
  case ATTACH_NOT_IN_WORLD:
  case ATTACH_PARENT_ELSEWHERE:
    break;
  }
  UNREACHABLE();
}

static void attach_stored(Loader *loader, const StoredLink *link) {
  lua_State *L = loader->L;
  int child = lua_gettop(L) + 1, parent = child + 1;
  lua_rawgeti(L, IN_SHAPES, (int)link->child);
  lua_rawgeti(L, IN_SHAPES, (int)link->parent);
  loader->place = link->child;
  loader->decoder.fault = stored_link_fault(attach_fault(to_body(L, child), to_body(L, parent)));
  check_decoded(loader);
  ensure_attachment(L, child);
  ensure_attachment(L, parent);
  body_attach(to_body(L, child), to_body(L, parent));
  keep_parent(L, child, parent);
  body_set_offset(to_body(L, child), &link->offset);
  lua_settop(L, child - 1);
}

static int deserialize_world(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) bad_type(L, 1, "bytes", "string");
  lua_settop(L, 2);
  if (lua_toboolean(L, 2) && !lua_istable(L, 2)) bad_type(L, 2, "values", "table or false");
  size_t size;
  const uint8_t *bytes = (const uint8_t *)lua_tolstring(L, 1, &size);
  if (check_envelope(L, bytes, size).had_data && lua_isnil(L, 2))
    bad_argument(
        L, 2, "values",
        "some shapes had data; pass the values that 'serialize' gave, or false to drop it");

  World *world = push_new_world(L);
  lua_insert(L, IN_WORLD);
  lua_settop(L, IN_VALUES);
  if (lua_istable(L, IN_VALUES)) push_raw_field(L, IN_VALUES, "parts");
  lua_settop(L, IN_SHAPES);
  lua_newtable(L);
  Loader loader = {.L = L,
                   .decoder = {.at = bytes + ENVELOPE_HEAD, .end = bytes + size - ENVELOPE_TAIL},
                   .part_data = lua_istable(L, IN_PART_DATA) ? IN_PART_DATA : 0};
  bool is_strict = decode_whole(&loader.decoder, STORED_STRICT, "%s stands for no kind of world");
  int layer_count = read_stored_layers(&loader);
  read_stored_rules(&loader, world, layer_count, is_strict);
  for (int i = 1, count = read_stored_shapes(&loader, layer_count); i <= count;
       i++, lua_pop(L, 1)) {
    lua_rawgeti(L, IN_LINKS, i);
    attach_stored(&loader, lua_touserdata(L, -1));
  }
  lua_pushvalue(L, IN_WORLD);
  lua_pushvalue(L, IN_SHAPES);
  return 2;
}

static const luaL_Reg deserialize_functions[] = {{"deserialize", deserialize_world}, {NULL, NULL}};

void open_deserialize(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, deserialize_functions, 0);
}
