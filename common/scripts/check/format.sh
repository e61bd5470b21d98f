#!/usr/bin/env bash
# All C++ is as clang-format would write it.
source common/scripts/check/lib.sh

with_files '*.cpp *.hpp *.h' clang-format-22 --dry-run --Werror --ferror-limit=1
