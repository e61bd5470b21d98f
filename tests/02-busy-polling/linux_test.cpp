#include <support/linux/descriptor_shortage.hpp>
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

using support::call;

TEST_CASE("a hundred waits need no thread and leave no descriptor behind") {
    const auto threads = support::thread_ids();
    const std::size_t descriptors = support::open_descriptors();
    {
        aio::io_context context;
        std::vector<connection> links;
        while (links.size() < 100) {
            links.emplace_back(context).socket.async_wait(tcp::socket::wait_read,
                                                          [](error_code) {});
        }
        context.poll();
        CHECK(support::threads_started_since(threads) == 0);
    }
    CHECK(support::open_descriptors() == descriptors);
}

TEST_CASE("accept reports the descriptor limit and the client is still there afterwards") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    const peer client(acceptor.local_endpoint());
    error_code error;
    {
        const descriptor_shortage shortage(::getpid(), 0);
        acceptor.accept(error);
    }
    CHECK(error == aio::error::no_descriptors);
    CHECK(acceptor.accept().remote_endpoint() == client.local_endpoint());
}

TEST_CASE("accept passes over the errors of clients that have left") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    for (const int error_number : {ECONNABORTED, EPROTO, EINTR}) {
        const peer client(acceptor.local_endpoint());
        support::fail_next(call::accept, error_number);
        CHECK(acceptor.accept().is_open());
    }
}
