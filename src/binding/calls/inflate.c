// core.inflate, for the packed layers of levels. stb_image's inflater writes into a buffer of a
// given size, so data cannot unpack past its layer; love.data has no such limit.
#include "binding/lua/arguments.h"
#include "binding/lua/openers.h"

#include <limits.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_THREAD_LOCALS
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(size) NULL // all that it writes to is given to it
#define STBI_REALLOC(memory, size) NULL
#define STBI_FREE(memory) ((void)(memory))
#define STBI_ASSERT(condition) ((void)0)
// It declares functions that these settings leave out, of which gcc warns at the end of the file.
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <stb/stb_image.h>
#pragma GCC diagnostic pop

// stb_image checks neither of these sums, without which damage would load as other tiles.
static uint32_t adler32_of(const unsigned char *bytes, int size) {
  uint32_t low = 1, high = 0;
  for (int i = 0; i < size; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}

static uint32_t gzip_crc_of(const unsigned char *bytes, int size) {
  uint32_t crc = UINT32_MAX;
  for (int i = 0; i < size; i++) {
    crc ^= bytes[i];
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
  }
  return ~crc;
}

// (packed, most, isGzip) --> bytes, checksum; or nil if they are damaged or more than `most`.
// `packed` is a zlib stream, or what follows the header of a gzip one.
static int inflate_bytes(lua_State *L) {
  size_t length = 0;
  const char *packed = luaL_checklstring(L, 1, &length);
  int most = check_whole(L, 2, "most", 0, INT_MAX / 2);
  bool is_gzip = lua_toboolean(L, 3);
  if (length > INT_MAX) return push_miss(L);

  char *bytes = lua_newuserdata(L, (size_t)most);
  int size = is_gzip ? stbi_zlib_decode_noheader_buffer(bytes, most, packed, (int)length)
                     : stbi_zlib_decode_buffer(bytes, most, packed, (int)length);
  if (size < 0) return push_miss(L);
  lua_pushlstring(L, bytes, (size_t)size);
  lua_pushnumber(L, (is_gzip ? gzip_crc_of : adler32_of)((const unsigned char *)bytes, size));
  return 2;
}

void open_inflate(lua_State *L, const Tables *tables) {
  static const luaL_Reg functions[] = {{"inflate", inflate_bytes}, {NULL, NULL}};
  open_into(L, tables, tables->core, MARK_FUNCTION, functions, 0);
}
