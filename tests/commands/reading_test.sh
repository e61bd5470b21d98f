# shellcheck shell=bash
# What a reader types. Whatever has to be built is from chapter 01, which builds fastest.

test_a_bare_make_lists_the_chapters_and_commands() {
    succeeds make
    says '  01 ' '  06 ' 'make run' 'make test' 'make diff'
}

test_a_chapter_can_be_named_in_any_natural_way() {
    local name
    for name in 6 06 06-proactor chapters/06-proactor/; do
        succeeds make diff CH="$name"
        says '+++ 06-proactor/aio/'
    done
}

test_run_test_and_trace_work_and_leave_git_status_clean() {
    succeeds make run
    says 'Read next: chapters/01-'
    succeeds make test CH=1
    says ' passed, 0 failed'
    succeeds make trace CH=1
    says '# the client connects' 'send('
    succeeds git status --porcelain
    says_exactly ''
}

test_inside_a_chapter_the_commands_are_about_that_chapter() {
    cd chapters/06-proactor || exit
    succeeds make diff
    says '--- 05-eventfd-wakeup/aio/' '+++ 06-proactor/aio/'
    cd ../01-thread-pool-futures || exit
    succeeds make test
    says ' passed, 0 failed'
    never_says 02-busy-polling
}

test_a_second_build_compiles_nothing() {
    succeeds make CH=1
    says build/01/bin/echo_server
    succeeds make CH=1
    never_says compile
}

test_diff_needs_no_git_history() {
    local project=$PWD
    enter_new_folder
    cp -r "$project"/{Makefile,chapters,common,tests} .
    succeeds make diff CH=06 FROM=03
    says '--- 03-epoll-loop/aio/' '+++ 06-proactor/examples/echo_server.cpp'
}

test_diff_has_no_colour_and_no_pager_in_a_pipe() {
    succeeds env PAGER='echo paged' TERM=xterm make diff CH=06
    says '@@'
    never_says $'\e'
    never_says paged
}
