#include <support/loop.hpp>

#include <optional>

TEST_CASE("a new socket does not get the event of the one whose number it took") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    const peer silent(acceptor.local_endpoint());
    std::array links{connection(context), connection(context)};
    std::optional<tcp::socket> newcomer;
    outcome newcomer_wait;

    for (const int i : {0, 1}) {
        links[i].socket.async_wait(tcp::socket::wait_read, [&, i](error_code) {
            if (!newcomer) {
                links[1 - i].socket.close();  // It was in the same batch of events.
                newcomer = acceptor.accept(); // The system hands out the lowest free number.
                newcomer->async_wait(tcp::socket::wait_read, newcomer_wait.handler());
            }
        });
    }
    for (connection& link : links) {
        link.remote.send("x");
        link.await_arrival();
    }

    run_until(context, [&] { return newcomer.has_value(); });
    run_briefly(context);
    CHECK(newcomer_wait.calls == 0);
}

TEST_CASE("a reset wakes both a parked writer and a parked reader") {
    aio::io_context context;
    connection link(context);
    link.fill();
    outcome writable;
    outcome readable;
    link.socket.async_wait(tcp::socket::wait_write, writable.handler());
    link.socket.async_wait(tcp::socket::wait_read, readable.handler());
    run_briefly(context);

    link.remote.reset();
    run_until(context, [&] { return writable.calls == 1 && readable.calls == 1; });
    error_code error;
    link.socket.write_some(aio::buffer("x"), error);
    CHECK(error);
    CHECK(error != aio::error::would_block);
}

TEST_CASE("more sockets than fit in one batch of events are all served") {
    aio::io_context context;
    std::vector<connection> links;
    outcome woken;
    while (links.size() < 300) {
        links.emplace_back(context).socket.async_wait(tcp::socket::wait_read, woken.handler());
    }
    for (connection& link : links) {
        link.remote.send("x");
    }
    context.run();
    CHECK(woken.calls == 300);
}
