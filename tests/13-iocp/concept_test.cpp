// What a native proactor must get right. These hold on every backend.

#include <support/loop.hpp>

TEST_CASE("an operation that succeeds at once completes exactly once") {
    aio::io_context context;
    connection link(context);
    link.remote.send("early");
    link.await_arrival();
    std::array<char, 16> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());

    const auto guard = aio::make_work_guard(context);
    run_until(context, [&] { return read.calls > 0; });
    run_briefly(context); // A second packet would arrive now.
    CHECK(read.succeeded());
}

TEST_CASE("our own close is an abort and the peer's reset is a reset") {
    aio::io_context context;
    connection closed(context);
    connection reset(context);
    std::array<char, 16> data{};
    outcome closed_read;
    outcome reset_read;
    closed.socket.async_read_some(aio::buffer(data), closed_read.handler());
    reset.socket.async_read_some(aio::buffer(data), reset_read.handler());
    run_briefly(context);

    closed.socket.close();
    reset.remote.reset();
    context.run();
    CHECK(closed_read.aborted());
    CHECK(reset_read.failed_with(aio::error::connection_reset));
}

TEST_CASE("once the handler has run the kernel has let go of the buffer") {
    aio::io_context context;
    connection link(context);
    std::string data = "untouched";
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    run_briefly(context);
    link.socket.cancel();
    run_all(context);
    REQUIRE(read.aborted());

    link.remote.send("too late!");
    link.await_arrival();
    CHECK(data == "untouched");
}

TEST_CASE("an accept completes before the client has sent anything") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    auto accepted = acceptor.async_accept(aio::use_future);
    const peer silent(acceptor.local_endpoint());

    context.run();
    CHECK(accepted.get().remote_endpoint() == silent.local_endpoint());
}

TEST_CASE("a client that resets before it is accepted does not fail the listener") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    peer(acceptor.local_endpoint()).reset();
    auto accepted = acceptor.async_accept(aio::use_future);
    const peer next(acceptor.local_endpoint());

    context.run();
    CHECK(accepted.get().is_open());
}
