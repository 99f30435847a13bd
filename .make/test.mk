# The busted suite.

RUN ?= $(LUA)
BUSTED := tests/install/busted.lua
SANITIZE := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# With this flag, the property tests and the fuzzer check the whole world after each call.
VALIDATE := -DCAROM_VALIDATE
VALIDATED = $(OUT)/validated/$(LUA)
VALIDATED_BUILD = BUILD=$(VALIDATED) CFLAGS='$(CFLAGS) $(VALIDATE)'
VALIDATED_SPECS = $(shell grep -l support.validation tests/spec/*_spec.lua)

.PHONY: spec spec-validated test test-lua5.4 test-luajit test-sanitized
spec: module
	@$(call need,$(LUA),$(LUA))
	@$(call need,busted,lua-busted)
	$(LUA_ENV) $(RUN) $(BUSTED) $(SPEC)

spec-validated:
	@CAROM_VALIDATE=1 $(MAKE) spec $(VALIDATED_BUILD) $(if $(SPEC),,SPEC='$(VALIDATED_SPECS)')

test: test-lua5.4 test-luajit test-sanitized

# Several targets use these builds. As prerequisites they are made once, even under -j.
.PHONY: module-lua5.4 module-luajit module-sanitized
module-lua5.4 module-luajit: module-%: engine
	@$(MAKE) module LUA=$* BUILD=$(OUT)/$*

# Without link-time inlining, so that the hosts of tests/c need only link these objects.
SANITIZED_BUILD = LUA=lua5.4 BUILD=$(OUT)/sanitized CC=gcc CFLAGS='$(SANITIZE) $(VALIDATE)' \
  MODULE_FLAGS=-shared
module-sanitized:
	@$(MAKE) module $(SANITIZED_BUILD)

test-lua5.4: module-lua5.4
	@$(MAKE) spec check-hosts LUA=lua5.4 BUILD=$(OUT)/lua5.4

test-luajit: module-luajit
	@$(MAKE) spec check-hosts LUA=luajit BUILD=$(OUT)/luajit
	@$(MAKE) spec LUA=luajit BUILD=$(OUT)/luajit RUN='luajit -joff'
	@$(MAKE) spec-validated LUA=luajit OUT=$(OUT)

# The interpreter is not built with ASan, so its runtime has to be loaded first.
test-sanitized: module-sanitized
	@CAROM_VALIDATE=1 $(MAKE) spec $(SANITIZED_BUILD) \
	  RUN="LD_PRELOAD=$$(gcc -print-file-name=libasan.so) lua5.4"
