#include <support/loop.hpp>

#include <algorithm>
#include <functional>

TEST_CASE("a second read does not overtake one that is queued") {
    aio::io_context context;
    connection link(context);
    std::string first = "?";
    std::string second = "?";
    outcome reads;
    link.socket.async_read_some(aio::buffer(first), reads.handler());
    link.remote.send("12");
    std::this_thread::sleep_for(2ms); // A try would now succeed, but the loop has not run.
    link.socket.async_read_some(aio::buffer(second), reads.handler());

    context.run();
    CHECK(first == "1");
    CHECK(second == "2");
}

TEST_CASE("a client whose reads always succeed neither starves others nor grows the stack") {
    aio::io_context context;
    connection greedy(context);
    connection modest(context);
    constexpr int total = 5000;
    greedy.remote.send(std::string(total, 'x'));

    int reads = 0;
    int reads_when_served = total;
    int depth = 0;
    int deepest = 0;
    std::array<char, 1> byte{};
    std::function<void(error_code, std::size_t)> read_on = [&](error_code, std::size_t) {
        deepest = std::max(deepest, ++depth);
        if (reads == 10) {
            modest.remote.send("x");
            std::this_thread::sleep_for(2ms);
        }
        if (++reads <= total) {
            greedy.socket.async_read_some(aio::buffer(byte), read_on);
        }
        --depth;
    };
    std::array<char, 1> other{};
    modest.socket.async_read_some(aio::buffer(other),
                                  [&](error_code, std::size_t) { reads_when_served = reads; });
    aio::post(context, [&] { read_on({}, 0); });

    context.run();
    CHECK(reads_when_served < 1000);
    CHECK(deepest == 1);
}

TEST_CASE("cancelling a read that has already taken its bytes still reports them") {
    aio::io_context context;
    connection link(context);
    link.remote.send("abc");
    link.await_arrival();
    std::string data(3, '?');
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    link.socket.cancel();
    run_all(context);

    aio::async_read(link.socket, aio::buffer(data) + read.bytes, [](error_code, std::size_t) {});
    context.run();
    CHECK(read.aborted() == (read.bytes == 0));
    CHECK(data == "abc");
}
