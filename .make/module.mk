# The module: the binary and the Lua files, in $(BUILD)/carom.

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
HEADERS := $(sort $(wildcard src/*/*.h src/*/*/*.h))
LUA_SOURCES := $(sort $(shell find lua/carom -name '*.lua'))
LUA_FILES := $(patsubst lua/%,$(BUILD)/%,$(LUA_SOURCES) lua/carom.lua)

# Fused multiply-add would make results differ between machines, and gcc 12's loop vectorizer fuses
# even under -ffp-contract=off. Its SLP vectorizer packs pairs of doubles through the stack, and the
# stalls halve the speed of rays. The kernels that need vectors spell them out.
CAROM_CFLAGS := -std=c11 -Isrc -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
  -fno-tree-vectorize -fno-tree-slp-vectorize -Wall -Wextra -Wshadow -Wpedantic

# The system that the compiler builds for.
MACHINE := $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))
SYSTEM ?= $(if $(filter apple macos%,$(MACHINE)),Darwin,$(if \
  $(filter mingw% windows% cygwin msys,$(MACHINE)),Windows,Unix))

# The hot paths cross files, so they need link-time inlining.
ifeq ($(SYSTEM),Darwin)
  MODULE_FLAGS ?= -flto -bundle -undefined dynamic_lookup
else ifeq ($(SYSTEM),Windows)
  MODULE_FLAGS ?= -flto=auto -shared -static-libgcc
else
  MODULE_FLAGS ?= -flto=auto -fno-plt -shared
endif
EXTENSION := $(if $(filter Windows,$(SYSTEM)),dll,so)
BINARY ?= core.$(EXTENSION)

# gcc spills AVX registers with aligned moves, but cannot align the stack for them on Windows.
ifeq ($(MACHINE),x86_64 w64 mingw32)
  CAROM_CFLAGS += -Wa,-muse-unaligned-vector-move
endif

# A DLL must name the library that has Lua's functions. Elsewhere the program supplies them.
LUAJIT_IMPORTS := $(BUILD)/lua51-$(firstword $(MACHINE)).a
ifeq ($(SYSTEM),Windows)
  LUA_LIBS ?= $(if $(filter luajit,$(LUA)),$(LUAJIT_IMPORTS),$(shell pkg-config --libs $(LUA)))
endif
LUA_IMPORTS := $(filter $(LUAJIT_IMPORTS),$(LUA_LIBS))

# The folder that holds stb/stb_image.h. A cross-compiler does not look there unless told.
STB_INCDIR ?= /usr/include
STB_CFLAGS := $(if $(filter Unix/usr/include,$(SYSTEM)$(STB_INCDIR)),,-idirafter '$(STB_INCDIR)')

include .make/objects.mk .make/libraries.mk

# src/binding/pin.h says why. macOS and Windows do it in code.
PIN := $(if $(filter Darwin Windows,$(SYSTEM)),,-Wl,-z,nodelete)
LINK_MODULE = $(CC) $(CAROM_CFLAGS) $(CFLAGS) $(MODULE_FLAGS) $(PIN) $(LDFLAGS) $(OBJECTS) \
  $(LUA_LIBS) $(LDLIBS) -lm $(if $(filter Unix,$(SYSTEM)),-pthread)

# Put before a command to let it `require "carom"`.
lua_env = LUA_PATH='$(abspath $(1))/?.lua;;' LUA_CPATH='$(abspath $(1))/?.so;;'
LUA_ENV = $(call lua_env,$(BUILD))

.PHONY: module lua-files install
module: $(BUILD)/carom/$(BINARY) lua-files
lua-files: $(LUA_FILES) $(BUNDLED) $(BUNDLED_LICENCES)

# The binding's folder comes first, so a missing lua.h is reported before the engine is compiled.
$(BUILD)/carom/$(BINARY): $(BINDING_FOLDER)/command $(OBJECTS) $(LUA_IMPORTS) \
  $(BUILD)/$(BINARY).command
	@mkdir -p $(@D)
	@$(LINK_MODULE) -o $@
	@echo "Built $@"

$(BUILD)/$(BINARY).command: FORCE
	@$(call record,$(LINK_MODULE))

# An import library for lua51.dll, made from the names in LuaJIT's headers, since LÖVE has none.
DLLTOOL ?= $(shell $(CC) -print-prog-name=dlltool)
$(LUAJIT_IMPORTS):
	@$(call has_header,lauxlib.h,$(LUA_CFLAGS)) || $(call missing,lauxlib.h,$(HEADER_PACKAGE))
	@{ echo EXPORTS; echo '$(HASH)include <lauxlib.h>' | $(CC) $(LUA_CFLAGS) -E -x c - | \
	  grep -owE 'luaL?_[a-z_]+' | sort -u; } >$(@:.a=.def)
	@$(DLLTOOL) -D lua51.dll -d $(@:.a=.def) -l $@

$(LUA_FILES): $(BUILD)/%: lua/%
	@mkdir -p $(@D)
	@cp $< $@

# LuaRocks calls this, with its folders for Lua files and for binaries.
install: module
	$(if $(and $(LUADIR),$(LIBDIR)),,$(error Set LUADIR and LIBDIR, or use `luarocks make`))
	mkdir -p '$(LUADIR)' '$(LIBDIR)/carom'
	cp -R lua/carom '$(LUADIR)'
	cp $(BUILD)/carom/$(BINARY) '$(LIBDIR)/carom'
