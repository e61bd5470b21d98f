#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

#include <deque>

namespace {

// Connections that each have a wait pending, and that the loop has already seen.
struct waiting_crowd {
    waiting_crowd(aio::io_context& context, std::size_t size) {
        while (links.size() < size) {
            links.emplace_back(context).socket.async_wait(tcp::socket::wait_read, woken.handler());
        }
        context.poll();
    }

    outcome woken;
    std::deque<connection> links;
};

} // namespace

TEST_CASE("an idle loop sleeps instead of asking") {
    aio::io_context context;
    const waiting_crowd crowd(context, 10);

    const support::call_counter calls;
    context.run_for(50ms);
    CHECK(calls.total() <= 4); // Going to sleep and waking up, however long the sleep.
}

TEST_CASE("the cost follows the active sockets and not the open ones") {
    aio::io_context context;
    waiting_crowd crowd(context, 200);
    crowd.links[123].remote.send("x");
    crowd.links[123].await_arrival();

    const support::call_counter calls;
    context.poll();
    CHECK(crowd.woken.calls == 1);
    CHECK(calls.total() <= 4);
}

TEST_CASE("one wait reports many sockets") {
    aio::io_context context;
    waiting_crowd crowd(context, 20);
    for (connection& link : crowd.links) {
        link.remote.send("x");
        link.await_arrival();
    }

    const support::call_counter calls;
    CHECK(context.run() == 20);
    CHECK(calls[support::call::wait] == 1);
}

TEST_CASE("poll still drives the loop without sleeping") {
    aio::io_context context;
    waiting_crowd crowd(context, 10);

    const support::call_counter calls;
    CHECK(context.poll() == 0);
    CHECK(calls.total() == 1);
}
