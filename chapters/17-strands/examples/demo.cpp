// What do several threads on one loop break, and what do they buy?

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/threads.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <numeric>
#include <string_view>
#include <thread>
#include <utility>

using aio::ip::tcp;
using namespace std::chrono_literals;
using std::chrono::steady_clock;

namespace {

void make_deposits(std::string_view title, std::size_t threads, bool use_strand) {
    constexpr int deposits = 50;
    aio::io_context context;
    aio::any_io_executor executor = context.get_executor();
    if (use_strand) {
        executor = aio::make_strand(context);
    }

    std::atomic<int> balance = 0; // With a plain int the race would be undefined behaviour.
    for (int i = 0; i < deposits; ++i) {
        aio::post(executor, [&] {
            const int before = balance.load();
            std::this_thread::sleep_for(1ms); // Widens a gap that is always there.
            balance.store(before + 1);
        });
    }

    const auto began = steady_clock::now();
    support::run_on_threads(threads, [&] { context.run(); }, [&] { context.stop(); });
    support::println("{:<28}{:>10}{:>10}{:>7} ms", title, deposits, balance.load(),
                     (steady_clock::now() - began) / 1ms);
}

// Both ends of a connection run this: send a number, receive one, and compute the next from it.
aio::awaitable<void> play(tcp::socket socket, int steps, std::size_t& messages) {
    socket.set_option(tcp::no_delay(true));
    std::uint64_t number = 1;
    while (true) {
        co_await aio::async_write(socket, aio::buffer(&number, sizeof number));
        co_await aio::async_read(socket, aio::buffer(&number, sizeof number));
        for (int i = 0; i < steps; ++i) {
            number = number * 31 + (number >> 7);
        }
        ++messages;
    }
}

std::size_t messages_a_second(std::size_t loop_count, std::size_t threads, int steps) {
    constexpr auto duration = 400ms;
    const auto rethrow = [](const std::exception_ptr& failure) { std::rethrow_exception(failure); };

    std::array<std::size_t, 48> messages{}; // One count for each socket.
    std::deque<aio::io_context> loops;
    while (loops.size() < loop_count) {
        loops.emplace_back(static_cast<int>(threads / loop_count));
    }

    for (std::size_t i = 0; i < messages.size(); i += 2) {
        aio::io_context& loop = loops[i / 2 % loop_count]; // Deal the connections out in turn.
        tcp::acceptor acceptor(loop, support::loopback());
        tcp::socket client(loop);
        client.connect(acceptor.local_endpoint());
        aio::co_spawn(loop, play(std::move(client), steps, messages[i]), rethrow);
        aio::co_spawn(loop, play(acceptor.accept(), steps, messages[i + 1]), rethrow);
    }

    std::atomic<std::size_t> next = 0;
    support::run_on_threads(threads, [&] { loops[next++ % loop_count].run_for(duration); }, [] {});
    return std::reduce(messages.begin(), messages.end()) * 1s / duration;
}

void exchange_messages(std::size_t loop_count, std::size_t threads) {
    const std::size_t light = messages_a_second(loop_count, threads, 0);
    const std::size_t heavy = messages_a_second(loop_count, threads, 50'000);
    support::println("{:>5}{:>9}{:>18}{:>18}", loop_count, threads, light, heavy);
}

} // namespace

int main() try {
    support::println("{:<28}{:>10}{:>10}{:>10}", "Who runs them", "deposits", "balance", "time");
    make_deposits("1 thread", 1, false);
    make_deposits("4 threads", 4, false);
    make_deposits("4 threads, through a strand", 4, true);

    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 2U, 4U);
    support::println("\nMessages a second on {}", support::backend_name);
    support::println("{:>5}{:>9}{:>18}{:>18}", "Loops", "threads", "only I/O", "with computing");
    exchange_messages(1, 1);
    exchange_messages(1, cores);
    exchange_messages(cores, cores);
    support::read_next("17-strands");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
