#!/usr/bin/env bash
# The other supported compiler, with its own standard library.
source common/scripts/check/variant.sh

require clang++-22
export BUILD=build/check/clang CXX=clang++-22 OPTIMIZE=-O0 CXXFLAGS=-Werror

# One reactor and one proactor are enough to run, since the tidy check has clang parse every file.
is_worth_running() {
    is_native && gets_heavy_checks "$chapter" && { on_default_backend || [[ $backend == io_uring ]]; }
}

for_pairs_in_parallel is_worth_running check_whole_pair
