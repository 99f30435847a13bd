#include "world/validate.h"

#ifdef CAROM_VALIDATE

#include "world/attachment.h"
#include "world/extent.h"

#include <stdlib.h>

typedef struct {
  const World *world;
  Violation violation;
  uint32_t handle; // of the body in hand
  // The searches have memory of their own, which the world and its host do not count.
  Workspace workspace;
  Ids found;
} Audit;

// Notes the first rule that fails, and leaves the function.
#define REQUIRE(audit, rule)                                                                       \
  if (!(rule)) return note_violation(audit, #rule)

static bool note_violation(Audit *audit, const char *rule) {
  audit->violation = (Violation){rule, audit->handle};
  return false;
}

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters): Allocator fixes the signature.
static void *resize_on_heap(void *context, void *block, size_t old_size, size_t new_size) {
  (void)context;
  (void)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static bool ids_hold(const Ids *ids, uint32_t id) {
  for (uint32_t i = 0; i < ids->count; i++)
    if (ids->items[i] == id) return true;
  return false;
}

static bool extents_equal(Extent a, Extent b) {
  return a.x == b.x && a.y == b.y && a.half_width == b.half_width && a.half_height == b.half_height;
}

static bool slants_equal(Slant a, Slant b) { return a.x == b.x && a.y == b.y; }

static bool is_found_at(Audit *audit, Index *copy, uint32_t id, Vec point) {
  copy->fresh_work = 0; // or the search might rebuild grids that the copy shares
  return index_query(copy, &audit->workspace, &(Extent){point.x, point.y, 0, 0}, &audit->found) &&
         ids_hold(&audit->found, id);
}

// Searches at the two far ends of each box, which an outdated entry would not cover.
static bool audit_searches(Audit *audit, const Layer *layer) {
  const Index *index = &layer->index;
  if (!index->is_built) return true; // the next search starts from the extents
  Index copy = *index;
  // The next search will build the grid of recent changes from `changed`. Until then, only the
  // boxes that are not on that list have to be found, and in the main grid.
  if (!index->recent_is_built) copy.changed.count = 0;
  for (uint32_t id = 0; id < index->extents.count; id++) {
    if (!index->recent_is_built && ids_hold(&index->changed, id)) continue;
    audit->handle = layer->bodies.items[id]->handle;
    Extent extent = index->extents.items[id];
    Slant slant = index_slant(index, id);
    Vec reach =
        slant.x != 0 ? (Vec){slant.x, slant.y} : (Vec){extent.half_width, extent.half_height};
    REQUIRE(audit, is_found_at(audit, &copy, id, vec_add(extent_centre(extent), reach)));
    REQUIRE(audit, is_found_at(audit, &copy, id, vec_sub(extent_centre(extent), reach)));
  }
  return true;
}

static bool audit_attachment(Audit *audit, const Body *body) {
  const Attachment *attachment = body->attachment;
  for (const Body *child = attachment->first_child; child; child = child->attachment->next_sibling)
    REQUIRE(audit, body_parent(child) == body && body_world(child) == audit->world);
  const Body *parent = attachment->state.parent;
  REQUIRE(audit, attachment->root == (parent ? parent->attachment->root : body));
  if (!parent) return true;
  REQUIRE(audit, body_world(parent) == audit->world && vec_equal(body->velocity, parent->velocity));
  Placement wanted = placement_in_world(&parent->shape, &attachment->state.offset);
  REQUIRE(audit, vec_equal(body->shape.position, wanted.position) &&
                     body->shape.angle == wanted.angle && body->shape.scale == wanted.scale &&
                     body->shape.flips == wanted.flips);
  return true;
}

static bool audit_body(Audit *audit, const Layer *layer, uint32_t id) {
  const World *world = audit->world;
  const Body *body = layer->bodies.items[id];
  audit->handle = body->handle;
  REQUIRE(audit, body->layer == layer && body->id == id);
  REQUIRE(audit, body->handle < world->bodies.count && world->bodies.items[body->handle] == body);
  uint32_t rank = body_rank(body);
  REQUIRE(audit, rank < world->roster.count && world->roster.items[rank] == body->handle);
  REQUIRE(audit, extents_equal(layer->index.extents.items[id], shape_extent(&body->shape)));
  REQUIRE(audit, slants_equal(index_slant(&layer->index, id), shape_slant(&body->shape)));
  REQUIRE(audit, vec_magnitude(body->shape.position) <= layer->farthest);
  REQUIRE(audit, vec_magnitude(body->velocity) <= layer->fastest);
  REQUIRE(audit, layer_is_moving(layer, id) == !vec_is_zero(body->velocity));
  return !body->attachment || audit_attachment(audit, body);
}

static bool audit_layer(Audit *audit, const Layer *layer) {
  REQUIRE(audit, layer->ranks.count == layer->bodies.count);
  REQUIRE(audit, layer->index.extents.count == layer->bodies.count);
  uint32_t forms = 0, moving = 0, special = 0, intangible = 0;
  for (uint32_t id = 0; id < layer->bodies.count; id++) {
    if (!audit_body(audit, layer, id)) return false;
    forms += layer->bodies.items[id]->shape.form != NULL;
    special += body_is_special(layer->bodies.items[id]);
    intangible += body_is_intangible(layer->bodies.items[id]);
    moving += !vec_is_zero(layer->bodies.items[id]->velocity);
  }
  audit->handle = NO_HANDLE;
  REQUIRE(audit, layer->form_count == forms);
  REQUIRE(audit, layer->moving_count == moving);
  REQUIRE(audit, layer->special_count == special && layer->intangible_count == intangible);
  REQUIRE(audit, layers_has(&layer->world->special_layers, layer->number) == (special > 0));
  return audit_searches(audit, layer);
}

static bool audit_layers(Audit *audit) {
  const World *world = audit->world;
  LayerSet occupied = {{0}};
  uint32_t bodies = 0;
  for (int number = 0; number < world->layer_count; number++) {
    const Layer *layer = world->layers[number];
    REQUIRE(audit, layer->world == world && layer->number == number);
    if (!audit_layer(audit, layer)) return false;
    audit->handle = NO_HANDLE;
    if (layer->bodies.count) layers_add(&occupied, number);
    bodies += layer->bodies.count;
  }
  REQUIRE(audit, memcmp(&occupied, &world->occupied, sizeof occupied) == 0);
  REQUIRE(audit, bodies == world->count);
  return true;
}

static bool audit_handles(Audit *audit) {
  const World *world = audit->world;
  const Ids *spare = &world->free_handles;
  uint32_t taken = 0;
  for (uint32_t handle = 0; handle < world->bodies.count; handle++) {
    if (world->bodies.items[handle])
      taken++;
    else
      REQUIRE(audit, ids_hold(spare, handle));
  }
  REQUIRE(audit, taken == world->count);
  REQUIRE(audit, taken + spare->count == world->bodies.count);
  return true;
}

static bool audit_roster(Audit *audit) {
  const World *world = audit->world;
  uint64_t least_serial = 0;
  for (uint32_t rank = 0; rank < world->roster.count; rank++) {
    uint32_t handle = world->roster.items[rank];
    if (handle == NO_HANDLE) continue;
    REQUIRE(audit, handle < world->bodies.count && world->bodies.items[handle]);
    const Body *body = world->bodies.items[handle];
    REQUIRE(audit, body_rank(body) == rank);
    REQUIRE(audit, body->serial >= least_serial && body->serial < world->next_serial);
    least_serial = body->serial + 1;
  }
  return true;
}

Violation world_validate(const World *world) {
  Audit audit = {.world = world, .violation = {NULL, NO_HANDLE}, .handle = NO_HANDLE};
  audit.workspace.allocator.resize = resize_on_heap;
  audit.workspace.kernel = world->workspace.kernel;
  if (audit_layers(&audit) && audit_handles(&audit)) audit_roster(&audit);
  ARRAY_FREE(&audit.workspace.allocator, audit.found);
  return audit.violation;
}

#endif
