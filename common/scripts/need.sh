#!/bin/sh
# Usage: need.sh doctest|strace COMPILER...
# Makes sure that a dependency is there. On Debian and Ubuntu it unpacks the distribution's own
# package under build/packages, which needs no root. Elsewhere it says what to install.
set -eu

name=$1
shift
root=build/packages

has_header() {
    header=$1
    shift
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$header" |
        "$@" -idirafter "$root/usr/include" -E -x c++ - >/dev/null 2>&1
}

case $name in
    doctest)
        has_header doctest/doctest.h "$@" && exit
        packages=doctest-dev
        elsewhere='dnf install doctest-devel, pacman -S doctest, brew install doctest or pkg install doctest'
        ;;
    strace)
        PATH=$PATH:$root/usr/bin command -v strace >/dev/null && exit
        packages='strace libunwind8'
        elsewhere='dnf install strace or pacman -S strace (it needs Linux)'
        ;;
esac

if ! command -v apt-get >/dev/null; then
    echo "$name is missing: type $elsewhere" >&2
    exit 1
fi

echo "  $name is missing: unpacking the distribution's package under $root"
work=$root/download-$name
mkdir -p "$work/lists/partial" "$work/cache"
# shellcheck disable=SC2086 # The package names are meant to split.
if ! (
    cd "$work"
    set -- -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Debug::NoLocking=1
    apt-get "$@" update && apt-get "$@" download $packages
) >"$work.log" 2>&1; then
    echo "$name could not be downloaded (see $work.log): type sudo apt-get install $packages" >&2
    exit 1
fi
for package in "$work"/*.deb; do
    dpkg-deb -x "$package" "$root"
done
rm -rf "$work" "$work.log"
