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

include .make/objects.mk .make/libraries.mk

# src/binding/pin.h says why. macOS and Windows do it in code.
PIN := $(if $(filter Darwin Windows,$(SYSTEM)),,-Wl,-z,nodelete)
LINK_MODULE = $(CC) $(CAROM_CFLAGS) $(CFLAGS) $(MODULE_FLAGS) $(PIN) $(LDFLAGS) $(OBJECTS) \
  $(LDLIBS) -lm $(if $(filter Unix,$(SYSTEM)),-pthread)

# Put before a command to let it `require "carom"`.
lua_env = LUA_PATH='$(abspath $(1))/?.lua;;' LUA_CPATH='$(abspath $(1))/?.so;;'
LUA_ENV = $(call lua_env,$(BUILD))

.PHONY: module install
module: $(BUILD)/carom/$(BINARY) $(LUA_FILES) $(BUNDLED) $(BUNDLED_LICENCES)

# The binding's folder comes first, so a missing lua.h is reported before the engine is compiled.
$(BUILD)/carom/$(BINARY): $(BINDING_FOLDER)/command $(OBJECTS) $(BUILD)/$(BINARY).command
	@mkdir -p $(@D)
	@$(LINK_MODULE) -o $@
	@echo "Built $@"

$(BUILD)/$(BINARY).command: FORCE
	@$(call record,$(LINK_MODULE))

$(LUA_FILES): $(BUILD)/%: lua/%
	@mkdir -p $(@D)
	@cp $< $@

# LuaRocks calls this, with its folders for Lua files and for binaries.
install: module
	$(if $(and $(LUADIR),$(LIBDIR)),,$(error Set LUADIR and LIBDIR, or use `luarocks make`))
	mkdir -p '$(LUADIR)' '$(LIBDIR)/carom'
	cp -R lua/carom '$(LUADIR)'
	cp $(BUILD)/carom/$(BINARY) '$(LIBDIR)/carom'
