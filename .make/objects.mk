# Object files. Their folder is named after the command that compiles them, so every build with
# the same flags shares them, and other flags never find stale ones. Only the binding sees Lua's
# headers, so the engine's objects serve every Lua.
#
# Two makes must not write one object at once. A target that starts a make of its own therefore
# lists as a prerequisite the build that it shares objects with.

# Exported, since the makes that this one starts are each given a BUILD of their own.
export CAROM_OBJECTS ?= $(OUT)/objects

UNITS := $(SOURCES)
ENGINE_UNITS := $(filter-out src/binding/%,$(filter src/%,$(UNITS)))

# Of the module's flags, only those that begin with -f concern the compiler.
COMPILE_ENGINE := $(strip $(CC) $(CAROM_CFLAGS) $(CFLAGS) $(filter -f%,$(MODULE_FLAGS)))
COMPILE_BINDING := $(strip $(COMPILE_ENGINE) $(LUA_CFLAGS) $(STB_CFLAGS))

quote = '$(subst ','\'',$(1))'
checksum = $(firstword $(shell printf %s $(call quote,$(1)) | cksum))
ENGINE_FOLDER := $(CAROM_OBJECTS)/engine-$(call checksum,$(COMPILE_ENGINE))
BINDING_FOLDER := $(CAROM_OBJECTS)/binding-$(call checksum,$(COMPILE_BINDING))

objects_of = $(foreach unit,$(1),$(if \
  $(filter $(unit),$(ENGINE_UNITS)),$(ENGINE_FOLDER),$(BINDING_FOLDER))/$(unit:.c=.o))
OBJECTS := $(call objects_of,$(UNITS))

# $(call has_header,HEADER,FLAGS)
has_header = mkdir -p $(@D) && echo '$(HASH)include <$(1)>' | \
  $(CC) $(CFLAGS) $(2) -E -x c - -o $(@D)/header.i >/dev/null 2>&1
HASH := \#
HEADER_PACKAGE = lib$(patsubst luajit,luajit-5.1,$(patsubst lua5.1,lua5.1-0,$(LUA)))-dev

# Each folder holds its command, written once the tools for it are found.
$(ENGINE_FOLDER)/command:
	@$(call need,$(CC),gcc)
	@$(call has_header,math.h) || $(call missing,math.h,libc6-dev)
	@echo $(call quote,$(COMPILE_ENGINE)) >$@

$(BINDING_FOLDER)/command: | $(ENGINE_FOLDER)/command
	@$(if $(filter file,$(origin LUA_CFLAGS)),$(call need,pkg-config,pkg-config))
	@$(call has_header,lua.h,$(LUA_CFLAGS)) || $(call missing,lua.h for $(LUA),$(HEADER_PACKAGE))
	@$(call has_header,stb/stb_image.h,$(STB_CFLAGS)) || $(call missing,stb_image.h,libstb-dev)
	@echo $(call quote,$(COMPILE_BINDING)) >$@

$(ENGINE_FOLDER)/%.o: %.c | $(ENGINE_FOLDER)/command
	@mkdir -p $(@D)
	@$(COMPILE_ENGINE) -MMD -MP -c -o $@ $<

$(BINDING_FOLDER)/%.o: %.c | $(BINDING_FOLDER)/command
	@mkdir -p $(@D)
	@$(COMPILE_BINDING) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)

.PHONY: engine FORCE
engine: $(call objects_of,$(ENGINE_UNITS))

# $(call record,TEXT) rewrites the target only if the text is new. A binary depends on such a
# record of its link command, so that other flags or a deleted source link it again.
record = mkdir -p $(@D) && text=$(call quote,$(1)) && \
  { [ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@; }
