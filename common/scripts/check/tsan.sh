#!/usr/bin/env bash
# Data races and lock-order inversions.
source common/scripts/check/variant.sh

export BUILD=build/check/tsan SANITIZE=thread OPTIMIZE=-O0
# A test ends its server with a signal, so a race there must stop the server to be noticed.
export TSAN_OPTIONS="halt_on_error=1 suppressions='$PWD/common/scripts/check/tsan-suppressions.txt'"
for_each_pair check_native_pair
