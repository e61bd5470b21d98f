// A hundred thousand timers on one thread, and then one wait of less than a millisecond.

#include <aio/aio.hpp>
#include <support/linux/cpu_meter.hpp>
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/print.hpp>
#include <support/server.hpp>
#include <support/timings.hpp>

#include <chrono>
#include <cstddef>
#include <deque>
#include <random>
#include <utility>

#include <sys/epoll.h>

using std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t timer_count = 100'000;

struct tally {
    void record(steady_clock::time_point deadline, std::size_t number) {
        early += steady_clock::now() < deadline ? 1 : 0;
        lateness.add_time_since(deadline);
        // In order means by deadline, and among equal deadlines by who started first.
        out_of_order += std::pair(deadline, number) < previous ? 1 : 0;
        previous = {deadline, number};
        ++fired;
    }

    std::size_t fired = 0;
    std::size_t aborted = 0;
    std::size_t early = 0;
    std::size_t out_of_order = 0;
    std::pair<steady_clock::time_point, std::size_t> previous;
    support::timings lateness;
};

void many_timers() {
    const std::size_t descriptors_before = support::open_descriptors();
    aio::io_context context;
    std::deque<aio::steady_timer> timers;
    tally seen;

    const support::call_counter calls;
    std::minstd_rand random(std::random_device{}());
    const auto first = steady_clock::now() + 300ms;
    for (std::size_t number = 0; number < timer_count; ++number) {
        const auto deadline = first + static_cast<int>(random() % 100) * 10ms;
        aio::steady_timer& timer = timers.emplace_back(context, deadline);
        timer.async_wait([&seen, deadline, number](aio::error_code error) {
            if (error) {
                ++seen.aborted;
            } else {
                seen.record(deadline, number);
            }
        });
    }
    for (std::size_t number = 0; number < timer_count; number += 10) {
        timers[number].cancel();
    }
    const std::size_t setup_calls = calls.total();

    support::println("{} timers share 100 deadlines, 10 ms apart. Every tenth is cancelled.",
                     timer_count);
    support::println("  threads        {}", support::thread_count());
    support::println("  descriptors    {} (epoll's included)",
                     support::open_descriptors() - descriptors_before);

    const support::call_counter run_calls;
    const support::cpu_meter cpu;
    context.run();
    support::println("  CPU            {:.0f}% while the loop ran", cpu.percent());
    support::println("  system calls   {} to start and cancel them, {} to run the loop",
                     setup_calls, run_calls.total());
    support::println("  handlers       {} fired, {} aborted", seen.fired, seen.aborted);
    support::println("  early          {}", seen.early);
    support::println("  out of order   {}", seen.out_of_order);
    support::println("  late by        {:.0f} us (median)", seen.lateness.median_microseconds());
}

double median_microseconds_of(auto wait) {
    support::timings waits;
    for (int i = 0; i < 200; ++i) {
        const auto start = steady_clock::now();
        wait();
        waits.add_time_since(start);
    }
    return waits.median_microseconds();
}

void short_wait() {
    constexpr auto delay = 200us;
    support::println("\nA wait of {} us really takes:", delay.count());

    const auto epoll = aio::detail::own_or_throw(::epoll_create1(0), "epoll_create1");
    const auto with_timeout = [&] {
        epoll_event event{};
        ::epoll_wait(epoll.get(), &event, 1, 1); // One millisecond is the shortest sleep on offer.
    };
    support::println("  {:5.0f} us with epoll_wait's timeout",
                     median_microseconds_of(with_timeout));

    aio::io_context context;
    const auto with_timer = [&] {
        aio::steady_timer timer(context, delay);
        timer.async_wait([](aio::error_code) {});
        context.run();
        context.restart();
    };
    support::println("  {:5.0f} us with a steady_timer", median_microseconds_of(with_timer));
}

int main() try {
    many_timers();
    short_wait();
    support::read_next("04-timers");
} catch (const std::exception& failure) {
    return support::report_failure(failure);
}
