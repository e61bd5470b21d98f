#include <support/coroutines.hpp>
#include <support/run_on_threads.hpp>

TEST_CASE("handlers run at the same time when several threads call run") {
    aio::io_context context;
    std::latch together(3);
    for (int i = 0; i < 3; ++i) {
        aio::post(context, [&] { together.arrive_and_wait(); });
    }

    run_on_threads(context, 3);
    CHECK(together.try_wait());
}

TEST_CASE("a strand runs its handlers one at a time and in order") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    int counter = 0; // No atomic and no mutex.
    int in_order = 0;
    for (int i = 0; i < 5000; ++i) {
        aio::post(strand, [&, i] { in_order += counter++ == i; });
    }

    run_on_threads(context, 4);
    CHECK(in_order == 5000);
}

TEST_CASE("a handler runs on its bound executor or else on its object's") {
    aio::io_context context;
    const auto objects = aio::make_strand(context);
    const auto bound = aio::make_strand(context);
    aio::steady_timer timer(objects, 1ms);
    std::array<bool, 2> at_home{};
    timer.async_wait([&](error_code) { at_home[0] = objects.running_in_this_thread(); });
    timer.async_wait(aio::bind_executor(
        bound, [&](error_code) { at_home[1] = bound.running_in_this_thread(); }));

    run_on_threads(context, 2);
    CHECK(at_home == std::array{true, true});
}

TEST_CASE("a coroutine comes back to its strand after every await") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    int on_strand = 0;
    const auto count = [&]() -> aio::awaitable<void> {
        aio::steady_timer timer(context); // Not on the strand itself.
        for (int i = 0; i < 100; ++i) {
            co_await timer.async_wait();
            on_strand += strand.running_in_this_thread();
        }
    };
    aio::co_spawn(strand, count, aio::detached);
    aio::co_spawn(strand, count, aio::detached);

    run_on_threads(context, 3);
    CHECK(on_strand == 200);
}

TEST_CASE("dispatch runs at once on its own executor and posts from anywhere else") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    std::string order;
    aio::dispatch(strand, [&] {
        aio::dispatch(strand, [&] { order += "inner "; });
        order += "outer";
    });
    CHECK(order.empty());

    context.run();
    CHECK(order == "inner outer");
}

TEST_CASE("a handler that blocks keeps neither sockets nor timers nor handlers from the others") {
    aio::io_context context;
    connection link(context);
    aio::steady_timer timer(context);
    std::array<char, 1> data{};
    std::latch served(3);
    aio::post(context, [&] {
        aio::post(context, [&] { served.count_down(); });
        timer.expires_after(1ms);
        timer.async_wait([&](error_code) { served.count_down(); });
        link.socket.async_read_some(aio::buffer(data),
                                    [&](error_code, std::size_t) { served.count_down(); });
        link.remote.send("x");
        served.wait();
    });

    run_on_threads(context, 2);
    CHECK(served.try_wait());
}

TEST_CASE("a strand goes on after one of its handlers throws") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    bool next_ran = false;
    aio::post(strand, [] { throw std::runtime_error("oops"); });
    aio::post(strand, [&] { next_ran = true; });

    CHECK_THROWS_WITH(context.run(), "oops");
    context.run();
    CHECK(next_ran);
}
