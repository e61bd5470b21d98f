// Runs on: epoll

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>

using support::call;

TEST_CASE("an echo server in steady state makes no epoll_ctl") {
    aio::io_context context;
    echo_pair echo(context);

    const support::call_counter calls;
    for (int i = 0; i < 100; ++i) {
        echo.round_trip();
    }
    CHECK(calls[call::epoll_ctl] == 0);
}

TEST_CASE("a round trip takes three system calls and none is wasted") {
    aio::io_context context;
    echo_pair echo(context);
    echo.round_trip();

    const support::call_counter calls;
    echo.round_trip();
    CHECK(calls[call::wait] == 1);
    CHECK(calls[call::recv] == 1);
    CHECK(calls[call::send] == 1);
    CHECK(calls.total() == 3);
}

TEST_CASE("an edge that comes while nobody is reading is remembered") {
    aio::io_context context;
    connection link(context);
    std::array<char, 16> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler()); // Finds the socket empty.
    link.socket.cancel();
    run_all(context);

    link.remote.send("hello");
    link.await_arrival();
    const auto guard = aio::make_work_guard(context);
    run_briefly(context); // epoll reports the edge now, and never again.

    link.socket.async_read_some(aio::buffer(data), read.handler());
    context.poll();
    CHECK(read.bytes == 5);
}

TEST_CASE("a read that fills its buffer leaves the socket marked as ready") {
    aio::io_context context;
    connection link(context);
    std::array<char, 2> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    link.remote.send("abcd"); // One edge for two reads.
    run_all(context);

    const support::call_counter calls;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    context.poll();
    CHECK(read.calls == 2);
    CHECK(calls.total() == 1);
}
