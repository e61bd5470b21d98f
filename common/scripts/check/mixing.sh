#!/usr/bin/env bash
# A program that was compiled for one backend links with that backend's runtime, and with no other.
source common/scripts/check/lib.sh

export BUILD=build/check/mixing OPTIMIZE=-O0 LC_ALL=C
chapter=$(last_chapter)
copy=$BUILD/source
pair=(CH="$chapter" SRC="$copy")

rm -rf "$copy"
mkdir -p "$copy/examples"
cp -rp "chapters/$chapter/aio" "$copy"
# Both are linked with the runtime for epoll.
program='#include <aio/io_context.hpp>
int main() { aio::io_context().run(); }'
printf '%s\n' "$program" >"$copy/examples/matching.cpp"
printf '#define AIO_USE_SELECT\n%s\n' "$program" >"$copy/examples/mixed.cpp"

quietly make "${pair[@]}" "$(about_pair program bin/matching)"
if errors=$(make "${pair[@]}" "$(about_pair program bin/mixed)" 2>&1); then
    echo "A program for select links with the runtime for epoll"
    exit 1
elif ! grep -q 'undefined .*runtime_was_built_for<.*select_poller' <<<"$errors"; then
    printf '%s\nThe link error does not name runtime_was_built_for and the backend\n' "$errors"
    exit 1
fi
