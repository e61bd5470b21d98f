#!/usr/bin/env bash
# A chapter that adds no new operation must prove what it gains: its tests compile on the chapter
# before it, and its concept cases fail there on a count. The other cases are not run, since one that
# injects a fault into the new mechanism may wait for ever without it.
source common/scripts/check/lib.sh

export BUILD=build/check/counts OPTIMIZE=-O0

must_prove_itself() { keeps_api "$chapter" && on_default_backend; }

fails_on_previous_chapter() {
    local previous program report problem
    previous=chapters/$(all_chapters | grep -x -B 1 "$chapter" | sed -n 1p)
    program=$(SRC=$previous about_pair program tests)
    if ! report=$(make "${pair[@]}" SRC="$previous" "$program" 2>&1); then
        problem="do not compile on $previous"
    elif report=$("$program" --source-file="*tests/$chapter/concept_test.cpp" 2>&1); then
        problem="pass on $previous too: let a concept case assert a count that only this chapter reaches"
    elif ! grep -q '^totals ' <<<"$report" || grep -qE 'THREW|CRASHED' <<<"$report"; then
        problem="hang, throw or crash on $previous, where only their counts should fail"
    elif ! grep -qE '^ +values: [A-Z]+\( [0-9.]+ +[<>=!]+ +[0-9.]+ \)' <<<"$report"; then
        problem="fail on $previous, but not on a count"
    else
        return 0
    fi
    without_progress <<<"$report"
    echo "The tests of $chapter $problem"
    return 1
}

for_pairs_in_parallel must_prove_itself fails_on_previous_chapter
