#include <support/background_loop.hpp>

TEST_CASE("shutting down the sending side does not end the wait for the reply") {
    aio::io_context context;
    connection link(context);
    const std::string request = pattern(more_than_fits); // So that the socket is watched for room.
    std::string reply(2, '?');
    outcome read;
    aio::async_read(link.socket, aio::buffer(reply), read.handler());
    bool shut_down = false;
    aio::async_write(link.socket, aio::buffer(request), [&](error_code, std::size_t) {
        link.socket.shutdown(tcp::socket::shutdown_send);
        shut_down = true;
    });
    auto received = std::async(std::launch::async, [&] { return link.remote.receive_to_end(); });
    run_until(context, [&] { return shut_down; });
    CHECK(received.get().size() == request.size());
    run_briefly(context);
    CHECK(read.calls == 0);

    link.remote.send("ok");
    context.run();
    CHECK(reply == "ok");
}

TEST_CASE("a peer that left before anyone waited still yields its data and then end of file") {
    aio::io_context context;
    connection link(context);
    link.remote.send("last words");
    link.remote.close();
    std::array<char, 64> data{};
    std::array<outcome, 2> reads;
    for (outcome& read : reads) {
        link.socket.async_read_some(aio::buffer(data), read.handler());
        run_all(context);
    }
    CHECK(reads[0].bytes == 10);
    CHECK(reads[1].failed_with(aio::error::eof));
}

TEST_CASE("the loop sleeps towards a deadline decades away and can still be woken") {
    aio::io_context context;
    const background_loop loop(context);
    aio::steady_timer timer(context, std::chrono::years(40));
    auto wait = timer.async_wait(aio::use_future);
    background_loop::let_it_sleep();
    CHECK(timer.cancel() == 1);
    CHECK(error_from([&] { return wait.get(); }) == aio::error::operation_aborted);
}
