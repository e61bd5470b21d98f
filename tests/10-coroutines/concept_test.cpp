#include <support/my_async_read_some.hpp>

namespace {

aio::awaitable<int> slow_square(int number) {
    aio::steady_timer timer(co_await aio::this_coro::executor, 1ms);
    co_await timer.async_wait();
    co_return (number * number);
}

} // namespace

TEST_CASE("a coroutine awaits others and returns a value") {
    aio::io_context context;
    const auto add_squares = []() -> aio::awaitable<int> {
        const int first = co_await slow_square(3);
        co_return first + co_await slow_square(4);
    };

    std::future<int> sum = aio::co_spawn(context, add_squares, aio::use_future);
    context.run();
    CHECK(sum.get() == 25);
}

TEST_CASE("use_awaitable starts nothing before co_await") {
    aio::io_context context;
    aio::steady_timer timer(context, 1h);
    const auto wait = timer.async_wait(aio::use_awaitable);

    CHECK(timer.cancel() == 0);
    CHECK(context.run() == 0);
}

TEST_CASE("two coroutines take turns on one thread") {
    aio::io_context context;
    std::string order;
    const auto speak = [&](char name) -> aio::awaitable<void> {
        for (int i = 0; i < 3; ++i) {
            order += name;
            co_await aio::post(context);
        }
    };
    aio::co_spawn(context, speak('a'), aio::detached);
    aio::co_spawn(context, speak('b'), aio::detached);
    CHECK(order.empty());

    context.run();
    CHECK(order == "ababab");
}

TEST_CASE("an error is thrown from co_await unless the token says otherwise") {
    aio::io_context context;
    connection link(context);
    link.remote.close();
    error_code redirected;
    const auto read_twice = [&]() -> aio::awaitable<void> {
        std::array<char, 16> data{};
        co_await link.socket.async_read_some(aio::buffer(data), aio::redirect_error(redirected));
        co_await link.socket.async_read_some(aio::buffer(data));
    };

    auto done = aio::co_spawn(context, read_twice, aio::use_future);
    context.run();
    CHECK(redirected == aio::error::eof);
    CHECK(error_from([&] { return done.get(); }) == aio::error::eof);
}

TEST_CASE("an operation of your own can be awaited as it is") {
    aio::io_context context;
    connection link(context);
    link.remote.send("hello");
    const auto read = [&]() -> aio::awaitable<std::size_t> {
        std::array<char, 16> data{};
        co_return co_await my_async_read_some(link.socket, aio::buffer(data), aio::use_awaitable);
    };

    auto count = aio::co_spawn(context, read, aio::use_future);
    context.run();
    CHECK(count.get() == 5);
}

TEST_CASE("a million awaits that finish at once leave the stack flat") {
    aio::io_context context;
    const auto one = []() -> aio::awaitable<int> { co_return 1; };
    const auto count = [&]() -> aio::awaitable<int> {
        int total = 0;
        while (total < 1'000'000) {
            total += co_await one();
        }
        co_return total;
    };

    auto total = aio::co_spawn(context, count, aio::use_future);
    context.run();
    CHECK(total.get() == 1'000'000);
}

TEST_CASE("co_spawn keeps a lambda and its captures alive") {
    aio::io_context context;
    auto text = std::make_shared<std::string>("captured");
    const std::weak_ptr<std::string> watch = text;
    auto measure = [text = std::move(text)]() -> aio::awaitable<std::size_t> {
        co_await slow_square(1);
        co_return text->size();
    };

    auto length = aio::co_spawn(context, std::move(measure), aio::use_future);
    REQUIRE_FALSE(watch.expired());
    context.run();
    CHECK(length.get() == 8);
}
