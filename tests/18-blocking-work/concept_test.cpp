#include <support/coroutines.hpp>
#include <support/scratch_file.hpp>

using aio::random_access_file;

TEST_CASE("a file is written and read at offsets") {
    const scratch_file scratch("0123456789");
    aio::io_context context;
    random_access_file file(context, scratch.path(), random_access_file::read_write);
    std::string data(5, '?');

    run_coroutine(context, [&]() -> aio::awaitable<void> {
        co_await file.async_write_some_at(4, aio::buffer("abc", 3));
        co_await file.async_read_some_at(3, aio::buffer(data));
    });
    CHECK(data == "3abc7");
}

TEST_CASE("the result of blocking work arrives on the caller's executor") {
    const scratch_file scratch("x");
    aio::io_context context;
    random_access_file file(context, scratch.path(), random_access_file::read_only);
    std::array<char, 1> data{};
    std::thread::id handled_on;
    file.async_read_some_at(0, aio::buffer(data), [&](error_code, std::size_t) {
        handled_on = std::this_thread::get_id();
    });

    context.run();
    CHECK(handled_on == std::this_thread::get_id());
}

TEST_CASE("a name is resolved and its endpoints are tried until one answers") {
    aio::io_context context;
    const support::listener server;
    tcp::resolver resolver(context);
    tcp::socket socket(context);

    const auto reached = run_coroutine(context, [&]() -> aio::awaitable<tcp::endpoint> {
        auto found =
            co_await resolver.async_resolve("localhost", std::to_string(server.endpoint().port()));
        std::erase_if(found, [&](const tcp::endpoint& each) { return each != server.endpoint(); });
        co_return co_await aio::async_connect(socket, found);
    });
    CHECK(reached == server.endpoint());
}

TEST_CASE("a computation moves to a pool and back while the loop stays live") {
    aio::io_context context;
    aio::thread_pool pool(1);
    std::latch heartbeat(1);
    aio::steady_timer timer(context, 1ms);
    timer.async_wait([&](error_code) { heartbeat.count_down(); });
    const auto compute = [&]() -> aio::awaitable<int> {
        heartbeat.wait(); // On the loop's own thread this would never end.
        co_return 42;
    };

    run_coroutine(context, [&]() -> aio::awaitable<void> {
        const int answer = co_await aio::co_spawn(pool, compute);
        CHECK(answer == 42);
        CHECK(context.get_executor().running_in_this_thread());
    });
}

TEST_CASE("a file may be destroyed with operations in progress") {
    const scratch_file scratch(pattern(100'000));
    aio::io_context context;
    std::vector<std::string> buffers(50, std::string(100'000, '?'));
    int accounted_for = 0;
    {
        random_access_file file(context, scratch.path(), random_access_file::read_only);
        for (std::string& data : buffers) {
            file.async_read_some_at(0, aio::buffer(data), [&](error_code error, std::size_t count) {
                accounted_for += error ? error == aio::error::operation_aborted
                                       : data.starts_with(pattern(count));
            });
        }
    }
    context.run();
    CHECK(accounted_for == 50);
}
