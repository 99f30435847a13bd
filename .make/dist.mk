# One carom folder with a binary for each platform that LÖVE games most often ship to.
# The binaries are named as lua/carom/loader/find.lua expects: core-<jit.os>-<jit.arch>.

DIST := $(OUT)/dist
MINGW := x86_64-w64-mingw32
dist_module = $(MAKE) module LUA=luajit BUILD=$(DIST) LDFLAGS=-s

.PHONY: dist dist-macos
dist: $(DIST)/lua51.a $(DIST)/pthread-x86_64.so $(DIST)/pthread-aarch64.so
	@$(dist_module) BINARY=core-linux-x64.so CC=x86_64-linux-gnu-gcc CFLAGS='$(LINUX_X64_CFLAGS)' \
	  LDLIBS=$(DIST)/pthread-x86_64.so
	@$(dist_module) BINARY=core-linux-arm64.so CC=aarch64-linux-gnu-gcc CFLAGS=-O2 \
	  LDLIBS=$(DIST)/pthread-aarch64.so
	@$(dist_module) BINARY=core-windows-x64.dll CC=$(MINGW)-gcc CFLAGS='$(WINDOWS_CFLAGS)' \
	  MODULE_FLAGS='-flto=auto -shared -static-libgcc' LDLIBS=$<
	@cp LICENSE $(DIST)/carom
	@echo "Copy $(DIST)/carom into your game."

# The header's directive reaches the whole binary only if the linker compiles it in one piece.
LINUX_X64_CFLAGS := -O2 -include .make/oldest_glibc.h -flto-partition=one

# gcc spills AVX registers with aligned moves, but cannot align the stack for them on Windows.
WINDOWS_CFLAGS := -O2 -Wa,-muse-unaligned-vector-move -idirafter $(STB_INCDIR)

dist-macos: dist $(DIST)/joined.c $(ZIG)
	@$(call macos_module,arm64,aarch64-macos.11.0)
	@$(call macos_module,x64,x86_64-macos.10.11)
	@echo "The two binaries for macOS are built, not run."

macos_module = ZIG_GLOBAL_CACHE_DIR=$(abspath $(DIST))/zig ZIG_LOCAL_CACHE_DIR=$(abspath $(DIST))/zig \
  $(dist_module) BINARY=core-osx-$(1).so CC='$(ZIG) cc -target $(2)' SYSTEM=Darwin CFLAGS=-O2 \
  MODULE_FLAGS='-shared -undefined dynamic_lookup -Wl,-install_name,carom' UNITS=$(DIST)/joined.c

# zig has no link-time inlining for macOS, so it gets all the C code as one file.
$(DIST)/joined.c: .make/single/join.lua .make/single/preamble.h $(SOURCES) $(HEADERS)
	@$(call need,lua5.4,lua5.4)
	@mkdir -p $(@D)
	@$(JOIN) >$@

# glibc 2.34 moved these functions from libpthread into libc, under new versions. Linked against this
# import library, a binary asks for libpthread and for no version, and so loads on old and new alike.
$(DIST)/pthread-%.so:
	@$(call need,$*-linux-gnu-gcc,gcc-$(subst _,-,$*)-linux-gnu)
	@mkdir -p $(@D)
	@printf 'void pthread_%s(void) {}\n' create join attr_setstacksize | \
	  $*-linux-gnu-gcc -shared -nostdlib -Wl,-soname,libpthread.so.0 -o $@ -x c -

# An import library for LÖVE's lua51.dll, made from the names in LuaJIT's headers.
$(DIST)/lua51.a:
	@$(call need,$(MINGW)-gcc,gcc-mingw-w64-x86-64-win32)
	@pkg-config --exists luajit || $(call missing,lua.h for luajit,libluajit-5.1-dev and pkg-config)
	@mkdir -p $(@D)
	@{ echo EXPORTS; grep -ohE '\<luaL?_\w+' $$(pkg-config --variable=includedir luajit)/l*.h | \
	  sort -u; } >$(DIST)/lua51.def
	$(MINGW)-dlltool --dllname lua51.dll --input-def $(DIST)/lua51.def --output-lib $@
