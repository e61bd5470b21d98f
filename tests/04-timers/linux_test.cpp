#include <support/linux/descriptor_shortage.hpp>
#include <support/linux/resources.hpp>
#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

#include <deque>
#include <fstream>

using support::call;

TEST_CASE("a hundred thousand timers need no thread and no descriptor of their own") {
    aio::io_context context;
    const auto threads = support::thread_ids();
    const std::size_t descriptors = support::open_descriptors();
    std::deque<aio::steady_timer> timers;
    outcome waits;
    for (int i = 0; i < 100'000; ++i) {
        timers.emplace_back(context, 1h + 1us * i).async_wait(waits.handler());
    }
    run_briefly(context);
    CHECK(support::threads_started_since(threads) == 0);
    CHECK(support::open_descriptors() == descriptors);
    timers.clear();
    CHECK(context.run() == 100'000);
}

TEST_CASE("a wait of less than a millisecond sleeps and does not spin") {
    aio::io_context context;
    const support::call_counter calls;
    aio::steady_timer timer(context, 900us);
    timer.async_wait([](error_code) {});
    CHECK(context.run() == 1);
    CHECK(calls[call::wait] <= 1);
}

TEST_CASE("a timer that is due sets no alarm") {
    aio::io_context context;
    const support::call_counter calls;
    aio::steady_timer timer(context, 0s);
    timer.async_wait([](error_code) {});
    CHECK(context.run() == 1);
    CHECK(calls[call::set_alarm] == 0);
}

TEST_CASE("the echo server sleeps between tries while it is out of descriptors") {
    const exhausted_server server;
    const auto state = [&] {
        std::ifstream stat("/proc/" + std::to_string(server.process.id()) + "/stat");
        std::string field;
        stat >> field >> field >> field;
        return field;
    };
    // A server that spins is always runnable, so it never shows as "S".
    int asleep = 0;
    for (int look = 0; look < 5000 && asleep < 20; ++look) {
        asleep = state() == "S" ? asleep + 1 : 0;
        std::this_thread::sleep_for(1ms);
    }
    CHECK(asleep == 20);
}
