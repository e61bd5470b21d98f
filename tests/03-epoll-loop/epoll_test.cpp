// Runs on: epoll

#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

TEST_CASE("a hang-up that comes with no other event ends a wait") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_error, wait.handler()); // EPOLLPRI will never come.
    link.remote.reset();
    context.run();
    CHECK(wait.succeeded());
}

TEST_CASE("a socket that epoll has no room for reports the error") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    const peer client(acceptor.local_endpoint());
    support::fail_next(support::call::epoll_ctl, ENOSPC);

    outcome wait;
    tcp::socket socket = acceptor.accept(wait.error);
    if (socket.is_open()) {
        socket.async_wait(tcp::socket::wait_read, wait.handler());
        context.run();
    }
    CHECK(wait.error == std::errc::no_space_on_device);
}
