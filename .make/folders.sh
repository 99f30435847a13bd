#!/bin/bash
# folders.sh ROOT LIMIT
# Fails if a folder under ROOT holds more than LIMIT files of its own.
set -euo pipefail

find "$1" -type f | awk -v limit="$2" '
  { sub("/[^/]*$", ""); files[$0]++ }
  END {
    for (folder in files) if (files[folder] > limit) {
      print folder " holds " files[folder] " files, and the limit is " limit
      failed = 1
    }
    exit failed
  }' >&2
