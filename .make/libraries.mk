# The pure-Lua libraries that read levels. The build copies them from the system into the module's
# folder, with their licences. With `LIBRARIES=` it copies none, and the module takes them from
# `require`, as the rock does.

LIBRARIES ?= dkjson basexx pl/xml pl/utils pl/compat
LIBRARY_DIR ?= /usr/share/lua/5.1
LIBRARY_PACKAGES := lua-dkjson lua-basexx lua-penlight
LIBRARY_LICENCES ?= $(LIBRARY_PACKAGES:%=/usr/share/doc/%/copyright)

package_of = lua-$(patsubst pl/%,penlight,$(1))
BUNDLE := $(BUILD)/carom/libraries
BUNDLED := $(LIBRARIES:%=$(BUNDLE)/%.lua)
BUNDLED_LICENCES := $(if $(LIBRARIES),$(BUNDLE)/LICENSES)

# Each becomes a function of the globals that it must not share with the game, which
# lua/carom/level/formats/libraries.lua calls.
$(BUNDLED): $(BUNDLE)/%.lua: .make/libraries.mk $(wildcard $(LIBRARIES:%=$(LIBRARY_DIR)/%.lua))
	@test -f $(LIBRARY_DIR)/$*.lua || $(call missing,$*.lua,$(call package_of,$*))
	@mkdir -p $(@D)
	@{ printf 'return function(require, _G, io, package, table, warn) '; \
	  cat $(LIBRARY_DIR)/$*.lua; printf '\nend\n'; } >$@

$(BUNDLE)/LICENSES: $(BUNDLED) $(LIBRARY_LICENCES)
	@cat $(LIBRARY_LICENCES) >$@
