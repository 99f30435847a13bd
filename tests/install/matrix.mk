# Every Lua and platform that can be run here. Each leg checks the determinism hash and the scripts
# of tests/hosts. The legs are independent, so `make -j2 -k test-matrix` works.
#
# Emulation is slow, so there the suite runs only if asked: make test-arm32 EMULATED=suite

MATRIX := $(SUITES:%=test-%) test-install test-dist test-determinism test-c test-fuzz \
  test-lua5.1 test-lua5.2 test-lua5.3 test-lua5.5 test-single test-windows test-windows-x86 \
  test-mingw test-x86 test-aarch64 test-arm32 test-wasm test-web

.PHONY: test-matrix $(MATRIX)
test-matrix: $(MATRIX)

# Interpreters and libraries that the tests fetch or build.
RUNTIMES := $(abspath $(OUT))/runtimes
LFS := $(RUNTIMES)/sources/lua-filesystem/src
DEBIAN_LUA := /usr/share/lua/5.1
STANDINS := $(CURDIR)/tests/install/standins

$(RUNTIMES)/sources/fetched:
	@$(call need,dpkg-source,dpkg-dev)
	tests/install/debian-fetch.sh $(@D) source luajit lua5.1 lua-filesystem
	@touch $@

# ---- Other versions of Lua

test-lua5.1 test-lua5.2 test-lua5.3: test-%: engine
	@$(MAKE) spec check-hosts LUA=$* BUILD=$(OUT)/$*

LUA55 := $(RUNTIMES)/lua5.5
test-lua5.5: engine $(LUA55)/lfs.so $(LUA55)/busted.lua
	@$(MAKE) module BUILD=$(OUT)/lua5.5 LUA_CFLAGS=-I$(OUT)/tools/include
	$(call lua_env,$(OUT)/lua5.5) $(OUT)/tools/bin/lua -e "$(call search,$(LUA55),so)" $(BUSTED) $(SPEC)
	@$(call run_host_scripts,$(call lua_env,$(OUT)/lua5.5) $(OUT)/tools/bin/lua)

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

# ---- Other processors, under qemu-user, with Debian's Luas for them

EMULATED ?= hash

# $(call emulate,PROCESSOR,DEBIAN ARCHITECTURE,BUILD,LUA AND ITS OPTIONS)
define emulate
@$(call need,qemu-$(1),qemu-user)
$(call check_$(EMULATED),$(3),qemu-$(1) -L $(RUNTIMES)/$(2) $(RUNTIMES)/$(2)/usr/bin/$(4))
@$(call run_host_scripts,$(call lua_env,$(3)) qemu-$(1) -L $(RUNTIMES)/$(2) $(RUNTIMES)/$(2)/usr/bin/$(4))
endef
check_hash = LUA_PATH='$(1)/?.lua;tests/spec/?.lua' $(2) $(DETERMINISM) check
check_suite = $(call lua_env,$(1)) $(2) -lcarom $(BUSTED) $(SPEC)

# $(call cross_module,DEBIAN ARCHITECTURE,TRIPLET): the module for that architecture's Lua 5.4.
cross_module = $(MAKE) module BUILD=$(OUT)/$(1) CC=$(2)-gcc \
  LUA_CFLAGS='-I$(RUNTIMES)/$(1)/usr/include/lua5.4 -I$(RUNTIMES)/$(1)/usr/include/$(2)'

# With the JIT on, as in LÖVE 12, and off, as in LÖVE 11.5.
test-aarch64: dist-linux $(RUNTIMES)/arm64/fetched
	$(call emulate,aarch64,arm64,$(DIST),luajit -e 'assert(jit.status())')
	$(call emulate,aarch64,arm64,$(DIST),luajit -joff)

test-arm32: $(RUNTIMES)/armhf/fetched
	@$(call need,arm-linux-gnueabihf-gcc,gcc-arm-linux-gnueabihf)
	@+$(call cross_module,armhf,arm-linux-gnueabihf)
	$(call emulate,arm,armhf,$(OUT)/armhf,lua5.4)

# LuaJIT, because Debian's other Luas for x86 would work out the tests' inputs on the x87.
test-x86: $(RUNTIMES)/i386/fetched
	@$(call need,i686-linux-gnu-gcc,gcc-i686-linux-gnu)
	@$(MAKE) module LUA=luajit BUILD=$(OUT)/i386 CC=i686-linux-gnu-gcc CFLAGS='-O2 -msse2 -mfpmath=sse'
	$(call emulate,i386,i386,$(OUT)/i386,luajit)

# Debian's other LuaJIT is from before December 2022. On ARM its JIT fuses the tests' own
# multiply-adds, which changes the inputs that they give to carom.
lua_arm64 := luajit2
lua_armhf := lua5.4 liblua5.4-dev
lua_i386 := luajit

$(addprefix $(RUNTIMES)/,arm64/fetched armhf/fetched i386/fetched): $(RUNTIMES)/%/fetched:
	tests/install/debian-fetch.sh $(@D) $* $(lua_$*) lua-filesystem lua-system lua-term
	@touch $@

# ---- WebAssembly under Node.js: the single file in a host with Lua 5.1, as love.js has

WASM := $(OUT)/wasm
LUA51 := $(RUNTIMES)/sources/lua5.1/src

test-wasm: $(WASM)/host.js
	node $< tests/install/web.lua
	@$(call run_host_scripts,node $<)

# Only Debian's own Node.js finds the modules of Debian's Emscripten unaided.
$(WASM)/host.js: tests/install/host.c $(SINGLE)/carom.c $(RUNTIMES)/sources/fetched
	@$(call need,emcc,emscripten)
	@mkdir -p $(@D)
	@echo '#define DEB_HOST_MULTIARCH "wasm"' >$(@D)/lua5.1-deb-multiarch.h
	NODE_PATH=/usr/share/nodejs emcc -O2 -fno-math-errno -I$(LUA51) -I$(@D) -o $@ $(filter %.c,$^) \
	  $$(ls $(LUA51)/l*.c | grep -v '/luac\?\.c$$') \
	  -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSINGLE_FILE -sTOTAL_STACK=1MB

# ---- Stock love.js in Chromium, where carom must refuse to load and leave the game running

WEB := $(OUT)/web

test-web: module-luajit $(WEB)/node_modules/love.js/index.js
	@$(call need,chromium,chromium)
	rm -rf $(WEB)/game $(WEB)/site
	cp -R tests/install/browser/game $(WEB)
	cp -R $(OUT)/luajit/carom $(WEB)/game
	node $(WEB)/node_modules/love.js/index.js --compatibility --title game --memory 67108864 \
	  $(WEB)/game $(WEB)/site
	NODE_PATH=$(WEB)/node_modules node tests/install/browser/play.js $(WEB)/site

$(WEB)/node_modules/love.js/index.js:
	@$(call need,npm,npm)
	npm install --prefix $(WEB) --no-audit --no-fund love.js@11.4.1 playwright-core@1

# ---- Windows under Wine: LuaJIT with the DLLs of `make dist-all`

WINE32 := $(RUNTIMES)/wine32
wine_x64 := wine
wine_x86 := WINEARCH=win32 LD_LIBRARY_PATH=$(WINE32)/usr/lib/i386-linux-gnu:$(WINE32)/lib/i386-linux-gnu \
  $(WINE32)/usr/lib/wine/wine

# $(call windows_lua,ARCHITECTURE)
windows_lua = WINEPREFIX=$(RUNTIMES)/windows-$(1)/wine WINEDEBUG=-all LC_ALL=C.UTF-8 $(wine_$(1)) \
  $(RUNTIMES)/windows-$(1)/luajit.exe
windows_busted = $(call windows_lua,$(1)) -e "$(call search,$(RUNTIMES)/windows-$(1),dll)"

define run_on_windows
@$(call need,wine,wine)
$(call lua_env,$(DIST)) $(call windows_busted,$(1)) -lcarom $(BUSTED) $(SPEC)
@$(call run_host_scripts,$(call lua_env,$(DIST)) $(call windows_lua,$(1)))
mkdir -p $(RUNTIMES)/José-山田
cp $(DIST)/carom/core-windows-$(1).dll $(RUNTIMES)/José-山田
$(call lua_env,$(DIST)) $(call windows_lua,$(1)) tests/install/wide_path.lua $(RUNTIMES)
endef

test-windows: dist-windows $(RUNTIMES)/windows-x64/lfs.dll
	$(call run_on_windows,x64)

test-windows-x86: dist-windows-x86 $(RUNTIMES)/windows-x86/lfs.dll $(WINE32)/fetched
	$(call run_on_windows,x86)

# What a user builds with MinGW: `make LUA=luajit`, and the rock.
test-mingw: $(RUNTIMES)/windows-x64/lfs.dll
	@$(call need,luarocks,luarocks)
	@# Wine's first start prints a report, which the specs must not see.
	$(call windows_lua,x64) -v
	OUT=$(abspath $(OUT)) WINDOWS_LUA='$(call windows_lua,x64)' \
	  lua5.4 $(BUSTED) --run=install --tags=mingw

# Unpacked, since installing it would add a second architecture to the whole system. Its zlib is
# written only by installing, and the 64-bit Wine has done that.
$(WINE32)/fetched:
	tests/install/debian-fetch.sh $(@D) i386 wine32
	cp /usr/lib/x86_64-linux-gnu/wine/i386-windows/zlib1.dll $(@D)/usr/lib/i386-linux-gnu/wine/i386-windows
	@touch $@

# LuaJIT's own build tools must have the target's size of pointer.
host_cc_x64 := gcc
host_cc_x86 := i686-linux-gnu-gcc -static
mingw_x64 := $(MINGW)
mingw_x86 := i686-w64-mingw32

$(RUNTIMES)/windows-%/lfs.dll: $(RUNTIMES)/sources/fetched
	@$(call need,$(mingw_$*)-gcc,gcc-mingw-w64)
	mkdir -p $(@D) && cp -R $(RUNTIMES)/sources/luajit/. $(@D)
	$(MAKE) -s -C $(@D)/src MAKEOVERRIDES= CFLAGS= HOST_CC='$(host_cc_$*)' CROSS=$(mingw_$*)- \
	  TARGET_SYS=Windows TARGET_SHLDFLAGS=-static-libgcc
	cp $(@D)/src/luajit.exe $(@D)/src/lua51.dll $(@D)
	$(mingw_$*)-gcc -O2 -shared -static-libgcc -I$(@D)/src -o $@ $(LFS)/lfs.c $(@D)/lua51.dll
