#!/usr/bin/env bash
# The kqueue backend compiles and links against the real headers of macOS and FreeBSD. Nothing is run.
source common/scripts/check/lib.sh

require zig

export OPTIMIZE=-O0
flags=(
    -Werror
    -g0 -fno-sanitize=undefined                         # At -O0 zig turns both on, which takes time.
    -Wno-unused-command-line-argument                   # It has no use for -stdlib=.
    -U_LIBCPP_ENABLE_CXX17_REMOVED_UNEXPECTED_FUNCTIONS # Or a function hides the class std::unexpected.
)
export CXXFLAGS=${flags[*]}

# build_for TARGET PLATFORM: the examples of the chapter that teaches kqueue, and all of the last one.
build_for() {
    local chapter pair goals status=0
    export BUILD=build/check/cross/$1
    for chapter in $(chosen_chapters); do
        # zig's clang is older than the course asks for, so compiler_family= spares it the version test.
        pair=(CH="$chapter" BACKEND=kqueue PLATFORM="$2" CXX="zig c++ -target $1" compiler_family=clang)
        if is_last_or_chosen "$chapter" && [[ $(backends_of "$chapter") == *kqueue* ]]; then
            goals=("$(about_pair program tests)" examples)
        elif is_among "$chapter" 12; then
            goals=(examples)
        else
            continue
        fi
        if ! quietly make --keep-going "${pair[@]}" "${goals[@]}"; then
            echo "^ in $chapter for $1"
            status=1
        fi
    done
    return "$status"
}

# zig would not find the system's doctest.
common/scripts/need.sh doctest "${CXX:-g++}"
build_for aarch64-macos darwin &
macos=$!
status=0
build_for x86_64-freebsd freebsd || status=1
wait "$macos" || status=1
exit "$status"
