// Calls one operation of your own with each of the runtime's tokens.

#include "my_async_read_some.hpp"

#include <aio/aio.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <array>
#include <cstddef>
#include <future>
#include <string_view>
#include <thread>

using aio::ip::tcp;

int main() try {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    support::peer sender(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();
    sender.send("one two six ");
    sender.close();

    std::array<char, 4> data{};
    const auto space = aio::buffer(data);
    const auto show = [&](std::string_view token, std::size_t count) {
        support::println("{:11} {}", token, std::string_view(data.data(), count));
    };

    my_async_read_some(socket, space, [&](aio::error_code, std::size_t n) { show("callback", n); });
    context.run();

    auto later = my_async_read_some(socket, space, aio::deferred);
    later([&](aio::error_code, std::size_t n) { show("deferred", n); });
    context.restart();
    context.run();

    // A future's get() blocks this thread, so from here on another one runs the loop.
    context.restart();
    std::jthread loop;
    const auto work = aio::make_work_guard(context); // Released before `loop` is joined.
    loop = std::jthread([&] { context.run(); });

    std::future<std::size_t> count = my_async_read_some(socket, space, aio::use_future);
    show("use_future", count.get());

    auto [error, n] = my_async_read_some(socket, space, aio::as_tuple(aio::use_future)).get();
    support::println("{:11} {} bytes, {}", "as_tuple", n, error.message());
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
