#include <support/linux/descriptor_shortage.hpp>
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/test.hpp>

#include <csignal>

using support::call;

TEST_CASE("each thread of a pool is a thread of the process") {
    const auto ids = support::thread_ids();
    const aio::thread_pool pool(16);
    CHECK(support::threads_started_since(ids) == 16);
}

TEST_CASE("a request survives signals and short transfers and leaves SIGPIPE alone") {
    support::listener server;
    aio::thread_pool pool(1);
    const std::size_t descriptors = support::open_descriptors();
    support::fail_next(call::connect, EINTR);
    support::shorten_next(call::send, 1, 3);
    support::fail_next(call::recv, EINTR, 2);
    auto reply = aio::async_request(pool, server.endpoint(), "a question");

    peer client = server.accept();
    CHECK(client.receive_to_end() == "a question");
    client.send("an answer");
    client.close();
    CHECK(reply.get() == "an answer");
    CHECK(support::open_descriptors() == descriptors);

    struct sigaction action{};
    ::sigaction(SIGPIPE, nullptr, &action);
    CHECK((action.sa_handler == SIG_DFL));
}

TEST_CASE("the echo server recovers after running out of descriptors") {
    exhausted_server server;
    for (peer& client : server.clients) {
        CHECK(client.receive(1) == "x");
        client.close(); // This frees a descriptor for one that is waiting.
    }
}
