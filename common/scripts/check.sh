#!/usr/bin/env bash
# Usage: [ONLY=name,name] [CH=06] check.sh
# Runs the checks in check/. docs/maintaining.md describes them.
set -euo pipefail

# These mostly use one core, so they run side by side, the slowest first.
narrow_checks=(commands excerpts links lessons format shellcheck python actionlint mixing signature)
# These keep every core busy by themselves, so they run one after another.
wide_checks=(gcc asan tsan clang cross counts tidy)
checks=("${narrow_checks[@]}" "${wide_checks[@]}")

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

# run_wanted AT_A_TIME NAME...
run_wanted() {
    local name
    # shellcheck disable=SC2016 # The inner shell expands it.
    for name in "${@:2}"; do
        [[ " ${wanted[*]} " != *" $name "* ]] || echo "$name"
    done | xargs -r -n 1 -P "$1" bash -c 'run_check "$0"'
}

mkdir -p build/check
{
    run_wanted "$(getconf _NPROCESSORS_ONLN)" "${narrow_checks[@]}"
    run_wanted 1 "${wide_checks[@]}"
} | tee build/check/report

passed=$(grep -c '^  ok ' build/check/report) || true
printf '\n%d passed, %d failed\n' "$passed" $((${#wanted[@]} - passed))
((passed == ${#wanted[@]}))
