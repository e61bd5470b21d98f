#pragma once

#include <support/loop.hpp>

// Spawns a coroutine, runs the loop dry, and returns the coroutine's result or throws its
// exception.
template <class Coroutine>
auto run_coroutine(aio::io_context& context, Coroutine coroutine) {
    auto result = aio::co_spawn(context, std::move(coroutine), aio::use_future);
    run_all(context);
    return result.get();
}

template <class Duration>
aio::awaitable<void> sleep_for(Duration delay) {
    aio::steady_timer timer(co_await aio::this_coro::executor, delay);
    co_await timer.async_wait();
}
