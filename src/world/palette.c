#include "world/palette.h"

#include "base/assertion.h"

#include <stdlib.h>

#define PALETTE_FIRST_ROOM 8
// Serials must not run out.
#define PALETTE_TOP_LEVEL 24
// Of text for each entry. The block has twice that, so that text is seldom packed.
#define TEXT_PER_ENTRY 16

// It goes before each text, also one that is no longer used.
typedef struct {
  uint32_t owner, length; // the index of an entry
} TextHeader;

static uint32_t room_at_level(int level) { return (uint32_t)PALETTE_FIRST_ROOM << level; }

static uint32_t *value_bucket(const Palette *palette, uint32_t hash) {
  uint32_t room = room_at_level(palette->level);
  return (uint32_t *)(palette->entries + room) + (hash & (room - 1));
}

static uint32_t *serial_bucket(const Palette *palette, uint32_t serial) {
  return value_bucket(palette, serial) + room_at_level(palette->level);
}

static char *palette_text(const Palette *palette) {
  return (char *)(serial_bucket(palette, 0) + room_at_level(palette->level));
}

size_t palette_size(int level) {
  if (level > PALETTE_TOP_LEVEL) return 0;
  uint64_t size =
      sizeof(Palette) + (uint64_t)room_at_level(level) *
                            (sizeof(PaletteEntry) + 2 * (sizeof(uint32_t) + TEXT_PER_ENTRY));
  return size <= SIZE_MAX / 4 ? (size_t)size : 0;
}

static void clear_buckets(Palette *palette) {
  memset(value_bucket(palette, 0), 0, 2 * sizeof(uint32_t) * room_at_level(palette->level));
}

Palette *palette_init(void *memory) {
  Palette *palette = memory;
  *palette = (Palette){.default_fill = TILE_SOLID};
  clear_buckets(palette);
  return palette;
}

PaletteLoad palette_load_of(const TileValue *value) {
  return (PaletteLoad){1, value->type == TILE_VALUE_TEXT ? sizeof(TextHeader) + value->length : 0};
}

static bool load_fits(PaletteLoad load, uint64_t room) {
  return load.entries <= room && load.text <= room * TEXT_PER_ENTRY;
}

bool palette_has_room(const Palette *palette, PaletteLoad more) {
  PaletteLoad load = {palette->load.entries + more.entries, palette->load.text + more.text};
  return load_fits(load, room_at_level(palette->level));
}

bool palette_is_sparse(const Palette *palette) {
  return palette->level > PALETTE_KEPT_LEVEL &&
         load_fits(palette->load, room_at_level(palette->level) / 4);
}

static uint64_t stir_into_hash(uint64_t hash, uint64_t word) {
  hash ^= word;
  return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

// Only lookups depend on it, so it may differ between runs. It starts from the palette's address,
// so that no file can hold values that all fall into one bucket.
ALWAYS_INLINE uint32_t hash_tile_value(const Palette *palette, const TileValue *value) {
  uint64_t hash = stir_into_hash((uintptr_t)palette, value->length), word = 0;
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
  uint32_t hash = hash_tile_value(palette, value);
  for (uint32_t link = *value_bucket(palette, hash); link;) {
    const PaletteEntry *entry = &palette->entries[link - 1];
    if (entry->hash == hash && entry->value.type == value->type &&
        (link <= palette->kind_count) == names_kind &&
        (value->type != TILE_VALUE_TEXT
             ? entry->value.number == value->number
             : entry->value.length == value->length &&
                   !memcmp(entry->value.text, value->text, value->length)))
      return entry;
    link = entry->next_by_value;
  }
  return NULL;
}

// The link that leads to the entry with a serial. It is 0 if there is none.
static uint32_t *link_to_serial(const Palette *palette, uint32_t serial) {
  uint32_t *link = serial_bucket(palette, serial);
  while (*link && palette->entries[*link - 1].serial != serial)
    link = (uint32_t *)&palette->entries[*link - 1].next_by_serial;
  return link;
}

static uint32_t index_of_stored(const Palette *palette, uint32_t stored) {
  uint32_t link = *link_to_serial(palette, stored & TILE_ID_MASK);
  ASSERT(link);
  return link - 1;
}

// Closes the gaps that text has left.
static void pack_palette_text(Palette *palette) {
  char *start = palette_text(palette), *end = start;
  TextHeader header;
  for (char *at = start; at < start + palette->text_end; at += sizeof header + header.length) {
    memcpy(&header, at, sizeof header);
    TileValue *value = &palette->entries[header.owner].value;
    if (value->text != at + sizeof header) continue;
    memmove(end, at, sizeof header + header.length);
    value->text = end + sizeof header;
    end += sizeof header + header.length;
  }
  palette->text_end = (size_t)(end - start);
}

static const char *keep_palette_text(Palette *palette, const TileValue *value) {
  size_t size = sizeof(TextHeader) + value->length;
  if (palette->text_end + size > (size_t)2 * TEXT_PER_ENTRY * room_at_level(palette->level))
    pack_palette_text(palette);
  char *text = palette_text(palette) + palette->text_end + sizeof(TextHeader);
  palette->text_end += size;
  return memcpy(text, value->text, value->length);
}

// Counts an entry that is in its place with its text, and makes all that leads to it.
static void link_palette_entry(Palette *palette, uint32_t index) {
  PaletteEntry *entry = &palette->entries[index];
  if (entry->value.type == TILE_VALUE_TEXT) {
    TextHeader header = {index, (uint32_t)entry->value.length};
    memcpy((char *)entry->value.text - sizeof header, &header, sizeof header);
  }
  entry->hash = hash_tile_value(palette, &entry->value);
  uint32_t *by_value = value_bucket(palette, entry->hash),
           *by_serial = serial_bucket(palette, entry->serial);
  entry->next_by_value = *by_value;
  entry->next_by_serial = *by_serial;
  *by_value = *by_serial = index + 1;
  palette->load.entries++;
  palette->load.text += palette_load_of(&entry->value).text;
}

// Takes the value, serial, uses and fill of the entry.
static void insert_palette_entry(Palette *palette, PaletteEntry entry) {
  ASSERT(palette_has_room(palette, palette_load_of(&entry.value)));
  uint32_t index = palette->first_free ? palette->first_free - 1 : palette->entry_end++;
  if (palette->first_free) palette->first_free = palette->entries[index].next_by_value;
  if (entry.value.type == TILE_VALUE_TEXT)
    entry.value.text = keep_palette_text(palette, &entry.value);
  palette->entries[index] = entry;
  link_palette_entry(palette, index);
}

static void remove_palette_entry(Palette *palette, uint32_t index) {
  PaletteEntry *entry = &palette->entries[index];
  uint32_t *link = value_bucket(palette, entry->hash);
  while (*link != index + 1) link = &palette->entries[*link - 1].next_by_value;
  *link = entry->next_by_value;
  *link_to_serial(palette, entry->serial) = entry->next_by_serial;
  palette->load.entries--;
  palette->load.text -= palette_load_of(&entry->value).text;
  *entry = (PaletteEntry){.next_by_value = palette->first_free, .is_free = true};
  palette->first_free = index + 1;
}

// Returns its serial.
static uint32_t add_palette_entry(Palette *palette, const TileValue *value, TileFill fill) {
  uint32_t serial;
  do serial = palette->next_serial++ & TILE_ID_MASK;
  while (*link_to_serial(palette, serial));
  insert_palette_entry(palette, (PaletteEntry){.value = *value, .serial = serial, .fill = fill});
  return serial;
}

Palette *palette_copy(void *memory, int level, const Palette *palette) {
  Palette *copy = memory;
  *copy = (Palette){.level = level,
                    .kind_count = palette->kind_count,
                    .next_serial = palette->next_serial,
                    .default_fill = palette->default_fill};
  clear_buckets(copy);
  for (uint32_t index = 0; index < palette->entry_end; index++)
    if (!palette->entries[index].is_free) insert_palette_entry(copy, palette->entries[index]);
  return copy;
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
  ASSERT(palette->entry_end == palette->kind_count);
  TileValue value = as_kind_key(key);
  const PaletteEntry *entry = find_palette_entry(palette, &value, true);
  if (entry) {
    palette->entries[entry - palette->entries].fill = fill;
  } else {
    add_palette_entry(palette, &value, fill);
    palette->kind_count++;
  }
}

static bool is_tile_id(double number) {
  return number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
}

static bool is_flipped_id(double number) { return number > TILE_ID_MASK && is_tile_id(number); }

static bool kind_matters(const Palette *palette, const PaletteEntry *kind) {
  double number = kind->value.number;
  if (kind->value.type != TILE_VALUE_TEXT && (number == 0 || !isfinite(number))) return false;
  return kind->fill != palette->default_fill || is_flipped_id(number);
}

static int compare_kind_keys(const void *first, const void *second) {
  const TileValue *a = &((const PaletteEntry *)first)->value,
                  *b = &((const PaletteEntry *)second)->value;
  if (a->type != b->type) return a->type < b->type ? -1 : 1;
  if (a->type == TILE_VALUE_TEXT) return compare_texts(a->text, a->length, b->text, b->length);
  return (a->number > b->number) - (a->number < b->number);
}

void palette_finish_kinds(Palette *palette) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < palette->kind_count; i++) {
    PaletteEntry kind = palette->entries[i];
    palette->entries[i] = (PaletteEntry){.is_free = true};
    if (kind_matters(palette, &kind)) palette->entries[kept++] = kind;
  }
  qsort(palette->entries, kept, sizeof(PaletteEntry), compare_kind_keys);
  palette->kind_count = palette->entry_end = kept;
  palette->load = (PaletteLoad){0, 0};
  clear_buckets(palette);
  for (uint32_t i = 0; i < kept; i++) link_palette_entry(palette, i);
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
  if (!kind && is_flipped_id(number)) {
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
  if (entry) *tile = (Tile){TILE_IN_PALETTE | entry->serial, entry->fill};
  return entry;
}

Tile palette_add(Palette *palette, const TileValue *value) {
  Tile tile = EMPTY_TILE;
  if (palette_find(palette, value, &tile)) return tile;
  TileFill fill = fill_of_value(palette, value);
  return (Tile){TILE_IN_PALETTE | add_palette_entry(palette, value, fill), fill};
}

TileValue palette_value(const Palette *palette, uint32_t stored) {
  if (stored & TILE_IN_PALETTE) return palette->entries[index_of_stored(palette, stored)].value;
  return tile_value_of_number(stored);
}

void palette_count_use(Palette *palette, uint32_t stored) {
  palette->entries[index_of_stored(palette, stored)].uses++;
}

void palette_count_fill(const TileMap *map, TileRange range, uint32_t stored) {
  Palette *palette = *palette_link(map);
  if (!palette_has_values(palette)) return;
  int width = range.right - range.left + 1;
  if (stored & TILE_IN_PALETTE)
    palette->entries[index_of_stored(palette, stored)].uses +=
        (uint32_t)(width * (range.bottom - range.top + 1));
  for (int row = range.top; row <= range.bottom; row++) {
    const uint32_t *values = &map->values[row * map->columns + range.left];
    for (int i = 0; i < width; i++) {
      if (!(values[i] & TILE_IN_PALETTE)) continue;
      uint32_t index = index_of_stored(palette, values[i]);
      ASSERT(palette->entries[index].uses > 0);
      if (--palette->entries[index].uses == 0) remove_palette_entry(palette, index);
    }
  }
}
