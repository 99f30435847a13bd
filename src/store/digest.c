#include "store/digest.h"

#include "base/assertion.h"
#include "query/rules.h"
#include "world/attachment.h"
#include "world/palette.h"

// Each sort of value starts its digest with its own tag. Changing one changes recorded hashes.
enum { DIGEST_BOOLEAN = 1, DIGEST_NUMBER = 3, DIGEST_TEXT = 4, DIGEST_DEFAULT_KIND = 5 };

// Every step can be undone, so a change to any one word always changes the end.
static inline void digest_word(Digest *digest, uint64_t word) {
  uint64_t mixed = (*digest ^ word) + 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
  *digest = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
}

// -0 counts as 0, since one Lua gives it where another, with integers, does not.
static inline void digest_number(Digest *digest, double number) {
  uint64_t bits;
  number += 0.0;
  memcpy(&bits, &number, sizeof bits);
  digest_word(digest, bits);
}

static inline void digest_vec(Digest *digest, Vec v) {
  digest_number(digest, v.x);
  digest_number(digest, v.y);
}

static Digest digest_of_number(Digest tag, double number) {
  Digest digest = tag << 32;
  digest_number(&digest, number);
  return digest;
}

static Digest digest_of_text(const char *text, size_t length) {
  Digest digest = (Digest)DIGEST_TEXT << 32;
  digest_word(&digest, length);
  for (size_t i = 0; i < length; i++) digest_word(&digest, (unsigned char)text[i]);
  return digest;
}

static Digest digest_of_value(TileValue value) {
  switch (value.type) {
  case TILE_VALUE_NUMBER:
    return digest_of_number(DIGEST_NUMBER, value.number);
  case TILE_VALUE_BOOLEAN:
    return digest_of_number(DIGEST_BOOLEAN, value.number);
  case TILE_VALUE_TEXT:
    return digest_of_text(value.text, value.length);
  }
  UNREACHABLE();
}

static void digest_points(Digest *digest, const Vec *points, int count) {
  digest_word(digest, (uint64_t)count);
  for (int i = 0; i < count; i++) digest_vec(digest, points[i]);
}

static void digest_placing(Digest *digest, const Shape *shape) {
  digest_word(digest, (uint64_t)shape_kind(shape) << 8 | shape->flips);
  digest_vec(digest, shape->position);
  digest_number(digest, shape->radius);
  digest_number(digest, shape->scale);
  digest_number(digest, shape->angle);
}

static void digest_outline(Digest *digest, const Form *form) {
  if (!form) return;
  digest_word(digest, (uint64_t)form->first_given << 8 | form->outline << 1 | form->reversed);
  digest_vec(digest, form->size);
  digest_points(digest, form->local, form_local_count(form));
  for (int ring = 1; ring <= form->hole_count; ring++)
    digest_word(digest, (uint64_t)form_ring_start(form, ring));
  // A segment's ends are as given until it moves, so they do not follow from the rest.
  if (kind_has_ends(form->kind)) digest_points(digest, form->placed, form->count);
}

static void digest_compound(Digest *digest, const Compound *compound) {
  digest_word(digest, (uint64_t)compound->count);
  for (int i = 0; i < compound->count; i++) {
    const CompoundChild *child = &compound->children[i];
    digest_placing(digest, &child->shape);
    digest_outline(digest, child->shape.form);
    digest_vec(digest, child->centre);
    digest_vec(digest, child->one_way);
  }
}

static Digest digest_of_kind(Digest key, const TileMap *map, TileFill fill) {
  const TileKind *kind = fill < TILE_SHAPED ? NULL : tile_kind_of(map, fill);
  if (!kind)
    digest_word(&key, fill);
  else if (kind->count)
    digest_points(&key, kind->points, kind->count);
  else
    digest_compound(&key, tile_compound(map, kind));
  return key;
}

// All kinds count, also those that no tile has. They are summed, so that their order does not.
static void digest_kinds(Digest *digest, const TileMap *map, const Palette *palette) {
  uint64_t sum = 0;
  if (palette->has_default)
    sum = digest_of_kind(digest_of_number(DIGEST_DEFAULT_KIND, 0), map, palette->default_fill);
  // The kinds come first in a palette.
  for (uint32_t i = 0; i < palette->kind_count; i++)
    sum +=
        digest_of_kind(digest_of_value(palette->entries[i].value), map, palette->entries[i].fill);
  digest_word(digest, sum);
}

// Takes each run of equal tiles at once.
static void digest_tiles(Digest *digest, const TileMap *map, const Palette *palette) {
  for (int tile = 0, end, count = map->columns * map->rows; tile < count; tile = end) {
    uint32_t value = map->values[tile];
    for (end = tile + 1; end < count && map->values[end] == value;) end++;
    digest_word(digest, (uint64_t)end << 32 | (value & TILE_IN_PALETTE ? TILE_IN_PALETTE : value));
    if (value & TILE_IN_PALETTE)
      digest_word(digest, digest_of_value(palette_value(palette, value)));
  }
}

static void digest_map(Digest *digest, const TileMap *map) {
  digest_vec(digest, map->tile_size);
  digest_vec(digest, (Vec){map->columns, map->rows});
  digest_kinds(digest, map, *palette_link(map));
  digest_tiles(digest, map, *palette_link(map));
}

static void digest_body(Digest *digest, const Body *body) {
  const Form *form = body->shape.form;
  digest_placing(digest, &body->shape);
  digest_vec(digest, body_own_velocity(body));
  digest_vec(digest, body->one_way);
  digest_number(digest, body->weight);
  switch (shape_kind(&body->shape)) {
  case KIND_CIRCLE:
    break;
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    digest_outline(digest, form);
    break;
  case KIND_COMPOUND:
    digest_compound(digest, compound_of_form(form));
    break;
  case KIND_TILEMAP:
    digest_map(digest, tilemap_of_form(form));
    break;
  }
}

// Its place from 1 among the handles, which are in add order; or 0.
static uint32_t place_among(const World *world, const Keys *handles, const Body *body) {
  for (uint32_t low = 0, high = handles->count; low < high;) {
    uint32_t middle = (low + high) / 2,
             rank = body_rank(world->bodies.items[handles->items[middle]]);
    if (rank == body_rank(body)) return middle + 1;
    if (rank < body_rank(body))
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

static void digest_traits(Digest *digest, const World *world, const Keys *handles,
                          const Body *body) {
  if (body_is_intangible(body)) digest_word(digest, body->is_sensor + 2U * body->is_disabled);
  if (!body_parent(body)) return;
  const Placement *offset = &body->attachment->state.offset;
  digest_word(digest,
              (uint64_t)place_among(world, handles, body_parent(body)) << 8 | offset->flips);
  digest_vec(digest, offset->position);
  digest_number(digest, offset->angle);
  digest_number(digest, offset->scale);
}

static Digest digest_of_name(const LayerName *names, int layer) {
  return digest_of_text(names[layer].text, names[layer].length);
}

// Sums do not depend on the numbers of the layers.
static Digest digest_of_rule(const World *world, const Filter *responses, const LayerName *names) {
  if (!responses->names_layers) return filter_response(responses, 0);
  Digest sum = 0;
  LayerSet met = responses->layers;
  for (const Layer *layer; (layer = layers_take(world, &met));) {
    Digest entry = digest_of_name(names, layer->number);
    digest_word(&entry, filter_response(responses, layer->number));
    sum += entry;
  }
  return sum;
}

static void digest_rules(Digest *digest, const World *world, LayerSet layers,
                         const LayerName *names) {
  Digest sum = 0;
  for (const Layer *layer; (layer = layers_take(world, &layers));) {
    const Rule *rule = world_rule(world, layer->number);
    if (!rule) continue;
    Digest entry = digest_of_name(names, layer->number);
    digest_word(&entry, digest_of_rule(world, &rule->responses, names));
    sum += entry;
  }
  if (sum) digest_word(digest, sum);
}

Digest digest_bodies(const World *world, const Keys *handles, bool is_whole,
                     const LayerName *names) {
  Digest digest = handles->count, layers[LAYER_LIMIT] = {0};
  LayerSet ruled = is_whole ? world->known_layers : (LayerSet){{0}};
  for (uint32_t i = 0; i < handles->count; i++) {
    const Body *body = world->bodies.items[handles->items[i]];
    int layer = body->layer->number;
    if (!layers[layer]) {
      layers[layer] = digest_of_name(names, layer);
      layers_add(&ruled, layer);
    }
    // Each body has a digest of its own, so that the processor can work on several at once.
    Digest own = layers[layer];
    digest_body(&own, body);
    if (body_is_special(body)) digest_traits(&own, world, handles, body);
    digest_word(&digest, own);
  }
  digest_rules(&digest, world, ruled, names);
  digest_word(&digest, 0);
  return digest;
}
