#include <support/coroutines.hpp>

TEST_CASE("a signal cancels one operation and leaves its neighbours alone") {
    aio::io_context context;
    connection link(context);
    aio::cancellation_signal signal;
    std::array<char, 16> data{};
    outcome chosen;
    outcome neighbour;
    link.socket.async_read_some(aio::buffer(data),
                                aio::bind_cancellation_slot(signal.slot(), chosen.handler()));
    link.socket.async_read_some(aio::buffer(data), neighbour.handler());

    signal.emit(aio::cancellation_type::terminal);
    run_until(context, [&] { return chosen.calls > 0; });
    link.remote.send("hello");
    context.run();
    CHECK(chosen.aborted());
    CHECK(neighbour.bytes == 5);
}

TEST_CASE("a request that comes too late does not take the result away") {
    aio::io_context context;
    connection link(context);
    aio::cancellation_signal signal;
    outcome write;
    link.socket.async_write_some(aio::buffer("hi", 2),
                                 aio::bind_cancellation_slot(signal.slot(), write.handler()));

    signal.emit(aio::cancellation_type::terminal); // The bytes are gone, or go first.
    context.run();
    CHECK(write.succeeded());
    CHECK(link.remote.receive(2) == "hi");
}

TEST_CASE("cancel_after ends a read and reports what it had read") {
    aio::io_context context;
    connection link(context);
    link.remote.send("abc");
    link.await_arrival();
    std::array<char, 6> data{};
    outcome read;
    aio::async_read(link.socket, aio::buffer(data), aio::cancel_after(5ms, read.handler()));

    context.run();
    CHECK(read.aborted());
    CHECK(read.bytes == 3);
}

TEST_CASE("a request reaches the innermost of nested coroutines") {
    aio::io_context context;
    const auto outer = []() -> aio::awaitable<void> { co_await sleep_for(1h); };

    auto done = aio::co_spawn(context, outer, aio::cancel_after(1ms, aio::use_future));
    context.run();
    CHECK(error_from([&] { return done.get(); }) == aio::error::operation_aborted);
}

TEST_CASE("a request between two steps keeps the next from starting") {
    aio::io_context context;
    connection link(context);
    aio::cancellation_signal signal;
    auto steps = [&, step = 0](auto& self, error_code error = {}, std::size_t = 0) mutable {
        if (++step == 1) {
            aio::post(context, std::move(self));
        } else if (step == 2) {
            signal.emit(aio::cancellation_type::terminal); // No operation is listening just now.
            aio::async_write(link.socket, aio::buffer("oops", 4), std::move(self));
        } else {
            self.complete(error);
        }
    };
    outcome whole;
    auto token = aio::bind_cancellation_slot(signal.slot(), whole.handler());
    aio::async_compose<decltype(token), void(error_code)>(steps, token, link.socket);

    context.run();
    link.socket.close();
    CHECK(whole.aborted());
    CHECK(link.remote.receive_to_end().empty());
}

TEST_CASE("when_any cancels the loser and waits for it") {
    aio::io_context context;
    const auto [quick, slow] = run_coroutine(context, aio::when_any(sleep_for(1ms), sleep_for(1h)));

    CHECK(quick.has_value());
    CHECK(error_from([&] { std::rethrow_exception(slow.error()); }) ==
          aio::error::operation_aborted);
}

TEST_CASE("when a read and a timer both finish when_any hands back the bytes too") {
    aio::io_context context;
    connection link(context);
    link.remote.send("hello");
    link.await_arrival();
    std::array<char, 16> data{};
    aio::steady_timer timer(context, 0s);

    const auto [expired, count] = run_coroutine(
        context, aio::when_any(timer.async_wait(aio::use_awaitable),
                               link.socket.async_read_some(aio::buffer(data), aio::use_awaitable)));
    CHECK(count.value_or(0) == 5);
}

TEST_CASE("when_all gives every result") {
    aio::io_context context;
    const auto after = [](auto delay, auto value) -> aio::awaitable<decltype(value)> {
        co_await sleep_for(delay);
        co_return value;
    };

    const auto [number, letter] =
        run_coroutine(context, aio::when_all(after(2ms, 7), after(1ms, 'x')));
    CHECK(number.value() == 7);
    CHECK(letter.value() == 'x');
}
