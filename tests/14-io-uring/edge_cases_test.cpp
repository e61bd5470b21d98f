#include <support/loop.hpp>

#include <deque>

TEST_CASE("a read on a closed socket does not take the data of the next with its number") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    connection old(context);
    peer newcomer(acceptor.local_endpoint());
    newcomer.send("mine");

    std::string stolen(4, '?');
    outcome old_read;
    old.socket.async_read_some(aio::buffer(stolen), old_read.handler());
    old.socket.close(); // The loop has not run since the read was started.
    tcp::socket fresh = acceptor.accept();
    std::string data(4, '?');
    aio::async_read(fresh, aio::buffer(data), aio::detached);
    context.run_for(10s);
    CHECK(old_read.aborted());
    CHECK(stolen == "????");
    CHECK(data == "mine");
}

TEST_CASE("the peer sees the close when the context is destroyed with a read pending") {
    support::listener server;
    {
        aio::io_context context;
        const auto socket = std::make_shared<tcp::socket>(context);
        const auto data = std::make_shared<std::array<char, 16>>();
        socket->connect(server.endpoint());
        socket->async_read_some(aio::buffer(*data), [socket, data](error_code, std::size_t) {});
        run_briefly(context);
    }
    CHECK(server.accept().receive_to_end().empty());
}

TEST_CASE("more operations than any ring holds all complete once") {
    aio::io_context context;
    std::deque<connection> links;
    std::array<char, 1> data{};
    outcome ops;
    while (links.size() < 300) {
        connection& link = links.emplace_back(context);
        link.remote.send("x");
        link.socket.async_read_some(aio::buffer(data), ops.handler());
        link.socket.async_write_some(aio::buffer("y", 1), ops.handler());
    }
    context.run();
    CHECK(ops.calls == 600);
}

TEST_CASE("many small writes that are pending together go out in order") {
    aio::io_context context;
    connection link(context);
    const std::string bytes = pattern(std::size_t{500} * 1000);
    link.socket.set_option(tcp::socket::send_buffer_size(65536)); // Provokes short sends.
    for (std::size_t at = 0; at < bytes.size(); at += 1000) {
        aio::async_write(link.socket, aio::buffer(&bytes[at], 1000), aio::detached);
    }
    auto received =
        std::async(std::launch::async, [&] { return link.remote.receive(bytes.size()); });
    CHECK(context.run() == 500);
    CHECK((received.get() == bytes));
}

TEST_CASE("a context made on one thread runs on another and can be stopped at once") {
    for (int round = 0; round < 20; ++round) {
        aio::io_context context;
        const auto guard = aio::make_work_guard(context);
        auto ran = std::async(std::launch::async, [&] { return context.run(); });
        context.stop();
        CHECK(ran.get() == 0);
    }
}

TEST_CASE("reads and wake-ups outlive the thread that first ran the loop") {
    aio::io_context context;
    connection link(context);
    std::array<char, 16> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    std::jthread([&] { run_briefly(context); }).join();

    const std::jthread waker([&] {
        std::this_thread::sleep_for(5ms);
        aio::post(context, [&] { link.remote.send("hello"); });
    });
    context.run();
    CHECK(read.succeeded());
    CHECK(read.bytes == 5);
}
