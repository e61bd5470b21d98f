#include <aio/net/socket_calls.hpp>
#include <support/background_loop.hpp>
#include <support/coroutines.hpp>

namespace {

// Has what the loop asks for, except interrupt().
struct deaf_backend : aio::detail::backend {
    void interrupt() = delete;
};

} // namespace

TEST_CASE("the seam is a concept and a backend that lacks a member does not fit") {
    CHECK(aio::detail::io_backend<aio::detail::backend>);
    CHECK_FALSE(aio::detail::io_backend<deaf_backend>);
}

TEST_CASE("a backend can be driven through the seam with no io_context at all") {
    using namespace aio::detail;
    support::listener server;
    unique_handle socket = *open_socket(tcp::v4());
    REQUIRE_FALSE(connect_to(socket.get(), server.endpoint()));
    peer remote = server.accept();

    backend waiter;
    op_queue<> ready;
    outcome wait;
    auto op = make_operation<io_operation>({}, wait.handler());
    op->handle = socket.get();
    REQUIRE_FALSE(waiter.register_descriptor(socket.get()));
    waiter.start_op(std::move(op), ready);
    CHECK(ready.empty());

    remote.send("x");
    std::mutex mutex;
    for (std::unique_lock lock(mutex); ready.empty();) {
        waiter.run(lock, never, ready);
    }
    CHECK(wait.calls == 0); // A backend finishes operations. Running handlers is the loop's job.
    complete(ready.pop());
    CHECK(wait.succeeded());
}

TEST_CASE("sockets and timers and wake-ups work together whichever backend waits") {
    aio::io_context context;
    connection link(context);
    const background_loop loop(context);
    const auto echo_after_a_pause = [&]() -> aio::awaitable<void> {
        std::array<char, 5> data{};
        co_await aio::async_read(link.socket, aio::buffer(data));
        co_await sleep_for(1ms);
        co_await aio::async_write(link.socket, aio::buffer(data));
    };

    auto done = aio::co_spawn(context, echo_after_a_pause, aio::use_future);
    link.remote.send("hello");
    CHECK(link.remote.receive(5) == "hello");
    done.get();
}
