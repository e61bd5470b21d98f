// select's own limit.
// Runs on: select

#include <support/loop.hpp>

#include <sys/resource.h>

TEST_CASE("a descriptor past FD_SETSIZE is an error for that socket alone") {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::max<rlim_t>(limit.rlim_cur, FD_SETSIZE + 16);
    if (::setrlimit(RLIMIT_NOFILE, &limit) != 0) {
        support::skip("it needs more than 1,040 descriptors; raise the limit with ulimit -n");
        return;
    }
    aio::io_context context;
    connection early(context);
    tcp::acceptor acceptor(context, loopback());
    peer late(acceptor.local_endpoint());
    std::vector<aio::detail::unique_handle> filler;
    while (filler.empty() || filler.back().get() < FD_SETSIZE - 1) {
        filler.push_back(aio::detail::own_or_throw(::dup(late.handle()), "dup"));
    }

    outcome accept;
    outcome wait;
    acceptor.async_accept([&](error_code error, tcp::socket) { accept.handler()(error); });
    early.socket.async_wait(tcp::socket::wait_read, wait.handler());
    early.remote.send("x");
    context.run();
    CHECK(accept.failed_with(aio::error::fd_set_failure));
    CHECK(late.receive_to_end().empty());
    CHECK(wait.succeeded());
    CHECK(error_from([&] { tcp::socket(context).open(tcp::v4()); }) == aio::error::fd_set_failure);
}
