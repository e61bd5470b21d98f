#!/usr/bin/env bash
# The other supported compiler, with its own standard library.
source common/scripts/check/variant.sh

require clang++-22
# doctest's macros use __COUNTER__, which clang calls an extension.
export BUILD=build/check/clang CXX=clang++-22 OPTIMIZE=-O0 CXXFLAGS='-Werror -Wno-c2y-extensions'
# Debian 12 has libc++ 22 only as a static library. Its shared one is 19, and lacks symbols.
export LDFLAGS=-static-libstdc++
for_each_pair check_native_pair
