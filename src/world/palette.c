#include "world/palette.h"

#include "base/assertion.h"

#include <string.h>

// The hash table is at most half full. A slot holds an entry's index plus one, or 0.
#define SLOTS_PER_ENTRY 2

static uint32_t *palette_slots(const Palette *palette) {
  return (uint32_t *)(palette->entries + palette->room.entries);
}

static char *palette_text(const Palette *palette) {
  return (char *)(palette_slots(palette) + (size_t)palette->room.entries * SLOTS_PER_ENTRY);
}

size_t palette_size(PaletteRoom room) {
  return sizeof(Palette) + room.text +
         room.entries * (sizeof(PaletteEntry) + SLOTS_PER_ENTRY * sizeof(uint32_t));
}

Palette *palette_init(void *memory, PaletteRoom room) {
  Palette *palette = memory;
  *palette = (Palette){.room = room, .default_fill = TILE_SOLID};
  memset(palette_slots(palette), 0, (size_t)room.entries * SLOTS_PER_ENTRY * sizeof(uint32_t));
  return palette;
}

PaletteRoom palette_room_for(const Palette *palette, const TileValue *value) {
  PaletteRoom room = palette->room;
  if (palette->count == room.entries) room.entries *= 2;
  uint64_t text = (uint64_t)palette->text_used + value->length;
  if (text > room.text) room.text = (size_t)(text + text / 2);
  // An index must fit in a tile, and the size in a size_t.
  bool fits = room.entries <= TILE_ID_MASK + 1 &&
              text + (uint64_t)room.entries * sizeof(PaletteEntry) <= SIZE_MAX / 4;
  return fits ? room : (PaletteRoom){0, 0};
}

static uint32_t next_palette_slot(const Palette *palette, uint32_t slot) {
  return (slot + 1) & (palette->room.entries * SLOTS_PER_ENTRY - 1);
}

static void enter_in_slots(Palette *palette, uint32_t index) {
  uint32_t *slots = palette_slots(palette);
  uint32_t slot = next_palette_slot(palette, palette->entries[index].hash);
  while (slots[slot]) slot = next_palette_slot(palette, slot);
  slots[slot] = index + 1;
}

Palette *palette_grow(void *memory, PaletteRoom room, const Palette *palette) {
  ASSERT(palette_room_holds(room, palette->room));
  Palette *grown = palette_init(memory, room);
  memcpy(grown, palette, sizeof *palette + palette->count * sizeof(PaletteEntry));
  grown->room = room;
  memcpy(palette_text(grown), palette_text(palette), palette->text_used);
  for (uint32_t index = 0; index < grown->count; index++) enter_in_slots(grown, index);
  return grown;
}

static uint64_t stir_into_hash(uint64_t hash, uint64_t word) {
  hash ^= word;
  return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

// Only lookups depend on it, so it may differ between platforms.
ALWAYS_INLINE uint32_t hash_tile_value(const TileValue *value) {
  uint64_t hash = value->length, word = 0;
  if (value->type == TILE_VALUE_TEXT) {
    size_t at = 0;
    for (; at + sizeof word <= value->length; at += sizeof word) {
      memcpy(&word, value->text + at, sizeof word);
      hash = stir_into_hash(hash, word);
    }
    for (word = 0; at < value->length; at++) word = word << 8 | (unsigned char)value->text[at];
  } else {
    double number = value->number + 0.0; // -0 is 0
    memcpy(&word, &number, sizeof word);
  }
  return (uint32_t)(stir_into_hash(stir_into_hash(hash, word), 0) >> 32);
}

// NULL if there is none.
ALWAYS_INLINE const PaletteEntry *find_palette_entry(const Palette *palette, const TileValue *value,
                                                     bool names_kind) {
  const uint32_t *slots = palette_slots(palette);
  uint32_t hash = hash_tile_value(value);
  for (uint32_t slot = hash; slot = next_palette_slot(palette, slot), slots[slot];) {
    const PaletteEntry *entry = &palette->entries[slots[slot] - 1];
    if (entry->hash != hash || entry->type != value->type || entry->names_kind != names_kind)
      continue;
    if (value->type != TILE_VALUE_TEXT
            ? entry->number == value->number
            : entry->length == value->length &&
                  !memcmp(palette_text(palette) + entry->text_at, value->text, value->length))
      return entry;
  }
  return NULL;
}

static uint32_t append_palette_entry(Palette *palette, const TileValue *value, bool names_kind,
                                     TileFill fill) {
  ASSERT(palette->count < palette->room.entries);
  ASSERT(value->length <= palette->room.text - palette->text_used);
  palette->entries[palette->count] = (PaletteEntry){.number = value->number,
                                                    .text_at = palette->text_used,
                                                    .length = value->length,
                                                    .hash = hash_tile_value(value),
                                                    .fill = fill,
                                                    .type = (uint8_t)value->type,
                                                    .is_integer = value->is_integer,
                                                    .names_kind = names_kind};
  if (value->length) memcpy(palette_text(palette) + palette->text_used, value->text, value->length);
  palette->text_used += value->length;
  enter_in_slots(palette, palette->count);
  return palette->count++;
}

static TileValue tile_value_of_number(double number) {
  return (TileValue){.type = TILE_VALUE_NUMBER, .number = number};
}

// Text that spells a number has the kind of that number.
static TileValue as_kind_key(const TileValue *value) {
  bool spells_number = value->type == TILE_VALUE_TEXT && !isnan(value->number);
  return spells_number ? tile_value_of_number(value->number) : *value;
}

void palette_set_kind(Palette *palette, const TileValue *key, TileFill fill) {
  ASSERT(!palette->count || palette->entries[palette->count - 1].names_kind);
  TileValue value = as_kind_key(key);
  const PaletteEntry *entry = find_palette_entry(palette, &value, true);
  if (entry)
    palette->entries[entry - palette->entries].fill = fill;
  else
    append_palette_entry(palette, &value, true, fill);
}

void palette_set_default(Palette *palette, TileFill fill) {
  palette->has_default = true;
  palette->default_fill = fill;
}

static bool is_tile_id(double number) {
  return number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
}

static const PaletteEntry *kind_of_number(const Palette *palette, double number) {
  TileValue key = tile_value_of_number(number);
  return find_palette_entry(palette, &key, true);
}

// An id with flips that has no kind of its own takes that of the plain id, flipped.
static TileFill fill_of_number(const Palette *palette, double number) {
  if (number == 0) return TILE_EMPTY;
  const PaletteEntry *kind = kind_of_number(palette, number);
  unsigned flips = 0;
  if (!kind && number > TILE_ID_MASK && is_tile_id(number)) {
    uint32_t id = (uint32_t)number;
    if (!(id & TILE_ID_MASK)) return TILE_EMPTY;
    kind = kind_of_number(palette, id & TILE_ID_MASK);
    flips = id >> TILE_FLIP_SHIFT;
  }
  TileFill fill = kind ? kind->fill : palette->default_fill;
  return fill >= TILE_SHAPED ? (TileFill)(fill + flips) : fill;
}

static TileFill fill_of_value(const Palette *palette, const TileValue *value) {
  TileValue key = as_kind_key(value);
  if (key.type == TILE_VALUE_NUMBER) return fill_of_number(palette, key.number);
  if (key.type == TILE_VALUE_BOOLEAN && key.number == 0) return TILE_EMPTY;
  const PaletteEntry *kind = find_palette_entry(palette, &key, true);
  return kind ? kind->fill : palette->default_fill;
}

bool palette_find(const Palette *palette, const TileValue *value, Tile *tile) {
  if (value->type == TILE_VALUE_NUMBER && is_tile_id(value->number) &&
      !((uint32_t)value->number & TILE_IN_PALETTE)) {
    uint32_t id = (uint32_t)value->number;
    if (id != tile->value) *tile = (Tile){id, fill_of_number(palette, id)};
    return true;
  }
  const PaletteEntry *entry = find_palette_entry(palette, value, false);
  if (entry) *tile = (Tile){TILE_IN_PALETTE | (uint32_t)(entry - palette->entries), entry->fill};
  return entry;
}

Tile palette_add(Palette *palette, const TileValue *value) {
  Tile tile = EMPTY_TILE;
  if (palette_find(palette, value, &tile)) return tile;
  TileFill fill = fill_of_value(palette, value);
  return (Tile){TILE_IN_PALETTE | append_palette_entry(palette, value, false, fill), fill};
}

TileValue palette_entry_value(const Palette *palette, uint32_t index) {
  ASSERT(index < palette->count);
  const PaletteEntry *entry = &palette->entries[index];
  return (TileValue){(TileValueType)entry->type, entry->is_integer, entry->number,
                     palette_text(palette) + entry->text_at, entry->length};
}

TileValue palette_value(const Palette *palette, uint32_t stored) {
  if (stored & TILE_IN_PALETTE) return palette_entry_value(palette, stored & TILE_ID_MASK);
  return (TileValue){.type = TILE_VALUE_NUMBER, .is_integer = true, .number = stored};
}
