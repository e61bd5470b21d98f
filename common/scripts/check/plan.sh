# shellcheck shell=bash
# Which chapters and backends the checks cover. The unit is a pair, printed as "FOLDER BACKEND".

# These gain a lower count and no new operation, so their tests must compile on the chapter before
# and fail there.
same_api_chapters=(03 07 08 15)

# ASan and clang run the tests of the last chapter, and of these, which hold code that it has lost.
# Where several chapters hold the same code, the first has the fewest tests to compile.
rewritten_chapters=(
    01 # the echo server on a pool
    02 # the polling reactor
    07 # the level-triggered proactor
    08 # the reactor that calls epoll itself, which stays the same up to 10
)

# ask_make EXPRESSION ARGUMENT...: prints what the make rules say, so that no script repeats them.
ask_make() {
    make --eval "%/answer: ; @printf '%s\n' \$($1)" "${@:2}" "${BUILD:-build}/answer"
}

# backends_of CHAPTER: one to a line. The first is its default.
backends_of() { ask_make "call backends_of,$1"; }

default_backend_of() { backends_of "$1" | sed -n 1p; }

all_chapters() { printf '%s\n' chapters/*/aio | cut -d/ -f2; }

last_chapter() { all_chapters | tail -n 1; }

# The one that "make check CH=" names, or else all.
chosen_chapters() {
    if [[ -n ${CHECK_CH-} ]]; then
        ask_make chapter CH="$CHECK_CH"
    else
        all_chapters
    fi
}

chosen_lessons() { chosen_chapters | sed 's|.*|chapters/&/README.md|'; }

# Each chapter on all of its backends.
all_pairs() {
    local chapter
    for chapter in $(chosen_chapters); do
        backends_of "$chapter" | sed "s/^/$chapter /"
    done
}

# Each chapter on its default backend, and the last on all of its backends.
usual_pairs() { all_pairs | awk -v last="$(last_chapter)" '$1 == last || !seen[$1]++'; }

# is_among CHAPTER NUMBER...
is_among() { [[ " ${*:2} " == *" ${1%%-*} "* ]]; }

keeps_api() { is_among "$1" "${same_api_chapters[@]}"; }

is_last_or_chosen() { [[ -n ${CHECK_CH-} || $1 == "$(last_chapter)" ]]; }

gets_heavy_checks() { is_last_or_chosen "$1" || is_among "$1" "${rewritten_chapters[@]}"; }
