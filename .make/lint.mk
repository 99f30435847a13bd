# Compiler warnings, linters and type checks. Any finding is an error.

C_FILES = $(sort $(shell find src tests .make -name '*.[ch]'))
C_UNITS = $(filter %.c,$(C_FILES))
LINT_CFLAGS = $(CAROM_CFLAGS) $(VALIDATE) -Werror -I$(SINGLE)
LUA_LANGUAGE_SERVER ?= $(OUT)/tools/bin/lua-language-server

.PHONY: lint lint-warnings lint-format lint-tidy lint-lua lint-types lint-includes
lint: lint-includes lint-format lint-lua lint-types lint-warnings lint-tidy

# Each folder includes only those before it.
FOLDER_ORDER := base geometry geometry/convex geometry/shape geometry/edges geometry/collide index \
  world query store move/stages move/fast move character crowd api binding/lua binding/history \
  binding/calls binding/ffi binding/shapes binding

lint-includes:
	@.make/includes.sh src $(FOLDER_ORDER)

# Between them, both compilers and both ends of the Lua C API. Some of gcc's warnings need -O2.
lint-warnings: $(SINGLE)/lua_parts.h
	@$(call need,clang,clang)
	@$(MAKE) module LUA=lua5.4 BUILD=$(OUT)/lint CC=gcc CFLAGS='-O2 -Werror'
	@clang -fsyntax-only $(LINT_CFLAGS) $$(pkg-config --cflags luajit) $(SOURCES)
	@gcc -fsyntax-only $(LINT_CFLAGS) $$(pkg-config --cflags lua5.4) $(C_UNITS)

lint-format:
	@$(call need,clang-format,clang-format)
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy: $(SINGLE)/lua_parts.h
	@$(call need,clang-tidy,clang-tidy)
	@printf '%s\n' $(C_UNITS) | xargs -P $$(getconf _NPROCESSORS_ONLN) -I{} \
	  clang-tidy --quiet {} -- $(LINT_CFLAGS) -fno-caret-diagnostics $$(pkg-config --cflags lua5.4)

lint-lua:
	@$(call need,luacheck,lua-check)
	luacheck --quiet lua tests .make rockspec/*.rockspec .busted .luacheckrc

lint-types: $(LUA_LANGUAGE_SERVER)
	$< --check=lua/carom --checklevel=Information --configpath=$(CURDIR)/.luarc.json \
	  --logpath=$(abspath $(OUT))/lint/types
