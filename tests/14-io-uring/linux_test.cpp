#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

TEST_CASE("a peer's half-close is not room to write") {
    aio::io_context context;
    connection link(context);
    link.remote.finish_sending();
    const std::size_t sent = link.fill();
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_write, wait.handler());

    const support::call_counter calls;
    context.run_for(30ms);
    CHECK(wait.calls == 0);
    CHECK(calls.total() < 20); // Nor a reason to spin.
    link.remote.receive(sent);
    context.run();
    CHECK(wait.succeeded());
}
