// Runs on: epoll select kqueue

#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

using support::call;

TEST_CASE("short writes and signals never reach the handler") {
    aio::io_context context;
    connection link(context);
    support::shorten_next(call::send, 2, 100);
    support::fail_next(call::recv, EINTR, 2);
    std::string data(3, '?');
    outcome write;
    outcome read;
    const support::call_counter calls;
    aio::async_write(link.socket, aio::buffer("0123456789", 10), write.handler());
    aio::async_read(link.socket, aio::buffer(data), read.handler());
    link.remote.send("abc");
    context.run();
    CHECK(write.succeeded());
    CHECK(calls[call::send] == 5);
    CHECK(link.remote.receive(10) == "0123456789");
    CHECK(data == "abc");
}

TEST_CASE("a false alarm puts the read back to wait") {
    aio::io_context context;
    connection link(context);
    std::string data(2, '?');
    outcome read;
    aio::async_read(link.socket, aio::buffer(data), read.handler());
    support::fail_next(call::recv, EAGAIN);
    link.remote.send("a");
    run_briefly(context);
    CHECK(read.calls == 0);
    link.remote.send("b");
    context.run();
    CHECK(read.succeeded());
    CHECK(data == "ab");
}
