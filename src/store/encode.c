#include "store/encode.h"

#include "query/rules.h"
#include "store/encode_tiles.h"
#include "world/body.h"

#include <stdlib.h>

static unsigned stored_flips(uint64_t flips) {
  return (flips & FLIP_HORIZONTAL ? STORED_FLIP_X : 0U) |
         (flips & FLIP_VERTICAL ? STORED_FLIP_Y : 0U);
}

ALWAYS_INLINE unsigned fields_off_default(const Body *body) {
  unsigned fields = body->shape.flips ? stored_flips(body->shape.flips) : 0;
  if (body->shape.angle != 0) fields |= STORED_ANGLE;
  if (body->shape.scale != 1) fields |= STORED_SCALE;
  if (!vec_is_zero(body->one_way)) fields |= STORED_ONE_WAY;
  if (!vec_is_zero(body_own_velocity(body))) fields |= STORED_VELOCITY;
  if (body->weight != 1) fields |= STORED_WEIGHT;
  if (body->is_sensor) fields |= STORED_SENSOR;
  if (body->is_disabled) fields |= STORED_DISABLED;
  if (body_parent(body)) fields |= STORED_PARENT;
  return fields;
}

ALWAYS_INLINE void encode_fields(Encoder *encoder, const Body *body, ShapeRole role) {
  unsigned fields = fields_off_default(body) & stored_fields_of(role);
  encode_count(encoder, stored_kind(shape_kind(&body->shape)));
  encode_count(encoder, fields);
  encode_point(encoder, body->shape.position);
  if (fields & STORED_ANGLE) encode_number(encoder, body->shape.angle);
  if (fields & STORED_SCALE) encode_number(encoder, body->shape.scale);
  if (fields & STORED_ONE_WAY) encode_point(encoder, body->one_way);
  if (fields & STORED_VELOCITY) encode_point(encoder, body_own_velocity(body));
  if (fields & STORED_WEIGHT) encode_number(encoder, body->weight);
}

// The ends as given matter only where rounding keeps them from following from the position. Any
// others are taken round the origin, so that it makes no difference where the shape was made.
static void encode_ends(Encoder *encoder, const Form *form) {
  const Vec *own = form->local, *given = form->local + 2;
  Vec middle = vec_midpoint(given[0], given[1]);
  bool follow =
      vec_equal(vec_add(middle, own[0]), given[0]) && vec_equal(vec_add(middle, own[1]), given[1]);
  for (int i = 0; i < 2; i++) encode_point(encoder, follow ? own[i] : given[i]);
}

static void encode_ring(Encoder *encoder, const Form *form, int ring) {
  int first = form_ring_start(form, ring), end = form_ring_start(form, ring + 1);
  encode_count(encoder, (uint64_t)(end - first));
  for (int i = first; i < end; i++) encode_point(encoder, form->local[form_given_index(form, i)]);
}

// Of a shape that is neither a compound nor a map.
ALWAYS_INLINE void encode_plain_form(Encoder *encoder, const Shape *shape) {
  const Form *form = shape->form;
  switch (shape_kind(shape)) {
  case KIND_CIRCLE:
    encode_number(encoder, shape->radius);
    return;
  case KIND_CAPSULE:
    encode_ends(encoder, form);
    encode_number(encoder, shape->radius);
    return;
  case KIND_SEGMENT:
    encode_ends(encoder, form);
    return;
  case KIND_RECTANGLE:
    encode_point(encoder, form->size);
    encode_point(encoder, vec_negate(form->local[0]));
    return;
  case KIND_POLYGON:
    encode_count(encoder, (uint64_t)form->hole_count);
    for (int hole = 1; hole <= form->hole_count; hole++) encode_ring(encoder, form, hole);
    encode_ring(encoder, form, 0);
    return;
  case KIND_CHAIN:
    encode_count(encoder, form->outline == OUTLINE_LOOP);
    encode_ring(encoder, form, 0);
    return;
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    break;
  }
  UNREACHABLE();
}

// Of a shape that is no map.
ALWAYS_INLINE void encode_form(Encoder *encoder, const Shape *shape, ShapeRole role_of_parts) {
  if (shape_kind(shape) != KIND_COMPOUND) {
    encode_plain_form(encoder, shape);
    return;
  }
  const Compound *compound = compound_of_form(shape->form);
  encode_count(encoder, (uint64_t)compound->count);
  for (int i = 0; i < compound->count; i++) {
    GivenPart part = given_parts(compound)[i];
    encode_fields(encoder, part.body, role_of_parts);
    encode_plain_form(encoder, &part.body->shape);
    if (role_of_parts == ROLE_PART) encode_text(encoder, part.layer.text, part.layer.length);
  }
}

static void encode_tile_kind(Encoder *encoder, const TileMap *map, TileFill fill) {
  if (!tile_is_shaped(fill)) {
    encode_count(encoder, fill == TILE_EMPTY   ? STORED_EMPTY
                          : fill == TILE_SOLID ? STORED_SOLID
                                               : STORED_LEDGE);
    return;
  }
  TileKind *kind = tile_kind_of(map, fill);
  const Body *given = given_kinds(map)[kind - map->kinds];
  Form outline = {.kind = KIND_POLYGON, .count = kind->count, .local = kind->points};
  Body slope = {.shape = {.form = &outline, .scale = 1}};
  if (!given) given = &slope;
  encode_count(encoder, STORED_SHAPED);
  encode_fields(encoder, given, ROLE_TILE);
  encode_form(encoder, &given->shape, ROLE_TILE);
}

static bool encode_map(Encoder *encoder, const TileMap *map, Allocator *allocator) {
  const Palette *palette = *palette_link(map);
  encode_point(encoder, map->tile_size);
  encode_count(encoder, (uint64_t)map->columns);
  encode_count(encoder, (uint64_t)map->rows);
  encode_tile_kind(encoder, map, palette->default_fill);
  encode_count(encoder, palette->kind_count);
  for (uint32_t i = 0; i < palette->kind_count; i++) {
    encode_tile_value(encoder, palette->entries[i].value);
    encode_tile_kind(encoder, map, palette->entries[i].fill);
  }
  return encode_tiles(encoder, map, allocator);
}

// From 1; or 0 for a body that a filter has left out of a hash.
static uint32_t place_in_selection(const Selection *selection, const Body *body) {
  for (uint32_t low = 0, high = selection->handles->count; low < high;) {
    uint32_t middle = (low + high) / 2, rank = body_rank(selected_body(selection, middle));
    if (rank == body_rank(body)) return middle + 1;
    if (rank < body_rank(body))
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

static void encode_link(Encoder *encoder, const Selection *selection, const Body *body) {
  const Placement *offset = &body->attachment->state.offset;
  encode_count(encoder, place_in_selection(selection, body_parent(body)));
  encode_point(encoder, offset->position);
  encode_number(encoder, offset->angle);
  encode_number(encoder, offset->scale);
  encode_count(encoder, stored_flips(offset->flips));
}

// The layers that are stored, in the order of their names.
typedef struct {
  int count;
  const LayerName *names[LAYER_LIMIT]; // among those of the Selection
  uint8_t places[LAYER_LIMIT];         // by number
} LayerOrder;

static int compare_layer_names(const void *first, const void *second) {
  const LayerName *a = *(const LayerName *const *)first, *b = *(const LayerName *const *)second;
  return compare_texts(a->text, a->length, b->text, b->length);
}

static void order_layers(LayerOrder *order, const Selection *selection, LayerSet layers) {
  order->count = 0;
  for (const Layer *layer; (layer = layers_take(selection->world, &layers));)
    order->names[order->count++] = &selection->names[layer->number];
  qsort((void *)order->names, (size_t)order->count, sizeof(const LayerName *), compare_layer_names);
  for (int i = 0; i < order->count; i++)
    order->places[order->names[i] - selection->names] = (uint8_t)i;
}

static void encode_rule(Encoder *encoder, const Selection *selection, const LayerOrder *order,
                        const Rule *rule) {
  if (!rule) {
    encode_count(encoder, STORED_NO_RULE);
    return;
  }
  const Filter *responses = &rule->responses;
  if (!responses->names_layers) {
    encode_count(encoder, STORED_RULE_FOR_ALL);
    encode_count(encoder, stored_response(filter_response(responses, 0)));
    return;
  }
  encode_count(encoder, STORED_RULE_BY_LAYER);
  encode_count(encoder, (uint64_t)layers_count(responses->layers));
  for (int i = 0; i < order->count; i++) {
    int layer = (int)(order->names[i] - selection->names);
    if (!layers_has(&responses->layers, layer)) continue;
    encode_count(encoder, (uint64_t)i);
    encode_count(encoder, stored_response(filter_response(responses, layer)));
  }
}

static void encode_layers(Encoder *encoder, const Selection *selection, LayerOrder *order) {
  const World *world = selection->world;
  LayerSet own = selection->is_whole ? world_named_layers(world) : (LayerSet){{0}};
  for (uint32_t i = 0; !selection->is_whole && i < selection->handles->count; i++)
    layers_add(&own, selected_body(selection, i)->layer->number);
  order_layers(order, selection, layers_union(own, layers_named_in_rules(world, own)));
  encode_count(encoder, selection->is_whole && world->is_strict ? STORED_STRICT : 0);
  encode_count(encoder, (uint64_t)order->count);
  for (int i = 0; i < order->count; i++)
    encode_text(encoder, order->names[i]->text, order->names[i]->length);
  for (int i = 0; i < order->count; i++) {
    int layer = (int)(order->names[i] - selection->names);
    encode_rule(encoder, selection, order,
                layers_has(&own, layer) ? world_rule(world, layer) : NULL);
  }
}

ALWAYS_INLINE void prefetch_selected(const Selection *selection, uint32_t nth) {
  if (nth >= selection->handles->count) return;
  const Body *body = selected_body(selection, nth);
  __builtin_prefetch(body);
  __builtin_prefetch(&body->shape.radius);
  __builtin_prefetch(&body->weight);
}

bool encode_world(Encoder *encoder, const Selection *selection) {
  LayerOrder order;
  encode_layers(encoder, selection, &order);
  encode_count(encoder, selection->handles->count);
  for (uint32_t i = 0; i < selection->handles->count; i++) {
    prefetch_selected(selection, i + BODY_PREFETCH_DISTANCE);
    const Body *body = selected_body(selection, i);
    encode_fields(encoder, body, ROLE_IN_WORLD);
    if (shape_kind(&body->shape) != KIND_TILEMAP)
      encode_form(encoder, &body->shape, ROLE_PART);
    else if (!encode_map(encoder, tilemap_of_form(body->shape.form),
                         &selection->world->workspace.allocator))
      return false;
    encode_count(encoder, order.places[body->layer->number]);
    if (body_parent(body)) encode_link(encoder, selection, body);
  }
  return true;
}
