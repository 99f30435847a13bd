# Compiler warnings, linters and type checks. Any finding is an error.

C_FILES = $(sort $(shell find src .make $(wildcard tests) -name '*.[ch]'))
C_UNITS = $(filter %.c,$(C_FILES))
LINT_CFLAGS = $(CAROM_CFLAGS) $(VALIDATE) -Werror -I$(SINGLE)
LUA_LANGUAGE_SERVER ?= $(OUT)/tools/bin/lua-language-server

LINTS := lint-includes lint-folders lint-format lint-lua lint-types lint-warnings lint-tidy

.PHONY: lint $(LINTS)
# Made here, or `make -j lint single` would write that header twice at once.
lint: $(SINGLE)/lua_parts.h
	@$(MAKE) $(SIDE_BY_SIDE) $(LINTS)

# Each folder includes only those before it.
FOLDER_ORDER := base geometry geometry/convex geometry/shape geometry/edges geometry/collide index \
  world query query/sight store move/stages move/fast move character crowd api binding/lua binding/history \
  binding/calls binding/ffi binding/shapes binding/bytes binding

lint-includes:
	@.make/includes.sh src $(FOLDER_ORDER)

# A folder that outgrows this is split, so that each can be taken in at a glance.
MOST_FILES := 34

lint-folders:
	@.make/folders.sh src $(MOST_FILES)

# Between them, both compilers and both ends of the Lua C API. Some of gcc's warnings need -O2.
lint-warnings: $(SINGLE)/lua_parts.h
	@$(call need,clang,clang)
	@$(MAKE) module LUA=lua5.4 BUILD=$(OUT)/lint CC=gcc CFLAGS='-O2 -Werror'
	@clang -fsyntax-only $(LINT_CFLAGS) $$(pkg-config --cflags luajit) $(SOURCES)
	@gcc -fsyntax-only $(LINT_CFLAGS) $$(pkg-config --cflags lua5.4) $(C_UNITS)

lint-format:
	@$(call need,clang-format,clang-format)
	@clang-format --dry-run --Werror $(C_FILES)

# A file that has passed is checked again only when it, one of its headers or the rules change.
TIDIED := $(C_UNITS:%.c=$(OUT)/lint/tidy/%.passed)
TIDY_CFLAGS = $(LINT_CFLAGS) $$(pkg-config --cflags lua5.4)
-include $(TIDIED:.passed=.d)

lint-tidy: $(TIDIED)

$(OUT)/lint/tidy/%.passed: %.c .clang-tidy .make/lint.mk .make/module.mk | $(SINGLE)/lua_parts.h
	@$(call need,clang-tidy,clang-tidy)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_CFLAGS) -fno-caret-diagnostics
	@$(CC) $(TIDY_CFLAGS) -MM -MP -MT $@ -MF $(@:.passed=.d) $<
	@touch $@

lint-lua:
	@$(call need,luacheck,lua-check)
	luacheck --quiet lua tests .make rockspec/*.rockspec .busted .luacheckrc

lint-types: $(LUA_LANGUAGE_SERVER)
	$< --check=lua/carom --checklevel=Information --configpath=$(CURDIR)/.luarc.json \
	  --logpath=$(abspath $(OUT))/lint/types
