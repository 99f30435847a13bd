# What a release is made of, in $(PACK): a source rock, and a zip of the manual and the folder of
# `make dist-all`.

PACK := $(OUT)/pack
VERSION := $(shell sed -n 's/.*CAROM_VERSION "\(.*\)"/\1/p' src/binding/version.h)
RELEASE := carom-$(VERSION)
ZIP_FILE := $(PACK)/$(RELEASE)-love.zip
ROCK_FILE := $(PACK)/$(RELEASE)-1.src.rock

.PHONY: pack pack-rock publish
pack: pack-rock dist-all
	@$(call need,zip,zip)
	@rm -rf $(ZIP_FILE) $(DIST)/manual
	@mkdir $(DIST)/manual
	@cp -R --parents README.md CHANGELOG.md LICENSE docs lua/examples $(DIST)/manual
	cd $(DIST) && zip -qr $(abspath $(ZIP_FILE)) carom manual

# A source rock is a zip of these two files. `luarocks pack` would need an absolute URL for the
# archive, and would leave this machine's path in the rock.
pack-rock:
	@$(call need,zip,zip)
	@mkdir -p $(PACK)
	tar -czf $(PACK)/$(RELEASE).tar.gz --transform='s,^,$(RELEASE)/,' --owner=0 --group=0 \
	  $(filter-out build $(OUT) %.rock,$(wildcard *)) .make .busted
	zip -qj $(ROCK_FILE) rockspec/$(RELEASE)-1.rockspec $(PACK)/$(RELEASE).tar.gz

# Attaches what `make pack` has written to the GitHub release of TAG, and makes that if need be.
publish:
	@test '$(TAG)' = v$(VERSION) || { echo "TAG must be v$(VERSION), as the version is." >&2; exit 1; }
	@test -f $(ZIP_FILE) -a -f $(ROCK_FILE) || { echo "Run make pack first." >&2; exit 1; }
	@$(call need,gh,gh)
	gh release view $(TAG) >/dev/null 2>&1 || \
	  gh release create $(TAG) --verify-tag --title 'carom $(VERSION)' --notes '$(RELEASE_NOTES)'
	gh release upload $(TAG) --clobber $(ZIP_FILE) $(ROCK_FILE)

RELEASE_NOTES := For LÖVE on any desktop, take $(notdir $(ZIP_FILE)). It holds the manual and the changelog.
