#include "crowd/rows.h"

#include "base/sort.h"
#include "geometry/tolerance.h"

// In sizes of a tier's largest agent.
#define ROW_HEIGHT 2.75
#define COLUMN_WIDTH 0.75
// The ground that a circle of radius 1 takes up among others.
#define PACKED_AREA 3.46

typedef struct {
  uint64_t column, row;
} GridCell;

typedef struct {
  Rows *rows;
  const Listed *listed;
  double largest;
  // A cell's number has its tier above its row, and that above its column.
  int column_bits, row_bits, bits;
} RowSort;

static int tier_of(double size, double largest) {
  int tier = 0;
  for (; tier < TIER_LIMIT - 1 && size * TIER_RATIO < largest; tier++) size *= TIER_RATIO;
  return tier;
}

static void size_cells(Tier *tier) {
  // A number of a cell then stays below 2^52.
  double size = greater(vec_magnitude(tier->spread.largest),
                        NOISE * bounds_magnitude(tier->spread.centres) + VEC_TINY_SQUARE);
  double times_least = size / greater(tier->spread.least_size, size / TIER_RATIO);
  tier->cells_per_unit = (Vec){1 / (COLUMN_WIDTH * size), 1 / (ROW_HEIGHT * size)};
  Vec corner = tier->spread.centres.min;
  tier->first_cell =
      (Vec){floor(corner.x * tier->cells_per_unit.x), floor(corner.y * tier->cells_per_unit.y)};
  tier->most_per_cell = ROW_HEIGHT * COLUMN_WIDTH / PACKED_AREA * times_least * times_least;
}

static void make_tiers(Rows *rows, const Listed *listed, uint32_t count, Spread spread) {
  double largest = vec_magnitude(spread.largest);
  rows->tier_count = tier_of(spread.least_size, largest) + 1;
  for (int nth = 0; nth < rows->tier_count; nth++)
    rows->tiers[nth] = (Tier){.spread = rows->tier_count == 1 ? spread : SPREAD_EMPTY};
  for (uint32_t i = 0; rows->tier_count > 1 && i < count; i++) {
    if (!listed[i].body) continue;
    Tier *tier = &rows->tiers[tier_of(half_size_of(listed[i].extent), largest)];
    tier->spread = spread_join(tier->spread, spread_of(listed[i].extent));
  }
  for (int nth = 0; nth < rows->tier_count; nth++) size_cells(&rows->tiers[nth]);
}

// The point is within the tier's centres. Cells stay put as a crowd moves, and so does its order.
ALWAYS_INLINE GridCell cell_at(const Tier *tier, Vec point) {
  return (GridCell){(uint64_t)(int64_t)(point.x * tier->cells_per_unit.x - tier->first_cell.x),
                    (uint64_t)(int64_t)(point.y * tier->cells_per_unit.y - tier->first_cell.y)};
}

static int bits_of(uint64_t number) { return number ? 64 - __builtin_clzll(number) : 0; }

static void count_bits(RowSort *sort) {
  const Rows *rows = sort->rows;
  GridCell any = {0, 0};
  for (const Tier *tier = rows->tiers; tier < rows->tiers + rows->tier_count; tier++) {
    if (tier->spread.least_size == INFINITY) continue;
    GridCell last = cell_at(tier, tier->spread.centres.max);
    any = (GridCell){any.column | last.column, any.row | last.row};
  }
  sort->column_bits = bits_of(any.column);
  sort->row_bits = bits_of(any.row);
  ASSERT(sort->column_bits <= 52 && sort->row_bits <= 52);
  sort->bits = sort->column_bits + sort->row_bits + bits_of((uint64_t)rows->tier_count - 1);
}

// With the tier above its row.
ALWAYS_INLINE GridCell cell_of_listed(const RowSort *sort, uint32_t nth) {
  Extent extent = sort->listed[nth].extent;
  int tier = sort->rows->tier_count > 1 ? tier_of(half_size_of(extent), sort->largest) : 0;
  GridCell cell = cell_at(&sort->rows->tiers[tier], (Vec){extent.x, extent.y});
  return (GridCell){cell.column, (uint64_t)tier << sort->row_bits | cell.row};
}

// 32 bits of a cell's number, from `shift` up, above a place in the list.
ALWAYS_INLINE uint64_t key_of_listed(const RowSort *sort, uint32_t nth, int shift) {
  GridCell cell = cell_of_listed(sort, nth);
  int row_at = sort->column_bits - shift;
  return (row_at > 0 ? cell.row << row_at | cell.column >> shift : cell.row >> -row_at) << 32 | nth;
}

// Only a crowd that is spread very far has cells of more than 32 bits, and takes more than one
// turn.
static void sort_by_cell(const RowSort *sort, uint32_t count) {
  Keys *order = &sort->rows->order;
  uint64_t *key = order->items;
  for (uint32_t i = 0; i < count; i++)
    if (sort->listed[i].body) *key++ = key_of_listed(sort, i, 0);
  order->count = (uint32_t)(key - order->items);
  for (int shift = 0; shift < sort->bits; shift += 32) {
    for (uint32_t i = 0; shift && i < order->count; i++)
      order->items[i] = key_of_listed(sort, (uint32_t)order->items[i], shift);
    int left = sort->bits - shift;
    sort_keys(order->items, sort->rows->columns.items, order->count, 32,
              32 + (left < 32 ? left : 32));
  }
}

static uint64_t low_bits_of(uint64_t number, int bits) {
  return number & (((uint64_t)1 << bits) - 1);
}

static void list_rows(const RowSort *sort) {
  Rows *rows = sort->rows;
  Row *row = rows->rows.items;
  uint64_t last = UINT64_MAX;
  for (uint32_t i = 0, count = rows->order.count; i < count; i++) {
    uint64_t key = rows->order.items[i];
    GridCell cell = {low_bits_of(key >> 32, sort->column_bits), key >> 32 >> sort->column_bits};
    if (sort->bits > 32) cell = cell_of_listed(sort, (uint32_t)key);
    rows->columns.items[i] = cell.column;
    if (cell.row == last) continue;
    Tier *tier = &rows->tiers[cell.row >> sort->row_bits];
    if (!tier->end_row) tier->first_row = (uint32_t)(row - rows->rows.items);
    *row++ = (Row){low_bits_of(cell.row, sort->row_bits), i};
    tier->end_row = (uint32_t)(row - rows->rows.items);
    last = cell.row;
  }
  *row = (Row){0, rows->order.count};
  rows->rows.count = (uint32_t)(row - rows->rows.items);
}

bool rows_sort(Rows *rows, Allocator *allocator, const Listed *listed, uint32_t count,
               Spread spread) {
  if (!ARRAY_RESERVE(allocator, rows->order, count) ||
      !ARRAY_RESERVE(allocator, rows->columns, count) ||
      !ARRAY_RESERVE(allocator, rows->rows, (size_t)count + 1))
    return false;
  RowSort sort = {.rows = rows, .listed = listed, .largest = vec_magnitude(spread.largest)};
  make_tiers(rows, listed, count, spread);
  count_bits(&sort);
  sort_by_cell(&sort, count);
  list_rows(&sort);
  return true;
}

void rows_free(Rows *rows, Allocator *allocator) {
  ARRAY_FREE(allocator, rows->order);
  ARRAY_FREE(allocator, rows->columns);
  ARRAY_FREE(allocator, rows->rows);
}

const Row *row_of_agent(const Rows *rows, uint32_t agent) {
  const Row *row = rows->rows.items;
  SKIP_SORTED(row, rows->rows.count, probe, probe[1].first <= agent)
  return row;
}

RowSearch rows_search(const Rows *rows, const Tier *tier, Bounds box) {
  const Spread *spread = &tier->spread;
  box = (Bounds){vec_sub(box.min, spread->largest), vec_add(box.max, spread->largest)};
  if (!bounds_meet(box, spread->centres)) return (RowSearch){0};
  GridCell first = cell_at(tier, bounds_nearest(spread->centres, box.min));
  GridCell last = cell_at(tier, bounds_nearest(spread->centres, box.max));
  const Row *row = rows->rows.items + tier->first_row;
  SKIP_SORTED(row, tier->end_row - tier->first_row, probe, probe->number < first.row)
  return (RowSearch){.row = row,
                     .end_row = rows->rows.items + tier->end_row,
                     .columns = rows->columns.items,
                     .last_row = last.row,
                     .first_column = first.column,
                     .last_column = last.column};
}

bool rows_next(RowSearch *search) {
  const Row *row = search->row;
  if (row == search->end_row || row->number > search->last_row) return false;
  search->row++;
  const uint64_t *first = search->columns + row->first, *end = first;
  SKIP_SORTED(first, row[1].first - row->first, probe, *probe < search->first_column)
  SKIP_SORTED(end, row[1].first - row->first, probe, *probe <= search->last_column)
  search->first = (uint32_t)(first - search->columns);
  search->end = (uint32_t)(end - search->columns);
  return true;
}
