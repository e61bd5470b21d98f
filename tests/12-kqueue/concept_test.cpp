// kqueue's own mechanics, counted on the stand-in.
// Runs on: kqueue

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>

using support::call;

TEST_CASE("an echo session adds one filter and never touches it again") {
    aio::io_context context;
    const support::call_counter calls;
    echo_pair echo(context);
    for (int i = 0; i < 100; ++i) {
        echo.round_trip();
    }
    CHECK(calls[call::add_filter] == 1);
}

TEST_CASE("the write filter is added only when a write has to wait") {
    aio::io_context context;
    connection link(context);
    const std::string bytes(more_than_fits, 'x');
    const support::call_counter calls;

    aio::async_write(link.socket, aio::buffer(bytes, 10), aio::detached);
    CHECK(calls[call::add_filter] == 0);
    aio::async_write(link.socket, aio::buffer(bytes), aio::detached);
    CHECK(calls[call::add_filter] == 1);
}

TEST_CASE("a wake-up is one trigger of the user filter and leaves nothing to read") {
    aio::io_context context;
    const auto guard = aio::make_work_guard(context);
    support::before_next(call::wait, [&] { const std::jthread other([&] { context.stop(); }); });

    const support::call_counter calls;
    context.run();
    CHECK(calls[call::wake] == 1);
    CHECK(calls[call::drain] == 0);
}

TEST_CASE("a timer that is decades away does not upset kevent") {
    aio::io_context context;
    aio::steady_timer timer(context, std::chrono::years(40));
    timer.async_wait(aio::detached);
    support::before_next(call::wait, [&] { const std::jthread other([&] { context.stop(); }); });

    CHECK_NOTHROW(context.run()); // macOS refuses a timeout that large, and so does the stand-in.
}

TEST_CASE("a filter that the kernel refuses fails the operation") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    support::fail_next(call::add_filter, ENOMEM);
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());

    context.run();
    CHECK(wait.failed_with(aio::error::no_memory));
}
