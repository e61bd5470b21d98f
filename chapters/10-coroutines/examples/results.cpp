// What comes out of a coroutine: a value that cannot be copied, an error, an exception.

#include <aio/aio.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <array>
#include <future>
#include <stdexcept>

using aio::ip::tcp;

aio::awaitable<tcp::socket> connect_to(tcp::endpoint server) {
    tcp::socket socket(co_await aio::this_coro::executor);
    co_await socket.async_connect(server);
    co_return socket;
}

aio::awaitable<void> read_past_the_end(tcp::acceptor& acceptor) {
    tcp::socket socket = co_await connect_to(acceptor.local_endpoint());
    (co_await acceptor.async_accept()).close(); // The server hangs up at once.
    std::array<char, 16> data{};
    const auto space = aio::buffer(data);

    const auto [error, count] = co_await socket.async_read_some(space, aio::as_tuple);
    support::println("as_tuple:        {}, {} bytes", error.message(), count);

    aio::error_code stored;
    co_await socket.async_read_some(space, aio::redirect_error(stored));
    support::println("redirect_error:  {}", stored.message());

    try {
        co_await socket.async_read_some(space);
    } catch (const aio::system_error& thrown) {
        support::println("try and catch:   {}", thrown.code().message());
    }
}

aio::awaitable<void> fail(const char* message) {
    throw std::runtime_error(message);
    co_return; // Without a co_ keyword this would be an ordinary function, and throw at the call.
}

int main() try {
    aio::io_context context;
    tcp::acceptor acceptor(context, support::loopback());

    std::future<void> reads = aio::co_spawn(context, read_past_the_end(acceptor), aio::use_future);
    std::future<void> heard = aio::co_spawn(context, fail("somebody hears this"), aio::use_future);
    aio::co_spawn(context, fail("nobody hears this"), aio::detached);
    context.run();

    reads.get();
    try {
        heard.get();
    } catch (const std::runtime_error& thrown) {
        support::println("from co_spawn:   {}", thrown.what());
    }
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
