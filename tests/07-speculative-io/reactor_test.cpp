// Runs on: epoll select kqueue

#include <support/loop.hpp>

TEST_CASE("a try does not read past urgent data that somebody is waiting for") {
    aio::io_context context;
    connection link(context);
    outcome urgent;
    link.socket.async_wait(tcp::socket::wait_error, urgent.handler());
    context.poll();
    link.remote.send_urgent('!');
    link.remote.send("ab");
    link.await_arrival();

    std::array<char, 16> data{};
    link.socket.async_read_some(aio::buffer(data), [](error_code, std::size_t) {});
    context.run_for(10s);
    CHECK(urgent.succeeded());
}
