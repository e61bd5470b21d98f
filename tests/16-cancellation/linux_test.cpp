#include <support/coroutines.hpp>
#include <support/linux/overheads.hpp>

TEST_CASE("once warm a timeout and a race allocate nothing") {
    aio::io_context context(1);
    aio::steady_timer timer(context);
    const auto count = [&]() -> aio::awaitable<std::size_t> {
        support::overhead_counter counter;
        for (int i = 0; i < 200; ++i) {
            if (i == 100) {
                counter = {};
            }
            co_await timer.async_wait(aio::cancel_after(1h));
            co_await aio::when_all(sleep_for(0s), sleep_for(0s));
        }
        co_return counter.allocations();
    };
    CHECK(run_coroutine(context, count) == 0);
}

TEST_CASE("an operation that nobody can cancel takes no lock for the chance") {
    aio::io_context context(1);
    aio::steady_timer timer(context, 1h);
    std::size_t locks = 0;
    aio::post(context, [&] {
        const support::overhead_counter counter;
        timer.async_wait(aio::bind_cancellation_slot({}, aio::detached));
        locks = counter.locks();
    });
    context.poll();
    CHECK(locks <= 1); // The loop's own.
}
