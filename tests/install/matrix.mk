# The suite on every Lua and platform that can be run here. Each run checks the determinism hash.

MATRIX := test test-install test-dist test-lua5.1 test-lua5.2 test-lua5.3 test-lua5.5 test-single \
  test-aarch64 test-windows test-determinism test-c test-fuzz

.PHONY: test-matrix $(MATRIX)
test-matrix: $(MATRIX)

# Interpreters and libraries that the tests fetch or build.
RUNTIMES := $(abspath $(OUT))/runtimes
LFS := $(RUNTIMES)/sources/lua-filesystem/src
DEBIAN_LUA := /usr/share/lua/5.1
STANDINS := $(CURDIR)/tests/install/standins

$(RUNTIMES)/sources/fetched:
	@$(call need,dpkg-source,dpkg-dev)
	tests/install/debian-fetch.sh $(@D) source luajit lua-filesystem
	@touch $@

# ---- Other versions of Lua

test-lua5.1 test-lua5.2 test-lua5.3: test-%:
	@$(MAKE) spec LUA=$* BUILD=$(OUT)/$*

LUA55 := $(RUNTIMES)/lua5.5
test-lua5.5: $(LUA55)/lfs.so $(LUA55)/busted.lua
	@$(MAKE) module BUILD=$(OUT)/lua5.5 LUA_CFLAGS=-I$(OUT)/tools/include
	$(call lua_env,$(OUT)/lua5.5) $(OUT)/tools/bin/lua -e "$(call search,$(LUA55),so)" $(BUSTED) $(SPEC)

# Lua code that adds a folder's modules, and busted's, to the search paths.
search = package.cpath = package.cpath .. ';$(1)/?.$(2)' package.path = package.path .. \
  ';$(1)/?.lua;$(STANDINS)/?.lua;$(DEBIAN_LUA)/?.lua;$(DEBIAN_LUA)/?/init.lua'

# Debian's LuaFileSystem predates 5.5, and needs only to be told of it.
$(LUA55)/lfs.so: $(RUNTIMES)/sources/fetched $(OUT)/tools/bin/lua-language-server
	@mkdir -p $(@D)
	sed 's/NUM <= 504/NUM <= 505/' $(LFS)/lfs.c | \
	  $(CC) -O2 -shared -fPIC -I$(LFS) -I$(OUT)/tools/include -o $@ -x c -

# Debian's busted and Penlight assign to loop variables, which 5.5 forbids. These copies shadow
# the first variable of each loop with a local.
$(LUA55)/busted.lua:
	@mkdir -p $(@D)
	cp -RL $(addprefix $(DEBIAN_LUA)/,busted busted.lua pl) $(@D)
	sed -Ei 's/^ *for (\w+)[ ,].*\<in\>.* do$$/& local \1 = \1/' \
	  $(@D)/pl/tablex.lua $(@D)/busted/modules/files/moonscript.lua

# ---- The single file, built as an engine might: no flag of ours, and free to fuse multiply-adds

test-single: single
	$(call spec_single,gcc,lua5.4)
	$(call spec_single,clang,luajit)

spec_single = mkdir -p $(SINGLE)/$(2) && \
  $(1) -O2 -march=native -shared -fPIC $$(pkg-config --cflags $(2)) \
    -o $(SINGLE)/$(2)/carom.so $(SINGLE)/carom.c -lm && \
  $(call lua_env,$(SINGLE)/$(2)) $(2) -lcarom $(BUSTED) $(SPEC)

# ---- aarch64 under qemu-user: Lua 5.4, and LuaJIT with the binary of `make dist`

ARM64 := $(RUNTIMES)/arm64
QEMU := qemu-aarch64 -L $(ARM64) $(ARM64)/usr/bin

# The JIT is off, as in LÖVE 11.5 on ARM. There it fuses the specs' own multiply-adds, which changes
# the inputs they give to carom.
test-aarch64: dist $(ARM64)/fetched
	@$(call need,qemu-aarch64,qemu-user)
	@$(MAKE) spec LUA=lua5.4 BUILD=$(OUT)/aarch64 CC=aarch64-linux-gnu-gcc RUN='$(QEMU)/lua5.4' \
	  LUA_CFLAGS='-I$(ARM64)/usr/include/lua5.4 -I$(ARM64)/usr/include/aarch64-linux-gnu'
	$(call lua_env,$(DIST)) $(QEMU)/luajit -joff -lcarom $(BUSTED) $(SPEC)

$(ARM64)/fetched:
	tests/install/debian-fetch.sh $(@D) arm64 lua5.4 liblua5.4-dev luajit lua-filesystem lua-system \
	  lua-term
	@touch $@

# ---- Windows under Wine: LuaJIT with the DLL of `make dist`

WINDOWS_LUA := $(RUNTIMES)/sources/luajit/src
WINE := WINEPREFIX=$(RUNTIMES)/wine WINEDEBUG=-all LC_ALL=C.UTF-8 wine $(WINDOWS_LUA)/luajit.exe \
  -e "$(call search,$(WINDOWS_LUA),dll)"

test-windows: dist $(WINDOWS_LUA)/lfs.dll
	@$(call need,wine,wine)
	$(call lua_env,$(DIST)) $(WINE) -lcarom $(BUSTED) $(SPEC)
	mkdir -p $(RUNTIMES)/José-山田
	cp $(DIST)/carom/core-windows-x64.dll $(RUNTIMES)/José-山田
	$(call lua_env,$(DIST)) $(WINE) tests/install/wide_path.lua $(RUNTIMES)

$(WINDOWS_LUA)/lfs.dll: $(RUNTIMES)/sources/fetched
	$(MAKE) -s -C $(@D) MAKEOVERRIDES= CFLAGS= HOST_CC=gcc CROSS=$(MINGW)- TARGET_SYS=Windows
	$(MINGW)-gcc -O2 -shared -I$(@D) -o $@ $(LFS)/lfs.c $(@D)/lua51.dll
