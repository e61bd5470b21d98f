#include <support/loop.hpp>

TEST_CASE("a read completes with the bytes and not with a hint") {
    aio::io_context context;
    connection link(context);
    std::array<char, 16> data{};
    std::string received;
    link.socket.async_read_some(aio::buffer(data), [&](error_code, std::size_t count) {
        received.assign(data.data(), count);
    });

    link.remote.send("hello");
    context.run();
    CHECK(received == "hello");
}

TEST_CASE("accept and connect meet on one thread") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    tcp::socket server(context);
    tcp::socket client(context);
    outcome connect;
    acceptor.async_accept([&](error_code, tcp::socket accepted) { server = std::move(accepted); });
    client.async_connect(acceptor.local_endpoint(), connect.handler());

    context.run();
    CHECK(connect.succeeded());
    CHECK(server.remote_endpoint() == client.local_endpoint());
}

TEST_CASE("async_read waits until the buffer is full") {
    aio::io_context context;
    connection link(context);
    std::string data(6, '?');
    outcome read;
    aio::async_read(link.socket, aio::buffer(data), read.handler());

    link.remote.send("abc");
    run_briefly(context);
    CHECK(read.calls == 0);

    link.remote.send("def");
    context.run();
    CHECK(data == "abcdef");
}

TEST_CASE("the peer's last message arrives before the end of file") {
    aio::io_context context;
    connection link(context);
    link.remote.send("bye");
    link.remote.close();
    std::array<char, 16> data{};
    outcome first;
    outcome second;
    link.socket.async_read_some(aio::buffer(data), first.handler());
    link.socket.async_read_some(aio::buffer(data), second.handler());

    context.run();
    CHECK(first.bytes == 3);
    CHECK(second.failed_with(aio::error::eof));
}

TEST_CASE("a waiting read does not hold up a write") {
    aio::io_context context;
    connection link(context);
    std::array<char, 16> data{};
    outcome read;
    outcome write;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    aio::async_write(link.socket, aio::buffer("hi", 2), write.handler());

    run_until(context, [&] { return write.calls > 0; });
    CHECK(link.remote.receive(2) == "hi");
    CHECK(read.calls == 0);
}

TEST_CASE("two large writes that overlap go out whole and in order") {
    aio::io_context context;
    connection link(context);
    const std::string first = pattern(more_than_fits, 1);
    const std::string second = pattern(more_than_fits, 2);
    outcome writes;
    aio::async_write(link.socket, aio::buffer(first), writes.handler());
    aio::async_write(link.socket, aio::buffer(second), writes.handler());

    auto received =
        std::async(std::launch::async, [&] { return link.remote.receive(2 * more_than_fits); });
    context.run();
    CHECK(writes.calls == 2);
    CHECK((received.get() == first + second));
}
