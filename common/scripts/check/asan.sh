#!/usr/bin/env bash
# Memory errors, leaks and undefined behaviour.
source common/scripts/check/variant.sh

export BUILD=build/check/asan SANITIZE=address,undefined OPTIMIZE=-O0
# The vptr check opens a pipe, so it dies in the tests that use up all descriptors.
export CXXFLAGS='-D_GLIBCXX_ASSERTIONS -fno-sanitize=vptr'
export ASAN_OPTIONS=detect_stack_use_after_return=1 UBSAN_OPTIONS=print_stacktrace=1
for_each_pair check_native_pair
