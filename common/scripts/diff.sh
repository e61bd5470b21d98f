#!/usr/bin/env bash
# Usage: diff.sh CHAPTER [FROM]
# Shows how a chapter differs from an earlier one: the runtime first, then the echo server.
set -euo pipefail

cd chapters
to=$1
from=${2-}
if [[ -z $from ]]; then
    for folder in */; do
        [[ ${folder%/} < $to ]] && from=${folder%/}
    done
fi
if [[ -z $from ]]; then
    echo "Chapter ${to%%-*} is the first, so all of it is new: read chapters/$to/aio/, then try make diff CH=02"
    exit
fi

colour=never
[[ -t 1 && -z ${NO_COLOR-} ]] && colour=always

# git needs no repository for this, and gives moved lines a colour of their own.
compare() {
    if [[ $colour == always ]] && command -v git >/dev/null; then
        git --no-pager diff --no-index --no-prefix --color --color-moved --color-moved-ws=allow-indentation-change "$@"
    else
        diff -ruN "$@" | sed -E $'/^diff -ruN /d; s/^((---|\\+\\+\\+) [^\t]*)\t.*/\\1/' | paint
    fi
}

paint() {
    [[ $colour == always ]] || { cat; return; }
    sed $'s/^-.*/\e[31m&\e[m/; s/^+.*/\e[32m&\e[m/; s/^@@.*/\e[36m&\e[m/'
}

show() {
    for part in aio examples/echo_server.cpp; do
        compare "$from/$part" "$to/$part" || true # Status 1 only means that they differ.
    done
}

if [[ -t 1 ]] && pager=${PAGER:-$(command -v less)}; then
    show | LESS=${LESS:-FRX} sh -c "$pager"
else
    show
fi
