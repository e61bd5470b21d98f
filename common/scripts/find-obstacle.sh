#!/bin/sh
# Usage: find-obstacle.sh BACKEND PLATFORM MINGW_COMPILER
# Prints one line that says why the backend cannot be used here and what to do, or else nothing.

case $1-$2 in
    iocp-windows | select-darwin | select-*bsd | kqueue-darwin | kqueue-*bsd) ;;
    iocp-*)
        version=$("$3" -dumpversion 2>/dev/null)
        version=${version%%[!0-9]*}
        missing=
        if [ "${version:-0}" -lt 15 ]; then
            missing='MinGW GCC 15 or later (micromamba create -p ./build/tools -c conda-forge gxx_impl_win-64)'
        fi
        if ! command -v wine >/dev/null; then
            missing="${missing:+$missing and }Wine (sudo apt-get install wine wine64)"
        fi
        [ -z "$missing" ] || echo "to run IOCP without Windows, install $missing"
        ;;
    *-linux) ;;
    *) echo "this needs Linux: use WSL 2 or the dev container, or from chapter 11 on another BACKEND=" ;;
esac
