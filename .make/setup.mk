# What the other targets need from the system. Only the setup targets install anything outside
# the build folder.

# $(call need,COMMAND,PACKAGE) stops a recipe if the command is missing.
missing = { echo "$(1) is missing. Install the Debian package $(2)." >&2; exit 1; }
need = command -v $(firstword $(1)) >/dev/null || $(call missing,$(firstword $(1)),$(2))

BASE_PACKAGES := gcc libc6-dev pkg-config lua5.4 liblua5.4-dev luajit libluajit-5.1-dev lua-busted \
  libstb-dev lua-dkjson lua-basexx lua-penlight
CHECK_PACKAGES := $(BASE_PACKAGES) clang clang-format clang-tidy libclang-rt-dev llvm lua-check \
  luarocks lua5.1 liblua5.1-0-dev git zip libchipmunk-dev love xvfb xauth xdotool libgl1-mesa-dri \
  tiled
PACK_PACKAGES := $(BASE_PACKAGES) gcc-mingw-w64-x86-64-win32 gcc-aarch64-linux-gnu \
  libc6-dev-arm64-cross zip unzip llvm love dpkg-dev
MATRIX_PACKAGES := $(sort $(CHECK_PACKAGES) $(PACK_PACKAGES)) lua5.2 liblua5.2-dev lua5.3 \
  liblua5.3-dev wine wine64 gcc-mingw-w64-i686-win32 libc6-i386 qemu-user gcc-i686-linux-gnu \
  libc6-dev-i386-cross gcc-arm-linux-gnueabihf libc6-dev-armhf-cross emscripten chromium

ZIG := $(OUT)/zig/bin/zig

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
# Slim systems leave out /usr/share/doc, where Tiled keeps the example maps that a test loads.
APT = $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -q \
  -o 'Dpkg::Options::=--path-include=/usr/share/doc/tiled/*'

ifeq ($(wildcard /etc/debian_version),)
  install_packages = @echo "This is not Debian. Install your system's equivalents of: $(1)"
else
  install_packages = $(APT) update && $(APT) install -y --no-install-recommends $(1)
endif

# The goals after a setup goal must wait for it, even under -j.
ifneq ($(filter setup%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

.PHONY: setup setup-checks setup-pack setup-packed setup-matrix
setup:
	$(call install_packages,$(BASE_PACKAGES))

setup-checks: $(OUT)/tools/bin/lua-language-server
	$(call install_packages,$(CHECK_PACKAGES))

setup-pack: $(ZIG)
	$(call install_packages,$(PACK_PACKAGES))

# For `make test-packed`, which also runs on Windows, in MSYS2, and on macOS.
setup-packed:
ifdef MINGW_PACKAGE_PREFIX
	pacman -S --needed --noconfirm unzip $(addprefix $(MINGW_PACKAGE_PREFIX)-,cc pkgconf luajit)
else ifeq ($(shell uname),Darwin)
	brew install pkgconf luajit
else
	$(call install_packages,gcc libc6-dev pkg-config luajit libluajit-5.1-dev unzip)
endif

setup-matrix: $(OUT)/tools/bin/lua-language-server $(ZIG)
	$(call install_packages,$(MATRIX_PACKAGES))

# Debian 12 lacks the type checker, Lua 5.5 (tools/bin/lua) and zig.
$(OUT)/tools/bin/lua-language-server:
	$(call fetch_tools,$(OUT)/tools,lua-language-server=3.17 lua=5.5)

$(ZIG):
	$(call fetch_tools,$(OUT)/zig,zig=0.13)

define fetch_tools
@command -v micromamba >/dev/null || { echo "micromamba is missing. It fetches $(2)." >&2; exit 1; }
micromamba create -qy -p $(abspath $(1)) -c conda-forge $(2)
endef
