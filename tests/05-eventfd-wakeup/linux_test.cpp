#include <support/background_loop.hpp>
#include <support/linux/system_calls.hpp>

using support::call;

TEST_CASE("a burst of posts just as the loop goes to sleep costs one wake-up and all of it runs") {
    aio::io_context context;
    auto guard = aio::make_work_guard(context);
    support::before_next(call::wait, [&] { // The loop has seen an empty queue and decided to sleep.
        const std::jthread poster([&] {
            for (int i = 0; i < 1000; ++i) {
                aio::post(context, [&] { guard.reset(); });
            }
        });
    });

    const support::call_counter calls;
    CHECK(context.run() == 1000);
    CHECK(calls[call::wake] == 1);
}

TEST_CASE("a post from the loop's own thread makes no system call") {
    aio::io_context context;
    int left = 1000;
    const support::call_counter calls;
    keep_busy_until(context, [&] { return --left == 0; });
    CHECK(context.run() == 1000);
    CHECK(calls.total() == 0);
}

TEST_CASE("a loop that has been woken can sleep again") {
    aio::io_context context;
    const auto guard = aio::make_work_guard(context);
    support::before_next(call::wait, [&] { const std::jthread stopper([&] { context.stop(); }); });
    run_all(context);

    const support::call_counter calls;
    context.run_for(30ms);
    CHECK(calls[call::wait] <= 2);
}
