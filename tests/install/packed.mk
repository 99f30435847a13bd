# make test-packed LUA=luajit   tests the zip of `make pack` on this machine's own LuaJIT
#
# It runs on Linux, on macOS, and on Windows in MSYS2. It builds nothing of carom, and needs only
# the zip and the kit, so both can come from another machine. Its paths are relative, since
# LuaJIT for Windows does not know MSYS2's absolute ones.

KIT := $(OUT)/kit
PACKED := $(OUT)/packed

.PHONY: test-kit test-packed
# busted and the source of its one C module, which macOS and Windows have no package of.
test-kit: $(RUNTIMES)/sources/fetched
	@$(call need,busted,lua-busted)
	rm -rf $(KIT)
	cp -RL $(DEBIAN_LUA) $(KIT)
	cp -R $(STANDINS)/. $(LFS)/lfs.c $(LFS)/lfs.h $(KIT)

PACKED_LUA = $(RUN) -e "package.cpath = '' \
  package.path = '$(PACKED)/?.lua;$(PACKED)/?/init.lua;tests/spec/?.lua'"
WITH_KIT = -e "package.cpath = '$(PACKED)/?.$(EXTENSION)' \
  package.path = package.path .. ';$(KIT)/?.lua;$(KIT)/?/init.lua'"

test-packed: $(LUA_IMPORTS)
	@test $(LUA) = luajit || { echo "The zip is for LuaJIT: add LUA=luajit." >&2; exit 1; }
	@test -f $(ZIP_FILE) -a -d $(KIT) || { echo "Run make pack test-kit first." >&2; exit 1; }
	@$(call need,unzip,unzip)
	rm -rf $(PACKED)
	unzip -q $(ZIP_FILE) -d $(PACKED)
	@$(call run_host_scripts,$(PACKED_LUA))
	$(CC) -O2 -fPIC $(NO_LTO) $(LUA_CFLAGS) -o $(PACKED)/lfs.$(EXTENSION) $(KIT)/lfs.c $(LUA_LIBS)
	$(PACKED_LUA) $(WITH_KIT) -lcarom $(BUSTED) $(SPEC)
ifeq ($(SYSTEM),Darwin)
	@# The binaries must come through the signing that an author's app gives them.
	codesign --force --sign - $(PACKED)/carom/core-osx-*.so
	$(PACKED_LUA) $(DETERMINISM) check
endif
