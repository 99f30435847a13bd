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
else
  MODULE_FLAGS ?= -flto=auto -fno-plt -shared
endif
BINARY ?= core.so
UNITS := src/*/*.c src/*/*/*.c

# src/binding/pin.h says why. macOS and Windows do it in code.
PIN := $(if $(filter Darwin Windows,$(SYSTEM)),,-Wl,-z,nodelete)
COMPILE = $(CC) $(CAROM_CFLAGS) $(CFLAGS) $(LUA_CFLAGS) $(MODULE_FLAGS) $(PIN) $(LDFLAGS)

# Put before a command to let it `require "carom"`.
lua_env = LUA_PATH='$(abspath $(1))/?.lua;;' LUA_CPATH='$(abspath $(1))/?.so;;'
LUA_ENV = $(call lua_env,$(BUILD))

HEADER_PACKAGE = lib$(patsubst luajit,luajit-5.1,$(patsubst lua5.1,lua5.1-0,$(LUA)))-dev
has_header = mkdir -p $(BUILD) && echo '$(HASH)include <$(1)>' | \
  $(CC) $(CFLAGS) $(LUA_CFLAGS) -E -x c - -o $(BUILD)/header.i >/dev/null 2>&1
HASH := \#

.PHONY: module install FORCE
module: $(BUILD)/carom/$(BINARY) $(LUA_FILES)

$(BUILD)/carom/$(BINARY): $(SOURCES) $(HEADERS) $(BUILD)/$(BINARY).command
	@$(call need,$(CC),gcc)
	@$(call has_header,math.h) || $(call missing,math.h,libc6-dev)
	@$(if $(filter file,$(origin LUA_CFLAGS)),$(call need,pkg-config,pkg-config))
	@$(call has_header,lua.h) || $(call missing,lua.h for $(LUA),$(HEADER_PACKAGE))
	@mkdir -p $(@D)
	$(COMPILE) -o $@ $(UNITS) $(LDLIBS) -lm

# Changes only with the command, so that other flags or a deleted source rebuild the binary.
$(BUILD)/$(BINARY).command: FORCE
	@mkdir -p $(@D)
	@command='$(COMPILE) $(SOURCES) $(LDLIBS)'; \
	  [ "$$command" = "$$(cat $@ 2>/dev/null)" ] || echo "$$command" >$@

$(LUA_FILES): $(BUILD)/%: lua/%
	@mkdir -p $(@D)
	@cp $< $@

# LuaRocks calls this, with its folders for Lua files and for binaries.
install: module
	$(if $(and $(LUADIR),$(LIBDIR)),,$(error Set LUADIR and LIBDIR, or use `luarocks make`))
	mkdir -p '$(LUADIR)' '$(LIBDIR)/carom'
	cp -R lua/carom '$(LUADIR)'
	cp $(BUILD)/carom/$(BINARY) '$(LIBDIR)/carom'
