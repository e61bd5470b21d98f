#include <support/test.hpp>

#include <mutex>

TEST_CASE("destroying a pool breaks the promises of its queued tasks") {
    std::latch started(1);
    std::shared_future<void> queued;
    std::future<void> running;
    {
        std::mutex mutex;
        aio::thread_pool pool(1);
        std::unique_lock until_queued_is_set(mutex);
        running = pool.submit([&] {
            started.count_down();
            const std::scoped_lock lock(mutex);
            std::shared_future(queued).wait(); // Until the destructor has dropped that task.
        });
        queued = pool.submit([] {}).share();
        until_queued_is_set.unlock();
        started.wait();
    }
    CHECK_NOTHROW(running.get());
    CHECK(error_from([&] { return queued.get(); }) == std::future_errc::broken_promise);
}

TEST_CASE("join waits for every task including those that tasks submit") {
    std::atomic<int> done = 0;
    aio::thread_pool pool(4);
    for (int i = 0; i < 200; ++i) {
        pool.submit([&] { pool.submit([&] { ++done; }); });
    }
    pool.join();
    CHECK(done == 200);
}

TEST_CASE("a task submitted after join fails instead of hanging") {
    aio::thread_pool pool(1);
    pool.join();
    CHECK(error_from([&] { pool.submit([] {}).get(); }) == std::future_errc::broken_promise);
}

TEST_CASE("a pool of N threads runs N tasks at once") {
    std::latch together(8);
    std::atomic<int> done = 0;
    aio::thread_pool pool(8);
    for (int i = 0; i < 8; ++i) {
        pool.submit([&] {
            together.arrive_and_wait();
            ++done;
        });
    }
    pool.join();
    CHECK(done == 8);
}

TEST_CASE("a task and its result may be move-only") {
    aio::thread_pool pool(1);
    auto result =
        pool.submit([owned = std::make_unique<int>(7)]() mutable { return std::move(owned); });
    CHECK(*result.get() == 7);
}

TEST_CASE("a pool with no threads is refused") {
    CHECK_THROWS_AS(aio::thread_pool(0), std::invalid_argument);
}

TEST_CASE("a large request and a large reply arrive whole") {
    const std::string bytes = pattern(more_than_fits);
    support::listener server;
    aio::thread_pool pool(1);
    auto reply = aio::async_request(pool, server.endpoint(), bytes);

    peer client = server.accept();
    client.send(client.receive_to_end());
    client.close();
    CHECK((reply.get() == bytes));
}

TEST_CASE("a reply past the limit is refused and one at the limit is not") {
    support::listener server;
    aio::thread_pool pool(1);
    const auto ask = [&](const std::string& answer) {
        auto reply = aio::async_request(pool, server.endpoint(), "", 4);
        server.accept().send(answer);
        return error_from([&] { return reply.get(); });
    };
    CHECK_FALSE(ask("four"));
    CHECK(ask("seven") == aio::error::message_size);
}

TEST_CASE("addresses are parsed and printed and nonsense is refused") {
    CHECK(aio::ip::make_address("127.0.0.1").to_string() == "127.0.0.1");
    CHECK(aio::ip::make_address("0:0::1").to_string() == "::1");
    CHECK(tcp::endpoint(tcp::v6(), 80).address().is_v6());
    CHECK(tcp::endpoint(tcp::v4(), 80).port() == 80);
    for (const char* text : {"", "localhost", "127.0.0", "127.0.0.256", ":::"}) {
        CHECK(error_from([&] { aio::ip::make_address(text); }) == aio::error::invalid_argument);
    }
}

TEST_CASE("a buffer never reaches past its storage") {
    std::array<int, 4> numbers{};
    CHECK(aio::buffer(numbers).size() == sizeof numbers);
    CHECK(aio::buffer(numbers, 3).size() == 3);
    CHECK(aio::buffer(numbers, 1000).size() == sizeof numbers);
    CHECK((aio::buffer(numbers) + 1000).size() == 0);
}
