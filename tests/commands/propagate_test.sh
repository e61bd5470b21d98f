# shellcheck shell=bash
# make propagate, on a course of four tiny chapters.

# Each chapter has aio/loop.cpp with the lines 1 to 9; from 03 on, line 9 reads "nine".
# aio/old.hpp ends with 02.
enter_tiny_course() {
    local project=$PWD chapter
    enter_new_folder
    cp -r "$project"/{Makefile,.gitignore,common,tests} .
    for chapter in 01-a 02-b 03-c 04-d; do
        mkdir -p chapters/$chapter/{aio,examples}
        seq 9 >chapters/$chapter/aio/loop.cpp
        echo server >chapters/$chapter/examples/echo_server.cpp
        echo demo >chapters/$chapter/examples/demo.cpp
    done
    sed -i s/9/nine/ chapters/{03-c,04-d}/aio/loop.cpp
    echo old | tee chapters/{01-a,02-b}/aio/old.hpp
    commit_everything
}

edit() { sed -i "$2" "chapters/$1/aio/loop.cpp"; }

# reads FILE 'LINE LINE...'
reads() {
    succeeds paste -s -d ' ' "chapters/$1"
    says_exactly "$2"
}

test_propagate_merges_an_edit_into_later_chapters_only() {
    enter_tiny_course
    edit 02-b s/2/two/
    echo better | tee chapters/02-b/examples/{echo_server,demo}.cpp
    succeeds make propagate FROM=2
    reads 01-a/aio/loop.cpp '1 2 3 4 5 6 7 8 9'
    reads 04-d/aio/loop.cpp '1 two 3 4 5 6 7 8 nine'
    reads 04-d/examples/echo_server.cpp better
    reads 04-d/examples/demo.cpp demo
}

test_propagate_carries_new_and_removed_files() {
    enter_tiny_course
    mkdir chapters/01-a/aio/net
    echo new >chapters/01-a/aio/net/new.hpp
    git rm --quiet chapters/01-a/aio/old.hpp
    succeeds make propagate FROM=1
    reads 04-d/aio/net/new.hpp new
    fails ls chapters/02-b/aio/old.hpp
}

test_propagate_is_safe_to_run_twice_even_after_make_clean() {
    enter_tiny_course
    edit 01-a '2a extra'
    succeeds make propagate FROM=1
    succeeds make propagate FROM=1
    succeeds make clean
    succeeds make propagate FROM=1
    never_says merged
    reads 04-d/aio/loop.cpp '1 2 extra 3 4 5 6 7 8 nine'
}

test_propagate_follows_an_edit_that_is_revised_and_then_undone() {
    enter_tiny_course
    edit 01-a s/2/too/
    succeeds make propagate FROM=1
    edit 01-a s/too/two/
    succeeds make propagate FROM=1
    reads 04-d/aio/loop.cpp '1 two 3 4 5 6 7 8 nine'
    edit 01-a s/two/2/
    succeeds make propagate FROM=1
    succeeds git status --porcelain
    says_exactly ''
}

test_propagate_carries_an_edit_again_if_its_copies_were_discarded() {
    enter_tiny_course
    edit 01-a s/2/two/
    succeeds make propagate FROM=1
    git checkout --quiet chapters/{03-c,04-d}
    succeeds make propagate FROM=1
    reads 04-d/aio/loop.cpp '1 two 3 4 5 6 7 8 nine'
}

test_propagate_stops_at_a_conflict_and_goes_on_once_it_is_resolved() {
    enter_tiny_course
    edit 01-a s/9/NINE/
    echo better >chapters/01-a/examples/echo_server.cpp
    fails make propagate FROM=1
    says 'CONFLICT chapters/03-c/aio/loop.cpp' 'make propagate FROM=03'
    fails make propagate FROM=1
    says chapters/03-c/aio/loop.cpp 'make propagate FROM=03'
    succeeds cat chapters/03-c/aio/loop.cpp
    says '<<<<<<< 03-c' nine NINE
    reads 04-d/aio/loop.cpp '1 2 3 4 5 6 7 8 nine'

    edit 03-c '/^<<<<<<</,/^>>>>>>>/c Nine'
    succeeds make propagate FROM=03
    succeeds make propagate FROM=1
    reads 04-d/aio/loop.cpp '1 2 3 4 5 6 7 8 Nine'
    reads 04-d/examples/echo_server.cpp better
}

test_propagate_says_when_a_later_chapter_no_longer_has_the_file() {
    enter_tiny_course
    echo fixed >chapters/01-a/aio/old.hpp
    edit 01-a s/2/two/
    fails make propagate FROM=1
    says 'chapters/03-c/aio/old.hpp no longer exists' 'make propagate FROM=03'
    reads 02-b/aio/old.hpp fixed
    reads 04-d/aio/loop.cpp '1 two 3 4 5 6 7 8 nine'
}

test_propagate_never_removes_a_file_that_a_later_chapter_changed() {
    enter_tiny_course
    rm chapters/02-b/aio/loop.cpp
    fails make propagate FROM=2
    says 'chapters/03-c/aio/loop.cpp has changes of its own'
    reads 03-c/aio/loop.cpp '1 2 3 4 5 6 7 8 nine'
}

test_propagate_never_overwrites_a_file_that_a_later_chapter_added() {
    enter_tiny_course
    echo theirs >chapters/04-d/aio/new.hpp
    echo ours >chapters/03-c/aio/new.hpp
    fails make propagate FROM=3
    succeeds cat chapters/04-d/aio/new.hpp
    says '<<<<<<<' theirs ours
}
