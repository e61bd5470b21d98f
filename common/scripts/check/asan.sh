#!/usr/bin/env bash
# Memory errors, leaks and undefined behaviour.
source common/scripts/check/variant.sh

export BUILD=build/check/asan SANITIZE=address,undefined OPTIMIZE=-O0 CXXFLAGS=-D_GLIBCXX_ASSERTIONS
export ASAN_OPTIONS=detect_stack_use_after_return=1 UBSAN_OPTIONS=print_stacktrace=1
for_each_pair check_pair
