# shellcheck shell=bash
# What the gcc, clang, asan and tsan checks share. Each exports its own BUILD= and flags, and calls
# check_pair for each pair: the examples run for every pair, and the tests for the heavy ones.

source common/scripts/check/lib.sh

# run_example NAME: under the descriptor limit that most readers have.
run_example() {
    local program runner output status=0
    program=$(about_pair program "bin/$1")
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

run_examples() {
    local source name status=0
    if [[ ! -f chapters/$chapter/examples/demo.cpp ]]; then
        echo "examples/demo.cpp is missing"
        return 1
    fi
    quietly make examples "${pair[@]}" || return
    for source in "chapters/$chapter"/examples/*.cpp; do
        # A server never ends by itself; the tests drive it.
        if ! grep -q 'support::announce' "$source"; then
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

check_pair() {
    local status=0
    if gets_heavy_checks "$chapter"; then
        run_tests || status=1
    fi
    run_examples || status=1
    return "$status"
}

check_native_pair() { ! is_native || check_pair; }
