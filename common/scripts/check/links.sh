#!/usr/bin/env bash
# No link or anchor in any Markdown file is dead.
source common/scripts/check/lib.sh

require python3
python3 common/scripts/check/links.py
