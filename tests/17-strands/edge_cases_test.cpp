#include <support/background_loop.hpp>
#include <support/coroutines.hpp>
#include <support/every_operation.hpp>
#include <support/run_on_threads.hpp>
#include <support/server_process.hpp>

#include <deque>
#include <functional>

TEST_CASE("no thread leaves while a handler may still make work") {
    aio::io_context context;
    std::latch together(2);
    aio::post(context, [&] {
        background_loop::let_it_sleep(); // Nothing else is pending meanwhile.
        aio::post(context, [&] { together.arrive_and_wait(); });
        together.arrive_and_wait();
    });
    run_on_threads(context, 2);
    CHECK(context.stopped());
}

TEST_CASE("stop and the last guard each release every thread") {
    for (int round = 0; round < 20; ++round) {
        aio::io_context context;
        auto guard = aio::make_work_guard(context);
        const std::jthread other([&] {
            std::this_thread::sleep_for(100us * round);
            round % 2 == 0 ? context.stop() : guard.reset();
        });
        run_on_threads(context, 4);
        CHECK(context.stopped());
    }
}

TEST_CASE("when the thread in the backend leaves another takes its place") {
    aio::io_context context;
    connection link(context);
    outcome wait;
    link.socket.async_wait(tcp::socket::wait_read, wait.handler());
    std::jthread brief([&] { context.run_for(10ms); });
    background_loop::let_it_sleep();
    std::jthread lasting([&] { context.run(); });
    brief.join();
    link.remote.send("x");
    lasting.join();
    CHECK(wait.succeeded());
}

TEST_CASE("an exception leaves through one run and the other threads carry on") {
    aio::io_context context;
    aio::steady_timer timer(context, 5ms);
    outcome wait;
    timer.async_wait([&](error_code) { throw std::runtime_error("oops"); });
    timer.async_wait(wait.handler());
    std::atomic<int> caught = 0;
    const auto run = [&] {
        try {
            context.run();
        } catch (const std::runtime_error&) {
            ++caught;
        }
    };
    {
        const std::array threads{std::jthread(run), std::jthread(run), std::jthread(run)};
    }
    CHECK(caught == 1);
    CHECK(wait.succeeded());
}

TEST_CASE("an earlier timer from one thread wakes another that sleeps towards a later one") {
    aio::io_context context;
    aio::steady_timer late(context, 1h);
    aio::steady_timer soon(context);
    std::latch fired(1);
    late.async_wait(aio::detached);
    aio::post(context, [&] {
        background_loop::let_it_sleep();
        soon.expires_after(1ms);
        soon.async_wait([&](error_code) { fired.count_down(); });
        fired.wait();
        late.cancel();
    });
    run_on_threads(context, 2);
    CHECK(fired.try_wait());
}

TEST_CASE("every operation takes bind_executor and completes there") {
    aio::io_context context;
    aio::thread_pool pool(2);
    const auto strand = aio::make_strand(pool);
    std::atomic<int> on_strand = 0;
    const auto finish = [&](auto operation) {
        std::promise<void> done;
        auto finished = done.get_future();
        std::move(operation)([&, done = std::move(done)](auto&&...) mutable {
            on_strand += strand.running_in_this_thread();
            done.set_value();
        });
        run_all(context);
        finished.get();
    };
    CHECK(use_every_operation(context, aio::bind_executor(strand), finish) == "abcd");
    CHECK(on_strand == 9);
}

TEST_CASE("the inner steps of a composed operation stay on its handler's strand") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    aio::steady_timer timer(context);
    int on_strand = 0;
    auto steps = [&, left = 50](auto& self, error_code = {}) mutable {
        on_strand += strand.running_in_this_thread();
        if (left-- > 0) {
            timer.async_wait(std::move(self));
        } else {
            self.complete();
        }
    };
    auto token = aio::bind_executor(strand, [] {});
    aio::async_compose<decltype(token), void()>(steps, token, timer);
    run_on_threads(context, 3);
    CHECK(on_strand == 50);
}

TEST_CASE("an accepted socket can be given a strand of its own") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    const peer client(acceptor.local_endpoint());
    const auto strand = aio::make_strand(context);
    auto accepted = acceptor.async_accept(strand, aio::use_future);
    context.run();
    CHECK(accepted.get().get_executor() == strand);
}

TEST_CASE("a million dispatches leave the stack flat") {
    aio::io_context context(1);
    int left = 1'000'000;
    std::function<void()> again = [&] {
        if (--left > 0) {
            aio::dispatch(context, std::ref(again));
        }
    };
    aio::dispatch(context, std::ref(again));
    context.run();
    CHECK(left == 0);
    context.restart();
    run_coroutine(context, [&]() -> aio::awaitable<void> {
        for (; left < 100'000; ++left) {
            co_await aio::dispatch(context);
        }
    });
    CHECK(left == 100'000);
}

TEST_CASE("a busy strand does not starve the loop") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    aio::steady_timer timer(context, 1ms);
    outcome wait;
    timer.async_wait(wait.handler());
    std::function<void()> again = [&] {
        if (wait.calls == 0) {
            aio::post(strand, again);
        }
    };
    again();
    context.run();
    CHECK(wait.succeeded());
}

TEST_CASE("destroying the context destroys a strand's handlers though they hold the strand") {
    const auto alive = std::make_shared<int>();
    {
        aio::io_context context;
        const auto strand = aio::make_strand(context);
        aio::co_spawn(
            strand, [alive]() -> aio::awaitable<void> { co_await sleep_for(1h); }, aio::detached);
        context.poll();
        aio::post(strand, [alive, strand] {});
        aio::post(strand, [alive, strand] {});
    }
    CHECK(alive.use_count() == 1);
}

TEST_CASE("many sessions with timeouts and races run on many threads") {
    aio::io_context context;
    std::deque<std::array<tcp::socket, 2>> pairs;
    std::atomic<int> intact = 0;
    const auto talk = [&](tcp::socket& socket) -> aio::awaitable<void> {
        for (unsigned round = 0; round < 30; ++round) {
            const std::string message = pattern(500, round);
            std::string data(message.size(), '?');
            co_await aio::async_write(socket, aio::buffer(message), aio::cancel_after(1h));
            co_await aio::when_any(aio::async_read(socket, aio::buffer(data), aio::use_awaitable),
                                   sleep_for(1h));
            intact += data == message;
        }
    };
    tcp::acceptor acceptor(context, loopback());
    while (pairs.size() < 6) {
        tcp::socket client(context);
        client.connect(acceptor.local_endpoint());
        auto& pair = pairs.emplace_back(std::array{std::move(client), acceptor.accept()});
        pair[0].set_option(tcp::no_delay(true));
        pair[1].set_option(tcp::no_delay(true));
        aio::co_spawn(context, talk(pair[0]), aio::detached);
        aio::co_spawn(aio::make_strand(context), talk(pair[1]), aio::detached);
    }
    run_on_threads(context, 4);
    CHECK(intact == 6 * 2 * 30);
}

TEST_CASE("the echo server works on several threads") {
    const support::server_process server(support::echo_server_path(),
                                         {"--port", "0", "--threads", "3", "--idle-timeout", "60"});
    std::atomic<int> intact = 0;
    const auto talk = [&] {
        for (unsigned round = 0; round < 20; ++round) {
            peer client(server.endpoint());
            const std::string message = pattern(10000, round);
            client.send(message);
            intact += client.receive(message.size()) == message;
        }
    };
    support::run_on_threads(4, talk, [] {});
    CHECK(intact == 80);
}

TEST_CASE("a coroutine that ends away from its strand still reports there") {
    aio::io_context context;
    aio::thread_pool pool(1);
    const auto strand = aio::make_strand(context);
    const auto wander = [&]() -> aio::awaitable<void> {
        co_await aio::post(pool, aio::bind_executor(pool));
    };
    bool on_strand = false;
    aio::co_spawn(strand, wander,
                  [&](const std::exception_ptr&) { on_strand = strand.running_in_this_thread(); });
    context.run();
    CHECK(on_strand);
}

TEST_CASE("an assigned function runs on the strand after a timeout and may dispatch the handler") {
    aio::io_context context;
    const auto strand = aio::make_strand(context);
    bool on_strand = false;
    const auto until_cancelled = [&](auto handler) {
        const auto slot = aio::get_associated_cancellation_slot(handler);
        slot.assign([&, handler = std::move(handler)](aio::cancellation_type) mutable {
            on_strand = strand.running_in_this_thread();
            aio::dispatch(strand, std::move(handler));
        });
    };
    const auto wait = [&]() -> aio::awaitable<void> {
        co_await aio::async_initiate<void()>(until_cancelled, aio::deferred);
    };
    aio::post(strand, [&] {
        aio::co_spawn(strand, wait,
                      aio::cancel_after(1ms, aio::bind_executor(strand, aio::detached)));
    });
    run_on_threads(context, 2);
    CHECK(on_strand);
}
