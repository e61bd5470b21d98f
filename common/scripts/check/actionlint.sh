#!/usr/bin/env bash
# actionlint objects to no GitHub Actions workflow.
source common/scripts/check/lib.sh

with_files '.github/workflows/*.yml' actionlint
