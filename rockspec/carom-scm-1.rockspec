rockspec_format = "3.0"
package = "carom"
version = "scm-1"

-- `luarocks make` builds the checkout it is run in, and ignores this. For `luarocks build`, put
-- your clone's URL here.
source = { url = "git+file:///path/to/carom" }

description = {
  summary = "Fast, exact 2D collision for Lua and LÖVE",
  detailed = [[
    Circles, rectangles, capsules, polygons, chains and tile maps, with overlap tests, rays, sweeps,
    a world that needs no tuning, and movement that neither snags nor tunnels.
  ]],
  license = "MIT",
  labels = { "collision", "game", "love" },
}

-- Linux, macOS, the BSDs, and Windows with MinGW. The build needs a POSIX shell, such as MSYS2's.
supported_platforms = { "!cygwin", "unix", "mingw32" }

-- The libraries read levels: JSON, Base64, XML and zlib.
dependencies = { "lua >= 5.1, < 5.6", "dkjson >= 2.6", "basexx >= 0.3", "penlight >= 1.13, < 2" }
external_dependencies = { STB = { header = "stb/stb_image.h" } }

-- The builtin type cannot pass -ffp-contract=off, on which equal results everywhere depend.
build = {
  type = "make",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = "-I'$(LUA_INCDIR)'",
    STB_INCDIR = "$(STB_INCDIR)",
    LIBRARIES = "",
  },
  install_variables = { LUADIR = "$(LUADIR)", LIBDIR = "$(LIBDIR)" },
  platforms = { mingw32 = { variables = { LUA_LIBS = "'$(LUA_LIBDIR)/$(LUALIB)'" } } },
  copy_directories = { "docs" },
}

test = { type = "command", command = "make test" }
