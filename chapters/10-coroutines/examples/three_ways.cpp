// One operation, written before there were coroutines, with a callback, a future and a coroutine.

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

using word = std::array<char, 4>;

void show(std::string_view style, const word& data, std::size_t count) {
    support::println("{:10} {}", style, std::string_view(data.data(), count));
}

void with_a_callback(aio::io_context& context, tcp::socket& socket) {
    word data{};
    my_async_read_some(socket, aio::buffer(data),
                       [&](aio::error_code, std::size_t count) { show("callback", data, count); });
    context.run();
}

void with_a_future(aio::io_context& context, tcp::socket& socket) {
    word data{};
    std::future<std::size_t> count = my_async_read_some(socket, aio::buffer(data), aio::use_future);
    const std::jthread loop([&] { context.run(); });
    show("future", data, count.get());
}

aio::awaitable<void> read_a_word(tcp::socket& socket) {
    word data{};
    std::size_t count = co_await my_async_read_some(socket, aio::buffer(data), aio::use_awaitable);
    show("coroutine", data, count);
}

void with_a_coroutine(aio::io_context& context, tcp::socket& socket) {
    aio::co_spawn(context, read_a_word(socket), aio::detached);
    context.run();
}

int main() try {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());
    support::peer sender(acceptor.local_endpoint());
    tcp::socket socket = acceptor.accept();
    sender.send("one two six ");

    for (const auto way : {with_a_callback, with_a_future, with_a_coroutine}) {
        context.restart();
        way(context, socket);
    }
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
