#include <support/loop.hpp>

TEST_CASE("a posted handler runs inside run and not inside post") {
    aio::io_context context;
    std::string order;
    aio::post(context, [&] { order += "first "; });
    aio::post(context, [&] { order += "second"; });
    CHECK(order.empty());

    CHECK(context.run() == 2);
    CHECK(order == "first second");
}

TEST_CASE("a non-blocking read says would_block instead of waiting") {
    aio::io_context context;
    connection link(context);
    link.socket.non_blocking(true);

    std::array<char, 16> data{};
    error_code error;
    CHECK(link.socket.read_some(aio::buffer(data), error) == 0);
    CHECK(error == aio::error::would_block);
}

TEST_CASE("async_wait completes when there is something to read") {
    aio::io_context context;
    connection link(context);
    bool readable = false;
    link.socket.async_wait(tcp::socket::wait_read, [&](error_code error) { readable = !error; });

    context.poll();
    CHECK_FALSE(readable);

    link.remote.send("hello");
    context.run();
    CHECK(readable);
}

TEST_CASE("one thread waits on many sockets and serves whichever speaks") {
    aio::io_context context;
    std::array links{connection(context), connection(context), connection(context)};
    std::vector<int> served;
    for (const int i : {0, 1, 2}) {
        links[i].socket.async_wait(tcp::socket::wait_read, [&, i](error_code) {
            served.push_back(i);
            links[(i + 1) % 3].remote.send("your turn");
        });
    }

    links[2].remote.send("go");
    context.run();
    CHECK(served == std::vector{2, 0, 1});
}

TEST_CASE("closing a socket aborts its wait") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());

    link.socket.close();
    CHECK(wait.calls == 0);
    context.run();
    CHECK(wait.aborted());
}

TEST_CASE("a handler's exception leaves through run and the next run goes on") {
    aio::io_context context;
    std::string order;
    aio::post(context, [&] {
        order += "thrower ";
        throw std::runtime_error("oops");
    });
    aio::post(context, [&] { order += "next"; });

    CHECK_THROWS_WITH(context.run(), "oops");
    CHECK(context.run() == 1);
    CHECK(order == "thrower next");
}
