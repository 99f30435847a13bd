#include "crowd/rows.h"

#include "base/sort.h"
#include "geometry/tolerance.h"

// In sizes of a tier's largest agent.
#define ROW_HEIGHT 2.75
#define COLUMN_WIDTH 0.75
// The ground that a circle of radius 1 takes up among others.
#define PACKED_AREA 3.46
#define TIER_SHIFT 56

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

static void make_tiers(Rows *rows, const Extent *extents, uint32_t count, Spread spread) {
  double largest = vec_magnitude(spread.largest);
  rows->tier_count = tier_of(spread.least_size, largest) + 1;
  for (int nth = 0; nth < rows->tier_count; nth++)
    rows->tiers[nth] = (Tier){.spread = rows->tier_count == 1 ? spread : SPREAD_EMPTY};
  for (uint32_t i = 0; rows->tier_count > 1 && i < count; i++) {
    if (extents[i].half_width < 0) continue;
    Tier *tier = &rows->tiers[tier_of(half_size_of(extents[i]), largest)];
    tier->spread = spread_join(tier->spread, spread_of(extents[i]));
  }
  for (int nth = 0; nth < rows->tier_count; nth++) size_cells(&rows->tiers[nth]);
}

// The point is within the tier's centres. Cells stay put as a crowd moves, and so does its order.
ALWAYS_INLINE GridCell cell_at(const Tier *tier, Vec point) {
  return (GridCell){(uint64_t)(int64_t)(point.x * tier->cells_per_unit.x - tier->first_cell.x),
                    (uint64_t)(int64_t)(point.y * tier->cells_per_unit.y - tier->first_cell.y)};
}

// Fills `cells`, and `order` with the low halves of the columns above each place in the list.
// Returns all the bits that any cell has.
static GridCell find_cells(Rows *rows, const Extent *extents, uint32_t count, double largest) {
  GridCell used = {0, 0}, *cells = rows->cells.items;
  uint64_t *key = rows->order.items;
  for (uint32_t i = 0; i < count; i++) {
    if (extents[i].half_width < 0) continue;
    int tier = rows->tier_count > 1 ? tier_of(half_size_of(extents[i]), largest) : 0;
    GridCell cell = cell_at(&rows->tiers[tier], (Vec){extents[i].x, extents[i].y});
    cell.row |= (uint64_t)tier << TIER_SHIFT;
    used = (GridCell){used.column | cell.column, used.row | cell.row};
    cells[i] = cell;
    *key++ = cell.column << 32 | i;
  }
  rows->order.count = (uint32_t)(key - rows->order.items);
  return used;
}

// A stable sort by the high halves of `order`, in which no bits are set but those that are `used`.
static void sort_by_high_halves(Rows *rows, uint32_t used) {
  if (!used) return;
  sort_keys(rows->order.items, rows->columns.items, rows->order.count, 32 + __builtin_ctz(used),
            32 + bits_needed(used));
}

// The same by 32 bits of the cells' rows or columns.
ALWAYS_INLINE void sort_by_cells(Rows *rows, bool by_row, int shift, GridCell used) {
  uint32_t used_here = (uint32_t)((by_row ? used.row : used.column) >> shift);
  uint64_t *keys = rows->order.items;
  for (uint32_t i = 0, count = used_here ? rows->order.count : 0; i < count; i++) {
    const GridCell *cell = &rows->cells.items[(uint32_t)keys[i]];
    keys[i] = (by_row ? cell->row : cell->column) >> shift << 32 | (uint32_t)keys[i];
  }
  sort_by_high_halves(rows, used_here);
}

static void list_rows(Rows *rows) {
  Row *row = rows->rows.items;
  uint64_t last = UINT64_MAX;
  for (uint32_t i = 0, count = rows->order.count; i < count; i++) {
    GridCell cell = rows->cells.items[(uint32_t)rows->order.items[i]];
    rows->columns.items[i] = cell.column;
    if (cell.row == last) continue;
    Tier *tier = &rows->tiers[cell.row >> TIER_SHIFT];
    if (!tier->end_row) tier->first_row = (uint32_t)(row - rows->rows.items);
    *row++ = (Row){cell.row % ((uint64_t)1 << TIER_SHIFT), i};
    tier->end_row = (uint32_t)(row - rows->rows.items);
    last = cell.row;
  }
  *row = (Row){0, rows->order.count};
  rows->rows.count = (uint32_t)(row - rows->rows.items);
}

bool rows_sort(Rows *rows, Allocator *allocator, const Extent *extents, uint32_t count,
               Spread spread) {
  if (!ARRAY_RESERVE(allocator, rows->order, count) ||
      !ARRAY_RESERVE(allocator, rows->columns, count) ||
      !ARRAY_RESERVE(allocator, rows->cells, count) ||
      !ARRAY_RESERVE(allocator, rows->rows, (size_t)count + 1))
    return false;
  make_tiers(rows, extents, count, spread);
  GridCell used = find_cells(rows, extents, count, vec_magnitude(spread.largest));
  sort_by_high_halves(rows, (uint32_t)used.column);
  sort_by_cells(rows, false, 32, used);
  sort_by_cells(rows, true, 0, used);
  sort_by_cells(rows, true, 32, used);
  list_rows(rows);
  return true;
}

void rows_free(Rows *rows, Allocator *allocator) {
  ARRAY_FREE(allocator, rows->order);
  ARRAY_FREE(allocator, rows->columns);
  ARRAY_FREE(allocator, rows->rows);
  ARRAY_FREE(allocator, rows->cells);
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
