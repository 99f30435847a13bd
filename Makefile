# make                 the module for Lua 5.4, in build/lua5.4/carom
# make LUA=luajit      the module for LÖVE, in build/luajit/carom
# make setup           install what `demo` and `test` need (Debian)
# make demo            run the headless demo and write build/demo.svg
# make dist-windows    build/dist/carom: the folder for LÖVE on 64-bit Windows
# make dist            the same folder, with Linux too; dist-macos adds macOS
# make dist-all        the same folder, for every desktop
# make pack            build/pack: a source rock, and that folder with the manual as a zip
# make single          build/single/carom.c: everything in one file, to link statically
#
# make test            the suite on Lua 5.4, LuaJIT, LuaJIT -joff and under sanitizers, side by side
# make spec            the suite once, on $(LUA); SPEC= takes busted's arguments
# make spec-validated  the property tests, checking the whole world after each call
# make test-install    the loader, the rock and the single file      (make setup-checks)
# make index           write docs/api.md from the types
# make lint            compiler warnings, linters and type checks    (make setup-checks)
# make test-matrix     slow: every Lua, platform and compiler        (make setup-matrix)
#
# The benchmarks, games and fuzzers have their targets in the .mk file of their own folder.
# docs/contributing.md says what each test shows.

LUA ?= lua5.4
CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --cflags $(LUA) 2>/dev/null)

# BUILD holds one build. Targets that need several put them side by side in OUT.
OUT := $(if $(filter command line,$(origin BUILD)),$(BUILD),build)
BUILD := $(OUT)/$(LUA)

.DEFAULT_GOAL := module
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

include $(addprefix .make/,setup.mk module.mk single.mk dist.mk test.mk lint.mk pack.mk)
include $(wildcard tests/*/*.mk lua/examples/*.mk)

.PHONY: demo index clean
demo:
	@$(call need,lua5.4,lua5.4)
	@$(MAKE) module LUA=lua5.4 BUILD=$(OUT)/lua5.4
	@$(call lua_env,$(OUT)/lua5.4) lua5.4 lua/examples/demo/main.lua $(OUT)/demo.svg

index:
	@index=$$(lua5.4 .make/index.lua) && printf '%s\n' "$$index" >docs/api.md

clean:
	rm -rf build
