# shellcheck shell=bash
# What every check starts with. A check prints its problems, and fails if it has any.
set -euo pipefail
shopt -s inherit_errexit

source common/scripts/check/plan.sh

PATH=$PATH:$PWD/build/tools/bin
export PYTHONDONTWRITEBYTECODE=1

# require PROGRAM...: a missing tool fails the check, since a skip would look like a pass.
require() {
    local program
    for program; do
        if ! command -v "$program" >/dev/null; then
            echo "$program is missing: on Debian, sudo .ci/install-tools installs all that the checks need"
            exit 1
        fi
    done
}

# with_files 'PATTERN...' COMMAND...: runs the command on the project's files that match.
with_files() {
    local patterns
    read -ra patterns <<<"$1"
    require "$2"
    common/scripts/check/list-files.sh "${patterns[@]}" | xargs -d '\n' "${@:2}"
}

# with_pair FUNCTION CHAPTER BACKEND [MAKE_OPTION]: calls it with $chapter and $backend set, and with
# $pair holding make's arguments for them. Bash ignores "set -e" inside such a call, so the function has
# to return its own failures.
with_pair() {
    local chapter=$2 backend=$3 pair=(CH="$2" "${@:4}")
    # The default backend goes unnamed, as in "make test", so that the two can share a build.
    on_default_backend || pair+=(BACKEND="$backend")
    "$1" </dev/null
}

# for_each_pair FUNCTION [all_pairs]: goes on after a failure.
for_each_pair() {
    local chapter backend list status=0
    list=$("${2:-usual_pairs}")
    while read -r chapter backend; do
        if ! with_pair "$1" "$chapter" "$backend"; then
            echo "^ in $chapter on $backend"
            status=1
        fi
    done <<<"$list"
    return "$status"
}

# What every program of a toolchain and backend links. Two makes must not build it at once.
build_shared_objects() {
    local objects
    objects=$({ about_pair linked && about_pair probes; } | grep -v /runtime.o)
    # shellcheck disable=SC2086 # The paths are meant to split.
    quietly make "${pair[@]}" $objects "$BUILD/$(about_pair toolchain)/doctest.o"
}

# for_pairs_in_parallel FILTER FUNCTION: calls the function for the usual pairs that pass the filter.
# The late chapters take longest, so they start first and the cores finish together. One pair more
# than there are cores is under way, since a running test mostly waits.
for_pairs_in_parallel() {
    local chapter backend list cores results built=' '
    list=$(usual_pairs | tac)
    cores=$(getconf _NPROCESSORS_ONLN)
    results=$BUILD/results
    rm -rf "$results"
    mkdir -p "$results"
    while read -r chapter backend; do
        with_pair "$1" "$chapter" "$backend" || continue
        echo "$chapter $backend" >>"$results/pairs"
        [[ $built == *" $backend "* ]] || with_pair build_shared_objects "$chapter" "$backend"
        built+="$backend "
    done <<<"$list"
    [[ -f $results/pairs ]] || return 0

    while read -r chapter backend; do
        while (($(jobs -pr | wc -l) > cores)); do wait -n || true; done
        {
            with_pair "$2" "$chapter" "$backend" -j1 && touch "$results/$chapter-$backend.passed"
        } >"$results/$chapter-$backend.log" 2>&1 &
    done <"$results/pairs"
    wait

    local status=0
    while read -r chapter backend; do
        if [[ ! -f $results/$chapter-$backend.passed ]]; then
            cat "$results/$chapter-$backend.log"
            echo "^ in $chapter on $backend"
            status=1
        fi
    done <"$results/pairs"
    return "$status"
}

on_default_backend() { [[ $backend == "$(default_backend_of "$chapter")" ]]; }

# about_pair FUNCTION [ARGUMENT]: the value of one of build.mk's functions of a chapter.
about_pair() { ask_make "call $1,$chapter${2:+,$2}" "${pair[@]}"; }

# A cross compiler brings no sanitizers, and clang cannot stand in for it.
is_native() { [[ $(about_pair toolchain) == native ]]; }

# Drops make's progress lines and the cases that passed.
without_progress() { sed -E '/^  (compile|test|ok) |^$/d'; }

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    without_progress <<<"$output"
    return 1
}
