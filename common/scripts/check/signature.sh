#!/usr/bin/env bash
# From the chapter that brings completion tokens, a handler that takes the wrong arguments gives a
# short error that spells out the right ones.
source common/scripts/check/lib.sh

first_chapter=09
most_lines=40
expected='handler_must_be_callable_as<void ?\((std::|aio::)?error_code, (long unsigned int|unsigned long|(std::)?size_t)\)>'

require clang++-22
export BUILD=build/check/signature LC_ALL=C

# check_error COMPILER: builds the mistake as an example of a copy of the chapter.
check_error() {
    local copy=$BUILD/source errors
    rm -rf "$copy"
    mkdir -p "$copy/examples"
    cp -r "chapters/$chapter/aio" "$copy"
    cat >"$copy/examples/mistake.cpp" <<'CPP'
#include <aio/aio.hpp>

void mistake(aio::ip::tcp::socket& socket, aio::mutable_buffer buffer) {
    socket.async_read_some(buffer, [](aio::error_code) {});
}
CPP
    if errors=$(make "${pair[@]}" SRC="$copy" CXX="$1" "$(SRC=$copy about_pair out)/mistake.o" 2>&1); then
        echo "$1 accepts a read handler that takes no byte count"
    elif ! grep -qE "error: .*$expected" <<<"$errors"; then
        printf '%s\n%s does not name the expected signature\n' "$errors" "$1"
    elif (($(wc -l <<<"$errors") > most_lines || $(grep -c ' error: ' <<<"$errors") > 1)); then
        printf '%s\n%s takes more than one error or %d lines to say so\n' "$errors" "$1" "$most_lines"
    else
        return 0
    fi
    return 1
}

check_compilers() {
    ((10#${chapter%%-*} >= 10#$first_chapter)) || return 0
    on_default_backend && is_native || return 0
    is_among "$chapter" "$first_chapter" || gets_heavy_checks "$chapter" || return 0
    check_error "${CXX:-g++}" && check_error clang++-22
}

for_each_pair check_compilers
