#!/usr/bin/env bash
# The reader's build, with warnings as errors. .ci/run gives "make test" the same BUILD= and
# CXXFLAGS=, so there the tests are compiled already.
source common/scripts/check/variant.sh

export BUILD=build/check/gcc CXXFLAGS=-Werror

for_pairs_in_parallel true check_whole_pair
