#include <support/background_loop.hpp>
#include <support/every_operation.hpp>

TEST_CASE("every operation takes use_future from another thread") {
    aio::io_context context;
    const background_loop loop(context);
    CHECK(use_every_operation(context, aio::use_future,
                              [](auto future) { static_cast<void>(future.get()); }) == "abcd");
}

TEST_CASE("every operation takes as_tuple and deferred") {
    aio::io_context context;
    int completions = 0;
    const auto finish = [&](auto operation) {
        std::move(operation)([&](auto /*tuple*/) { ++completions; });
        run_all(context);
    };
    CHECK(use_every_operation(context, aio::as_tuple(aio::deferred), finish) == "abcd");
    CHECK(completions == 9);
}

TEST_CASE("a lazy operation outlives the temporaries that it was made from") {
    aio::io_context context;
    const support::listener server;
    tcp::socket socket(context);
    auto connect = socket.async_connect(*std::make_unique<tcp::endpoint>(server.endpoint()));
    CHECK_FALSE(socket.is_open());

    outcome connected;
    std::move(connect)(connected.handler());
    context.run();
    CHECK(connected.succeeded());
}

TEST_CASE("a lazy operation that is never started does nothing and frees its arguments") {
    const auto argument = std::make_shared<int>(0);
    {
        const auto initiation = [](auto, const std::shared_ptr<int>& starts) { ++*starts; };
        const auto unused = aio::async_initiate<void()>(initiation, aio::deferred, argument);
        CHECK(argument.use_count() == 2);
    }
    CHECK(*argument == 0);
    CHECK(argument.use_count() == 1);
}

TEST_CASE("a deferred operation that is kept can be started again") {
    aio::io_context context;
    const auto operation = aio::post(context);
    operation([] {});
    operation([] {});
    CHECK(context.run() == 2);
}

TEST_CASE("handlers and arguments and results may all be move-only") {
    aio::io_context context;
    const auto initiation = [&](auto handler, std::unique_ptr<int> value) {
        aio::post(context, [handler = std::move(handler), value = std::move(value)]() mutable {
            std::move(handler)(std::move(value));
        });
    };
    auto operation = aio::async_initiate<void(std::unique_ptr<int>)>(initiation, aio::as_tuple,
                                                                     std::make_unique<int>(40));
    int sum = 0;
    std::move(operation)(
        [&, two = std::make_unique<int>(2)](auto results) { sum = *std::get<0>(results) + *two; });
    context.run();
    CHECK(sum == 42);
}

TEST_CASE("destroying the context breaks the promise of a pending future") {
    std::future<void> never;
    {
        aio::io_context context;
        never = aio::post(context, aio::use_future);
    }
    CHECK(error_from([&] { return never.get(); }) == std::future_errc::broken_promise);
}

TEST_CASE("another thread may cancel and close while the loop sleeps") {
    aio::io_context context;
    const background_loop loop(context);
    connection link(context);
    aio::steady_timer timer(context, 1h);
    std::array<char, 4> data{};
    const auto aborts = [](auto future, auto action) {
        background_loop::let_it_sleep();
        action();
        return error_from([&] { return future.get(); }) == aio::error::operation_aborted;
    };
    const auto read = [&] {
        return link.socket.async_read_some(aio::buffer(data), aio::use_future);
    };

    CHECK(aborts(timer.async_wait(aio::use_future), [&] { timer.cancel(); }));
    CHECK(aborts(read(), [&] { link.socket.cancel(); }));
    CHECK(aborts(read(), [&] { link.socket.close(); }));
    CHECK(link.remote.receive_to_end().empty());
}

TEST_CASE("several threads use sockets of their own on one loop") {
    aio::io_context context;
    const background_loop loop(context);
    std::atomic<int> intact = 0;
    const auto talk = [&](unsigned seed) {
        for (unsigned round = 0; round < 25; ++round) {
            connection link(context);
            const std::string message = pattern(100, seed + round);
            std::string data(message.size(), '?');
            auto read = aio::async_read(link.socket, aio::buffer(data), aio::use_future);
            link.remote.send(message);
            intact += read.get() == message.size() && data == message;
        }
    };
    {
        const std::array threads{std::jthread(talk, 100), std::jthread(talk, 200),
                                 std::jthread(talk, 300)};
    }
    CHECK(intact == 75);
}
