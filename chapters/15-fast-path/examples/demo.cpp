// What does the runtime spend on each step, in allocations, locks and time?

#include <aio/aio.hpp>
#include <support/backend_name.hpp>
#include <support/peer.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#if defined(__linux__)
#include <support/linux/overheads.hpp>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <exception>
#include <string_view>

using aio::ip::tcp;
using namespace std::chrono_literals;

namespace {

#if defined(__linux__)
using support::overhead_counter;
constexpr bool can_count = true;
#else
struct overhead_counter {
    std::size_t allocations() const { return 0; }
    std::size_t locks() const { return 0; }
};
constexpr bool can_count = false;
#endif

aio::awaitable<void> do_nothing() {
    co_return;
}

// A loop, and the things that the steps need. The client has no thread of its own.
struct workbench {
    explicit workbench(int concurrency_hint) : context(concurrency_hint) {}

    aio::awaitable<void> round_trip() {
        std::array<char, 4096> data{};
        client.send("hello");
        const std::size_t count = co_await socket.async_read_some(aio::buffer(data));
        co_await aio::async_write(socket, aio::buffer(data, count));
        client.receive(count);
    }

    template <class Coroutine>
    void run(Coroutine coroutine) {
        auto done = aio::co_spawn(context, coroutine, aio::use_future);
        context.run();
        done.get();
    }

    aio::io_context context;
    aio::steady_timer timer{context};
    tcp::acceptor acceptor{context, support::loopback()};
    support::peer client{acceptor.local_endpoint()};
    tcp::socket socket = acceptor.accept();
};

void watch_it_warm_up() {
    workbench bench(1);
    bench.run([&]() -> aio::awaitable<void> {
        for (int trip = 1; trip <= 4; ++trip) {
            const overhead_counter counter;
            co_await bench.round_trip();
            support::println("Round trip {}: {} allocations", trip, counter.allocations());
        }
    });
}

struct setting {
    bool recycle;
    int concurrency_hint;
};

struct cost {
    double allocations = 0;
    double locks = 0;
    double nanoseconds = 1e9;
};

// The counts are those of the last batch. The time is that of the least disturbed.
template <class Step>
cost measure(setting how, Step step) {
    constexpr int batch = 512;
    workbench bench(how.concurrency_hint);
    cost each;
    bench.run([&]() -> aio::awaitable<void> {
        // With no recycler, every block comes from operator new and goes straight back.
        using aio::detail::recycler;
        const recycler::scope memory(how.recycle ? recycler::current() : nullptr);

        for (int round = 0; round < 10; ++round) {
            const overhead_counter counter;
            const auto start = std::chrono::steady_clock::now();
            for (int i = 0; i < batch; ++i) {
                co_await step(bench);
            }
            const std::chrono::duration<double, std::nano> time =
                std::chrono::steady_clock::now() - start;
            each = {static_cast<double>(counter.allocations()) / batch,
                    static_cast<double>(counter.locks()) / batch,
                    std::min(each.nanoseconds, time.count() / batch)};
        }
    });
    return each;
}

template <class Step>
void print_row(std::string_view name, Step step) {
    const cost plain = measure({.recycle = false, .concurrency_hint = 2}, step);
    const cost fast = measure({.recycle = true, .concurrency_hint = 1}, step);
    if (can_count) {
        support::println("{:<16}{:>8.0f}{:>7.0f}{:>11.2f}{:>7.2f}{:>11.0f}{:>7.0f}", name,
                         plain.allocations, fast.allocations, plain.locks, fast.locks,
                         plain.nanoseconds, fast.nanoseconds);
    } else {
        support::println("{:<16}{:>33}{:>11.0f}{:>7.0f}", name, "counted on Linux only",
                         plain.nanoseconds, fast.nanoseconds);
    }
}

} // namespace

int main() try {
    support::println("Backend: {}\n", support::backend_name);
    if (can_count) {
        watch_it_warm_up();
        support::println();
    }
    support::println("Plain is with no recycling and no hint. Fast is with both.\n");
    support::println("{:>31}{:>18}{:>18}", "allocations", "locks", "nanoseconds");
    support::println("{0:<16}{1:>8}{2:>7}{1:>11}{2:>7}{1:>11}{2:>7}", "For each", "plain", "fast");
    print_row("post", [](workbench& on) { return aio::post(on.context); });
    print_row("child coroutine", [](workbench&) { return do_nothing(); });
    print_row("co_spawn", [](workbench& on) { return aio::co_spawn(on.context, do_nothing()); });
    print_row("timer wait", [](workbench& on) { return on.timer.async_wait(); });
    print_row("echo round trip", [](workbench& on) { return on.round_trip(); });
    support::read_next("15-fast-path");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
