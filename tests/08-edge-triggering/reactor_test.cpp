// Runs on: epoll select kqueue

#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

TEST_CASE("a new socket does not inherit what was remembered about its number") {
    aio::io_context context;
    std::array<char, 64> data{};
    for (int round = 0; round < 3; ++round) {
        connection link(context);
        link.remote.send("short");
        const support::call_counter calls;
        link.socket.async_read_some(aio::buffer(data), [](error_code, std::size_t) {});
        CHECK(calls[support::call::recv] == 1);
        run_all(context);
    }
}
