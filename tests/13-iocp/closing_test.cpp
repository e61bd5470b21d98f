// With select and io_uring the kernel itself holds the socket a moment longer, on behalf of the
// loop's thread, so they cannot promise this.
// Runs on: epoll kqueue iocp

#include <support/background_loop.hpp>

TEST_CASE("close from another thread has freed the port when it returns") {
    aio::io_context context;
    const background_loop loop(context);
    for (int round = 0; round < 10; ++round) {
        tcp::acceptor acceptor(context, loopback());
        const tcp::endpoint local = acceptor.local_endpoint();
        acceptor.async_accept(aio::detached);
        background_loop::let_it_sleep();
        acceptor.close();
        CHECK_NOTHROW(tcp::acceptor(context, local));
    }
}
