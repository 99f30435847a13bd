#include "api/decode.h"

#include "api/request.h"

#include <string.h>

#define ENDS_EARLY "they end before all that they announce"
// A bounce can turn a velocity at the limit on both axes along one of them.
#define BOUNCE_GAIN 1.5

void decoder_fail(Decoder *decoder, const char *fault, double number) {
  if (!decoder->fault) *decoder = (Decoder){decoder->end, decoder->end, fault, number};
}

static size_t bytes_left(const Decoder *decoder) { return (size_t)(decoder->end - decoder->at); }

// NULL if there are not so many.
ALWAYS_INLINE const uint8_t *take_bytes(Decoder *decoder, uint64_t size) {
  if (size > bytes_left(decoder)) {
    decoder_fail(decoder, ENDS_EARLY, 0);
    return NULL;
  }
  decoder->at += size;
  return decoder->at - size;
}

uint32_t decode_whole(Decoder *decoder, uint32_t most, const char *fault) {
  uint64_t number = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    const uint8_t *byte = take_bytes(decoder, 1);
    if (!byte) return 0;
    number |= (uint64_t)(*byte & 127) << shift;
    if (*byte > 127) continue;
    if (number <= most) return (uint32_t)number;
    decoder_fail(decoder, fault, (double)number);
    return 0;
  }
  decoder_fail(decoder, "a count has no end", 0);
  return 0;
}

uint32_t decode_count(Decoder *decoder, size_t least, uint32_t most) {
  uint32_t count = decode_whole(decoder, most, "a count of %s is past its limit");
  if ((uint64_t)count * least <= bytes_left(decoder)) return count;
  decoder_fail(decoder, ENDS_EARLY, 0);
  return 0;
}

ALWAYS_INLINE double decode_number_by(Decoder *decoder, const char *(*fault_of)(double)) {
  const uint8_t *at = take_bytes(decoder, 8);
  uint64_t bits = at ? load_little(at, 8) : 0;
  double number;
  memcpy(&number, &bits, sizeof number);
  const char *fault = fault_of(number);
  if (!fault) return number + 0.0;
  decoder_fail(decoder, fault, number);
  return 0;
}

ALWAYS_INLINE Vec decode_vec_by(Decoder *decoder, const char *(*fault_of)(double)) {
  double x = decode_number_by(decoder, fault_of);
  return (Vec){x, decode_number_by(decoder, fault_of)};
}

static const char *velocity_fault(double number) { return number_fault(number / BOUNCE_GAIN); }
static const char *positive_fault(double number) {
  return number <= 0 ? "must be above 0, got %s" : number_fault(number);
}
static const char *finite_fault(double number) {
  return isfinite(number) ? NULL : number_fault(number);
}

Vec decode_point(Decoder *decoder) { return decode_vec_by(decoder, number_fault); }

LayerName decode_text(Decoder *decoder) {
  uint32_t length = decode_count(decoder, 1, UINT32_MAX);
  return (LayerName){(const char *)take_bytes(decoder, length), length};
}

int decode_layer(Decoder *decoder, int count) {
  static const char *const fault = "there is no layer %s";
  if (count == 0) decoder_fail(decoder, fault, 0);
  return (int)decode_whole(decoder, (uint32_t)count - 1, fault);
}

static Response decode_response(Decoder *decoder) {
  static const char *const fault = "%s stands for no response";
  uint32_t code = decode_whole(decoder, UINT32_MAX, fault);
  for (Response response = RESPONSE_SLIDE; response < RESPONSE_COUNT; response++)
    if (stored_response(response) == code) return response;
  decoder_fail(decoder, fault, code);
  return RESPONSE_NONE;
}

bool decode_rule(Decoder *decoder, int layer_count, Filter *responses) {
  uint32_t form = decode_whole(decoder, STORED_RULE_BY_LAYER, "%s stands for no form of rule");
  *responses = (Filter){0};
  if (form == STORED_RULE_FOR_ALL) filter_set_response(responses, decode_response(decoder));
  if (form != STORED_RULE_BY_LAYER) return form != STORED_NO_RULE;
  filter_reset(responses, FILTER_RESPONSES, false);
  for (uint32_t left = decode_count(decoder, 2, (uint32_t)layer_count); left > 0; left--) {
    int layer = decode_layer(decoder, layer_count);
    filter_allow(responses, layer, decode_response(decoder));
  }
  return true;
}

static ShapeKind decode_kind(Decoder *decoder) {
  static const char *const fault = "%s stands for no kind of shape";
  uint32_t code = decode_whole(decoder, UINT32_MAX, fault);
  for (ShapeKind kind = 0; kind < KIND_COUNT; kind++)
    if (stored_kind(kind) == code) return kind;
  decoder_fail(decoder, fault, code);
  return KIND_CIRCLE;
}

static unsigned decode_bits(Decoder *decoder, unsigned allowed) {
  static const char *const fault = "it has fields that it cannot have: %s";
  uint32_t bits = decode_whole(decoder, UINT32_MAX, fault);
  if (bits & ~allowed) decoder_fail(decoder, fault, bits & ~allowed);
  return bits & allowed;
}

static unsigned flips_of_stored(unsigned stored) {
  return (stored & STORED_FLIP_X ? FLIP_HORIZONTAL : 0U) |
         (stored & STORED_FLIP_Y ? FLIP_VERTICAL : 0U);
}

void decode_fields(Decoder *decoder, ShapeRole role, ShapeFields *fields) {
  fields->kind = decode_kind(decoder);
  unsigned fixed = fields->kind == KIND_TILEMAP ? STORED_ANGLE | STORED_SCALE | STORED_FLIPS : 0;
  unsigned stored = fields->stored = decode_bits(decoder, stored_fields_of(role) & ~fixed);
  fields->position = decode_vec_by(decoder, number_fault);
  fields->angle = stored & STORED_ANGLE ? decode_number_by(decoder, number_fault) : 0;
  fields->scale = stored & STORED_SCALE ? decode_number_by(decoder, size_fault) : 1;
  fields->one_way = stored & STORED_ONE_WAY ? one_way_side(decode_point(decoder)) : VEC_ZERO;
  if (stored & STORED_ONE_WAY && vec_is_zero(fields->one_way))
    decoder_fail(decoder, "its one-way side has no direction", 0);
  fields->velocity = stored & STORED_VELOCITY ? decode_vec_by(decoder, velocity_fault) : VEC_ZERO;
  fields->weight = stored & STORED_WEIGHT ? decode_number_by(decoder, positive_fault) : 1;
}

void fields_apply(const ShapeFields *fields, Body *body) {
  ASSERT(!body->layer);
  Shape *shape = &body->shape;
  shape_set_position(shape, fields->position);
  if (fields->stored & STORED_ANGLE) shape_set_angle(shape, fields->angle);
  if (fields->stored & STORED_SCALE) shape_set_scale(shape, fields->scale);
  if (fields->stored & STORED_FLIPS) shape_set_flips(shape, flips_of_stored(fields->stored));
  body->one_way = fields->one_way;
  body->velocity = fields->velocity;
  body->weight = fields->weight;
  body->is_sensor = (fields->stored & STORED_SENSOR) != 0;
  body->is_disabled = (fields->stored & STORED_DISABLED) != 0;
}

size_t decoded_form_size(ShapeKind kind) {
  return kind == KIND_CIRCLE ? 0 : form_size(kind, kind_has_ends(kind) ? 2 : 4);
}

Shape decode_small_shape(Decoder *decoder, const ShapeFields *fields, void *memory) {
  switch (fields->kind) {
  case KIND_CIRCLE:
    return shape_circle(fields->position, decode_number_by(decoder, size_fault));
  case KIND_CAPSULE:
  case KIND_SEGMENT: {
    Vec from = decode_point(decoder), to = decode_point(decoder);
    double radius = kind_has_radius(fields->kind) ? decode_number_by(decoder, size_fault) : 0;
    return shape_between(memory, fields->kind, from, to, radius);
  }
  case KIND_RECTANGLE: {
    Vec size = decode_vec_by(decoder, size_fault);
    return shape_rectangle(memory, fields->position, size, decode_point(decoder));
  }
  case KIND_POLYGON:
  case KIND_CHAIN:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    break;
  }
  UNREACHABLE();
}

StoredLink decode_link(Decoder *decoder, uint32_t shape_count) {
  static const char *const fault = "its parent would be shape %s, and there is none";
  StoredLink link = {.parent = decode_whole(decoder, shape_count, fault)};
  if (!link.parent) decoder_fail(decoder, fault, 0);
  link.offset.position = decode_point(decoder);
  link.offset.angle = decode_number_by(decoder, number_fault);
  link.offset.scale = decode_number_by(decoder, size_fault);
  link.offset.flips = flips_of_stored(decode_bits(decoder, STORED_FLIPS));
  return link;
}

MapPlan decode_map_plan(Decoder *decoder, const ShapeFields *fields) {
  static const char *const fault = "a map cannot have %s tiles";
  MapPlan plan = {.position = fields->position,
                  .tile_size = decode_vec_by(decoder, positive_fault)};
  plan.count.columns = (int)decode_whole(decoder, TILE_LIMIT, fault);
  plan.count.rows = (int)decode_whole(decoder, TILE_LIMIT, fault);
  int64_t tiles = (int64_t)plan.count.columns * plan.count.rows;
  if (tiles == 0 || map_check_count(plan.count.columns, tiles).cause != SHAPE_SOUND)
    decoder_fail(decoder, fault, (double)tiles);
  if ((uint64_t)tiles / 8 > bytes_left(decoder)) decoder_fail(decoder, ENDS_EARLY, 0);
  return plan;
}

TileFill decode_fill(Decoder *decoder) {
  static const TileFill fills[] = {[STORED_EMPTY] = TILE_EMPTY,
                                   [STORED_SOLID] = TILE_SOLID,
                                   [STORED_LEDGE] = TILE_ONE_WAY,
                                   [STORED_SHAPED] = TILE_SHAPED};
  return fills[decode_whole(decoder, STORED_SHAPED, "%s stands for no kind of tile")];
}

TileValue decode_tile_value(Decoder *decoder, bool is_key) {
  uint32_t type = decode_whole(decoder, STORED_NUMERAL, "%s stands for no type of tile value");
  if (type == STORED_FALSE || type == STORED_TRUE)
    return (TileValue){.type = TILE_VALUE_BOOLEAN, .number = type == STORED_TRUE};
  if (type == STORED_NUMBER)
    return (TileValue){.type = TILE_VALUE_NUMBER,
                       .number = decode_number_by(decoder, is_key ? finite_fault : number_fault)};
  LayerName text = decode_text(decoder);
  double spelt = type == STORED_NUMERAL ? decode_number_by(decoder, finite_fault) : NAN;
  return (TileValue){TILE_VALUE_TEXT, spelt, text.text, text.length};
}

void decode_tiles(Decoder *decoder, TileMap *map, const Tile *legend, uint32_t count) {
  int tiles = map->columns * map->rows, bits = stored_bits_per_tile(count), held = 0;
  const uint8_t *at = take_bytes(decoder, ((uint64_t)tiles * (uint64_t)bits + 7) / 8);
  if (!at) return;
  uint64_t pending = 0;
  uint32_t seen = 0, mask = (1U << bits) - 1;
  for (int tile = 0; tile < tiles; tile++, pending >>= bits, held -= bits) {
    for (; held < bits; held += 8) pending |= (uint64_t)*at++ << held;
    uint32_t place = (uint32_t)pending & mask;
    if (place > seen || place == count) {
      decoder_fail(decoder, "a tile has value %s out of turn", place + 1.0);
      return;
    }
    seen += place == seen;
    map_put(map, tile, legend[place]);
  }
  // The palette would keep such a value for good.
  if (seen < count) decoder_fail(decoder, "no tile has value %s", seen + 1.0);
}
