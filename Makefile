LUA ?= lua5.4
BUILD ?= build/$(LUA)
CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --cflags $(LUA))

SOURCES := $(wildcard src/*/*.c)
HEADERS := $(wildcard src/*/*.h)
LUA_FILES := $(patsubst lua/%,$(BUILD)/%,$(shell find lua/carom -name '*.lua'))
CAROM_CFLAGS := -std=c11 -Isrc -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
  -Wall -Wextra -Wshadow -Wpedantic

.PHONY: module
module: $(BUILD)/carom/core.so $(LUA_FILES)

$(BUILD)/carom/core.so: $(SOURCES) $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(CAROM_CFLAGS) -flto -fno-plt $(CFLAGS) $(LUA_CFLAGS) -shared -o $@ $(SOURCES) -lm

$(BUILD)/carom/%.lua: lua/carom/%.lua
	@mkdir -p $(@D)
	cp $< $@

include $(wildcard tests/*/*.mk lua/examples/*.mk)
