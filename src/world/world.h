// A world: bodies in layers, each layer with an index of its own. It holds only what lasts from
// call to call. Bodies change through body.h alone.
//
// A body in a world has three numbers. Its handle stays the same while it is there, and is how
// results name it. Its rank rises in the order of adding, and is what results are sorted by. Its id
// is its place in the arrays of its layer.
//
// A world gives no memory back until it is freed, so it keeps its layers, and room for every
// handle and rank that it has had.
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include "geometry/shape/shape.h"
#include "index/join.h"
#include "world/dirty.h"

#define LAYER_LIMIT 256
#define BODY_LIMIT (1 << 26)
#define RECENT_CHANGES 16
#define NO_HANDLE UINT32_MAX
// In place of a layer's number.
#define ALL_LAYERS (-1)
#define UNUSED_LAYER (-2)

typedef struct World World;
typedef struct Layer Layer;
typedef struct Attachment Attachment; // attachment.h
typedef struct Rules Rules;           // query/rules.h

// The caller owns it, and keeps it in place while it is in a world.
typedef struct {
  Layer *layer; // NULL outside a world
  uint32_t id, handle;
  Attachment *attachment; // NULL until it first has a parent or a child
  // A snapshot copies all from here on as bytes. A field added here is saved with no more code, as
  // long as each change to it calls body_note_change.
  Vec velocity;
  Shape shape;
  // The world's count of adds when it was added; new if it is added again. The flags share its
  // word, as the speed of a swarm follows the size of a body.
  __extension__ uint64_t serial : 62, is_sensor : 1, is_disabled : 1;
  Vec one_way;   // the side that stops movers, before turning; or zero
  double weight; // above 0
} Body;

struct Layer {
  World *world;
  int number;
  uint32_t form_count, moving_count;        // bodies that are not circles; bodies with a velocity
  uint32_t special_count, intangible_count; // see layer_count_traits
  double farthest, fastest;                 // no coordinate or velocity here is larger
  ARRAY(Body *) bodies;
  Ids ranks;
  Keys moving; // a bit for each id: whether the body has a velocity
  Index index;
};

typedef struct {
  uint64_t words[LAYER_LIMIT / 64];
} LayerSet;

typedef struct {
  uint32_t a, b; // handles
} Pair;

// The handles that may differ from the snapshot that was last saved or restored.
typedef struct {
  bool are_tracked; // from the first save on
  // Each is a subset of the one before. A circle that has only moved is in `positions` alone.
  DirtySet positions, states, forms;
  DirtySet attachments;
  DirtySet entries; // the BodyEntry has changed, or a Lua value that the body keeps
} DirtySets;

// A snapshot holds the bodies, and of these fields only what store/history.h lists in a Version.
struct World {
  Workspace workspace;
  DirtySets dirty;
  Layer *layers[LAYER_LIMIT];
  int layer_count;
  LayerSet occupied;
  LayerSet special_layers; // those with a special body; all others keep to their fast paths
  uint32_t special_count;
  Rules *rules;          // NULL until a layer is known
  LayerSet known_layers; // those of the rules
  bool is_strict;        // it was made with rules, and refuses a layer that is not known
  ARRAY(Body *) bodies;  // by handle; NULL where it is free
  Ids free_handles;
  Ids roster; // handles by rank; NO_HANDLE where a body has left
  uint32_t count, removals;
  uint64_t next_serial;
  uint64_t changes;                        // rises with every change that a search could see
  uint16_t changed_layers[RECENT_CHANGES]; // a ring, by `changes`
  uint64_t restore_serial; // a serial that the last restore used up; see body_arrival
};

CAROM_SHARED void world_init(World *world, Allocator allocator, const Kernel *kernel);
// Removes all bodies and frees all memory. The world can then be used again.
CAROM_SHARED void world_free(World *world);

CAROM_SHARED void layer_free_arrays(Layer *layer, Workspace *workspace);

// The number of a new layer or, past the limit, of an empty one that is neither known nor kept;
// UNUSED_LAYER if there is none. The layer of `leaving`, which may be NULL, counts as empty without
// it.
CAROM_SHARED int world_spare_layer(const World *world, const Body *leaving, LayerSet kept);
// Makes the layer of this number, if it is the next new one.
CAROM_SHARED bool world_make_layer(World *world, int layer);
// Makes room for this many more bodies. Room for slants, once made, grows with the rest.
CAROM_SHARED bool layer_make_room(Layer *layer, uint32_t more, bool with_slants);
// Makes room for this many bodies like this one, so that world_add or world_set_layer cannot fail.
CAROM_SHARED bool world_reserve(World *world, int layer, const Body *body, uint32_t count);
// The body is in no world.
CAROM_SHARED void world_add(World *world, Body *body, int layer);
CAROM_SHARED void world_set_layer(Body *body, int layer);
CAROM_SHARED void world_remove(Body *body);
CAROM_SHARED void world_clear(World *world);

// Starts to track changes, if it has not, and counts every body as changed. False without memory.
CAROM_SHARED bool world_track_changes(World *world);

// The body that a handle stands for, with its rank and layer. `body` is NULL if it is free.
typedef struct {
  Body *body;
  uint32_t rank;
  int layer;
} BodyEntry;

// How many handles and ranks a world has given out, those that are free again included.
typedef struct {
  uint32_t handles, ranks;
} WorldSize;

static inline WorldSize world_size(const World *world) {
  return (WorldSize){world->bodies.count, world->roster.count};
}
CAROM_SHARED BodyEntry world_entry(const World *world, uint32_t handle);
static inline bool entries_equal(BodyEntry a, BodyEntry b) {
  return a.body == b.body && a.rank == b.rank && a.layer == b.layer;
}

// To restore earlier entries: remove each body whose entry differs, begin, reinsert the bodies that
// are missing, and end. None of it can fail, if their layers have room.
CAROM_SHARED void world_begin_restore(World *world, WorldSize size);
CAROM_SHARED void world_reinsert(World *world, uint32_t handle, BodyEntry entry);
CAROM_SHARED void world_end_restore(World *world);

static inline Body *world_body(const World *world, uint32_t handle) {
  return handle < world->bodies.count ? world->bodies.items[handle] : NULL;
}

static inline World *body_world(const Body *body) {
  return body->layer ? body->layer->world : NULL;
}
static inline uint32_t body_rank(const Body *body) { return body->layer->ranks.items[body->id]; }

// Marks the position dirty. That is enough for a circle in a world that has only moved.
ALWAYS_INLINE void body_note_move(const Body *body) {
  DirtySets *dirty = &body->layer->world->dirty;
  if (dirty->are_tracked) dirty_add(&dirty->positions, body->handle);
}

// Marks the position, state and form dirty. Call it with every other change to them.
ALWAYS_INLINE void body_note_change(const Body *body) {
  if (!body->layer || !body->layer->world->dirty.are_tracked) return;
  body_note_move(body);
  dirty_add(&body->layer->world->dirty.states, body->handle);
  if (body->shape.form) dirty_add(&body->layer->world->dirty.forms, body->handle);
}

// Marks the entry dirty. Call it with every change to a body's entry or Lua values.
static inline void body_note_entry_change(const Body *body) {
  if (body->layer && body->layer->world->dirty.are_tracked)
    dirty_add(&body->layer->world->dirty.entries, body->handle);
}

static inline void body_note_attachment_change(const Body *body) {
  if (body->attachment && body->layer && body->layer->world->dirty.are_tracked)
    dirty_add(&body->layer->world->dirty.attachments, body->handle);
}

// The serial by which running calls and loops tell whether a body was there when they began. After
// a restore, they treat every body as newly added.
static inline uint64_t body_arrival(const Body *body) {
  uint64_t restored = body->layer ? body->layer->world->restore_serial : 0;
  return body->serial > restored ? body->serial : restored;
}

// Whether a body that a result named is still there, given the world's `next_serial` at the time.
static inline bool world_still_has(const World *world, uint32_t handle, uint64_t next_serial) {
  const Body *body = world_body(world, handle);
  return body && body_arrival(body) < next_serial;
}

static inline bool world_still_has_pair(const World *world, Pair pair, uint64_t next_serial) {
  return world_still_has(world, pair.a, next_serial) && world_still_has(world, pair.b, next_serial);
}

// Records that the layer has changed, so that cached searches of it are not used again.
static inline void layer_count_change(const Layer *layer) {
  World *world = layer->world;
  world->changed_layers[world->changes++ % RECENT_CHANGES] = (uint16_t)layer->number;
}

// Call this before writing a layer's extents directly.
static inline void layer_move_all(Layer *layer) {
  index_move_all(&layer->index);
  layer->world->changes += layer->bodies.count + RECENT_CHANGES;
}

static inline bool layer_is_moving(const Layer *layer, uint32_t id) {
  return layer->moving.items[id / 64] >> id % 64 & 1;
}

static inline void layer_set_moving(Layer *layer, uint32_t id, bool is_moving) {
  if (layer_is_moving(layer, id) == is_moving) return;
  layer->moving.items[id / 64] ^= (uint64_t)1 << id % 64;
  layer->moving_count += is_moving ? 1 : -1U;
}

// The first id from this one on whose body has a velocity. There must be one.
static inline uint32_t layer_next_moving(const Layer *layer, uint32_t id) {
  const uint64_t *word = &layer->moving.items[id / 64];
  if (*word >> id % 64) return id + (uint32_t)__builtin_ctzll(*word >> id % 64);
  while (!*++word) {
  }
  return (uint32_t)(word - layer->moving.items) * 64 + (uint32_t)__builtin_ctzll(*word);
}

static inline void layers_add(LayerSet *set, int layer) {
  set->words[layer / 64] |= (uint64_t)1 << layer % 64;
}

static inline void layers_remove(LayerSet *set, int layer) {
  set->words[layer / 64] &= ~((uint64_t)1 << layer % 64);
}

static inline bool layers_has(const LayerSet *set, int layer) {
  return set->words[layer / 64] >> layer % 64 & 1;
}

static inline LayerSet layers_common(LayerSet a, LayerSet b) {
#pragma GCC unroll 4
  for (int word = 0; word < LAYER_LIMIT / 64; word++) a.words[word] &= b.words[word];
  return a;
}

static inline LayerSet layers_union(LayerSet a, LayerSet b) {
  for (int word = 0; word < LAYER_LIMIT / 64; word++) a.words[word] |= b.words[word];
  return a;
}

static inline LayerSet layers_without(LayerSet a, LayerSet b) {
#pragma GCC unroll 4
  for (int word = 0; word < LAYER_LIMIT / 64; word++) a.words[word] &= ~b.words[word];
  return a;
}

static inline bool layers_equal(LayerSet a, LayerSet b) { return !memcmp(&a, &b, sizeof a); }
static inline bool layers_are_none(LayerSet set) { return layers_equal(set, (LayerSet){{0}}); }

static inline int layers_count(LayerSet set) {
  int count = 0;
  for (int word = 0; word < LAYER_LIMIT / 64; word++)
    if (set.words[word]) count += __builtin_popcountll(set.words[word]);
  return count;
}

static inline bool body_is_intangible(const Body *body) {
  return body->is_sensor || body->is_disabled;
}
// Only a special body can be met otherwise than its layer says.
static inline bool body_is_special(const Body *body) {
  return body_is_intangible(body) || body->attachment;
}

static inline bool world_has_specials_in(const World *world, LayerSet layers) {
  return world->special_count && !layers_are_none(layers_common(world->special_layers, layers));
}

// Takes a body out of its layer's counts of special and intangible bodies, by -1, or puts it in,
// by 1.
static inline void layer_count_traits(const Body *body, int change) {
  Layer *layer = body->layer;
  if (!layer || !body_is_special(body)) return;
  layer->special_count += (uint32_t)change;
  layer->world->special_count += (uint32_t)change;
  if (body_is_intangible(body)) layer->intangible_count += (uint32_t)change;
  layers_remove(&layer->world->special_layers, layer->number);
  if (layer->special_count) layers_add(&layer->world->special_layers, layer->number);
}

// Takes the first layer out of a set; NULL when it is empty.
static inline Layer *layers_take(const World *world, LayerSet *set) {
  for (int word = 0; word * 64 < world->layer_count; word++) {
    uint64_t bits = set->words[word];
    if (!bits) continue;
    set->words[word] = bits & (bits - 1);
    return world->layers[word * 64 + __builtin_ctzll(bits)];
  }
  return NULL;
}

// Of some layers, those that hold a body which could block.
static inline LayerSet world_solid_layers(const World *world, LayerSet layers) {
  LayerSet solid = {{0}};
  for (const Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->bodies.count > layer->intangible_count) layers_add(&solid, layer->number);
  return solid;
}

static inline uint32_t world_count(const World *world, LayerSet layers) {
  if (layers_equal(layers, world->occupied)) return world->count;
  uint32_t count = 0;
  for (const Layer *layer; (layer = layers_take(world, &layers));) count += layer->bodies.count;
  return count;
}

#endif
