// Invariants, checked in test builds (-DCAROM_VALIDATE). Other builds do not evaluate them.
#ifndef CAROM_BASE_ASSERTION_H
#define CAROM_BASE_ASSERTION_H

#ifdef CAROM_VALIDATE
#undef NDEBUG
#include <assert.h>
#define ASSERT(invariant) assert(invariant)
#else
#define ASSERT(invariant) ((void)sizeof(invariant))
#endif

// Follows a `switch` that returns for every value of its enum.
#define UNREACHABLE() (ASSERT(!"every case returns"), __builtin_unreachable())

#endif
