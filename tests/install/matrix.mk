# Every Lua and platform that can be run here. Each leg checks the determinism hash and the scripts
# of tests/hosts. The legs are independent, so `make -j2 -k test-matrix` works.
#
# Emulation is slow, so there the suite runs only if asked: make test-arm32 EMULATED=suite

MATRIX := $(SUITES:%=test-%) test-install test-dist test-determinism test-c test-fuzz \
  test-lua5.1 test-lua5.2 test-lua5.3 test-lua5.5 test-single test-windows test-x86 test-aarch64 \
  test-arm32 test-wasm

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

# The JIT is off, as in LÖVE 11.5 on ARM. There it fuses the tests' own multiply-adds, which changes
# the inputs they give to carom.
test-aarch64: dist $(RUNTIMES)/arm64/fetched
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

$(addprefix $(RUNTIMES)/,arm64/fetched armhf/fetched i386/fetched): $(RUNTIMES)/%/fetched:
	tests/install/debian-fetch.sh $(@D) $* lua5.4 liblua5.4-dev luajit lua-filesystem lua-system lua-term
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

# ---- Windows under Wine: LuaJIT with the DLL of `make dist`

WINDOWS_LUA := $(RUNTIMES)/sources/luajit/src
WINE := WINEPREFIX=$(RUNTIMES)/wine WINEDEBUG=-all LC_ALL=C.UTF-8 wine $(WINDOWS_LUA)/luajit.exe \
  -e "$(call search,$(WINDOWS_LUA),dll)"

test-windows: dist $(WINDOWS_LUA)/lfs.dll
	@$(call need,wine,wine)
	$(call lua_env,$(DIST)) $(WINE) -lcarom $(BUSTED) $(SPEC)
	@$(call run_host_scripts,$(call lua_env,$(DIST)) $(WINE))
	mkdir -p $(RUNTIMES)/José-山田
	cp $(DIST)/carom/core-windows-x64.dll $(RUNTIMES)/José-山田
	$(call lua_env,$(DIST)) $(WINE) tests/install/wide_path.lua $(RUNTIMES)

$(WINDOWS_LUA)/lfs.dll: $(RUNTIMES)/sources/fetched
	$(MAKE) -s -C $(@D) MAKEOVERRIDES= CFLAGS= HOST_CC=gcc CROSS=$(MINGW)- TARGET_SYS=Windows
	$(MINGW)-gcc -O2 -shared -I$(@D) -o $@ $(LFS)/lfs.c $(@D)/lua51.dll
