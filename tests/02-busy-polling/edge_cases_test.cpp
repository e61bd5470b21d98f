#include <support/loop.hpp>

TEST_CASE("a context that has run out of work runs nothing until restart") {
    aio::io_context context;
    CHECK(context.run() == 0);
    CHECK(context.stopped());
    aio::post(context, [] {});
    CHECK(context.run() == 0);
    context.restart();
    CHECK(context.run() == 1);
}

TEST_CASE("stop takes effect before the next handler and loses none") {
    aio::io_context context;
    aio::post(context, [&] { context.stop(); });
    aio::post(context, [] {});
    aio::post(context, [] {});
    CHECK(run_all(context) == 1);
    CHECK(run_all(context) == 2);
}

TEST_CASE("run_for lasts its time while a wait is pending and takes any duration") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());

    const auto start = std::chrono::steady_clock::now();
    CHECK(context.run_for(5ms) == 0);
    CHECK(std::chrono::steady_clock::now() - start >= 5ms);
    CHECK(context.run_for(-1s) == 0);
    CHECK(context.run_for(std::chrono::hours::min()) == 0);
    CHECK_FALSE(context.stopped());

    link.remote.send("x");
    CHECK(context.run_for(std::chrono::hours::max()) == 1);
}

TEST_CASE("poll runs the handlers that handlers post") {
    aio::io_context context;
    int left = 1000;
    keep_busy_until(context, [&] { return --left == 0; });
    CHECK(context.poll() == 1000);
}

TEST_CASE("a handler that keeps posting does not starve a socket") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());
    keep_busy_until(context, [&] { return wait.calls > 0; });
    aio::post(context, [&] { link.remote.send("x"); });
    context.run();
    CHECK(wait.succeeded());
}

TEST_CASE("async_wait completes again for as long as the data stays unread") {
    aio::io_context context;
    connection link(context);
    link.remote.send("x");
    outcome wait;
    for (int round = 1; round <= 3; ++round) {
        link.socket.async_wait(tcp::socket::wait_read, wait.handler());
        run_all(context);
        CHECK(wait.calls == round);
    }

    std::array<char, 8> data{};
    CHECK(link.socket.read_some(aio::buffer(data)) == 1);
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());
    run_briefly(context);
    CHECK(wait.calls == 3);
}

TEST_CASE("a wait for room ends when the peer reads and leaves a wait for data alone") {
    aio::io_context context;
    connection link(context);
    const std::size_t sent = link.fill();
    outcome writable;
    outcome readable;
    link.socket.async_wait(tcp::socket::wait_write, writable.handler());
    link.socket.async_wait(tcp::socket::wait_read, readable.handler());

    CHECK(link.remote.receive(sent).size() == sent);
    run_until(context, [&] { return writable.calls > 0; });
    CHECK(writable.succeeded());
    CHECK(readable.calls == 0);
}

TEST_CASE("cancel aborts the waits of that socket only and leaves it usable") {
    aio::io_context context;
    connection one(context);
    connection other(context);
    std::array<outcome, 4> waits;
    one.socket.async_wait(tcp::socket::wait_read, waits[0].handler());
    one.socket.async_wait(tcp::socket::wait_read, waits[1].handler());
    other.socket.async_wait(tcp::socket::wait_read, waits[2].handler());
    run_briefly(context);

    one.socket.cancel();
    one.socket.async_wait(tcp::socket::wait_read, waits[3].handler());
    run_until(context, [&] { return waits[0].calls + waits[1].calls == 2; });
    one.remote.send("x");
    other.remote.send("x");
    context.run();
    CHECK(waits[0].aborted());
    CHECK(waits[1].aborted());
    CHECK(waits[2].succeeded());
    CHECK(waits[3].succeeded());
}

TEST_CASE("a wait follows its socket through a move and is aborted by an assignment over it") {
    aio::io_context context;
    connection kept(context);
    connection replaced(context);
    outcome kept_wait;
    outcome replaced_wait;
    kept.socket.async_wait(tcp::socket::wait_read, kept_wait.handler());
    replaced.socket.async_wait(tcp::socket::wait_read, replaced_wait.handler());

    replaced.socket = tcp::socket(std::move(kept.socket));
    kept.remote.send("x");
    context.run();
    CHECK(kept_wait.succeeded());
    CHECK(replaced_wait.aborted());
    CHECK(replaced.remote.receive_to_end().empty());
}

TEST_CASE("a wait on a closed socket fails through the loop") {
    aio::io_context context;
    tcp::socket closed(context);
    outcome wait;
    closed.async_wait(tcp::socket::wait_read, wait.handler());
    CHECK(wait.calls == 0);
    context.run();
    CHECK(wait.failed_with(aio::error::bad_descriptor));
}

TEST_CASE("destroying the context destroys pending handlers and the sockets that they own") {
    const auto calls = std::make_shared<int>(0);
    {
        aio::io_context context;
        const auto link = std::make_shared<connection>(context);
        link->socket.async_wait(tcp::socket::wait_read, [link, calls](error_code) { ++*calls; });
        run_briefly(context);
        aio::post(context, [calls, move_only = std::make_unique<int>()] { ++*calls; });
    }
    CHECK(*calls == 0);
    CHECK(calls.use_count() == 1);
}

TEST_CASE("a client that resets in the backlog does not keep the next one out") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    peer(acceptor.local_endpoint()).reset();
    peer second(acceptor.local_endpoint());
    second.send("2");

    std::array<char, 1> data{};
    for (int tries = 0; tries < 2 && data[0] != '2'; ++tries) { // Some systems hand out the first.
        error_code ignored;
        acceptor.accept().read_some(aio::buffer(data), ignored);
    }
    CHECK(data[0] == '2');
}

TEST_CASE("blocking calls wait and report the end of the stream and a refusal") {
    aio::io_context context;
    support::listener server;
    const std::jthread answer([&] { server.accept().send("hi"); });
    tcp::socket socket(context);
    socket.connect(server.endpoint());

    std::array<char, 8> data{};
    CHECK(socket.read_some(aio::buffer(data)) == 2);
    CHECK(error_from([&] { socket.read_some(aio::buffer(data)); }) == aio::error::eof);
    CHECK(socket.remote_endpoint() == server.endpoint());
    CHECK(error_from([&] { socket.open(tcp::v4()); }) == aio::error::already_open);

    const refusing_port nobody;
    CHECK(error_from([&] { tcp::socket(context).connect(nobody.endpoint()); }) ==
          aio::error::connection_refused);
}

TEST_CASE("a non-blocking accept says would_block") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    acceptor.non_blocking(true);
    error_code error;
    CHECK_FALSE(acceptor.accept(error).is_open());
    CHECK(error == aio::error::would_block);
    CHECK(error == std::errc::operation_would_block);
}
