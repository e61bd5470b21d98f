#!/usr/bin/env bash
# Every cpp block of a lesson is verbatim in the file that it names.
source common/scripts/check/lib.sh

require python3
chosen_lessons | xargs python3 common/scripts/check/excerpts.py
