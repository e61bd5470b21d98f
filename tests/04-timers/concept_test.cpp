#include <support/loop.hpp>

using std::chrono::steady_clock;

TEST_CASE("a timer never fires early") {
    aio::io_context context;
    aio::steady_timer timer(context, 900us);
    steady_clock::time_point fired;
    timer.async_wait([&](error_code) { fired = steady_clock::now(); });

    context.run();
    CHECK(fired >= timer.expiry());
}

TEST_CASE("timers fire by deadline and equal deadlines in the order started") {
    aio::io_context context;
    const auto soon = steady_clock::now() + 2ms;
    aio::steady_timer a(context, soon + 1ms);
    aio::steady_timer b(context, soon);
    aio::steady_timer c(context, soon);
    aio::steady_timer d(context, soon);
    std::string order;
    a.async_wait([&](error_code) { order += 'a'; });
    b.async_wait([&](error_code) { order += 'b'; });
    c.async_wait([&](error_code) { order += 'c'; });
    d.async_wait([&](error_code) { order += 'd'; });

    context.run();
    CHECK(order == "bcda");
}

TEST_CASE("cancelling a timer completes its wait with operation_aborted") {
    aio::io_context context;
    aio::steady_timer timer(context, 1h);
    outcome wait;
    timer.async_wait(wait.handler());

    CHECK(timer.cancel() == 1);
    context.run();
    CHECK(wait.aborted());
}

TEST_CASE("a timer puts a limit on a wait for a silent socket") {
    aio::io_context context;
    connection link(context);
    outcome read;
    link.socket.async_wait(tcp::socket::wait_read, read.handler());
    aio::steady_timer limit(context, 2ms);
    limit.async_wait([&](error_code) { link.socket.close(); });

    context.run();
    CHECK(read.aborted());
}

TEST_CASE("it is too late to cancel a timer that is already due") {
    aio::io_context context;
    aio::steady_timer first(context, -2s);
    aio::steady_timer second(context, -1s);
    outcome wait;
    first.async_wait([&](error_code) { CHECK(second.cancel() == 0); });
    second.async_wait(wait.handler());

    context.run();
    CHECK(wait.succeeded());
}
