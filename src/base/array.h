// Growable arrays on the caller's allocator.
#ifndef CAROM_BASE_ARRAY_H
#define CAROM_BASE_ARRAY_H

#include "base/assertion.h"
#include "base/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Works as realloc does, and frees when the new size is 0. Lua's allocator has this form.
typedef struct {
  void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
  void *context;
  size_t in_use; // bytes
} Allocator;

#define ARRAY(Type)                                                                                \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

typedef ARRAY(uint32_t) Ids;
typedef ARRAY(uint64_t) Keys;

CAROM_SHARED void *allocator_resize(Allocator *allocator, void *block, size_t old_size,
                                    size_t new_size);

CAROM_SHARED void *allocator_zeroed(Allocator *allocator, size_t size);

// `items` is the address of an array's pointer. A failure leaves the array as it was.
CAROM_SHARED bool array_grow(Allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                             size_t item_size);

// NOLINTBEGIN(bugprone-sizeof-expression): arrays of pointers are meant too.
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
  ((wanted) <= (array).capacity ||                                                                 \
   array_grow(allocator, &(array).items, &(array).capacity, wanted, sizeof *(array).items))

#define ARRAY_FREE(allocator, array)                                                               \
  ((array).items =                                                                                 \
       allocator_resize(allocator, (array).items, (array).capacity * sizeof *(array).items, 0),    \
   (array).count = (array).capacity = 0)
// NOLINTEND(bugprone-sizeof-expression)

// Both give whether there was memory.
#define ARRAY_MAKE_ROOM(allocator, array, more)                                                    \
  ARRAY_RESERVE(allocator, array, (size_t)(array).count + (more))
#define ARRAY_PUSH(allocator, array, item)                                                         \
  (ARRAY_MAKE_ROOM(allocator, array, 1) && ((array).items[(array).count++] = (item), true))

#endif
