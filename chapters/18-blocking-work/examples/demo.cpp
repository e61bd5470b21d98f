// What does a long computation do to the rest of the loop? And who waits for files and names?

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#if defined(__linux__)
#include <support/linux/resources.hpp>
#endif

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <format>
#include <random>
#include <string>
#include <string_view>
#include <utility>

using aio::ip::tcp;
using namespace std::chrono_literals;
using std::chrono::steady_clock;

namespace {

// Stands for compressing or hashing: it keeps a core busy, and has nothing to wait for.
aio::awaitable<void> compute() {
    const auto end = steady_clock::now() + 300ms;
    while (steady_clock::now() < end) {
    }
    co_return;
}

enum class venue { in_line, same_loop, pool };

aio::awaitable<void> serve_request(venue where, aio::thread_pool& pool) {
    const auto loop = co_await aio::this_coro::executor;
    aio::steady_timer arrival(loop, 210ms);
    co_await arrival.async_wait();
    switch (where) {
        case venue::in_line: co_await compute(); break;
        case venue::same_loop: co_await aio::co_spawn(loop, compute()); break;
        case venue::pool: co_await aio::co_spawn(pool, compute()); break;
    }
}

// Draws one character for each 20 ms: a bar if the loop served the timer in that time.
aio::awaitable<void> heartbeat(std::string_view title) {
    constexpr auto period = 20ms;
    std::string chart(36, '.');
    aio::steady_timer timer(co_await aio::this_coro::executor);
    const auto began = steady_clock::now();
    auto last_beat = began;
    steady_clock::duration longest_gap{};
    for (std::size_t beat = 0; beat < chart.size(); beat = (last_beat - began) / period) {
        chart[beat] = '|';
        timer.expires_at(began + period * static_cast<int>(beat + 1));
        co_await timer.async_wait();
        const auto now = steady_clock::now();
        longest_gap = std::max(longest_gap, now - last_beat);
        last_beat = now;
    }
    support::println("{:<22}{}{:>10} ms", title, chart, longest_gap / 1ms);
}

void run_to_end(aio::io_context& context, aio::awaitable<void> work) {
    auto outcome = aio::co_spawn(context, std::move(work), aio::use_future);
    context.run();
    outcome.get();
}

void watch_heartbeat(std::string_view title, venue where) {
    aio::io_context context(1);
    aio::thread_pool pool(1);
    aio::co_spawn(context, serve_request(where, pool), aio::detached);
    run_to_end(context, heartbeat(title));
}

aio::awaitable<void> use_file_and_resolver() {
#if defined(__linux__)
    const auto note = [before = support::thread_ids()](std::string_view step) {
        support::println("{:<54}{:>17}", step, support::threads_started_since(before));
    };
#else
    const auto note = [](std::string_view step) { support::println("{:<54}{:>17}", step, "?"); };
#endif
    const auto loop = co_await aio::this_coro::executor;
    const auto path =
        std::filesystem::temp_directory_path() / std::format("aio-demo-{}", std::random_device()());
    using enum aio::file_base::flags;
    aio::random_access_file file(loop, path.string(), read_write | create | exclusive);
    std::filesystem::remove(path); // It lives on, without a name, until it is closed.
    note("opened a file");

    co_await file.async_write_some_at(0, aio::buffer("hello, disk", 11));
    std::string text(64, '\0');
    text.resize(co_await file.async_read_some_at(7, aio::buffer(text)));
    note(std::format("wrote to it, and read \"{}\" at offset 7", text));

    tcp::resolver resolver(loop);
    const auto found = co_await resolver.async_resolve("localhost", "7777");
    note(std::format("resolved localhost to {}", found.front().endpoint().address().to_string()));
}

} // namespace

int main() try {
    support::println("{:<22}{:<36}{:>13}", "300 ms of computing", "heartbeat", "longest gap");
    watch_heartbeat("awaited in line", venue::in_line);
    watch_heartbeat("spawned on the loop", venue::same_loop);
    watch_heartbeat("spawned on a pool", venue::pool);

    support::println("\nOn {:<51}{:>17}", support::backend_name, "threads started");
    aio::io_context context(1);
    run_to_end(context, use_file_and_resolver());
    support::read_next("18-blocking-work");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
