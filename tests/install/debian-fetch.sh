#!/bin/sh
# Unpacks Debian packages into a folder, from this machine's mirror and without installing them.
#   debian-fetch.sh FOLDER source PACKAGE...    their sources, each in FOLDER/PACKAGE
#   debian-fetch.sh FOLDER ARCH PACKAGE...      their files for that architecture, with dependencies
set -eu

mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
cd "$1"
kind=$2
shift 2

type=deb
architecture=$kind
if [ "$kind" = source ]; then
  type=deb-src
  architecture=$(dpkg --print-architecture)
fi
apt-get indextargets --format "$type \$(REPO_URI) \$(RELEASE) main" 'Origin: Debian' |
  sort -u >apt/sources.list

private_apt() {
  apt-get -qq -o Dir::State="$PWD/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD/apt" \
    -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
    -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
if [ "$kind" = source ]; then
  private_apt source --download-only "$@"
  for package; do
    rm -rf "$package"
    dpkg-source -q --no-check --no-copy -x "$package"_*.dsc "$package"
  done
else
  private_apt install --download-only --no-install-recommends "$@"
  for archive in apt/archives/*.deb; do dpkg-deb -x "$archive" .; done
fi
