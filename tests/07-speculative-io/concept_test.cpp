// Runs on: epoll select kqueue

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>

using support::call;

TEST_CASE("a write that fits takes one call and never visits epoll") {
    aio::io_context context;
    connection link(context);
    outcome write;

    const support::call_counter calls;
    aio::async_write(link.socket, aio::buffer("hello", 5), write.handler());
    context.run();
    CHECK(write.succeeded());
    CHECK(calls.total() == 1);
}

TEST_CASE("a read whose data is already there takes one call too") {
    aio::io_context context;
    connection link(context);
    link.remote.send("hello");
    link.await_arrival();
    std::array<char, 16> data{};
    outcome read;

    const support::call_counter calls;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    context.run();
    CHECK(read.bytes == 5);
    CHECK(calls.total() == 1);
}

TEST_CASE("the call is made at once but the handler still waits for the loop") {
    aio::io_context context;
    connection link(context);
    outcome write;

    const support::call_counter calls;
    link.socket.async_write_some(aio::buffer("hello", 5), write.handler());
    CHECK(calls[call::send] == 1);
    CHECK(write.calls == 0);
    context.run();
    CHECK(write.calls == 1);
}

TEST_CASE("a try that finds nothing is wasted and the read then waits as before") {
    aio::io_context context;
    connection link(context);
    std::array<char, 16> data{};
    outcome read;

    const support::call_counter calls;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    CHECK(calls.wasted(call::recv) == 1);
    link.remote.send("late");
    context.run();
    CHECK(read.bytes == 4);
}

TEST_CASE("an echo round trip takes at most six system calls") {
    aio::io_context context;
    echo_pair echo(context);
    echo.round_trip();

    const support::call_counter calls;
    echo.round_trip();
    CHECK(calls.total() <= 6);
}
