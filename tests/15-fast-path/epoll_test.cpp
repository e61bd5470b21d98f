// Runs on: epoll

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>
#include <support/one_thread_context.hpp>

TEST_CASE("with a hint of one a round trip still takes three system calls") {
    aio::io_context context = one_thread_context();
    echo_pair echo(context);
    echo.round_trip();
    const support::call_counter calls;
    echo.round_trip();
    CHECK(calls.total() == 3);
}
