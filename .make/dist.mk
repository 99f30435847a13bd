# One carom folder with a binary for each platform of LÖVE. Each target adds its own to the folder.
# The binaries are named as lua/carom/loader/find.lua expects: core-<jit.os>-<jit.arch>.

DIST := $(OUT)/dist
DIST_CFLAGS ?= -O2
MINGW := x86_64-w64-mingw32
dist_module = $(MAKE) module LUA=luajit BUILD=$(DIST) LDFLAGS=-s

ZIG_PLATFORMS := dist-osx-arm64 dist-osx-x64 dist-windows-x86 dist-windows-arm64

.PHONY: dist dist-macos dist-all dist-folder dist-linux dist-windows $(ZIG_PLATFORMS)
dist: dist-linux dist-windows
dist-macos: dist dist-osx-arm64 dist-osx-x64
dist-all: dist $(ZIG_PLATFORMS)

# First, or makes that run side by side would each copy the Lua files. None of an older build stays.
dist-folder:
	@mkdir -p $(DIST)/carom
	@find $(DIST)/carom -mindepth 1 ! -name 'core-*' -delete
	@$(MAKE) -s lua-files LUA=luajit BUILD=$(DIST)
	@cp LICENSE $(DIST)/carom

dist-linux: dist-folder $(DIST)/pthread-x86_64.so $(DIST)/pthread-aarch64.so
	@$(dist_module) BINARY=core-linux-x64.so CC=x86_64-linux-gnu-gcc CFLAGS='$(LINUX_X64_CFLAGS)' \
	  LDLIBS=$(DIST)/pthread-x86_64.so
	@$(dist_module) BINARY=core-linux-arm64.so CC=aarch64-linux-gnu-gcc CFLAGS='$(DIST_CFLAGS)' \
	  LDLIBS=$(DIST)/pthread-aarch64.so

# The header's directive reaches the whole binary only if the linker compiles it in one piece.
LINUX_X64_CFLAGS := $(DIST_CFLAGS) -include .make/oldest_glibc.h -flto-partition=one

# glibc 2.34 moved these functions from libpthread into libc, under new versions. Linked against this
# import library, a binary asks for libpthread and for no version, and so loads on old and new alike.
$(DIST)/pthread-%.so:
	@$(call need,$*-linux-gnu-gcc,gcc-$(subst _,-,$*)-linux-gnu)
	@mkdir -p $(@D)
	@printf 'void pthread_%s(void) {}\n' create join attr_setstacksize | \
	  $*-linux-gnu-gcc -shared -nostdlib -Wl,-soname,libpthread.so.0 -o $@ -x c -

dist-windows: dist-folder
	@$(call need,$(MINGW)-gcc,gcc-mingw-w64-x86-64-win32)
	@$(dist_module) BINARY=core-windows-x64.dll CC=$(MINGW)-gcc CFLAGS='$(DIST_CFLAGS)'

# ---- The platforms that zig builds for

$(ZIG_PLATFORMS): dist-folder $(DIST)/joined.c $(ZIG)

# $(call zig_module,BINARY,TARGET)
zig_module = ZIG_GLOBAL_CACHE_DIR=$(abspath $(DIST))/zig ZIG_LOCAL_CACHE_DIR=$(abspath $(DIST))/zig \
  $(dist_module) BINARY=$(1) CC='$(ZIG) cc -target $(2)' CFLAGS='$(DIST_CFLAGS)' UNITS=$(DIST)/joined.c

# Signing adds a load command. Without room for it, codesign writes over the first code.
MACOS := SYSTEM=Darwin \
  MODULE_FLAGS='-shared -undefined dynamic_lookup -Wl,-install_name,carom -Wl,-headerpad,0x100'

dist-osx-arm64:
	@+$(call zig_module,core-osx-arm64.so,aarch64-macos.11.0) $(MACOS)

dist-osx-x64:
	@+$(call zig_module,core-osx-x64.so,x86_64-macos.10.11) $(MACOS)

# $(call windows,MACHINE). zig always writes an import library, which must not land in the folder.
windows = SYSTEM=Windows DLLTOOL='$(ZIG) dlltool -m $(1)' \
  MODULE_FLAGS='-shared -Wl,--out-implib,$(DIST)/core-$(1).lib'

dist-windows-x86:
	@+$(call zig_module,core-windows-x86.dll,x86-windows-gnu) $(call windows,i386)

dist-windows-arm64:
	@+$(call zig_module,core-windows-arm64.dll,aarch64-windows-gnu) $(call windows,arm64)

# zig has no link-time inlining for macOS, so it gets all the C code as one file.
$(DIST)/joined.c: .make/single/join.lua .make/single/preamble.h $(SOURCES) $(HEADERS)
	@$(call need,lua5.4,lua5.4)
	@mkdir -p $(@D)
	@$(JOIN) >$@
