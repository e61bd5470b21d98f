#include <support/background_loop.hpp>
#include <support/coroutines.hpp>
#include <support/every_operation.hpp>
#include <support/server_process.hpp>

#include <optional>
#include <random>

namespace {

constexpr auto terminal = aio::cancellation_type::terminal;

bool was_aborted(const std::exception_ptr& failure) {
    return failure &&
           error_from([&] { std::rethrow_exception(failure); }) == aio::error::operation_aborted;
}

} // namespace

TEST_CASE("timeouts that race arriving data lose no byte") {
    aio::io_context context;
    connection link(context);
    const std::string sent = pattern(3000);
    const std::jthread sender([&] {
        std::minstd_rand random(16);
        for (std::size_t at = 0; at < sent.size(); at += 10) {
            link.remote.send(sent.substr(at, 10));
            std::this_thread::sleep_for(1us * (random() % 100));
        }
    });
    const std::string received = run_coroutine(context, [&]() -> aio::awaitable<std::string> {
        std::string all;
        std::array<char, 25> data{};
        for (int round = 0; all.size() < sent.size(); ++round) {
            const auto limit = 1us * (round % 120);
            if (round % 2 == 0) {
                const auto [error, count] = co_await aio::async_read(
                    link.socket, aio::buffer(data), aio::cancel_after(limit, aio::as_tuple));
                all.append(data.data(), count);
            } else {
                const auto [slept, count] = co_await aio::when_any(
                    sleep_for(limit),
                    link.socket.async_read_some(aio::buffer(data), aio::use_awaitable));
                all.append(data.data(), count.value_or(0));
            }
        }
        co_return all;
    });
    CHECK((received == sent));
}

TEST_CASE("a client that arrives as its accept is cancelled is delivered now or to the next") {
    aio::io_context context;
    tcp::acceptor acceptor(context, loopback());
    for (int round = 0; round < 10; ++round) {
        aio::cancellation_signal signal;
        auto first = acceptor.async_accept(
            aio::bind_cancellation_slot(signal.slot(), aio::as_tuple(aio::use_future)));
        if (round % 2 == 0) {
            context.poll();
        }
        const peer client(acceptor.local_endpoint());
        signal.emit(terminal);
        run_all(context);
        auto [error, socket] = first.get();
        CHECK((error ? acceptor.accept() : std::move(socket)).remote_endpoint() ==
              client.local_endpoint());
    }
}

TEST_CASE("an operation can be cancelled from the middle or the end of a queue") {
    aio::io_context context;
    connection link(context);
    std::array<aio::cancellation_signal, 3> signals;
    std::array<outcome, 4> reads;
    std::string data(4, '?');
    for (const int i : {0, 1, 2}) {
        link.socket.async_read_some(
            aio::buffer(&data[i], 1),
            aio::bind_cancellation_slot(signals[i].slot(), reads[i].handler()));
    }
    signals[1].emit(terminal);
    signals[2].emit(terminal);
    signals[2].emit(terminal);
    signals[0].emit(aio::cancellation_type::none);
    link.socket.async_read_some(aio::buffer(&data[3], 1), reads[3].handler());
    run_until(context, [&] { return reads[1].aborted() && reads[2].aborted(); });
    link.remote.send("ab");
    context.run();
    CHECK(data == "a??b");
}

TEST_CASE("one wait of a timer can be cancelled even after the timer has moved") {
    aio::io_context context;
    std::optional<aio::steady_timer> first(std::in_place, context, 1h);
    std::array<aio::cancellation_signal, 2> signals;
    std::array<outcome, 2> waits;
    for (const int i : {0, 1}) {
        first->async_wait(aio::bind_cancellation_slot(signals[i].slot(), waits[i].handler()));
    }
    const aio::steady_timer moved(std::move(*first));
    first.reset();
    signals[1].emit(terminal);
    context.poll();
    CHECK(waits[1].aborted());
    CHECK(waits[0].calls == 0);
    signals[0].emit(terminal);
    CHECK(context.run() == 1);
}

TEST_CASE("a signal may outlive its operation or die before it or be used again") {
    aio::io_context context;
    aio::cancellation_signal kept;
    std::array<outcome, 3> waits;
    {
        connection link(context);
        link.socket.async_wait(tcp::socket::wait_read,
                               aio::bind_cancellation_slot(kept.slot(), waits[0].handler()));
    }
    kept.emit(terminal); // The socket has gone, and the handler has not run yet.
    aio::steady_timer timer(context, 1ms);
    timer.async_wait(aio::bind_cancellation_slot(kept.slot(), waits[1].handler()));
    {
        aio::cancellation_signal brief;
        timer.async_wait(aio::bind_cancellation_slot(brief.slot(), waits[2].handler()));
    }
    context.run();
    kept.emit(terminal);
    CHECK(waits[0].aborted());
    CHECK(waits[1].succeeded());
    CHECK(waits[2].succeeded());
}

TEST_CASE("another thread may emit while the operation is starting or finishing") {
    aio::io_context context;
    const background_loop loop(context);
    connection link(context);
    aio::cancellation_signal signal;
    const std::jthread emitter([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            signal.emit(terminal);
            std::this_thread::sleep_for(20us);
        }
    });
    std::array<char, 1> data{};
    const auto read = [&]() -> aio::awaitable<void> {
        co_await link.socket.async_read_some(aio::buffer(data));
    };
    for (int round = 0; round < 100; ++round) {
        auto done = aio::co_spawn(context, read,
                                  aio::bind_cancellation_slot(signal.slot(), aio::use_future));
        CHECK(error_from([&] { return done.get(); }) == aio::error::operation_aborted);
    }
}

TEST_CASE("every operation takes cancel_after and a timer that is not needed ends at once") {
    aio::io_context context;
    const auto finish = [&](auto future) {
        run_all(context);
        static_cast<void>(future.get());
    };
    CHECK(use_every_operation(context, aio::as_tuple(aio::cancel_after(1h, aio::use_future)),
                              finish) == "abcd");
}

TEST_CASE("cancel_after counts from the start and lets an outer request through") {
    aio::io_context context;
    aio::steady_timer timer(context, 1h);
    for (const auto limit : {std::chrono::hours(1), std::chrono::hours::max()}) {
        auto lazy = timer.async_wait(aio::cancel_after(limit));
        CHECK(run_all(context) == 0);

        aio::cancellation_signal signal;
        outcome wait;
        std::move(lazy)(aio::bind_cancellation_slot(signal.slot(), wait.handler()));
        signal.emit(terminal);
        run_all(context);
        CHECK(wait.aborted());
    }
}

TEST_CASE("cancel_after with no loop in sight says so") {
    aio::thread_pool pool(1);
    CHECK_THROWS_AS(aio::post(pool, aio::cancel_after(1s, aio::detached)), std::invalid_argument);
}

TEST_CASE("a cancelled coroutine cannot await again until it resets") {
    aio::io_context context;
    std::string log;
    const auto stubborn = [&]() -> aio::awaitable<void> {
        aio::steady_timer timer(context, 1h);
        co_await timer.async_wait(aio::as_tuple);
        try {
            co_await aio::post(context);
        } catch (const aio::system_error&) {
            log += "refused ";
        }
        co_await aio::this_coro::reset_cancellation_state();
        co_await sleep_for(1ms);
        log += "cleaned up";
    };
    aio::cancellation_signal signal;
    aio::co_spawn(context, stubborn, aio::bind_cancellation_slot(signal.slot(), aio::detached));
    context.poll();
    signal.emit(terminal);
    context.run();
    CHECK(log == "refused cleaned up");
}

TEST_CASE("an operation of your own hears a request through assign") {
    aio::io_context context;
    aio::steady_timer timer(context, 1h);
    const auto initiation = [&](auto handler) {
        aio::get_associated_cancellation_slot(handler).assign(
            [&](aio::cancellation_type) { timer.cancel(); });
        timer.async_wait([handler = std::move(handler)](error_code error) mutable {
            std::move(handler)(error);
        });
    };
    const auto [own, slept] = run_coroutine(
        context,
        aio::when_any(aio::async_initiate<void(error_code)>(initiation, aio::use_awaitable),
                      sleep_for(1ms)));
    CHECK(was_aborted(own.error()));
}

TEST_CASE("a failure in when_all cancels the rest and keeps what had finished") {
    aio::io_context context;
    const auto quick = []() -> aio::awaitable<std::unique_ptr<int>> {
        co_return std::make_unique<int>(1);
    };
    const auto thrower = []() -> aio::awaitable<void> {
        co_await sleep_for(1ms);
        throw std::runtime_error("oops");
    };
    const auto [kept, failed, cut] =
        run_coroutine(context, aio::when_all(quick(), thrower(), sleep_for(1h)));
    CHECK(*kept.value() == 1);
    CHECK_THROWS_WITH(std::rethrow_exception(failed.error()), "oops");
    CHECK(was_aborted(cut.error()));
}

TEST_CASE("a request passes through nested groups") {
    aio::io_context context;
    const auto [inner, slept] = run_coroutine(
        context, aio::when_any(aio::when_all(sleep_for(1h), sleep_for(2h)), sleep_for(1ms)));
    REQUIRE(inner.has_value());
    CHECK(was_aborted(std::get<0>(*inner).error()));
    CHECK(was_aborted(std::get<1>(*inner).error()));
}

TEST_CASE("destroying the context destroys branches before the coroutine that they refer to") {
    std::string order;
    {
        aio::io_context context;
        const auto note = [&](char letter) {
            return std::shared_ptr<void>(nullptr, [&order, letter](void*) { order += letter; });
        };
        const auto branch = [&]() -> aio::awaitable<void> {
            const auto local = note('b');
            aio::steady_timer timer(context, 1h);
            co_await timer.async_wait(aio::cancel_after(2h));
        };
        const auto parent = [&]() -> aio::awaitable<void> {
            const auto local = note('p');
            co_await aio::when_any(branch(), branch());
        };
        aio::co_spawn(context, parent, aio::detached);
        context.poll();
    }
    CHECK(order == "bbp");
}

TEST_CASE("the echo server drops an idle client when asked to") {
    const support::server_process server(support::echo_server_path(),
                                         {"--port", "0", "--idle-timeout", "0.05"});
    const auto start = std::chrono::steady_clock::now();
    peer client(server.endpoint());
    CHECK(client.receive_to_end().empty());
    CHECK(std::chrono::steady_clock::now() - start >= 50ms);
}

TEST_CASE("a step of your own hears a request that came before it") {
    aio::io_context context;
    aio::steady_timer timer(context);
    aio::cancellation_signal signal;
    bool heard = false;
    auto steps = [&, first = true](auto& self) mutable {
        if (std::exchange(first, false)) {
            signal.emit(terminal);
            self.get_cancellation_slot().assign(
                [&, move_only = std::make_unique<int>()](aio::cancellation_type type) {
                    heard = (type & terminal) == terminal;
                });
            aio::post(context, std::move(self));
        } else {
            self.complete({}, 0);
        }
    };
    auto token = aio::bind_cancellation_slot(signal.slot(), aio::detached);
    aio::async_compose<decltype(token), void(error_code, std::size_t)>(steps, token, timer);
    context.run();
    CHECK(heard);
}

TEST_CASE("a composed operation comes back to its object's executor between steps") {
    aio::io_context context;
    aio::thread_pool pool(1);
    aio::steady_timer timer(context);
    auto steps = [&, first = true](auto& self) mutable {
        std::exchange(first, false) ? aio::post(pool, std::move(self))
                                    : self.complete(std::this_thread::get_id());
    };
    auto ended_on = aio::async_compose<const aio::use_future_t&, void(std::thread::id)>(
        steps, aio::use_future, timer);
    context.run();
    CHECK(ended_on.get() == std::this_thread::get_id());
}

TEST_CASE("a request does not reach a loop that the operation has left") {
    aio::io_context home;
    auto other = std::make_unique<aio::io_context>();
    auto timer = std::make_unique<aio::steady_timer>(*other);
    aio::cancellation_signal signal;
    const auto wait = [&]() -> aio::awaitable<void> { co_await timer->async_wait(); };
    auto done =
        aio::co_spawn(home, wait, aio::bind_cancellation_slot(signal.slot(), aio::use_future));
    home.poll();
    other->run();
    timer.reset();
    other.reset();
    signal.emit(terminal);
    home.run();
    CHECK_NOTHROW(done.get());
}
