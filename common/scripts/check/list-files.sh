#!/usr/bin/env bash
# Usage: list-files.sh PATTERN...
# Lists the project's files that match, committed or not, less the ones that git ignores.
set -euo pipefail

git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "$@" | sort -u |
    while IFS= read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
