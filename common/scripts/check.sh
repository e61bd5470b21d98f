#!/usr/bin/env bash
# Usage: [ONLY=name,name] [CH=06] check.sh
# Runs the checks in check/, one for each core at a time. docs/maintaining.md describes them.
set -euo pipefail

# The quick ones come first, for early news. Then the slowest, so that the cores finish together.
checks=(excerpts links lessons format shellcheck python signature asan tsan gcc clang tidy counts commands)

# Each check decides for itself how to build, whatever was given to the make that started this.
unset MAKEFLAGS MFLAGS MAKELEVEL BACKEND BUILD CASE CXXFLAGS FROM LDFLAGS OPTIMIZE SANITIZE SRC
export CHECK_CH=${CH:-${ch-}}
unset CH ch

run_check() {
    local log=build/check/$1.log
    SECONDS=0
    if "common/scripts/check/$1.sh" >"$log" 2>&1 </dev/null; then
        printf '  ok       %-10s %4d s\n' "$1" "$SECONDS"
    else
        printf '  FAILED   %-10s %4d s, in full in %s\n%s\n' "$1" "$SECONDS" "$log" \
            "$(tail -n 60 "$log" | sed 's/^/      /')"
    fi
}
export -f run_check

only=${ONLY:-${checks[*]}}
read -ra wanted <<<"${only//,/ }"
for name in "${wanted[@]}"; do
    if [[ " ${checks[*]} " != *" $name "* ]]; then
        echo "there is no check \"$name\": give ONLY= one of ${checks[*]}" >&2
        exit 2
    fi
done

mkdir -p build/check
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${wanted[@]}" |
    xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'run_check "$0"' |
    awk -v total="${#wanted[@]}" '
        { print; fflush() }
        /^  ok / { passed++ }
        END { printf "\n%d passed, %d failed\n", passed, total - passed; exit passed < total }'
