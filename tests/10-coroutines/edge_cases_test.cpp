#include <support/background_loop.hpp>
#include <support/coroutines.hpp>
#include <support/every_operation.hpp>

#include <algorithm>

namespace {

struct notes_destruction {
    std::vector<int>& log;
    int level;

    ~notes_destruction() { log.push_back(level); }
};

// Level 0 is the innermost frame. It sleeps.
aio::awaitable<void> nest(int level, std::vector<int>& log, std::chrono::hours sleep) {
    const notes_destruction note{log, level};
    if (level > 0) {
        co_await nest(level - 1, log, sleep);
    } else {
        co_await sleep_for(sleep);
    }
}

} // namespace

TEST_CASE("destroying the context destroys each suspended frame once and innermost first") {
    std::vector<int> log;
    {
        aio::io_context context;
        aio::co_spawn(context, nest(99'999, log, 1h),
                      [](const std::exception_ptr&) { FAIL_CHECK("this handler must not run"); });
        context.poll();
        CHECK(log.empty());
    }
    CHECK(log.size() == 100'000);
    CHECK(std::ranges::is_sorted(log));
}

TEST_CASE("a hundred thousand nested coroutines return without recursion") {
    aio::io_context context;
    std::vector<int> log;
    run_coroutine(context, nest(99'999, log, 0h));
    CHECK(log.size() == 100'000);
}

TEST_CASE("a coroutine that never starts frees its arguments") {
    const auto argument = std::make_shared<int>(0);
    const auto touch = [](std::shared_ptr<int> value) -> aio::awaitable<void> {
        ++*value;
        co_return;
    };
    {
        aio::io_context context;
        const auto never_awaited = touch(argument);
        const auto never_started = aio::co_spawn(context, touch(argument));
        aio::co_spawn(context, touch(argument), aio::detached);
        CHECK(argument.use_count() == 4);
    }
    CHECK(*argument == 0);
    CHECK(argument.use_count() == 1);
}

TEST_CASE("an exception passes up through nested coroutines and can be caught on the way") {
    aio::io_context context;
    const auto thrower = []() -> aio::awaitable<int> {
        co_await sleep_for(0s);
        throw std::runtime_error("inner");
    };
    const auto catcher = [&]() -> aio::awaitable<std::string> {
        try {
            co_await thrower();
        } catch (const std::runtime_error& failure) {
            co_return failure.what();
        }
        co_return "nothing";
    };
    CHECK(run_coroutine(context, catcher) == "inner");
    CHECK_THROWS_WITH(run_coroutine(context, thrower), "inner");
}

TEST_CASE("detached drops an exception and a handler can send it out through run") {
    aio::io_context context;
    const auto thrower = []() -> aio::awaitable<void> {
        throw std::runtime_error("oops");
        co_return;
    };
    aio::co_spawn(context, thrower, aio::detached);
    CHECK_NOTHROW(run_all(context));

    aio::co_spawn(context, thrower,
                  [](const std::exception_ptr& failure) { std::rethrow_exception(failure); });
    CHECK_THROWS_WITH(context.run(), "oops");
    CHECK(context.run() == 0);
}

TEST_CASE("a result may be move-only and a child's needs no default constructor") {
    aio::io_context context;
    const auto make_socket = [&]() -> aio::awaitable<tcp::socket> {
        co_return tcp::socket(context);
    };
    const auto outer = [&]() -> aio::awaitable<std::unique_ptr<tcp::socket>> {
        co_return std::make_unique<tcp::socket>(co_await make_socket());
    };
    CHECK(run_coroutine(context, outer) != nullptr);
}

TEST_CASE("awaiting an awaitable twice is an error and not a crash") {
    aio::io_context context;
    const auto twice = []() -> aio::awaitable<void> {
        auto child = sleep_for(0s);
        co_await std::move(child);
        co_await std::move(child); // NOLINT(bugprone-use-after-move)
    };
    CHECK_THROWS_AS(run_coroutine(context, twice), std::logic_error);
}

TEST_CASE("every operation takes use_awaitable and redirect_error") {
    aio::io_context context;
    error_code error;
    const auto finish = [&]<class T>(aio::awaitable<T> operation) {
        run_coroutine(context, [&]() -> aio::awaitable<void> { co_await std::move(operation); });
        CHECK_FALSE(error);
    };
    CHECK(use_every_operation(context, aio::redirect_error(aio::use_awaitable, error), finish) ==
          "abcd");
}

TEST_CASE("a coroutine resumes on its own executor whatever it awaited") {
    aio::io_context context;
    aio::io_context other;
    const background_loop other_loop(other);
    aio::thread_pool pool(1);
    const auto home = std::this_thread::get_id();
    const auto where = []() -> aio::awaitable<std::thread::id> {
        co_return std::this_thread::get_id();
    };

    run_coroutine(context, [&]() -> aio::awaitable<void> {
        const auto away = co_await aio::co_spawn(pool, where);
        CHECK(away != home);
        CHECK(std::this_thread::get_id() == home);

        aio::steady_timer timer(other, 1ms);
        co_await timer.async_wait(aio::as_tuple);
        CHECK(std::this_thread::get_id() == home);

        error_code error;
        co_await timer.async_wait(aio::redirect_error(aio::use_awaitable, error));
        CHECK(std::this_thread::get_id() == home);
    });
}

TEST_CASE("a coroutine on a pool of several threads can await thousands of times") {
    aio::thread_pool pool(3);
    const auto count = [&]() -> aio::awaitable<int> {
        int total = 0;
        for (; total < 3000; ++total) {
            co_await aio::post(pool);
        }
        co_return total;
    };
    CHECK(aio::co_spawn(pool, count, aio::use_future).get() == 3000);
}

TEST_CASE(
    "a coroutine that has ended holds its pool no longer though its caller has yet to resume") {
    aio::io_context context;
    {
        aio::thread_pool pool(1);
        const auto on_pool = []() -> aio::awaitable<void> { co_return; };
        const auto caller = [&]() -> aio::awaitable<void> {
            context.stop();
            co_await aio::co_spawn(pool, on_pool);
        };
        aio::co_spawn(context, caller, aio::detached);
        context.run();
        pool.join();
    }
    context.restart();
    CHECK(context.run() > 0);
}
