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

# for_each_pair FUNCTION [all_pairs]: calls it with $chapter and $backend set, and with $pair holding
# make's arguments for them. It goes on after a failure. Bash ignores "set -e" inside such a call, so
# the function has to return its own failures.
for_each_pair() {
    local chapter backend pair list status=0
    list=$("${2:-usual_pairs}")
    while read -r chapter backend; do
        # The default backend goes unnamed, as in "make test", so that the two can share a build.
        pair=(CH="$chapter")
        on_default_backend || pair+=(BACKEND="$backend")
        if ! "$1" </dev/null; then
            echo "^ in $chapter on $backend"
            status=1
        fi
    done <<<"$list"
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
