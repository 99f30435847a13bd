# The busted suite.

RUN ?= $(LUA)
BUSTED := tests/install/busted.lua
SPECS := $(sort $(wildcard tests/spec/*.lua) $(shell find tests/spec -name '*_spec.lua' 2>/dev/null))

# -g1 names the files and lines in a report, and compiles sooner than -g.
SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

# With this flag, the property tests and the fuzzer check the whole world after each call.
VALIDATE := -DCAROM_VALIDATE
VALIDATED_SPECS := $(if $(SPECS),$(shell grep -l support.validation $(SPECS)))

# These two builds go without link-time inlining, so the hosts of tests/c need only link their
# objects.
VALIDATED = $(OUT)/validated/$(LUA)
VALIDATED_CFLAGS := $(if $(filter file,$(origin CFLAGS)),-O1 -g1,$(CFLAGS))
VALIDATED_BUILD = BUILD=$(VALIDATED) CFLAGS='$(VALIDATED_CFLAGS) $(VALIDATE)' MODULE_FLAGS='$(NO_LTO)'
SANITIZED_BUILD = BUILD=$(OUT)/sanitized CC=gcc CFLAGS='$(SANITIZE) $(VALIDATE)' MODULE_FLAGS='$(NO_LTO)'
NO_LTO = $(filter-out -f%,$(MODULE_FLAGS))

# Options for a make that uses every core, unless -j was given, and reports every failure.
SIDE_BY_SIDE = --keep-going $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: spec spec-validated busted
spec: module busted
	$(LUA_ENV) $(RUN) $(BUSTED) $(SPEC)

spec-validated:
	@CAROM_VALIDATE=1 $(MAKE) spec $(VALIDATED_BUILD) $(if $(SPEC),,SPEC='$(VALIDATED_SPECS)')

busted:
	@$(call need,$(LUA),$(LUA))
	@$(call need,busted,lua-busted)

# ---- Builds that several targets use. As prerequisites they are made once, even under -j.

.PHONY: module-lua5.4 module-luajit module-validated module-sanitized
module-lua5.4 module-luajit: module-%: engine
	@$(MAKE) module LUA=$* BUILD=$(OUT)/$*

module-validated: override LUA := luajit
module-validated:
	@$(MAKE) module LUA=$(LUA) $(VALIDATED_BUILD)

module-sanitized:
	@$(MAKE) module LUA=lua5.4 $(SANITIZED_BUILD)

# ---- make test

# The slowest come first, so that no core is left waiting for one at the end.
SUITES := sanitized luajit joff lua5.4 validated
RESULTS := $(OUT)/results

.PHONY: test test-tools $(SUITES:%=test-%) hosts-lua5.4 hosts-luajit
test:
	@$(MAKE) $(SIDE_BY_SIDE) $(SUITES:%=test-%)

test-tools: busted
	@$(call need,lua5.4,lua5.4)
	@$(call need,luajit,luajit)

# $(call suite,NAME,BUILD,SPEC FILES,COMMAND) defines test-NAME. Each file has a process of its own.
# That spreads a suite over the cores, and spares the collector the heap of all the other files.
define suite
test-$(1): $(3:%.lua=$(RESULTS)/$(1)/%.log)
	@.make/report.sh $(1) $$(filter %.log,$$^)

$(3:%.lua=$(RESULTS)/$(1)/%.log): $(RESULTS)/$(1)/%.log: module-$(2) test-tools
	@mkdir -p $$(@D)
	@$(4) $(BUSTED) $$*.lua >$$@ 2>&1; echo "exit status $$$$?" >>$$@
endef

$(eval $(call suite,lua5.4,lua5.4,$(SPECS),$(call lua_env,$(OUT)/lua5.4) lua5.4))
$(eval $(call suite,luajit,luajit,$(SPECS),$(call lua_env,$(OUT)/luajit) luajit))
$(eval $(call suite,joff,luajit,$(SPECS),$(call lua_env,$(OUT)/luajit) luajit -joff))
$(eval $(call suite,validated,validated,$(VALIDATED_SPECS) tests/validator/damage_spec.lua, \
  CAROM_VALIDATE=1 $(call lua_env,$(OUT)/validated/luajit) luajit))

# The interpreter is not built with ASan, so its runtime has to be loaded first.
ASAN = LD_PRELOAD=$$(gcc -print-file-name=libasan.so)
$(eval $(call suite,sanitized,sanitized,$(SPECS), \
  CAROM_VALIDATE=1 $(call lua_env,$(OUT)/sanitized) $$(ASAN) lua5.4))

test-lua5.4 test-luajit: test-%: hosts-%
hosts-lua5.4 hosts-luajit: hosts-%: module-% test-tools
	@$(call run_host_scripts,$(call lua_env,$(OUT)/$*) $*)
