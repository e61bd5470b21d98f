#!/bin/sh
# Usage: write-unit.sh FILE COMMAND SOURCE...
# Writes a translation unit that includes each source. Leaves it untouched if nothing has changed.
set -eu

file=$1
command=$2
shift 2
text=$(
    printf '// %s\n' "$command"
    for source; do printf '#include "%s"\n' "$source"; done
)
if [ ! -f "$file" ] || [ "$text" != "$(cat "$file")" ]; then
    mkdir -p "${file%/*}"
    printf '%s\n' "$text" >"$file"
fi
