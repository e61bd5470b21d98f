#!/bin/sh
# Usage: report-tests.sh LOG...
# Prints each test program's log, then the totals. A program that crashed, or that a sanitizer
# failed after its last case, counts as one more failure.

awk '
    { sub(/\r$/, "") }
    FNR == 1 { print "" }
    /^totals [0-9]+ [0-9]+ [0-9]+$/ { passed += $2; failed += $3; skipped += $4; counted = 1; failed_here = $3; next }
    /^exit status [0-9]+$/ {
        if (!counted || ($3 != 0 && !failed_here)) { print "  FAILED   the test program ended with " $0; failed++ }
        counted = failed_here = 0
        next
    }
    { print }
    END {
        if (passed + failed + skipped == 0) print "No test case has such a name."
        printf "\n%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed > 0 || passed + skipped == 0
    }
' "$@"
