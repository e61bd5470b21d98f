#include <support/background_loop.hpp>
#include <support/coroutines.hpp>
#include <support/every_operation.hpp>
#include <support/one_thread_context.hpp>

#include <cstdint>

#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#endif

namespace {

// A handler that writes down each address at which it has been stored.
template <std::size_t Alignment>
struct alignas(Alignment) traveller {
    std::vector<const void*>* visited;

    explicit traveller(std::vector<const void*>& log) : visited(&log) {}
    traveller(traveller&& other) noexcept : visited(other.visited) { visited->push_back(this); }
    void operator()() const {}
};

} // namespace

#if !defined(_WIN32) // GCC cannot align a variable on the stack there.
TEST_CASE("an over-aligned handler is stored at its alignment every time") {
    aio::io_context context;
    std::vector<const void*> visited;
    run_coroutine(context, [&]() -> aio::awaitable<void> {
        const auto post_one = [&] { aio::post(context, traveller<256>(visited)); };
        for (int i = 0; i < 20; ++i) {
            post_one();
            co_await aio::post(context);
        }
    });
    for (const void* address : visited) {
        CHECK(reinterpret_cast<std::uintptr_t>(address) % 256 == 0);
    }
}
#endif

#if __has_feature(address_sanitizer)
TEST_CASE("AddressSanitizer still sees a recycled frame as freed") {
    aio::io_context context;
    const auto leak_a_local = [&]() -> aio::awaitable<const void*> {
        const int local = 0;
        const void* address = &local;
        co_await aio::post(context);
        co_return address;
    };
    const auto look = [&]() -> aio::awaitable<bool> {
        const void* dangling = co_await leak_a_local();
        co_return __asan_address_is_poisoned(dangling) != 0;
    };
    CHECK(run_coroutine(context, look));
}
#endif

TEST_CASE("handlers of every size keep their bytes through recycling") {
    aio::io_context context;
    int intact = 0;
    const auto post_sized = [&]<std::size_t Size>(std::array<char, Size> bytes) {
        bytes.fill(static_cast<char>(Size));
        aio::post(context, [&intact, bytes] {
            intact += bytes.front() == static_cast<char>(Size) && bytes.back() == bytes.front();
        });
    };
    int rounds = 0;
    keep_busy_until(context, [&] {
        post_sized(std::array<char, 1>());
        post_sized(std::array<char, 33>());
        post_sized(std::array<char, 8100>());
        post_sized(std::array<char, 20001>());
        return ++rounds == 50;
    });
    context.run();
    CHECK(intact == 200);
}

TEST_CASE("with a hint of one a second run is an error and the first goes on") {
    aio::io_context context = one_thread_context();
    const background_loop loop(context);
    aio::post(context, aio::use_future).get();
    CHECK_THROWS_AS(context.poll(), std::logic_error);
    CHECK_NOTHROW(aio::post(context, aio::use_future).get());
}

TEST_CASE("with a hint of one other threads may still start every operation") {
    aio::io_context context = one_thread_context();
    const background_loop loop(context);
    CHECK(use_every_operation(context, aio::use_future,
                              [](auto future) { static_cast<void>(future.get()); }) == "abcd");
}

TEST_CASE("with a hint of one a guard may be taken on one thread and released on another") {
    aio::io_context context = one_thread_context();
    std::atomic<bool> released = false;
    std::jthread other;
    auto outside = aio::make_work_guard(context);
    aio::post(context, [&] {
        other = std::jthread([&, inside = aio::make_work_guard(context)] {
            background_loop::let_it_sleep();
            released = true;
        });
        outside.reset();
    });
    context.run();
    CHECK(released);
}

TEST_CASE("with a hint of one stop and exceptions lose no handler") {
    aio::io_context context = one_thread_context();
    std::string order;
    aio::post(context, [&] {
        aio::post(context, [&] { context.stop(); });
        aio::post(context, [] { throw std::runtime_error("oops"); });
        aio::post(context, [&] { order += "last"; });
    });
    CHECK(run_all(context) == 2);
    CHECK_THROWS_WITH(context.run(), "oops");
    CHECK(order.empty());
    std::jthread([&] { context.run(); }).join();
    CHECK(order == "last");
}

TEST_CASE("with a hint of one a busy thread starves no socket and no timer and no other thread") {
    aio::io_context context = one_thread_context();
    connection link(context);
    aio::steady_timer timer(context, 1ms);
    outcome events;
    timer.async_wait(events.handler());
    link.socket.async_wait(tcp::socket::wait_read, events.handler());
    keep_busy_until(context, [&] { return events.calls == 2; });
    const std::jthread other([&] { aio::post(context, [&] { link.remote.send("x"); }); });
    context.run();
    CHECK(events.calls == 2);
}

TEST_CASE("with a hint of one destroying the context destroys what its thread posted") {
    const auto alive = std::make_shared<int>();
    {
        aio::io_context context = one_thread_context();
        aio::post(context, [&] {
            aio::post(context, [alive] {});
            context.stop();
        });
        context.run();
        CHECK(alive.use_count() == 2);
    }
    CHECK(alive.use_count() == 1);
}
