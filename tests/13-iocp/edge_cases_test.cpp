#include <support/background_loop.hpp>

TEST_CASE("a read started after cancel takes what the cancelled ones did not") {
    aio::io_context context;
    connection link(context);
    std::array<char, 3> data{};
    std::array<outcome, 3> reads;
    link.socket.async_read_some(aio::buffer(&data[0], 1), reads[0].handler());
    link.socket.async_read_some(aio::buffer(&data[1], 1), reads[1].handler());
    run_briefly(context);
    link.socket.cancel();
    link.socket.async_read_some(aio::buffer(&data[2], 1), reads[2].handler());
    run_until(context, [&] { return reads[1].calls > 0; });
    link.remote.send("x");
    context.run();
    CHECK(reads[0].aborted());
    CHECK(reads[1].aborted());
    CHECK(data[2] == 'x');
}

TEST_CASE("a port can be bound again as soon as its acceptor is closed") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    const tcp::endpoint local = acceptor.local_endpoint();
    acceptor.async_accept(aio::detached);
    run_briefly(context);
    acceptor.close();
    CHECK_NOTHROW(tcp::acceptor(context, local));
}

TEST_CASE("a socket that was bound first connects from that address") {
    aio::io_context context;
    const support::listener server;
    tcp::socket socket(context);
    socket.open(tcp::v4());
    socket.bind(loopback());
    const tcp::endpoint local = socket.local_endpoint();
    outcome connect;
    socket.async_connect(server.endpoint(), connect.handler());
    context.run();
    CHECK(connect.succeeded());
    CHECK(socket.local_endpoint() == local);
}

TEST_CASE("an accepted socket can be non-blocking and an acceptor can be waited on") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    outcome wait;
    acceptor.async_wait(tcp::acceptor::wait_read, wait.handler());
    const peer client(acceptor.local_endpoint());
    auto accepted = acceptor.async_accept(aio::use_future);
    context.run();
    CHECK(wait.succeeded());

    tcp::socket socket = accepted.get();
    socket.non_blocking(true);
    std::array<char, 1> data{};
    CHECK(error_from([&] { socket.read_some(aio::buffer(data)); }) == aio::error::would_block);
}

TEST_CASE("close from another thread has closed the descriptor when it returns") {
    aio::io_context context;
    const background_loop loop(context);
    for (int round = 0; round < 10; ++round) {
        tcp::acceptor acceptor(context, loopback());
        const auto handle = acceptor.native_handle();
        acceptor.async_accept(aio::detached);
        background_loop::let_it_sleep();
        acceptor.close();
        CHECK_FALSE(aio::detail::local_endpoint_of(handle).has_value());
    }
}
