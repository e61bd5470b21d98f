// An echo server on one thread.
// Usage: echo_server [--port N] [--address A]

#include <aio/aio.hpp>
#include <support/server.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <utility>

using aio::ip::tcp;
using namespace std::chrono_literals;

// Any error, end of file included, leaves as an exception. That destroys the frame and its socket.
aio::awaitable<void> echo(tcp::socket socket) {
    std::array<char, 4096> data{};
    while (true) {
        const std::size_t count = co_await socket.async_read_some(aio::buffer(data));
        co_await aio::async_write(socket, aio::buffer(data, count));
    }
}

aio::awaitable<void> accept_clients(tcp::acceptor& acceptor) {
    aio::steady_timer pause(acceptor.get_executor());
    while (true) {
        auto [error, client] = co_await acceptor.async_accept(aio::as_tuple);
        if (!error) {
            aio::co_spawn(acceptor.get_executor(), echo(std::move(client)), aio::detached);
        } else {
            support::report_accept_error(error);
            // Out of descriptors, most likely. Trying again at once would only spin.
            pause.expires_after(100ms);
            co_await pause.async_wait();
        }
    }
}

int main(int argc, char** argv) try {
    const auto options = support::parse_server_options(argc, argv);
    aio::io_context context;
    tcp::acceptor acceptor(context, options.endpoint);
    acceptor.set_option(tcp::no_delay(true)); // Clients inherit it: small replies go out at once.
    support::announce(acceptor.local_endpoint());

    // It ends only by failing. Send that out through run().
    const auto rethrow = [](const std::exception_ptr& failure) { std::rethrow_exception(failure); };
    aio::co_spawn(context, accept_clients(acceptor), rethrow);
    context.run();
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
