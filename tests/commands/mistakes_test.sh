# shellcheck shell=bash
# Each everyday mistake gets one line, with its cause and its cure.

test_a_wrong_chapter_lists_the_right_ones() {
    fails make run CH=99
    says_in_one_line 'no chapter "99"' 'CH= one of 01 02'
}

test_a_wrong_backend_lists_the_right_ones() {
    fails make run CH=6 BACKEND=nonsense
    says_in_one_line 'no backend "nonsense"' 'BACKEND= one of epoll'
    fails make run CH=14 BACKEND=nonsense
    says_in_one_line 'BACKEND= one of epoll io_uring iocp kqueue select'
    fails make run CH=11 BACKEND=kqueue
    says_in_one_line 'no backend "kqueue" in chapter 11' 'BACKEND= one of epoll select'
}

# iocp_is_out_of_reach CURE ARGUMENT...: make run names the cure, and make test reports a skip.
iocp_is_out_of_reach() {
    fails make run CH=13 "${@:2}"
    says_in_one_line 'to run IOCP without Windows, install' "$1"
    succeeds make test CH=13 "${@:2}"
    says 'skipped  all of it' "$1" '0 passed, 0 failed, 1 skipped'
}

test_without_mingw_iocp_says_what_to_install_and_its_tests_are_skipped() {
    iocp_is_out_of_reach 'conda-forge gxx_impl_win-64' MINGW_CXX=no-such-compiler
}

test_without_wine_iocp_says_what_to_install_and_its_tests_are_skipped() {
    hide_program wine
    iocp_is_out_of_reach 'apt-get install wine wine64'
}

test_a_wrong_command_points_to_the_help() {
    fails make tset
    says_in_one_line 'no command "tset"' 'make help'
}

test_a_wrong_check_lists_the_right_ones() {
    fails env ONLY=nonsense common/scripts/check.sh
    says_in_one_line 'no check "nonsense"' 'ONLY= one of ' ' excerpts '
}

test_a_compiler_that_is_too_old_is_named_with_what_to_get() {
    fails make run CXX="${CXX:-g++} -w -U__clang_major__ -U__GNUC__ -D__GNUC__=12"
    says_in_one_line 'GCC 12, which is too old' 'install GCC 16'
    fails make run CXX="${CXX:-g++} -w -U__clang_major__ -D__clang_major__=14"
    says_in_one_line 'clang 14, which is too old' 'clang 22'
}

test_a_missing_compiler_is_named_with_what_to_get() {
    fails make run CXX=no-such-compiler
    says_in_one_line '"no-such-compiler" does not run' 'install GCC 16'
}

test_a_busy_port_says_how_to_choose_another() {
    local banner
    succeeds make build/01/bin/echo_server
    exec 3< <(exec build/01/bin/echo_server --port 0)
    # shellcheck disable=SC2064 # The process id is meant to be fixed now.
    trap "kill $!" EXIT
    read -r -t 20 banner <&3
    fails build/01/bin/echo_server --port "${banner##*:}"
    says_in_one_line 'the port is busy' '--port N'
}
