#!/bin/sh
# Usage: need.sh doctest|liburing|strace COMPILER...
# Makes sure that a dependency is there. On Debian and Ubuntu it unpacks the distribution's own
# package under build/packages, which needs no root. Elsewhere it says what to install.
set -eu

name=$1
shift
root=build/packages

# find_header HEADER COMPILER...: prints its path, or fails.
find_header() {
    header=$1
    shift
    echo "#include <$header>" | "$@" -idirafter "$root/usr/include" -idirafter /usr/local/include \
        -idirafter /opt/homebrew/include -M -MG -x c++ - 2>/dev/null | tr ' ' '\n' | grep -m 1 "/$header\$"
}

# Gives doctest a folder of its own. A cross compiler must not see the rest of /usr/include.
copy_doctest() {
    [ -f "$root/include/doctest/doctest.h" ] && return
    found=$(find_header doctest/doctest.h "$@") || return
    mkdir -p "$root/include/doctest"
    cp "$found" "$root/include/doctest/"
}

case $name in
    doctest)
        copy_doctest "$@" && exit
        packages=doctest-dev
        elsewhere='dnf install doctest-devel, pacman -S doctest, brew install doctest or pkg install doctest'
        ;;
    liburing)
        find_header liburing.h "$@" >/dev/null && exit
        packages=liburing-dev
        elsewhere='dnf install liburing-devel or pacman -S liburing'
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

case $name in
    doctest) copy_doctest "$@" ;;
    liburing) mkdir -p "$root/lib" && cp "$root"/usr/lib/*/liburing.a "$root/lib/" ;; # Static: no search path to set.
esac
