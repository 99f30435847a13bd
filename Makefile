# make                 the module for Lua 5.4, in build/lua5.4/carom
# make LUA=luajit      the module for LÖVE, in build/luajit/carom
# make test            the suite on Lua 5.4, LuaJIT, LuaJIT -joff and under sanitizers
# make spec            the suite once, on $(LUA); SPEC= takes busted's arguments

LUA ?= lua5.4
CFLAGS ?= -O2 -g
LUA_CFLAGS ?= $(shell pkg-config --silence-errors --cflags $(LUA))

# BUILD holds one build. Targets that need several put them side by side in OUT.
OUT := $(or $(OUT),$(BUILD),build)
BUILD ?= $(OUT)/$(LUA)

.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

include .make/module.mk
include .make/test.mk
include $(wildcard tests/*/*.mk lua/examples/*.mk)
