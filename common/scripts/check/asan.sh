#!/usr/bin/env bash
# Memory errors, leaks and undefined behaviour.
source common/scripts/check/variant.sh

export BUILD=build/check/asan SANITIZE=address,undefined OPTIMIZE=-O0
export CXXFLAGS="$debug_flag -D_GLIBCXX_ASSERTIONS"
export ASAN_OPTIONS=detect_stack_use_after_return=1 UBSAN_OPTIONS=print_stacktrace=1

check_pair() {
    local status=0
    ! gets_heavy_checks "$chapter" || run_tests || status=1
    ! on_default_backend || run_examples . || status=1
    return "$status"
}

for_pairs_in_parallel is_native check_pair
