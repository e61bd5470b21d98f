#!/usr/bin/env bash
# A lesson has its title, and lists exactly the files that its chapter changes.
source common/scripts/check/lib.sh

require python3
chosen_lessons | xargs python3 common/scripts/check/lessons.py
