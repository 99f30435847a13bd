# The whole module as one C file, with its Lua parts inside, for static linking.

SINGLE := $(OUT)/single

# Types are for editors, and a linked module has no binary to look for.
EMBEDDED := $(filter-out lua/carom/types/% lua/carom/loader/%,$(LUA_SOURCES)) \
  lua/carom/loader/find.lua

# The validator is for test builds.
LINKED := $(filter-out %/validate.c %/validation.c,$(SOURCES))

.PHONY: single
single: $(SINGLE)/carom.c

$(SINGLE)/lua_parts.h: .make/single/embed.lua $(EMBEDDED)
	@$(call need,lua5.4,lua5.4)
	@mkdir -p $(@D)
	@lua5.4 $< $(EMBEDDED) >$@

$(SINGLE)/carom.c: .make/single/join.lua $(wildcard .make/single/*.[ch]) $(SOURCES) $(HEADERS) \
  $(SINGLE)/lua_parts.h
	@lua5.4 $< src:$(SINGLE) .make/single/preamble.h $(LINKED) .make/single/open.c >$@
	@echo "Wrote $@"
