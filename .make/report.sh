#!/bin/sh
# report.sh SUITE LOG...
# Each log is busted's output for one spec file, and then the line "exit status N". Prints the logs
# of the files that did not pass, and the totals in busted's own form. A file passes only if busted
# ended well and counted a success, so neither a crash nor an early os.exit goes unseen.
suite=$1
shift
[ $# -gt 0 ] || { echo "$suite has no spec files" >&2; exit 1; }

awk -v suite="$suite" '
  { text[FILENAME] = text[FILENAME] $0 "\n"; last[FILENAME] = $0 }
  /^[0-9]+ success(es)? \/ / {
    good[FILENAME] = $1; bad[FILENAME] = $4 + $7 + $10
    successes += $1; failures += $4; errors += $7; pending += $10; seconds += $13
  }
  END {
    for (i = 1; i < ARGC; i++) {
      file = ARGV[i]
      if (last[file] == "exit status 0" && good[file] && !bad[file]) continue
      printf "---- %s\n%s\n", file, text[file]
      if (!bad[file]) errors++
    }
    printf "%d successes / %d failures / %d errors / %d pending : %.1f seconds : %s\n",
      successes, failures, errors, pending, seconds, suite
    exit failures + errors + pending > 0
  }' "$@"
