#!/bin/sh
# Usage: identify-compiler.sh COMPILER...
# Prints "gcc" or "clang", or else one line that says what is wrong and what to do.

cure='install GCC 16 or clang 22 and name it, as in "make CXX=g++-16 run"; the README says how'

# shellcheck disable=SC2046 # The two numbers are meant to split.
set -- "$*" $(echo __clang_major__ __GNUC__ | "$@" -E -P -x c++ - 2>/dev/null)
case ${2-} in
    '') echo "the C++ compiler \"$1\" does not run: $cure" ;;
    __clang_major__) [ "$3" -ge 16 ] && echo gcc || echo "$1 is GCC $3, which is too old: $cure" ;;
    *) [ "$2" -ge 22 ] && echo clang || echo "$1 is clang $2, which is too old: $cure" ;;
esac
