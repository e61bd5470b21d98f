#!/usr/bin/env bash
# Data races and lock-order inversions.
source common/scripts/check/variant.sh

export BUILD=build/check/tsan SANITIZE=thread OPTIMIZE=-O0 CXXFLAGS=$debug_flag
# A test ends its server with a signal, so a race there must stop the server to be noticed.
export TSAN_OPTIONS="halt_on_error=1 suppressions='$PWD/common/scripts/check/tsan-suppressions.txt'"

starts_threads='thread_pool|std::j?thread|std::async|resolver|random_access_file'

# Of the code that the last chapter has lost, only chapter 01's starts threads.
check_pair() {
    local status=0
    if is_last_or_chosen "$chapter" || is_among "$chapter" 01; then
        run_tests || status=1
    fi
    ! on_default_backend || run_examples "$starts_threads" || status=1
    return "$status"
}

for_pairs_in_parallel is_native check_pair
