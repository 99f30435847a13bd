#include "world/world.h"

#include "world/extent.h"

void world_init(World *world, Allocator allocator, const Kernel *kernel) {
  *world = (World){.workspace = {.allocator = allocator, .kernel = kernel}};
}

void layer_free_arrays(Layer *layer, Workspace *workspace) {
  ARRAY_FREE(&workspace->allocator, layer->bodies);
  ARRAY_FREE(&workspace->allocator, layer->ranks);
  ARRAY_FREE(&workspace->allocator, layer->moving);
  index_free(&layer->index, workspace);
}

void world_free(World *world) {
  world_clear(world);
  Allocator *allocator = &world->workspace.allocator;
  for (; world->layer_count > 0; world->layer_count--) {
    Layer *layer = world->layers[world->layer_count - 1];
    layer_free_arrays(layer, &world->workspace);
    allocator_resize(allocator, layer, sizeof *layer, 0);
  }
  ARRAY_FREE(allocator, world->workspace.matches);
  ARRAY_FREE(allocator, world->workspace.keys);
  ARRAY_FREE(allocator, world->workspace.sort_scratch);
  ARRAY_FREE(allocator, world->bodies);
  ARRAY_FREE(allocator, world->free_handles);
  ARRAY_FREE(allocator, world->roster);
  ARRAY_FREE(allocator, world->dirty.positions);
  ARRAY_FREE(allocator, world->dirty.states);
  ARRAY_FREE(allocator, world->dirty.forms);
  ARRAY_FREE(allocator, world->dirty.attachments);
  ARRAY_FREE(allocator, world->dirty.entries);
  world->rules = NULL;
  world->known_layers = (LayerSet){{0}};
  world->is_strict = false;
  world->dirty.are_tracked = false;
}

static bool reserve_dirty_sets(World *world, size_t handles) {
  Allocator *allocator = &world->workspace.allocator;
  return dirty_reserve(&world->dirty.positions, allocator, handles) &&
         dirty_reserve(&world->dirty.states, allocator, handles) &&
         dirty_reserve(&world->dirty.forms, allocator, handles) &&
         dirty_reserve(&world->dirty.attachments, allocator, handles) &&
         dirty_reserve(&world->dirty.entries, allocator, handles);
}

static void note_all_dirty(const Body *body) {
  body_note_change(body);
  body_note_entry_change(body);
  body_note_attachment_change(body);
}

bool world_track_changes(World *world) {
  if (!reserve_dirty_sets(world, world->bodies.count)) return false;
  world->dirty.are_tracked = true;
  for (uint32_t handle = 0; handle < world->bodies.count; handle++)
    if (world->bodies.items[handle]) note_all_dirty(world->bodies.items[handle]);
  return true;
}

int world_spare_layer(const World *world, const Body *leaving, LayerSet kept) {
  if (world->layer_count < LAYER_LIMIT) return world->layer_count;
  kept = layers_union(kept, world->known_layers);
  for (int number = 0; number < LAYER_LIMIT; number++)
    if (!world->layers[number]->bodies.count && !layers_has(&kept, number)) return number;
  bool leaves_empty = leaving && body_world(leaving) == world &&
                      leaving->layer->bodies.count == 1 &&
                      !layers_has(&kept, leaving->layer->number);
  return leaves_empty ? leaving->layer->number : UNUSED_LAYER;
}

bool layer_make_room(Layer *layer, uint32_t more, bool with_slants) {
  Workspace *workspace = &layer->world->workspace;
  size_t count = (size_t)layer->bodies.count + more;
  return ARRAY_RESERVE(&workspace->allocator, layer->bodies, count) &&
         ARRAY_RESERVE(&workspace->allocator, layer->ranks, count) &&
         ARRAY_RESERVE(&workspace->allocator, layer->moving, (count + 63) / 64) &&
         index_reserve(&layer->index, workspace, count, with_slants);
}

bool world_make_layer(World *world, int number) {
  ASSERT(number >= 0 && number <= world->layer_count && number < LAYER_LIMIT);
  if (number < world->layer_count) return true;
  Layer *layer = world->layers[number] =
      allocator_zeroed(&world->workspace.allocator, sizeof(Layer));
  if (!layer) return false;
  layer->world = world;
  layer->number = world->layer_count++;
  return true;
}

bool world_reserve(World *world, int number, const Body *body, uint32_t count) {
  Allocator *allocator = &world->workspace.allocator;
  size_t handles = (size_t)world->bodies.count + count;
  return world_make_layer(world, number) &&
         (!world->dirty.are_tracked || reserve_dirty_sets(world, handles)) &&
         ARRAY_RESERVE(allocator, world->bodies, handles) &&
         ARRAY_RESERVE(allocator, world->free_handles, handles) &&
         ARRAY_MAKE_ROOM(allocator, world->roster, count) &&
         layer_make_room(world->layers[number], count, shape_may_slant(&body->shape));
}

static void join_layer(Layer *layer, Body *body, uint32_t rank) {
  ASSERT(!body->layer && layer->bodies.count < layer->bodies.capacity);
  body->layer = layer;
  body->id = layer->bodies.count++;
  layer->bodies.items[body->id] = body;
  layer->ranks.items[layer->ranks.count++] = rank;
  layer->form_count += body->shape.form != NULL;
  layer_count_traits(body, 1);
  if (body->id / 64 == layer->moving.count) layer->moving.items[layer->moving.count++] = 0;
  layer_set_moving(layer, body->id, !vec_is_zero(body->velocity));
  layer->farthest = greater(layer->farthest, vec_magnitude(body->shape.position));
  layer->fastest = greater(layer->fastest, vec_magnitude(body->velocity));
  index_append(&layer->index, shape_extent(&body->shape), shape_slant(&body->shape));
  layers_add(&layer->world->occupied, layer->number);
  layer_count_change(layer);
  note_all_dirty(body);
}

static void leave_layer(Body *body) {
  note_all_dirty(body);
  Layer *layer = body->layer;
  ASSERT(layer->bodies.items[body->id] == body);
  Body *last = layer->bodies.items[--layer->bodies.count];
  layer->bodies.items[body->id] = last;
  layer->ranks.items[body->id] = layer->ranks.items[--layer->ranks.count];
  index_remove(&layer->index, body->id);
  last->id = body->id;
  layer->form_count -= body->shape.form != NULL;
  layer_count_traits(body, -1);
  layer_set_moving(layer, body->id, layer_is_moving(layer, layer->bodies.count));
  layer_set_moving(layer, layer->bodies.count, false);
  if (!layer->bodies.count) layers_remove(&layer->world->occupied, layer->number);
  layer_count_change(layer);
  body->layer = NULL;
}

static uint32_t next_handle(const World *world) {
  const Ids *spare = &world->free_handles;
  return spare->count ? spare->items[spare->count - 1] : world->bodies.count;
}

// Closes the gaps that removed bodies have left among the ranks. The order stays.
static void compact_ranks(World *world) {
  uint32_t kept = 0;
  for (uint32_t rank = 0; rank < world->roster.count; rank++) {
    uint32_t handle = world->roster.items[rank];
    if (handle == NO_HANDLE) continue;
    Body *body = world->bodies.items[handle];
    if (kept != rank) body_note_entry_change(body);
    body->layer->ranks.items[body->id] = kept;
    world->roster.items[kept++] = handle;
  }
  world->roster.count = kept;
}

void world_add(World *world, Body *body, int layer) {
  ASSERT(layer < world->layer_count && world->count < BODY_LIMIT);
  if (world->roster.count > 2 * world->count) compact_ranks(world);
  body->handle = next_handle(world);
  if (world->free_handles.count)
    world->free_handles.count--;
  else
    world->bodies.count++;
  world->bodies.items[body->handle] = body;
  body->serial = world->next_serial++;
  world->count++;
  world->roster.items[world->roster.count] = body->handle;
  join_layer(world->layers[layer], body, world->roster.count++);
}

void world_set_layer(Body *body, int layer) {
  World *world = body->layer->world;
  uint32_t rank = body_rank(body);
  leave_layer(body);
  join_layer(world->layers[layer], body, rank);
}

void world_remove(Body *body) {
  World *world = body->layer->world;
  world->roster.items[body_rank(body)] = NO_HANDLE;
  leave_layer(body);
  world->bodies.items[body->handle] = NULL;
  world->free_handles.items[world->free_handles.count++] = body->handle;
  world->count--;
  world->removals++;
}

void world_clear(World *world) {
  for (uint32_t handle = world->bodies.count; handle-- > 0;)
    if (world->bodies.items[handle]) world_remove(world->bodies.items[handle]);
  world->bodies.count = world->free_handles.count = world->roster.count = 0;
}

BodyEntry world_entry(const World *world, uint32_t handle) {
  Body *body = world_body(world, handle);
  return body ? (BodyEntry){body, body_rank(body), body->layer->number} : (BodyEntry){0};
}

void world_begin_restore(World *world, WorldSize size) {
  ASSERT(size.handles <= world->bodies.capacity && size.ranks <= world->roster.capacity);
  while (world->bodies.count < size.handles) {
    world->free_handles.items[world->free_handles.count++] = world->bodies.count;
    world->bodies.items[world->bodies.count++] = NULL;
  }
  while (world->roster.count < size.ranks) world->roster.items[world->roster.count++] = NO_HANDLE;
  world->roster.count = size.ranks;
}

void world_reinsert(World *world, uint32_t handle, BodyEntry entry) {
  ASSERT(!world->bodies.items[handle] && world->roster.items[entry.rank] == NO_HANDLE);
  entry.body->handle = handle;
  world->bodies.items[handle] = entry.body;
  world->roster.items[entry.rank] = handle;
  world->count++;
  join_layer(world->layers[entry.layer], entry.body, entry.rank);
}

void world_end_restore(World *world) {
  // Take the reinserted handles off the free list. They tend to be near its end.
  Ids *spare = &world->free_handles;
  for (uint32_t at = spare->count; spare->count > world->bodies.count - world->count;)
    if (world->bodies.items[spare->items[--at]]) spare->items[at] = spare->items[--spare->count];
  world->removals++;
  world->restore_serial = world->next_serial++;
}
