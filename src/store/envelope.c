#include "store/envelope.h"

#include <string.h>

// As in PNG, it shows at once when the bytes have been treated as text.
#define SIGNATURE "\211carom\r\n"

enum { LENGTH_AT = 8, VERSION_AT = 16, HAD_DATA_AT = 20 };

#define CRC_POLYNOMIAL 0xEDB88320U
#define CRC_STRIDE 16

// The CRC-32 of zlib and PNG, many bytes at a step. Its tables take a few microseconds to make.
static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
  uint32_t tables[CRC_STRIDE][256];
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * CRC_POLYNOMIAL;
    tables[0][byte] = crc;
  }
  for (int i = 1; i < CRC_STRIDE; i++)
    for (int byte = 0; byte < 256; byte++)
      tables[i][byte] = tables[i - 1][byte] >> 8 ^ tables[0][tables[i - 1][byte] & 255];

  uint32_t crc = UINT32_MAX;
  for (; size >= CRC_STRIDE; size -= CRC_STRIDE, bytes += CRC_STRIDE) {
    uint32_t first = crc ^ (uint32_t)load_little(bytes, 4);
    crc = 0;
#pragma GCC unroll 16
    for (int i = CRC_STRIDE - 1; i >= 0; i--)
      crc ^= tables[CRC_STRIDE - 1 - i][i < 4 ? first >> 8 * i & 255 : bytes[i]];
  }
  for (; size > 0; size--) crc = crc >> 8 ^ tables[0][(crc ^ *bytes++) & 255];
  return ~crc;
}

// It leaves out the length, and so tells a damaged length from bytes that are missing.
static uint32_t envelope_checksum(const uint8_t *bytes, size_t size) {
  return crc32_of(bytes + VERSION_AT, size - VERSION_AT - ENVELOPE_TAIL);
}

void envelope_seal(uint8_t *bytes, size_t size, bool had_data) {
  memcpy(bytes, SIGNATURE, LENGTH_AT);
  store_little(bytes + LENGTH_AT, size, 8);
  store_little(bytes + VERSION_AT, FORMAT_VERSION, 4);
  bytes[HAD_DATA_AT] = had_data;
  store_little(bytes + size - ENVELOPE_TAIL, envelope_checksum(bytes, size), ENVELOPE_TAIL);
}

static EnvelopeFault fault_of_envelope(const uint8_t *bytes, size_t size, Envelope envelope) {
  bool sums_up =
      envelope_checksum(bytes, size) == load_little(bytes + size - ENVELOPE_TAIL, ENVELOPE_TAIL);
  if (!sums_up && size != envelope.length)
    return size < envelope.length ? ENVELOPE_CUT : ENVELOPE_OVERLONG;
  if (!sums_up || size != envelope.length) return ENVELOPE_DAMAGED;
  if (envelope.version > FORMAT_VERSION) return ENVELOPE_LATER;
  return envelope.version == 0 || bytes[HAD_DATA_AT] > 1 ? ENVELOPE_INVALID : ENVELOPE_SOUND;
}

Envelope envelope_open(const uint8_t *bytes, size_t size) {
  if (memcmp(bytes, SIGNATURE, size < LENGTH_AT ? size : LENGTH_AT) != 0)
    return (Envelope){.fault = ENVELOPE_FOREIGN};
  if (size < ENVELOPE_HEAD + ENVELOPE_TAIL) return (Envelope){.fault = ENVELOPE_CUT};
  Envelope envelope = {.length = load_little(bytes + LENGTH_AT, 8),
                       .version = (uint32_t)load_little(bytes + VERSION_AT, 4),
                       .had_data = bytes[HAD_DATA_AT]};
  envelope.fault = fault_of_envelope(bytes, size, envelope);
  return envelope;
}
