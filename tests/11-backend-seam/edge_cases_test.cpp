#include <support/background_loop.hpp>

TEST_CASE("a socket first waited on from another thread is noticed by the sleeping loop") {
    aio::io_context context;
    const background_loop loop(context);
    for (int round = 0; round < 20; ++round) {
        connection link(context);
        auto readable = link.socket.async_wait(tcp::socket::wait_read, aio::use_future);
        link.remote.send("x");
        CHECK(readable.wait_for(10s) == std::future_status::ready);
    }
}

TEST_CASE("sockets closed under a running loop disturb nobody else") {
    aio::io_context context;
    const background_loop loop(context);
    connection steady(context);
    std::array<char, 1> data{};
    auto steady_read = steady.socket.async_read_some(aio::buffer(data), aio::use_future);
    for (int round = 0; round < 100; ++round) {
        connection brief(context);
        auto wait = brief.socket.async_wait(tcp::socket::wait_read, aio::use_future);
        brief.socket.close();
        CHECK(error_from([&] { return wait.get(); }) == aio::error::operation_aborted);
    }
    steady.remote.send("x");
    CHECK(steady_read.get() == 1);
}
