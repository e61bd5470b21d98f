#include <support/background_loop.hpp>

TEST_CASE("a post from another thread wakes the loop and runs on the loop's thread") {
    std::promise<std::thread::id> ran_on;
    aio::io_context context;
    const background_loop loop(context);
    background_loop::let_it_sleep();

    aio::post(context, [&] { ran_on.set_value(std::this_thread::get_id()); });
    CHECK(ran_on.get_future().get() == loop.id());
}

TEST_CASE("a work guard keeps run from returning until a pool's result has come home") {
    aio::io_context context;
    aio::thread_pool pool(1);
    int answer = 0;
    aio::post(pool, [&, guard = aio::make_work_guard(context)] {
        const int result = std::stoi("42"); // Stands for slow work.
        aio::post(context, [&, result] { answer = result; });
    });

    context.run();
    CHECK(answer == 42);
}

TEST_CASE("stop from another thread ends a sleeping run") {
    aio::io_context context;
    const auto guard = aio::make_work_guard(context);
    const std::jthread stopper([&] {
        background_loop::let_it_sleep();
        context.stop();
    });

    CHECK(context.run() == 0);
    CHECK(context.stopped());
}

TEST_CASE("an executor is a place to run work and may be this very thread") {
    aio::io_context context;
    aio::thread_pool pool(1);
    const auto report = [](const aio::any_io_executor& executor, std::thread::id& thread) {
        aio::post(executor, [&thread] { thread = std::this_thread::get_id(); });
    };
    std::thread::id context_thread;
    std::thread::id pool_thread;
    report(context.get_executor(), context_thread);
    report(pool.get_executor(), pool_thread);

    context.run();
    pool.join();
    CHECK(context_thread == std::this_thread::get_id());
    CHECK(pool_thread != std::this_thread::get_id());
}
