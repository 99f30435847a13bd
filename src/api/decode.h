// Reads the pieces of a stored world (store/encode.h), and checks each as a constructor or a field
// would. The host asks for them in order, and gives the memory, as it does for make_*.
//
// After a fault all reads give zeros, so the host need look for one only before it uses a result.
// A count that the rest of the bytes cannot hold is a fault, so memory follows their length.
#ifndef CAROM_API_DECODE_H
#define CAROM_API_DECODE_H

#include "api/make_map.h"
#include "store/format.h"
#include "world/attachment.h"
#include "world/given.h"

typedef struct {
  const uint8_t *at, *end;
  const char *fault; // the first, or NULL. It may have %s for `number`
  double number;
} Decoder;

// The fewest bytes that each of these can take.
enum { LEAST_SHAPE = 26, LEAST_RING = 49, LEAST_POINT = 16, LEAST_KIND = 2, LEAST_VALUE = 1 };

CAROM_SHARED void decoder_fail(Decoder *decoder, const char *fault, double number);

// `fault` is for a number above `most`.
CAROM_SHARED uint32_t decode_whole(Decoder *decoder, uint32_t most, const char *fault);
// The count of things that follow, each of at least `least` bytes.
CAROM_SHARED uint32_t decode_count(Decoder *decoder, size_t least, uint32_t most);
CAROM_SHARED Vec decode_point(Decoder *decoder);
// The text lies in the bytes.
CAROM_SHARED LayerName decode_text(Decoder *decoder);

// The place of a layer among the `count` that are stored.
CAROM_SHARED int decode_layer(Decoder *decoder, int count);
// False if the layer has no rule. The filter has the layers by their places.
CAROM_SHARED bool decode_rule(Decoder *decoder, int layer_count, Filter *responses);

// What every kind of shape has.
typedef struct {
  ShapeKind kind;
  unsigned stored; // which of STORED_ANGLE and the rest
  Vec position, one_way, velocity;
  double angle, scale, weight;
} ShapeFields;

CAROM_SHARED void decode_fields(Decoder *decoder, ShapeRole role, ShapeFields *fields);
// The body is in no world, and its shape has just been made.
CAROM_SHARED void fields_apply(const ShapeFields *fields, Body *body);

// For a circle, capsule, segment or rectangle. The memory is that of decoded_form_size.
CAROM_SHARED size_t decoded_form_size(ShapeKind kind);
CAROM_SHARED Shape decode_small_shape(Decoder *decoder, const ShapeFields *fields, void *memory);

typedef struct {
  uint32_t child, parent; // places in add order, from 1
  Placement offset;
} StoredLink;

// Leaves `child` to the caller.
CAROM_SHARED StoredLink decode_link(Decoder *decoder, uint32_t shape_count);

// Gives the position, the size of the tiles, and their count.
CAROM_SHARED MapPlan decode_map_plan(Decoder *decoder, const ShapeFields *fields);
// TILE_SHAPED if a shape follows.
CAROM_SHARED TileFill decode_fill(Decoder *decoder);
// A key of the kinds may be a number past the limit on coordinates.
CAROM_SHARED TileValue decode_tile_value(Decoder *decoder, bool is_key);
// Puts every tile of a map that has been begun. `legend` has its different values.
CAROM_SHARED void decode_tiles(Decoder *decoder, TileMap *map, const Tile *legend, uint32_t count);

#endif
