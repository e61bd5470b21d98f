// Last chapter: 02

#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

TEST_CASE("each turn of the loop asks every waiting socket though none has news") {
    aio::io_context context;
    std::vector<connection> links;
    while (links.size() < 20) {
        links.emplace_back(context).socket.async_wait(tcp::socket::wait_read, [](error_code) {});
    }

    const support::call_counter calls;
    for (int turn = 0; turn < 5; ++turn) {
        context.poll();
    }
    CHECK(calls.wasted(support::call::poll) == 5 * 20);
}
