#include <support/coroutines.hpp>
#include <support/echo_pair.hpp>
#include <support/linux/overheads.hpp>
#include <support/one_thread_context.hpp>

namespace {

// Awaits step() a few times to warm up, then counts what a thousand more allocate.
template <class Step>
std::size_t allocations_once_warm(aio::io_context& context, Step step) {
    return run_coroutine(context, [&]() -> aio::awaitable<std::size_t> {
        for (int i = 0; i < 10; ++i) {
            co_await step();
        }
        const support::overhead_counter counter;
        for (int i = 0; i < 1000; ++i) {
            co_await step();
        }
        co_return counter.allocations();
    });
}

aio::awaitable<void> do_nothing() {
    co_return;
}

} // namespace

TEST_CASE("once warm a round trip through callbacks allocates nothing") {
    aio::io_context context;
    echo_pair echo(context);
    echo.round_trip();
    echo.round_trip();

    const support::overhead_counter counter;
    for (int i = 0; i < 100; ++i) {
        echo.round_trip();
    }
    CHECK(counter.allocations() == 0);
}

TEST_CASE("once warm a round trip through a coroutine allocates nothing") {
    aio::io_context context;
    connection link(context);
    const auto round_trip = [&]() -> aio::awaitable<void> {
        std::array<char, 4096> data{};
        link.remote.send("ping");
        const std::size_t count = co_await link.socket.async_read_some(aio::buffer(data));
        co_await aio::async_write(link.socket, aio::buffer(data, count));
        link.remote.receive(count);
    };
    CHECK(allocations_once_warm(context, round_trip) == 0);
}

TEST_CASE("once warm a post and a timer wait allocate nothing") {
    aio::io_context context;
    aio::steady_timer timer(context);
    CHECK(allocations_once_warm(context, [&] { return aio::post(context); }) == 0);
    CHECK(allocations_once_warm(context, [&] { return timer.async_wait(); }) == 0);

    const auto with_callbacks = [&] {
        aio::post(context, [] {});
        timer.async_wait([](error_code) {});
        return timer.async_wait();
    };
    CHECK(allocations_once_warm(context, with_callbacks) == 0);
}

TEST_CASE("once warm a child coroutine and a co_spawn allocate nothing") {
    aio::io_context context;
    CHECK(allocations_once_warm(context, do_nothing) == 0);
    CHECK(allocations_once_warm(context, [&] { return aio::co_spawn(context, do_nothing); }) == 0);
}

TEST_CASE("with a hint of one the running thread posts and awaits and spawns without a lock") {
    aio::io_context context = one_thread_context();
    const auto count_locks = [&]() -> aio::awaitable<std::size_t> {
        const support::overhead_counter counter;
        for (int i = 0; i < 20; ++i) { // All within one turn of the loop.
            co_await aio::post(context);
            co_await do_nothing();
            co_await aio::co_spawn(context, do_nothing);
        }
        co_return counter.locks();
    };
    CHECK(run_coroutine(context, count_locks) == 0);
}

TEST_CASE("memory stays bounded when one thread allocates and another frees") {
    const support::overhead_counter counter;
    {
        aio::io_context context;
        for (int round = 0; round < 10; ++round) {
            std::jthread([&] {
                for (int i = 0; i < 5000; ++i) {
                    aio::post(context, [] {});
                }
            }).join();
            run_all(context);
        }
        CHECK(counter.blocks_held() < 1100);
    }
    CHECK(counter.blocks_held() <= 0); // The context gave the rest back.
}
