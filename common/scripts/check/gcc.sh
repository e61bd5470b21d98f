#!/usr/bin/env bash
# The reader's build, with warnings as errors. .ci/run gives "make test" the same BUILD= and
# CXXFLAGS=, so there the tests are compiled already.
source common/scripts/check/variant.sh

export BUILD=build/check/gcc CXXFLAGS=-Werror

compile_tests_and_check_pair() {
    quietly make "${pair[@]}" "$(about_pair out)/tests.o" && check_pair
}

for_each_pair compile_tests_and_check_pair
