// io_uring's own mechanics.
// Runs on: io_uring

#include <support/echo_pair.hpp>
#include <support/linux/system_calls.hpp>

#include <algorithm>
#include <deque>

using support::call;

TEST_CASE("starting an operation makes no system call") {
    aio::io_context context;
    connection link(context);

    const support::call_counter calls;
    aio::async_write(link.socket, aio::buffer("hello", 5), aio::detached);
    CHECK(calls.total() == 0);

    context.run();
    CHECK(calls.total() == 1); // It submitted the write and collected the result.
    CHECK(link.remote.receive(5) == "hello");
}

TEST_CASE("with a hundred clients a round trip costs under a tenth of a system call") {
    aio::io_context context;
    std::deque<echo_pair> clients;
    while (clients.size() < 100) {
        clients.emplace_back(context);
    }
    context.poll();

    const support::call_counter calls;
    for (int round = 1; round <= 10; ++round) {
        for (echo_pair& client : clients) {
            client.send_request();
        }
        const auto has_replied = [&](const echo_pair& client) { return client.replies() == round; };
        while (!std::ranges::all_of(clients, has_replied)) {
            context.poll();
        }
        for (echo_pair& client : clients) {
            client.check_reply();
        }
    }
    CHECK(calls.total() < 100); // For 1,000 round trips.
}

TEST_CASE("a timer goes through the ring too") {
    aio::io_context context;
    aio::steady_timer timer(context, 20ms);
    timer.async_wait(aio::detached);

    const support::call_counter calls;
    CHECK(context.run() == 1);
    CHECK(calls.total() == calls[call::wait]);
    CHECK(calls.total() <= 1);
}

TEST_CASE("where io_uring is forbidden the error says so and names the cure") {
    support::fail_next(call::ring_setup, EPERM);
    std::string message;
    try {
        const aio::io_context context;
    } catch (const aio::system_error& failure) {
        message = failure.what();
    }
    CHECK(message.contains("io_uring is forbidden"));
    CHECK(message.contains("seccomp"));
}
