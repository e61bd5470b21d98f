#!/usr/bin/env bash
# The reader's commands, and make propagate, do what they say.
source common/scripts/check/lib.sh

quietly tests/commands/run.sh
