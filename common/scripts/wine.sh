#!/bin/sh
# Usage: wine.sh PROGRAM.exe ARGUMENT...
# Runs a Windows program under Wine, with no display and a private prefix under build/.

unset DISPLAY WAYLAND_DISPLAY
WINEPREFIX=$(cd "$(dirname "$0")/../.." && pwd)/build/wine
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=d'

# Several runs may begin at once, and only one may make the prefix.
mkdir -p "$WINEPREFIX"
# shellcheck disable=SC2016 # The inner shell expands it.
flock --close "$WINEPREFIX" sh -c '[ -e "$WINEPREFIX/ready" ] || { wine wineboot --init && touch "$WINEPREFIX/ready"; }' >/dev/null 2>&1
exec wine "$@"
