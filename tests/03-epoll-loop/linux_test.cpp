#include <support/linux/system_calls.hpp>
#include <support/loop.hpp>

using support::call;

TEST_CASE("a socket that nobody waits on does not keep the loop awake") {
    aio::io_context context;
    connection quiet(context);
    connection noisy(context);
    outcome heard;
    quiet.socket.async_wait(tcp::socket::wait_read, [](error_code) {});
    noisy.socket.async_wait(tcp::socket::wait_read, heard.handler());
    noisy.remote.send("never read");
    noisy.remote.reset();
    run_until(context, [&] { return heard.calls > 0; });
    run_briefly(context);

    const support::call_counter calls;
    context.run_for(30ms);
    CHECK(calls[call::wait] <= 2);
}

TEST_CASE("a closed socket stays silent though a copy of its descriptor lives on") {
    aio::io_context context;
    connection quiet(context);
    connection copied(context);
    quiet.socket.async_wait(tcp::socket::wait_read, [](error_code) {});
    copied.socket.async_wait(tcp::socket::wait_read, [](error_code) {});
    const aio::detail::unique_handle copy(::dup(copied.socket.native_handle()));
    copied.socket.close();
    run_briefly(context);

    copied.remote.send("x");
    const support::call_counter calls;
    CHECK(context.poll() == 0);
    CHECK(calls.wasted(call::wait) == calls[call::wait]);
}

TEST_CASE("a signal does not end run") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());
    link.remote.send("x");
    support::fail_next(call::wait, EINTR, 3);
    context.run();
    CHECK(wait.succeeded());
}
