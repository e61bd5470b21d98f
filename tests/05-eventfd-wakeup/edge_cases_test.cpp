#include <support/background_loop.hpp>

TEST_CASE("no wake-up is lost in thousands of hand-overs") {
    std::atomic<int> done = 0;
    aio::io_context context;
    const background_loop loop(context);
    for (int i = 0; i < 2000; ++i) {
        aio::post(context, [&] {
            ++done;
            done.notify_one();
        });
        done.wait(i);
    }
    CHECK(done == 2000);
}

TEST_CASE("posts from several threads all run and each thread's in order") {
    aio::io_context context;
    std::array<int, 4> next{};
    int out_of_order = 0;
    std::vector<std::jthread> posters;
    posters.reserve(next.size());
    for (int& expected : next) {
        posters.emplace_back([&, guard = aio::make_work_guard(context)] {
            for (int i = 0; i < 2000; ++i) {
                aio::post(context, [&, i] { out_of_order += expected++ != i; });
            }
        });
    }
    CHECK(context.run() == 8000);
    CHECK(out_of_order == 0);
}

TEST_CASE("the loop may be destroyed while the last poster is still returning") {
    for (int round = 0; round < 200; ++round) {
        std::jthread poster;
        const auto context = std::make_unique<aio::io_context>();
        auto guard = aio::make_work_guard(*context);
        poster = std::jthread(
            [&guard, to = context->get_executor()] { aio::post(to, [&guard] { guard.reset(); }); });
        CHECK(context->run() == 1);
    }
}

TEST_CASE("run returns when the last copy of a guard is released on another thread") {
    aio::io_context context;
    auto guard = aio::make_work_guard(context);
    auto copy = guard;
    guard.reset();
    guard.reset();
    context.poll();
    CHECK_FALSE(context.stopped());

    const std::jthread releaser([moved = std::move(copy)] { background_loop::let_it_sleep(); });
    context.run();
    CHECK(context.stopped());
}

TEST_CASE("a work guard holds up a pool's join") {
    aio::thread_pool pool(1);
    bool ran = false;
    const std::jthread late([&, guard = aio::make_work_guard(pool)] {
        background_loop::let_it_sleep();
        aio::post(pool, [&] { ran = true; });
    });
    pool.join();
    CHECK(ran);
}

TEST_CASE("threads may run a context one after another") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());
    std::jthread([&] { run_briefly(context); }).join();
    link.remote.send("x");
    std::jthread([&] { context.run(); }).join();
    CHECK(wait.succeeded());
}

TEST_CASE("a pending handler may hold a guard on the context that destroys it") {
    const auto alive = std::make_shared<int>();
    {
        aio::io_context context;
        aio::post(context, [alive, guard = aio::make_work_guard(context)] {});
    }
    CHECK(alive.use_count() == 1);
}

TEST_CASE("an I/O object keeps its executor and refuses one that has no loop") {
    aio::io_context context;
    aio::thread_pool pool(1);
    CHECK(tcp::socket(context).get_executor() == context.get_executor());
    CHECK(aio::steady_timer(context.get_executor()).get_executor() == context.get_executor());
    CHECK_THROWS_AS(tcp::socket{pool}, std::invalid_argument);
    CHECK_THROWS_AS(aio::steady_timer{aio::any_io_executor()}, std::invalid_argument);
}
