# The whole module as one C file, with its Lua parts inside, for static linking.

SINGLE := $(OUT)/single

# Types are for editors, and a linked module has no binary to look for.
EMBEDDED := $(filter-out lua/carom/types/% lua/carom/loader/%,$(LUA_SOURCES)) \
  lua/carom/loader/find.lua

# The validator is for test builds.
LINKED := $(filter-out %/validate.c %/validation.c,$(SOURCES))

.PHONY: single
single: $(SINGLE)/carom.c

JOIN = lua5.4 .make/single/join.lua src:$(SINGLE):$(STB_INCDIR) .make/single/preamble.h $(LINKED)

$(SINGLE)/lua_parts.h: .make/single/embed.lua $(EMBEDDED) $(BUNDLED) $(BUNDLED_LICENCES)
	@$(call need,lua5.4,lua5.4)
	@mkdir -p $(@D)
	@lua5.4 $< $(EMBEDDED) $(BUNDLED) $(BUNDLED_LICENCES) >$@

$(SINGLE)/carom.c: .make/single/join.lua $(wildcard .make/single/*.[ch]) $(SOURCES) $(HEADERS) \
  $(SINGLE)/lua_parts.h
	@$(JOIN) .make/single/open.c >$@
	@echo "Wrote $@"
