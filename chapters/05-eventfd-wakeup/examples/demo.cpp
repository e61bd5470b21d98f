// A slow job leaves the loop and its result comes home. Then: what does waking the loop cost?

#include <aio/aio.hpp>
#include <support/linux/system_calls.hpp>
#include <support/print.hpp>
#include <support/server.hpp>

#include <chrono>
#include <cstddef>
#include <format>
#include <latch>
#include <string_view>
#include <thread>

using namespace std::chrono_literals;

namespace {

constexpr int posts = 1000;

int slow_answer() {
    std::this_thread::sleep_for(200ms);
    return 42;
}

void bring_a_result_home() {
    const auto start = std::chrono::steady_clock::now();
    const auto loop_thread = std::this_thread::get_id();
    const auto log = [&](std::string_view event) {
        support::println("{:>4} ms  {}  {}", (std::chrono::steady_clock::now() - start) / 1ms,
                         std::this_thread::get_id() == loop_thread ? "loop" : "pool", event);
    };

    aio::io_context context;
    aio::thread_pool pool(1);

    log("hands a slow job to the pool");
    aio::post(pool, [&, guard = aio::make_work_guard(context)] {
        const int answer = slow_answer();
        log("has the answer, and posts it");
        aio::post(context, [&, answer] { log(std::format("receives {}", answer)); });
    });

    aio::steady_timer timer(context, 100ms);
    timer.async_wait([&](aio::error_code) { log("serves a timer meanwhile"); });

    context.run();
    log("has no work left: run() returns");
}

// Runs `poster` on a second thread while the loop sleeps, and counts the writes to the eventfd.
template <class Poster>
void count_wake_ups(std::string_view label, Poster poster) {
    aio::io_context context;
    auto guard = aio::make_work_guard(context);
    std::size_t wake_ups = 0;

    std::jthread other([&] {
        std::this_thread::sleep_for(50ms); // Time for the loop to fall asleep.
        const support::call_counter calls;
        poster(context);
        wake_ups = calls[support::call::wake];
        guard.reset();
    });
    const std::size_t handlers = context.run();
    other.join();
    support::println("{:<42}{:>9}{:>10}", label, handlers, wake_ups);
}

void post_with_pauses(aio::io_context& context) {
    for (int i = 0; i < posts; ++i) {
        aio::post(context, [] {});
        std::this_thread::sleep_for(500us);
    }
}

void post_flat_out(aio::io_context& context) {
    for (int i = 0; i < posts; ++i) {
        aio::post(context, [] {});
    }
}

} // namespace

int main() try {
    bring_a_result_home();

    support::println("\n{:<42}{:>9}{:>10}", "Another thread posts", "handlers", "wake-ups");
    count_wake_ups("with a pause after each", post_with_pauses);
    count_wake_ups("in a burst, racing the loop", post_flat_out);

    std::latch burst_over(1);
    count_wake_ups("in a burst, while the first handler runs", [&](aio::io_context& context) {
        aio::post(context, [&] { burst_over.wait(); });
        for (int i = 1; i < posts; ++i) {
            aio::post(context, [] {});
        }
        burst_over.count_down();
    });

    support::read_next("05-eventfd-wakeup");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
