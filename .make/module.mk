# The module: the binary and the Lua files, in $(BUILD)/carom.

SOURCES := $(sort $(wildcard src/*/*.c))
HEADERS := $(sort $(wildcard src/*/*.h))
LUA_SOURCES := $(sort $(shell find lua/carom -name '*.lua'))
LUA_FILES := $(patsubst lua/%,$(BUILD)/%,$(LUA_SOURCES))

# Fused multiply-add would make results differ between machines.
CAROM_CFLAGS := -std=c11 -Isrc -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
  -Wall -Wextra -Wshadow -Wpedantic

# The hot paths cross files, so they need link-time inlining.
SYSTEM ?= $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
  MODULE_FLAGS ?= -flto -bundle -undefined dynamic_lookup
else
  MODULE_FLAGS ?= -flto -fno-plt -shared
endif
BINARY ?= core.so
COMPILE = $(CC) $(CAROM_CFLAGS) $(CFLAGS) $(LUA_CFLAGS) $(MODULE_FLAGS) $(LDFLAGS)

# Put before a command to let it `require "carom"`.
LUA_ENV = LUA_PATH='$(abspath $(BUILD))/?.lua;;' LUA_CPATH='$(abspath $(BUILD))/?.so;;'

# $(call need,COMMAND,PACKAGE) stops the build if the command is missing.
missing = { echo "$(1) is missing. Install the Debian package $(2)." >&2; exit 1; }
need = command -v $(firstword $(1)) >/dev/null || $(call missing,$(firstword $(1)),$(2))
HEADER_PACKAGE = $(if $(filter luajit,$(LUA)),libluajit-5.1-dev,lib$(LUA)-dev)

.PHONY: module FORCE
module: $(BUILD)/carom/$(BINARY) $(LUA_FILES) $(BUILD)/carom.lua

$(BUILD)/carom/$(BINARY): $(SOURCES) $(HEADERS) $(BUILD)/$(BINARY).command
	@$(call need,$(CC),gcc)
	@echo '#include <math.h>' | $(CC) $(CFLAGS) -E - >/dev/null 2>&1 || $(call missing,math.h,libc6-dev)
	@$(if $(filter file,$(origin LUA_CFLAGS)),$(call need,pkg-config,pkg-config))
	@echo '#include <lua.h>' | $(CC) $(CFLAGS) $(LUA_CFLAGS) -E - >/dev/null 2>&1 || \
	  $(call missing,lua.h for $(LUA),$(HEADER_PACKAGE) or set LUA_CFLAGS=-I/its/folder)
	@mkdir -p $(@D)
	$(COMPILE) -o $@ src/*/*.c $(LDLIBS) -lm

# Changes only with the command, so that other flags or a deleted source rebuild the binary.
$(BUILD)/$(BINARY).command: FORCE
	@mkdir -p $(@D)
	@command='$(COMPILE) $(SOURCES) $(LDLIBS)'; \
	  [ "$$command" = "$$(cat $@ 2>/dev/null)" ] || echo "$$command" >$@

$(BUILD)/carom/%.lua: lua/carom/%.lua
	@mkdir -p $(@D)
	@cp $< $@

$(BUILD)/carom.lua: lua/carom.lua
	@mkdir -p $(@D)
	@cp $< $@
