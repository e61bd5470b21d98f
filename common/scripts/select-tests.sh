#!/bin/sh
# Usage: select-tests.sh CHAPTER_NUMBER BACKEND PLATFORM
# Lists the test files that apply: those of this chapter and of every earlier one, less any that a
# line in the file rules out.
#
#   // Runs on: epoll select      only on these backends
#   // Last chapter: 07           for a count that a later chapter changes
#   #include <support/linux/...   only on Linux
set -eu

awk -v chapter="$1" -v backend="$2" -v platform="$3" '
    FNR == 1 { files[++count] = FILENAME; split(FILENAME, part, "[/-]"); out[FILENAME] = part[2] + 0 > chapter + 0 }
    /^\/\/ Runs on:/ && !index($0 " ", " " backend " ") { out[FILENAME] = 1 }
    /^\/\/ Last chapter:/ && $4 + 0 < chapter + 0 { out[FILENAME] = 1 }
    /^#include <support\/linux\// && platform != "linux" { out[FILENAME] = 1 }
    END { for (i = 1; i <= count; i++) if (!out[files[i]]) print files[i] }
' tests/[0-9]*/*_test.cpp
