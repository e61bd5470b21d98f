#include <support/loop.hpp>

#include <optional>

TEST_CASE("an empty buffer is success and zero at once and not end of file") {
    aio::io_context context;
    connection link(context);
    std::array<outcome, 4> ops;
    link.socket.async_read_some(aio::mutable_buffer(), ops[0].handler());
    link.socket.async_write_some(aio::const_buffer(), ops[1].handler());
    aio::async_read(link.socket, aio::mutable_buffer(), ops[2].handler());
    aio::async_write(link.socket, aio::const_buffer(), ops[3].handler());
    CHECK(ops[0].calls == 0);
    context.run();
    for (const outcome& op : ops) {
        CHECK(op.succeeded());
        CHECK(op.bytes == 0);
    }
}

TEST_CASE("connecting to a closed port is refused") {
    aio::io_context context;
    const refusing_port nobody;
    tcp::socket socket(context);
    outcome connect;
    socket.async_connect(nobody.endpoint(), connect.handler());
    context.run();
    CHECK(connect.failed_with(aio::error::connection_refused));
    CHECK(connect.error == std::errc::connection_refused);
}

TEST_CASE("accepted and connected sockets talk and shut down over IPv4 and IPv6") {
    for (const char* address : {"127.0.0.1", "::1"}) {
        const tcp::endpoint local(aio::ip::make_address(address), 0);
        if (error_from([&] { support::listener{local}; })) {
            support::skip("this machine has no IPv6 loopback; enable it, or the container's IPv6");
            return;
        }
        aio::io_context context;
        tcp::acceptor acceptor(context, local);
        std::array ends{tcp::socket(context), tcp::socket(context)};
        acceptor.async_accept(
            [&](error_code, tcp::socket accepted) { ends[0] = std::move(accepted); });
        ends[1].async_connect(acceptor.local_endpoint(), [](error_code) {});
        run_all(context);

        for (const int from : {0, 1}) {
            CHECK(ends[from].remote_endpoint().address() == local.address());
            std::array<char, 16> data{};
            outcome read;
            aio::async_write(ends[from], aio::buffer("hello", 5), [&](error_code, std::size_t) {
                ends[from].shutdown(tcp::socket::shutdown_send);
            });
            aio::async_read(ends[1 - from], aio::buffer(data), read.handler());
            run_all(context);
            CHECK(read.failed_with(aio::error::eof));
            CHECK(read.bytes == 5);
            if (from == 0) {
                CHECK(ends[1].remote_endpoint() == acceptor.local_endpoint());
            }
        }
    }
}

TEST_CASE("one thread moves megabytes between two of its own sockets") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    tcp::socket from(context);
    from.connect(acceptor.local_endpoint());
    tcp::socket to = acceptor.accept();
    const std::string sent = pattern(more_than_fits);
    std::string received(sent.size(), '\0');
    outcome write;
    outcome read;
    aio::async_write(from, aio::buffer(sent), write.handler());
    aio::async_read(to, aio::buffer(received), read.handler());
    context.run();
    CHECK(write.bytes == sent.size());
    CHECK(read.succeeded());
    CHECK((received == sent));
}

TEST_CASE("a cancelled async_read loses none of the bytes that it took") {
    aio::io_context context;
    connection link(context);
    std::string data(6, '?');
    outcome first;
    aio::async_read(link.socket, aio::buffer(data), first.handler());
    link.remote.send("abc");
    run_briefly(context);
    link.socket.cancel();
    run_all(context);
    CHECK(first.aborted());

    link.remote.send("def");
    aio::async_read(link.socket, aio::buffer(data) + first.bytes, [](error_code, std::size_t) {});
    context.run();
    CHECK(data == "abcdef");
}

TEST_CASE("closing aborts every queued operation and the peer sees the close") {
    aio::io_context context;
    connection link(context);
    std::array<char, 4> data{};
    std::array<outcome, 3> ops;
    link.socket.async_read_some(aio::buffer(data), ops[0].handler());
    link.socket.async_read_some(aio::buffer(data), ops[1].handler());
    link.socket.async_wait(tcp::socket::wait_error, ops[2].handler());
    run_briefly(context);
    link.socket.close();
    CHECK(link.remote.receive_to_end().empty());
    context.run();
    for (const outcome& op : ops) {
        CHECK(op.aborted());
    }
}

TEST_CASE("destroying an acceptor aborts its accept") {
    aio::io_context context;
    std::optional<tcp::acceptor> acceptor(std::in_place, context, loopback());
    outcome accept;
    acceptor->async_accept([&](error_code error, tcp::socket client) {
        CHECK_FALSE(client.is_open());
        accept.handler()(error);
    });
    run_briefly(context);
    acceptor.reset();
    context.run();
    CHECK(accept.aborted());
}

TEST_CASE("a reset ends a pending read and then fails a write") {
    aio::io_context context;
    connection link(context);
    std::array<char, 4> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    run_briefly(context);
    link.remote.reset();
    run_all(context);
    CHECK(read.failed_with(aio::error::connection_reset));
    CHECK(read.error == std::errc::connection_reset);

    outcome write;
    aio::async_write(link.socket, aio::buffer(data), write.handler());
    context.run();
    CHECK(write.error);
}

TEST_CASE("queued accepts each take one client") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    std::vector<tcp::socket> accepted;
    std::vector<peer> clients;
    for (int i = 0; i < 5; ++i) {
        acceptor.async_accept(
            [&](error_code, tcp::socket client) { accepted.push_back(std::move(client)); });
    }
    while (clients.size() < 5) {
        clients.emplace_back(acceptor.local_endpoint());
    }
    context.run();
    REQUIRE(accepted.size() == 5);
    for (int i = 0; i < 5; ++i) {
        CHECK(accepted[i].remote_endpoint() == clients[i].local_endpoint());
    }
}

TEST_CASE("urgent data ends a wait in the exceptional queue and ordinary data does not") {
    aio::io_context context;
    connection link(context);
    outcome urgent;
    link.socket.async_wait(tcp::socket::wait_error, urgent.handler());
    link.remote.send("ordinary");
    run_briefly(context);
    CHECK(urgent.calls == 0);

    link.remote.send_urgent('!');
    link.remote.send("more");
    context.run();
    CHECK(urgent.succeeded());
}

TEST_CASE("operations on a closed socket fail through the loop") {
    aio::io_context context;
    tcp::socket socket(context);
    tcp::acceptor acceptor(context);
    std::array<char, 4> data{};
    std::array<outcome, 3> ops;
    socket.async_read_some(aio::buffer(data), ops[0].handler());
    socket.async_write_some(aio::buffer(data), ops[1].handler());
    acceptor.async_accept([&](error_code error, tcp::socket) { ops[2].handler()(error); });
    CHECK(context.run() == 3);
    for (const outcome& op : ops) {
        CHECK(op.failed_with(aio::error::bad_descriptor));
    }
}

TEST_CASE("destroying the context frees a buffer that a pending read's handler owns") {
    std::weak_ptr<connection> observer;
    {
        aio::io_context context;
        const auto link = std::make_shared<connection>(context);
        auto data = std::make_unique<std::array<char, 64>>();
        const auto space = aio::buffer(*data);
        link->socket.async_read_some(space,
                                     [link, data = std::move(data)](error_code, std::size_t) {
                                         FAIL_CHECK("this handler must not run");
                                     });
        run_briefly(context);
        observer = link;
    }
    CHECK(observer.expired());
}
