#!/usr/bin/env bash
# All Python is formatted, linted and strictly typed.
source common/scripts/check/lib.sh

status=0
with_files '*.py' ruff format --diff || status=1
with_files '*.py' ruff check || status=1
with_files '*.py' mypy || status=1
exit "$status"
