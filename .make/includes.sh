#!/bin/bash
# includes.sh ROOT FOLDER...
# Fails if a file in ROOT includes one from a later folder of the list, or if includes run in a
# circle between modules. A module is x.h with x.c. Files directly in ROOT come before all folders.
# Also fails if a file outside ROOT/binding includes one of Lua's headers.
set -euo pipefail
cd "$1"
shift

if grep -rE --include='*.[ch]' '^ *# *include *<(.*/)?(lua[a-z]*|lauxlib)\.h>' . |
  grep -v '^\./binding/' >&2; then
  echo "Only the binding may include Lua's headers." >&2
  exit 1
fi

# Lines of "includer included".
includes=$(grep -rE --include='*.[ch]' '^ *# *include *"' . |
  sed -E 's|^\./([^:]*):[^"]*"([^"]*)".*|\1 \2|' | sort)

awk -v order="$*" '
  function rank(path) { return sub("/[^/]*$", "", path) ? ranks[path] + 0 : -1 }
  function fail(problem) { print $1 " includes " $2 ", " problem; failed = 1 }
  BEGIN { for (i = split(order, folders); i > 0; i--) ranks[folders[i]] = i }
  $2 ~ /(^|\/)\.\.?\// || (getline line < $2) < 0 { fail("which is not a path from the root"); next }
  !rank($1) || !rank($2) { fail("but the only folders are: " order); next }
  rank($2) > rank($1) { fail("against the order: " order) }
  END { exit failed }' <<<"$includes" >&2

sed -E 's/\.[ch]( |$)/\1/g' <<<"$includes" | tsort >/dev/null
