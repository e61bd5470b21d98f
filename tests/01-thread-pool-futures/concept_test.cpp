#include <support/test.hpp>

#include <csignal>

TEST_CASE("submit returns before the task has finished") {
    std::latch go(1);
    aio::thread_pool pool(1);
    std::future<int> answer = pool.submit([&] {
        go.wait();
        return 42;
    });

    CHECK(answer.wait_for(0s) == std::future_status::timeout);
    go.count_down();
    CHECK(answer.get() == 42);
}

TEST_CASE("a task's exception comes out of its future") {
    aio::thread_pool pool(1);
    auto failed = pool.submit([] { throw std::runtime_error("no luck"); });

    CHECK_THROWS_WITH(failed.get(), "no luck");
    CHECK(pool.submit([] { return 1; }).get() == 1);
}

TEST_CASE("async_request returns before the server has answered") {
    support::listener server;
    aio::thread_pool pool(1);
    auto reply = aio::async_request(pool, server.endpoint(), "ping");

    peer client = server.accept();
    CHECK(client.receive_to_end() == "ping");
    CHECK(reply.wait_for(0s) == std::future_status::timeout);

    client.send("pong");
    client.close();
    CHECK(reply.get() == "pong");
}

TEST_CASE("a waiting request holds its thread and later work has to queue") {
    support::listener server;
    aio::thread_pool pool(1);
    auto reply = aio::async_request(pool, server.endpoint(), "ping");
    auto later = pool.submit([] { return "at last"; });

    peer client = server.accept();
    CHECK(client.receive_to_end() == "ping");
    CHECK(later.wait_for(0s) == std::future_status::timeout);

    client.close();
    CHECK(later.get() == std::string("at last"));
}

TEST_CASE("a failed connect reaches the caller as its own error") {
    const refusing_port nobody;
    aio::thread_pool pool(1);
    auto reply = aio::async_request(pool, nobody.endpoint(), "ping");

    const error_code error = error_from([&] { return reply.get(); });
    CHECK(error == aio::error::connection_refused);
    CHECK(error == std::errc::connection_refused);
}

#if defined(SIGPIPE) // Windows has no such signal.
TEST_CASE("writing to a peer that has gone is an error and not a signal") {
    support::listener server;
    aio::thread_pool pool(1);
    auto reply = aio::async_request(pool, server.endpoint(), pattern(more_than_fits));

    peer client = server.accept();
    client.finish_sending();
    client.receive(1);
    client.close();

    CHECK(error_from([&] { return reply.get(); }));
}
#endif
