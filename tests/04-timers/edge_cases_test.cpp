#include <support/loop.hpp>

#include <algorithm>
#include <optional>
#include <random>

TEST_CASE("the longest waits do not overflow and can be cancelled") {
    aio::io_context context;
    std::array timers{aio::steady_timer(context, aio::steady_timer::time_point::max()),
                      aio::steady_timer(context, aio::steady_timer::duration::max()),
                      aio::steady_timer(context, std::chrono::hours::max()),
                      aio::steady_timer(context, std::chrono::years(40))};
    outcome waits;
    for (auto& timer : timers) {
        timer.async_wait(waits.handler());
        run_briefly(context);
    }
    CHECK(waits.calls == 0);
    for (auto& timer : timers) {
        CHECK(timer.cancel() == 1);
    }
    CHECK(context.run() == 4);
}

TEST_CASE("a deadline in the past fires at once but through the loop") {
    aio::io_context context;
    std::array timers{aio::steady_timer(context, aio::steady_timer::time_point::min()),
                      aio::steady_timer(context, std::chrono::hours::min()),
                      aio::steady_timer(context, 0s), aio::steady_timer(context)};
    for (auto& timer : timers) {
        outcome wait;
        timer.async_wait(wait.handler());
        CHECK(wait.calls == 0);
        run_all(context);
        CHECK(wait.succeeded());
    }
}

TEST_CASE("destroying a timer aborts a pending wait but not one that is due") {
    aio::io_context context;
    aio::steady_timer first(context, -2s);
    std::optional<aio::steady_timer> due(std::in_place, context, -1s);
    std::optional<aio::steady_timer> pending(std::in_place, context, 1h);
    outcome due_wait;
    outcome pending_wait;
    first.async_wait([&](error_code) {
        due.reset();
        pending.reset();
    });
    due->async_wait(due_wait.handler());
    pending->async_wait(pending_wait.handler());
    context.run();
    CHECK(due_wait.succeeded());
    CHECK(pending_wait.aborted());
}

TEST_CASE("a new deadline aborts every wait for the old one") {
    aio::io_context context;
    aio::steady_timer timer(context, 1h);
    std::array<outcome, 3> waits;
    timer.async_wait(waits[0].handler());
    timer.async_wait(waits[1].handler());
    run_briefly(context);
    CHECK(timer.expires_after(1ms) == 2);
    timer.async_wait(waits[2].handler());
    context.run();
    CHECK(waits[0].aborted());
    CHECK(waits[1].aborted());
    CHECK(waits[2].succeeded());
}

TEST_CASE("a handler that keeps posting starves neither a timer nor a socket") {
    aio::io_context context;
    connection link(context);
    aio::steady_timer timer(context, 2ms);
    outcome read;
    timer.async_wait([&](error_code) { link.remote.send("x"); });
    link.socket.async_wait(tcp::socket::wait_read, read.handler());
    keep_busy_until(context, [&] { return read.calls > 0; });
    context.run();
    CHECK(read.succeeded());
}

TEST_CASE("timers that are set and moved and cancelled at random fire in sorted order") {
    std::minstd_rand random(4);
    aio::io_context context;
    std::vector<aio::steady_timer> timers;  // Growing it moves timers that have waits.
    std::vector<std::pair<int, int>> fired; // Deadline, then order of starting.
    std::size_t pending = 0;
    const auto long_ago = std::chrono::steady_clock::now() - 1s;

    for (int step = 0; step < 3000; ++step) {
        timers.emplace_back(context);
        aio::steady_timer& timer = timers[random() % timers.size()];
        const int tick = static_cast<int>(random() % 50);
        pending -= timer.expires_at(long_ago + 1us * tick);
        if (random() % 4 != 0) {
            ++pending;
            timer.async_wait([&, tick, step](error_code error) {
                if (!error) {
                    fired.emplace_back(tick, step);
                }
            });
        }
        std::swap(timer, timers.back());
    }
    context.run();
    CHECK(fired.size() == pending);
    CHECK(std::ranges::is_sorted(fired));
}

TEST_CASE("destroying the context destroys a handler that owns its timer") {
    std::weak_ptr<aio::steady_timer> observer;
    {
        aio::io_context context;
        const auto timer =
            std::make_shared<aio::steady_timer>(context, aio::steady_timer::time_point::max());
        timer->async_wait([timer](error_code) { FAIL_CHECK("this handler must not run"); });
        observer = timer;
    }
    CHECK(observer.expired());
}
