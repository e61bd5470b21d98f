#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

TEST_CASE("a connect that is still in progress stays pending until it is aborted") {
    aio::io_context context;
    // Linux lets one client wait, and ignores the next.
    const support::listener full(loopback(), 0);
    const peer waiting(full.endpoint());
    tcp::socket socket(context);
    outcome connect;
    socket.async_connect(full.endpoint(), connect.handler());
    run_briefly(context);
    CHECK(connect.calls == 0);
    socket.close();
    context.run();
    CHECK(connect.aborted());
}

TEST_CASE("a cancelled write reports exactly what the peer will get") {
    aio::io_context context;
    connection link(context);
    const std::string bytes = pattern(more_than_fits);
    outcome write;
    aio::async_write(link.socket, aio::buffer(bytes), write.handler());
    run_briefly(context);
    link.socket.close();
    context.run();
    CHECK(write.aborted());
    CHECK(write.bytes > 0);
    CHECK((link.remote.receive_to_end() == bytes.substr(0, write.bytes)));
}
