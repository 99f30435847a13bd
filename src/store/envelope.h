// What surrounds a stored world: a signature, the length and the version before it, and a checksum
// after. Every version keeps these as they are, so that damage is told from a later format.
#ifndef CAROM_STORE_ENVELOPE_H
#define CAROM_STORE_ENVELOPE_H

#include "store/format.h"

#define ENVELOPE_HEAD 21
#define ENVELOPE_TAIL 4

typedef enum {
  ENVELOPE_SOUND,
  ENVELOPE_FOREIGN,
  ENVELOPE_CUT,
  ENVELOPE_OVERLONG,
  ENVELOPE_DAMAGED,
  ENVELOPE_LATER,
  ENVELOPE_INVALID
} EnvelopeFault;

typedef struct {
  EnvelopeFault fault;
  uint64_t length; // as written; 0 if the bytes end before it
  uint32_t version;
  bool had_data;
} Envelope;

// Writes the head and the tail round a world that lies between them. `size` is that of all three.
CAROM_SHARED void envelope_seal(uint8_t *bytes, size_t size, bool had_data);
CAROM_SHARED Envelope envelope_open(const uint8_t *bytes, size_t size);

#endif
