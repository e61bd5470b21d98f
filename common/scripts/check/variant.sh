# shellcheck shell=bash
# What the gcc, clang, asan and tsan checks share. Each exports its own BUILD= and flags, and says
# which pairs get their tests run, and which their examples.

source common/scripts/check/lib.sh

# Line numbers slow a sanitizer's build, so only "make check CH=" asks for them.
# shellcheck disable=SC2034 # asan.sh and tsan.sh use it.
if [[ -n ${CHECK_CH-} ]]; then debug_flag=-g1; else debug_flag=-g0; fi

# run_example NAME: under the descriptor limit that most readers have.
run_example() {
    local program runner output status=0
    program=$(about_pair program "bin/$1")
    quietly make "${pair[@]}" "$program" || return
    runner=$(ask_make "runner_$backend")
    output=$(ulimit -n 1024 && timeout --foreground 60 ${runner:+"$runner"} "$program" 2>&1) || status=$?
    if ((status != 0)); then
        printf '%s\n%s ended with exit status %d\n' "$output" "$program" "$status"
        ((status != 124)) || echo "It was still running after a minute."
        return 1
    elif [[ $1 == demo && $output != *"Read next: chapters/$chapter/README.md"* ]]; then
        echo "$program must end by naming its own lesson, with support::read_next"
        return 1
    fi
}

# run_examples PATTERN: those whose source matches, but for the servers.
run_examples() {
    local source name status=0
    if [[ ! -f chapters/$chapter/examples/demo.cpp ]]; then
        echo "examples/demo.cpp is missing"
        return 1
    fi
    for source in "chapters/$chapter"/examples/*.cpp; do
        # A server never ends by itself; the tests drive it.
        if ! grep -q 'support::announce' "$source" && grep -qE "$1" "$source"; then
            name=${source##*/}
            run_example "${name%.cpp}" || status=1
        fi
    done
    return "$status"
}

run_tests() {
    local report
    report=$(make test "${pair[@]}" 2>&1) && [[ $report == *', 0 skipped' ]] && return
    without_progress <<<"$report"
    return 1
}

# Builds everything, for the warnings. Then runs the examples, and the tests of a heavy chapter.
check_whole_pair() {
    local status=0
    quietly make "${pair[@]}" "$(about_pair out)/tests.o" examples || return
    ! gets_heavy_checks "$chapter" || run_tests || status=1
    run_examples . || status=1
    return "$status"
}
