#!/usr/bin/env bash
# ShellCheck objects to no script.
source common/scripts/check/lib.sh

with_files '*.sh .ci/*' shellcheck --external-sources --format=gcc
