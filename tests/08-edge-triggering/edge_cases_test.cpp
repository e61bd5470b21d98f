#include <support/loop.hpp>

TEST_CASE("end of file is seen when it came under the same edge as the last data") {
    aio::io_context context;
    connection link(context);
    std::array<char, 64> data{};
    outcome last_data;
    link.socket.async_read_some(aio::buffer(data), last_data.handler());
    link.remote.send("bye");
    link.remote.finish_sending(); // Both arrive before the loop looks.
    run_all(context);
    CHECK(last_data.bytes == 3); // A short read, yet the socket is not drained.

    outcome end;
    link.socket.async_read_some(aio::buffer(data), end.handler());
    context.run_for(10s);
    CHECK(end.failed_with(aio::error::eof));
}

TEST_CASE("a read that stops short at urgent data does not strand the rest") {
    aio::io_context context;
    connection link(context);
    std::array<char, 64> data{};
    outcome read;
    link.socket.async_read_some(aio::buffer(data), read.handler());
    link.remote.send("ab");
    link.remote.send_urgent('!');
    link.remote.send("cd");
    run_all(context);

    outcome rest;
    aio::async_read(link.socket, aio::buffer(data, 4 - read.bytes), rest.handler());
    context.run_for(10s);
    CHECK(rest.succeeded());
}

TEST_CASE("blocking reads and asynchronous ones can take turns") {
    aio::io_context context;
    connection link(context);
    std::array<char, 64> data{};
    for (int round = 0; round < 3; ++round) {
        link.remote.send("a");
        CHECK(link.socket.read_some(aio::buffer(data)) == 1);
        outcome read;
        link.socket.async_read_some(aio::buffer(data), read.handler());
        run_briefly(context);
        link.remote.send("bb");
        run_all(context);
        CHECK(read.bytes == 2);
    }
}
