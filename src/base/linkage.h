#ifndef CAROM_BASE_LINKAGE_H
#define CAROM_BASE_LINKAGE_H

// Marks a function that carom's files share. The single-file build defines it as `static`, so that
// no name can clash with those of the engine that links it.
#ifndef CAROM_SHARED
#define CAROM_SHARED
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

#endif
