#!/usr/bin/env bash
# clang-tidy objects to no C++ file. A dry run tells tidy.py how make would build each.
source common/scripts/check/lib.sh

require clang++-22 clang-tidy-22 python3
export BUILD=build/check/tidy CXX=clang++-22 OPTIMIZE=-O0

describe_build() {
    local goals=(test)
    is_native || return 0
    ! on_default_backend || goals+=(examples)
    make --dry-run "${goals[@]}" "${pair[@]}"
}

common/scripts/need.sh doctest "$CXX"
options=()
[[ -n ${CHECK_CH-} ]] || options=(--expect-all)
# Backwards, so that a file is checked in the last chapter that has it, where most tests use it.
for_each_pair describe_build all_pairs | tac | python3 common/scripts/check/tidy.py "${options[@]}"
