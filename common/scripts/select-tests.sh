#!/bin/sh
# Usage: select-tests.sh CHAPTER_NUMBER BACKEND PLATFORM
# Lists the test files that apply: those of this chapter and of every earlier one, less any that a
# line in the file rules out.
#
#   // Runs on: linux           a platform, or backends, any one of which is enough
#   // Last chapter: 07         for a count that a later chapter changes
set -eu

awk -v chapter="$1" -v backend="$2" -v platform="$3" '
    FNR == 1 { files[++count] = FILENAME; split(FILENAME, part, "[/-]"); out[FILENAME] = part[2] + 0 > chapter + 0 }
    /^\/\/ Last chapter:/ && $4 + 0 < chapter + 0 { out[FILENAME] = 1 }
    /^\/\/ Runs on:/ && !index($0 " ", " " backend " ") && !index($0 " ", " " platform " ") { out[FILENAME] = 1 }
    END { for (i = 1; i <= count; i++) if (!out[files[i]]) print files[i] }
' tests/[0-9]*/*_test.cpp
