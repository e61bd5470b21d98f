// A client sends a little at a time, and every read has a timeout about as long as the gaps.
// Does each byte arrive, whoever wins?

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <exception>
#include <format>
#include <future>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

using aio::ip::tcp;
using namespace std::chrono_literals;

namespace {

using limit = std::chrono::microseconds;

struct outcome {
    bool timed_out = false;
    aio::error_code error;
    std::size_t count = 0;
};

using race = aio::awaitable<outcome> (*)(tcp::socket&, aio::mutable_buffer, limit);

// Tries to fill the buffer, so the time may run out half way.
aio::awaitable<outcome> with_cancel_after(tcp::socket& socket, aio::mutable_buffer space,
                                          limit time) {
    const auto [error, count] =
        co_await aio::async_read(socket, space, aio::cancel_after(time, aio::as_tuple));
    co_return outcome{error == aio::error::operation_aborted, error, count};
}

// Takes whatever comes, so the timer and the read may both succeed.
aio::awaitable<outcome> with_when_any(tcp::socket& socket, aio::mutable_buffer space, limit time) {
    aio::steady_timer timer(socket.get_executor(), time);
    aio::error_code error;
    const auto [expired, count] = co_await aio::when_any(
        timer.async_wait(aio::use_awaitable),
        socket.async_read_some(space, aio::redirect_error(aio::use_awaitable, error)));
    co_return outcome{expired.has_value(), error, count.value_or(0)};
}

struct ledger {
    int races = 0;
    int timeouts = 0;
    int timeouts_with_data = 0;
    std::size_t bytes_in_those = 0;
    std::string received;
};

aio::awaitable<ledger> read_to_end(tcp::socket socket, race read) {
    ledger book;
    std::array<char, 16> data{};
    while (true) {
        const outcome result = co_await read(socket, aio::buffer(data), limit(book.races % 200));
        book.received.append(data.data(), result.count); // First the bytes, then the verdict.

        ++book.races;
        if (result.timed_out) {
            ++book.timeouts;
            book.timeouts_with_data += result.count > 0 ? 1 : 0;
            book.bytes_in_those += result.count;
        }
        if (result.error && result.error != aio::error::operation_aborted) {
            co_return book;
        }
    }
}

// Sends numbered messages for a second, and returns all that it sent.
std::string trickle(support::peer client) {
    std::string sent;
    const auto end = std::chrono::steady_clock::now() + 1s;
    for (int number = 0; std::chrono::steady_clock::now() < end; ++number) {
        const std::string message = std::format("{:>8}", number);
        client.send(message);
        sent += message;
        std::this_thread::sleep_for(50us);
    }
    client.finish_sending();
    return sent;
}

void print_row(std::string_view name, race read) {
    aio::io_context context(1);
    tcp::acceptor acceptor(context, support::loopback());
    auto sending =
        std::async(std::launch::async, trickle, support::peer(acceptor.local_endpoint()));
    auto reading = aio::co_spawn(context, read_to_end(acceptor.accept(), read), aio::use_future);
    context.run();

    const std::string sent = sending.get();
    const ledger book = reading.get();
    support::println("{:<13}{:>7}{:>10}{:>11}{:>10}{:>10}{:>16}", name, book.races, book.timeouts,
                     book.timeouts_with_data, sent.size(), book.received.size(),
                     book.bytes_in_those);
    if (book.received != sent) {
        throw std::runtime_error("the bytes that arrived are not those that were sent");
    }
}

} // namespace

int main() try {
    support::println("Backend: {}\n", support::backend_name);
    support::println("{:>41}{:>10}{:>10}{:>16}", "timeouts", "bytes", "bytes", "bytes that came");
    support::println("{:>20}{:>10}{:>11}{:>10}{:>10}{:>16}", "races", "timeouts", "with data",
                     "sent", "received", "with a timeout");
    print_row("cancel_after", with_cancel_after);
    print_row("when_any", with_when_any);
    support::println("\nEvery byte arrived, once and in order.");
    support::println("Code that took a timeout to mean \"no data\" would lose the last column.");
    support::read_next("16-cancellation");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
