#!/usr/bin/env bash
# Usage: tests/commands/run.sh [FILE_test.sh...]
# Runs every function named test_* in these files, or else in all of them. The tests type commands in
# a copy of the project whose path has a space in it.
set -euo pipefail
cd "$(dirname "$0")/../.."
unset MAKEFLAGS MFLAGS MAKELEVEL CH

(($#)) || set -- tests/commands/*_test.sh
source tests/commands/harness.sh
for file; do
    # shellcheck source=/dev/null
    source "$file"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
project="$scratch/my course"
mkdir "$project"
common/scripts/check/list-files.sh | tar -cf - -T - | tar -xf - -C "$project"
(cd "$project" && commit_everything)

passed=0
failed=0
for test in $(compgen -A function test_); do
    name=${test#test_}
    # Not the condition of an "if", where bash would ignore the test's "set -e".
    set +e
    (
        set -e
        cd "$project"
        "$test"
    ) >"$scratch/log" 2>&1 </dev/null
    result=$?
    set -e
    if ((result == 0)); then
        echo "  ok       ${name//_/ }"
        passed=$((passed + 1))
    else
        echo "  FAILED   ${name//_/ }"
        sed 's/^/      /' "$scratch/log"
        failed=$((failed + 1))
    fi
done

printf '\n%d passed, %d failed\n' "$passed" "$failed"
((failed == 0))
