# The busted suite.

RUN ?= $(LUA)
BUSTED := tests/install/busted.lua
SANITIZE := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

.PHONY: spec test test-lua5.4 test-luajit test-sanitized
spec: module
	@$(call need,$(LUA),$(LUA))
	@$(call need,busted,lua-busted)
	$(LUA_ENV) $(RUN) $(BUSTED) $(SPEC)

test: test-lua5.4 test-luajit test-sanitized

test-lua5.4:
	@$(MAKE) spec LUA=lua5.4 BUILD=$(OUT)/lua5.4

test-luajit:
	@$(MAKE) spec LUA=luajit BUILD=$(OUT)/luajit
	@$(MAKE) spec LUA=luajit BUILD=$(OUT)/luajit RUN='luajit -joff'

# The interpreter is not built with ASan, so its runtime has to be loaded first.
test-sanitized:
	@$(MAKE) spec LUA=lua5.4 BUILD=$(OUT)/sanitized CC=gcc CFLAGS='$(SANITIZE)' \
	  RUN="LD_PRELOAD=$$(gcc -print-file-name=libasan.so) lua5.4"
